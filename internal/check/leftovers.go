package check

import (
	"path"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file finds what an archive has left for a person to clear up.

var alreadyArchived = warning("already-archived")

const deleteTheCopy = "the change is archived already, so delete its open folder"

// archivedCopy warns of an open change that the archive has too, since it was copied there and not moved.
// A later change may use the same id, so each of its deltas must say what the archived one does.
func archivedCopy(c changeFolder) ([]finding.Finding, error) {
	folders, err := c.Folder.ArchivedFolders(c.id)
	deltas := slices.DeleteFunc(slices.Clone(c.files), func(file string) bool { return !isVisibleUnderSpecs(file) || path.Base(file) != "spec.md" })
	for _, folder := range folders {
		differs := func(file string) bool {
			open, _ := c.New.Read(c.path(file)) // one that cannot be read is no copy
			archived, _ := c.Folder.Read(folder + "/" + file)
			return open == nil || archived == nil || semantic.Compare(c.path(file), archived, open, semantic.Options{}).Differs()
		}
		if len(deltas) > 0 && !slices.ContainsFunc(deltas, differs) {
			return []finding.Finding{onFile(c.path(), "this change is archived already, as "+folder, "delete this folder")}, err
		}
	}
	return nil, err
}

// adviseDeletion replaces the advice on a delta of such a change. To mend it would only let it be archived twice.
func adviseDeletion(f *semantic.File) {
	for i, found := range f.Findings {
		if found.Rule != finding.InvalidBaseline && (found.Blocks || found.Rule == finding.StaleDelta || found.Repair != nil) {
			found.Repair = nil
			f.Findings[i] = found.WithAdvice(deleteTheCopy)
		}
	}
}

// placeholderPurpose notes a Purpose that nobody has written yet, such as the one that archive gives a new capability.
func placeholderPurpose(_ *diff.Diff, f file) []finding.Finding {
	words := strings.Fields(f.After.Purpose())
	if !f.IsListedBaseline() || len(words) == 0 || !slices.Contains([]string{"TBD", "TODO"}, strings.Trim(words[0], ":.*_")) {
		return nil
	}
	return []finding.Finding{finding.At(f.After.Section(mdspec.Purpose).Line, "the Purpose is only a placeholder", "say what the capability is for")}
}
