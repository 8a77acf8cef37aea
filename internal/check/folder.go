package check

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file finds the reasons for which archive refuses a change whatever its deltas say.

// A changeFolder is one open change on the new side of a diff.
type changeFolder struct {
	diff.Scope
	root, id string
	// files has the path of each of its files from the change's folder.
	files []string
}

func readChangeFolder(scope diff.Scope, change changeID) (changeFolder, error) {
	c := changeFolder{Scope: scope, root: change.root, id: change.name}
	all, err := scope.New.List(c.root + "/changes")
	prefix := c.path() + "/"
	first, _ := slices.BinarySearch(all, prefix)
	for _, file := range all[first:] {
		inside, ok := strings.CutPrefix(file, prefix)
		if !ok {
			break
		}
		c.files = append(c.files, inside)
	}
	return c, err
}

func (c changeFolder) path(names ...string) string {
	return path.Join(c.root, "changes", c.id, path.Join(names...))
}

func onFile(path, fact, advice string) finding.Finding {
	f := finding.At(0, fact, advice)
	f.Path = path
	return f
}

// refusedChange returns the blockers that a change's files and settings show.
func refusedChange(c changeFolder) ([]finding.Finding, error) {
	if inner := c.wrappedChange(); inner != "" {
		return []finding.Finding{onFile(c.path(inner),
			"archive takes "+c.id+" for a folder around this change, and refuses both", "move the change directly under "+c.root+"/changes")}, nil
	}
	settings, err := source.ReadChangeSettings(c.New, c.root, c.id)
	switch {
	case settings.SkipSpecs && settings.Fault != "":
		return []finding.Finding{onFile(settings.Path, "the file sets skip_specs, but "+settings.Fault, "fix that")}, err
	case settings.SkipSpecs && slices.ContainsFunc(c.files, isVisibleUnderSpecs):
		return []finding.Finding{onFile(settings.Path, "skip_specs is set, but the change has files under specs/", "remove the one or the other")}, err
	}
	return nil, err
}

func isVisibleUnderSpecs(file string) bool {
	return strings.HasPrefix(file, "specs/") && !mdspec.IsHidden(file)
}

// wrappedChange returns the folder of a change inside this one, if this one has nothing of its own.
func (c changeFolder) wrappedChange() string {
	const deepest = 3
	hasOwnFile := slices.ContainsFunc(c.files, func(file string) bool {
		return file == ".openspec.yaml" || isVisibleUnderSpecs(file) || !strings.Contains(file, "/") && !mdspec.IsHidden(file)
	})
	if hasOwnFile {
		return ""
	}
	for _, file := range c.files {
		names := strings.Split(file, "/")
		for depth := 1; depth < len(names) && depth <= deepest && !mdspec.IsHidden(names[depth-1]); depth++ {
			rest := path.Join(names[depth:]...)
			if isVisibleUnderSpecs(rest) || slices.Contains([]string{".openspec.yaml", "proposal.md", "tasks.md", "design.md"}, rest) {
				return path.Join(names[:depth]...)
			}
		}
	}
	return ""
}

// refusedFolder returns the blockers that only the disk shows: links, and an archive folder that is taken today.
func refusedFolder(c changeFolder) (found []finding.Finding, _ error) {
	if destination := path.Join(c.root, "changes/archive", archivedName(c.id, time.Now())); c.Folder.HasFolder(destination) {
		found = append(found, onFile(c.path(), "archive would move the change to "+destination+", which exists", "rename one of them"))
	}
	changes, project := c.root+"/changes", strings.TrimSuffix(c.root, "openspec")
	for _, folder := range []string{c.root, changes} {
		if c.Folder.LinksOutOf(folder, project) || c.Folder.IsLink(folder) && len(c.specFiles()) > 0 {
			found = append(found, onFile(folder, "archive fails when this folder is a link", "move the folder here"))
		}
	}
	if archive := changes + "/archive"; c.Folder.LinksOutOf(archive, changes) || c.Folder.IsBrokenLink(archive) {
		found = append(found, onFile(archive, "archive refuses an archive folder that is a link out of "+changes, "move the folder here"))
	}
	if c.Folder.IsLink(c.path()) {
		found = append(found, onFile(c.path(), "archive refuses a change that is a link", "move the folder here"))
	}
	if c.Folder.LinksOutOf(c.path("specs"), c.path()) {
		found = append(found, onFile(c.path("specs"), "archive refuses a specs folder that is a link out of its change", "move the folder here"))
	}
	for _, file := range c.specFiles() {
		if !mdspec.Locate(file).Misplaced && c.Folder.LinksOutOf(file, c.path("specs")) {
			found = append(found, onFile(file, "archive refuses a delta that is a link out of its change's specs folder", "move the file here"))
		}
	}
	return found, nil
}

// ignoredLinks returns the links in a change's specs that archive passes over.
func ignoredLinks(c changeFolder) (found []finding.Finding, _ error) {
	for _, file := range c.specFiles() {
		if misplaced := mdspec.Locate(file).Misplaced; misplaced && c.Folder.HasFolder(file) {
			found = append(found, onFile(file, "archive does not follow this link to a folder, and so ignores its deltas", "move the folder here"))
		} else if !misplaced && c.Folder.IsBrokenLink(file) {
			found = append(found, onFile(file, "this link leads nowhere, so archive ignores it", "fix it or remove it"))
		}
	}
	return found, nil
}

// linkedBaselines returns the baselines of a change that archive refuses for being links.
func linkedBaselines(c changeFolder) (found []finding.Finding, _ error) {
	for _, file := range c.specFiles() {
		if at := mdspec.Locate(file); !at.Misplaced && !c.Folder.IsBrokenLink(file) {
			found = append(found, linkedBaselineFault(c.Folder, at.Baseline())...)
		}
	}
	return found, nil
}

// specFiles returns the paths of the files that archive sees in the change's specs folder.
func (c changeFolder) specFiles() (paths []string) {
	for _, name := range c.files {
		if isVisibleUnderSpecs(name) {
			paths = append(paths, c.path(name))
		}
	}
	return paths
}

// archivedName returns the name of the folder that archive moves a change to.
func archivedName(id string, today time.Time) string {
	const prefix = time.DateOnly + "-"
	_, err := time.Parse(prefix, id[:min(len(id), len(prefix))])
	if err == nil {
		return id
	}
	return today.Format(prefix) + id
}
