package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A diskTree is a folder. The files that a sparse checkout leaves out of it come from the index.
type diskTree struct {
	// repo is nil if the folder is in no repository.
	repo *Repo
	// dir is the folder's name, and prefix its path. Each ends in a separator, unless it is empty.
	dir, prefix string
	open        func(name string) (*os.File, error)
}

// fileName returns the name by which to open a path.
func (t diskTree) fileName(path string) string {
	return t.dir + filepath.FromSlash(strings.TrimPrefix(path, t.prefix))
}

func (t diskTree) Read(path string) (*mdspec.Spec, error) {
	file, err := t.open(t.fileName(path))
	spec, err := ifExists(parseFile(path, file, err))
	if spec != nil || err != nil {
		return spec, err
	}
	skipped, err := t.skippedFiles(path)
	if !slices.Contains(skipped, path) {
		return nil, err
	}
	return t.repo.Read(git.Index, path)
}

// skippedFiles lists the paths with a prefix that a sparse checkout leaves out.
func (t diskTree) skippedFiles(prefix string) ([]string, error) {
	if t.repo == nil {
		return nil, nil
	}
	all, err := t.repo.skippedFiles()
	return slices.DeleteFunc(slices.Clone(all), func(file string) bool { return !strings.HasPrefix(file, prefix) }), err
}

func (t diskTree) ChangeFiles(root string) ([]string, error) {
	changes, err := t.changeEntries(root)
	if err != nil {
		return nil, err
	}
	lists := make([][]string, len(changes))
	listErr := parallel.For(len(changes), func(i int) (err error) {
		change := root + "/changes/" + changes[i].Name()
		lists[i], err = t.filesUnder(change, change+"/specs", !changes[i].IsDir())
		return err
	})
	skipped, err := t.skippedFiles(root + "/changes/")
	files := slices.Concat(append(lists, skipped)...)
	slices.Sort(files)
	return inOpenChanges(root, slices.Compact(files)), cmp.Or(listErr, err)
}

// changeEntries lists the folders of the open changes that are on disk, and the links to such folders.
func (t diskTree) changeEntries(root string) ([]fs.DirEntry, error) {
	entries, err := t.entries(root+"/changes", true)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return !isOpenChange(e.Name()) || !e.IsDir() && !IsFolder(t.fileName(root+"/changes/"+e.Name()))
	}), err
}

// changeFolders lists the ids of those changes.
func (t diskTree) changeFolders(root string) ([]string, error) {
	entries, err := t.changeEntries(root)
	var ids []string
	for _, e := range entries {
		ids = append(ids, e.Name())
	}
	return ids, err
}

// filesUnder lists the files below a folder. As in OpenSpec, a link to a folder
// is not followed, and so counts as a file, unless its path is followedLink.
func (t diskTree) filesUnder(folder, followedLink string, mayBeLink bool) ([]string, error) {
	entries, err := t.entries(folder, mayBeLink)
	var files []string
	for _, e := range entries {
		path := folder + "/" + e.Name()
		if !e.IsDir() && (path != followedLink || !IsFolder(t.fileName(path))) {
			files = append(files, path)
			continue
		}
		more, listErr := t.filesUnder(path, followedLink, !e.IsDir())
		files, err = append(files, more...), cmp.Or(err, listErr)
	}
	return files, err
}

// entries lists a folder. One that does not exist is empty, and so is a change that leads out of the project.
func (t diskTree) entries(folder string, mayBeLink bool) ([]fs.DirEntry, error) {
	list := os.ReadDir // a real folder leads nowhere else
	if mayBeLink {
		list = t.openAndList
	}
	entries, err := list(t.fileName(folder))
	leavesChange := errors.Is(err, errEscapes) && mdspec.Locate(folder+"/spec.md").Change != ""
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !leavesChange {
		return nil, fmt.Errorf("listing %s: %w", folder, err)
	}
	return entries, nil
}

func (t diskTree) openAndList(name string) ([]fs.DirEntry, error) {
	folder, err := t.open(name)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.ReadDir(-1)
}

// pathInside follows all links in two names, and returns the path of the second from the first, if it is in there.
func pathInside(folder, name string) (string, bool) {
	realFolder, folderErr := realName(folder)
	target, targetErr := realName(name)
	relative, err := filepath.Rel(realFolder, target)
	return filepath.ToSlash(relative), cmp.Or(folderErr, targetErr, err) == nil && filepath.IsLocal(relative)
}

// realName returns an absolute name that has no link in it.
func realName(name string) (string, error) {
	if !filepath.IsAbs(name) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		name = here + string(filepath.Separator) + name // filepath.Abs would cancel ".." against a link
	}
	return filepath.EvalSymlinks(name)
}
