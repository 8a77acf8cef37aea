package source

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// mostLinks ends a chain of links that leads in a circle.
const mostLinks = 8

// A gitTree is a revision or the index.
type gitTree struct {
	repo *Repo
	at   git.Endpoint
}

func (t gitTree) Read(file string) (*mdspec.Spec, error) {
	_, spec, err := t.follow(file, mostLinks)
	return spec, err
}

func (t gitTree) ChangeFiles(root string) ([]string, error) {
	changes := root + "/changes"
	folder, err := t.throughLinkedFolder(changes + "/")
	if err != nil {
		return nil, err
	}
	folder = cmp.Or(folder, changes)
	files, err := t.repo.Git.Files(t.at, []string{folder})
	for i, file := range files {
		files[i] = changes + strings.TrimPrefix(file, folder)
	}
	return inOpenChanges(root, files), err
}

// follow returns the file that a path leads to, and its content, which is nil if there is none.
//
// Git stores a link as a blob with the target's name, and asking for modes would take another
// process. So a blob counts as a link if it is one line, with no line break, that names a file.
func (t gitTree) follow(file string, linksLeft int) (string, *mdspec.Spec, error) {
	spec, err := t.repo.BlobAt(t.at, file)
	if err != nil || linksLeft == 0 {
		return file, spec, err
	}
	next := linkTarget(file, spec)
	if spec == nil {
		next, err = t.throughLinkedFolder(file)
	}
	if next == "" {
		return file, spec, err
	}
	target, content, err := t.follow(next, linksLeft-1)
	if content == nil {
		return file, spec, err
	}
	return target, content, err
}

// throughLinkedFolder returns where a path leads if a folder above it is a link, or else "".
func (t gitTree) throughLinkedFolder(file string) (string, error) {
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		link, err := t.repo.BlobAt(t.at, folder)
		if err != nil {
			return "", err
		}
		if target := linkTarget(folder, link); target != "" {
			return path.Join(target, strings.TrimPrefix(file, folder)), nil
		}
	}
	return "", nil
}

// linkTarget returns the path in the repository that a blob would lead to as a link, or "".
func linkTarget(file string, blob *mdspec.Spec) string {
	if blob.Empty() || strings.ContainsAny(blob.Source, "\r\n\x00") || path.IsAbs(blob.Source) {
		return ""
	}
	if target := path.Join(path.Dir(file), blob.Source); fs.ValidPath(target) {
		return target
	}
	return ""
}

// RealPath returns the path under which git keeps the content that a path leads to.
// That is the path itself unless there is a link on the way.
func (r *Repo) RealPath(at git.Endpoint, file string) (string, error) {
	if at != git.Worktree {
		const longestLink = 1024
		object, err := r.blobs.info(objectName(at, file))
		if err != nil || object.Size > longestLink && !object.Missing {
			return file, err
		}
		target, _, err := gitTree{r, at}.follow(file, mostLinks)
		return target, err
	}
	top, err := r.FileName("")
	target, inside := pathInside(top, top+filepath.FromSlash(file))
	if inside {
		return target, err
	}
	return file, err
}
