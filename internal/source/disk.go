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

// A disk is the Snapshot of a folder. The files that a sparse checkout leaves out of it come from the index.
type disk struct {
	// repo is nil if the folder is in no repository.
	repo *Repo
	// dir is the folder's name, and prefix its path. Each ends in a separator, unless it is empty.
	dir, prefix string
	open        func(name string) (*os.File, error)
}

// fileName returns the name by which to open a path.
func (d disk) fileName(path string) string {
	return d.dir + filepath.FromSlash(strings.TrimPrefix(path, d.prefix))
}

func (d disk) Read(path string) (*mdspec.Spec, error) {
	file, err := d.open(d.fileName(path))
	spec, err := ifExists(parseFile(path, file, err))
	if spec != nil || err != nil {
		return spec, err
	}
	skipped, err := d.skippedFiles(path)
	if !slices.Contains(skipped, path) {
		return nil, err
	}
	return d.repo.Snapshot(git.Index).Read(path)
}

// skippedFiles lists the paths with a prefix that a sparse checkout leaves out.
func (d disk) skippedFiles(prefix string) ([]string, error) {
	if d.repo == nil {
		return nil, nil
	}
	all, err := d.repo.skippedFiles()
	return slices.DeleteFunc(slices.Clone(all), func(file string) bool { return !strings.HasPrefix(file, prefix) }), err
}

func (d disk) RealPath(path string) (string, error) {
	if target, inside := PathInside(d.dir, d.fileName(path)); inside {
		return d.prefix + target, nil
	}
	return path, nil
}

func (d disk) List(folder string) (files []string, err error) {
	if isChangesFolder(folder) {
		files, err = d.filesOfChanges(folder)
	} else {
		files, err = d.filesUnder(folder, folder+"/specs", true)
	}
	skipped, skippedErr := d.skippedFiles(folder + "/")
	return listed(folder, append(files, skipped...)), cmp.Or(err, skippedErr)
}

func (d disk) filesOfChanges(folder string) ([]string, error) {
	changes, err := d.changeEntries(folder)
	if err != nil {
		return nil, err
	}
	lists := make([][]string, len(changes))
	err = parallel.For(len(changes), func(i int) (err error) {
		change := folder + "/" + changes[i].Name()
		lists[i], err = d.filesUnder(change, change+"/specs", !changes[i].IsDir())
		return err
	})
	return slices.Concat(lists...), err
}

// changeEntries lists the folders of the open changes that are on disk, and the links to such folders.
func (d disk) changeEntries(folder string) ([]fs.DirEntry, error) {
	entries, err := d.entries(folder, true)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return !isOpenChange(e.Name()) || !e.IsDir() && !IsFolder(d.fileName(folder+"/"+e.Name()))
	}), err
}

// filesUnder lists the files below a folder. As in OpenSpec, a link to a folder
// is not followed, and so counts as a file, unless its path is followedLink.
func (d disk) filesUnder(folder, followedLink string, mayBeLink bool) ([]string, error) {
	entries, err := d.entries(folder, mayBeLink)
	var files []string
	for _, e := range entries {
		path := folder + "/" + e.Name()
		if !e.IsDir() && (path != followedLink || !IsFolder(d.fileName(path))) {
			files = append(files, path)
			continue
		}
		more, listErr := d.filesUnder(path, followedLink, !e.IsDir())
		files, err = append(files, more...), cmp.Or(err, listErr)
	}
	return files, err
}

// entries lists a folder. One that does not exist is empty, and so is a change that leads out of the project.
func (d disk) entries(folder string, mayBeLink bool) ([]fs.DirEntry, error) {
	list := os.ReadDir // a real folder leads nowhere else
	if mayBeLink {
		list = d.openAndList
	}
	entries, err := list(d.fileName(folder))
	leavesChange := errors.Is(err, errEscapes) && mdspec.LocateWithin(folder).Change != ""
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) && !leavesChange {
		return nil, fmt.Errorf("listing %s: %w", folder, err)
	}
	return entries, nil
}

func (d disk) openAndList(name string) ([]fs.DirEntry, error) {
	folder, err := d.open(name)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.ReadDir(-1)
}
