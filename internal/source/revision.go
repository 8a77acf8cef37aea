package source

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// mostLinks ends a chain of links that leads in a circle.
const mostLinks = 8

// A revision is the Snapshot of a commit, a tree or the index.
type revision struct {
	repo *Repo
	at   git.Endpoint
}

func (r revision) Read(file string) (*mdspec.Spec, error) {
	_, spec, err := r.follow(file, mostLinks)
	return spec, err
}

func (r revision) List(folder string) ([]string, error) {
	target, err := r.throughLinkedFolder(folder + "/")
	if err != nil {
		return nil, err
	}
	target = cmp.Or(target, folder)
	files, err := r.repo.Git.Files(r.at, []string{target})
	for i, file := range files {
		files[i] = folder + strings.TrimPrefix(file, target)
	}
	return listed(folder, files), err
}

func (r revision) RealPath(file string) (string, error) {
	const longestLink = 1024
	object, err := r.repo.blobs.info(objectName(r.at, file))
	if err != nil || object.Size > longestLink && !object.Missing {
		return file, err
	}
	target, _, err := r.follow(file, mostLinks)
	return target, err
}

// follow returns the file that a path leads to, and its content, which is nil if there is none.
//
// Git stores a link as a blob with the target's name, and asking for modes would take another
// process. So a blob counts as a link if it is one line, with no line break, that names a file.
func (r revision) follow(file string, linksLeft int) (string, *mdspec.Spec, error) {
	spec, err := r.repo.BlobAt(r.at, file)
	if err != nil || linksLeft == 0 {
		return file, spec, err
	}
	next := linkTarget(file, spec)
	if spec == nil {
		next, err = r.throughLinkedFolder(file)
	}
	if next == "" {
		return file, spec, err
	}
	target, content, err := r.follow(next, linksLeft-1)
	if content == nil {
		return file, spec, err
	}
	return target, content, err
}

// throughLinkedFolder returns where a path leads if a folder above it is a link, or else "".
func (r revision) throughLinkedFolder(file string) (string, error) {
	for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
		link, err := r.repo.BlobAt(r.at, folder)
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
