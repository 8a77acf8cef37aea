package review

import (
	"errors"
	"os"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A pair is two versions of one file.
type pair struct {
	oldPath, path string
	before, after loader
	// others holds, in a merge, the file as each further parent has it.
	others []loader
	notes  []string
	// read holds the versions once they have been compared. A preview's File has others in their place.
	read struct{ before, after *mdspec.Spec }
}

// pairs asks git for the content of the changed specs, and counts the other
// files. It takes an id that git lacks for a file on disk if onDisk says that
// the diff has such a side: git gives one to a file that was renamed there.
func (r *Reviewer) pairs(changes []git.Change, onDisk func() bool) (pairs []pair, otherFiles int) {
	specs, otherFiles := specChanges(changes)
	pairs = make([]pair, len(specs))
	for i, c := range specs {
		pairs[i] = pair{
			oldPath: c.Old.Path, path: c.New.Path, notes: notes(c),
			before: r.load(c.Old, onDisk), after: r.load(c.New, onDisk),
		}
		for _, side := range c.Others {
			pairs[i].others = append(pairs[i].others, r.load(side, onDisk))
		}
	}
	if len(pairs) > 0 {
		r.blobs.flush()
	}
	return pairs, otherFiles
}

func never() bool { return false }

// notes describes what a change does besides changing text.
func notes(c git.Change) []string {
	var notes []string
	if c.Unmerged {
		notes = append(notes, "unmerged")
	}
	if c.Old.Mode == git.ModeSymlink || c.New.Mode == git.ModeSymlink {
		notes = append(notes, "symbolic link")
	}
	if c.Old.Exists() && c.New.Exists() && c.Old.Mode != c.New.Mode {
		notes = append(notes, "mode "+c.Old.Mode+" → "+c.New.Mode)
	}
	return notes
}

func (r *Reviewer) load(side git.Side, onDisk func() bool) loader {
	if !side.Exists() {
		return nothing
	}
	fromDisk := func() (*mdspec.Spec, error) {
		name, err := r.onDisk(side.Path)
		if err != nil {
			return nil, err
		}
		if side.Mode == git.ModeSymlink {
			if target, err := os.Readlink(name); err == nil {
				return mdspec.Parse(target), nil
			}
		}
		return readAs(side.Path, name)
	}
	if side.OnDisk() {
		return fromDisk
	}
	fromGit := named(side.Path, r.blobs.byID(side.ID))
	return func() (*mdspec.Spec, error) {
		s, err := fromGit()
		if errors.Is(err, errNoSuchBlob) && onDisk() {
			return fromDisk()
		}
		return s, err
	}
}

// specChanges keeps the changes to specs, and pairs their files by what they
// are. Git pairs by likeness, and so takes a new baseline for its delta renamed.
func specChanges(changes []git.Change) (specs []git.Change, otherFiles int) {
	specs = make([]git.Change, 0, min(len(changes), 64))
	for _, c := range changes {
		oldIs, newIs := isSpec(c.Old), isSpec(c.New)
		if oldIs && newIs && sameRole(c.Old.Path, c.New.Path) || c.Unmerged && mdspec.IsSpec(c.New.Path) {
			specs = append(specs, c)
			continue
		}
		if oldIs {
			specs = append(specs, git.Change{Old: c.Old, New: git.Side{Path: c.Old.Path}, Others: c.Others})
		}
		if newIs {
			specs = append(specs, git.Change{Old: git.Side{Path: c.New.Path}, New: c.New, Others: c.Others})
		}
		if c.Old.Exists() && !oldIs || c.New.Exists() && !newIs || !oldIs && !newIs {
			otherFiles++
		}
	}
	return joinArchived(specs), otherFiles
}

func isSpec(s git.Side) bool {
	return s.Exists() && s.Mode != git.ModeSubmodule && mdspec.IsSpec(s.Path)
}

func sameRole(oldPath, path string) bool {
	if oldPath == path {
		return true
	}
	old, fresh := mdspec.Locate(oldPath), mdspec.Locate(path)
	if old.Change == "" || fresh.Change == "" {
		return old.Change == fresh.Change
	}
	return old.Change == fresh.Change || old.Capability == fresh.Capability
}

// joinArchived pairs a deleted delta with its copy in the archive, however much it was edited on the way.
func joinArchived(specs []git.Change) []git.Change {
	var deleted map[mdspec.Location]int
	for i, c := range specs {
		if c.Old.Exists() && !c.New.Exists() && isOpenDelta(c.Old.Path) {
			if deleted == nil {
				deleted = map[mdspec.Location]int{}
			}
			deleted[mdspec.Locate(c.Old.Path)] = i
		}
	}
	for i := 0; i < len(specs) && len(deleted) > 0; i++ {
		at := mdspec.Locate(specs[i].New.Path)
		arrived := at.Archived && !specs[i].Old.Exists()
		at.Archived = false
		if from, ok := deleted[at]; ok && arrived {
			specs[i].Old, specs[from] = specs[from].Old, git.Change{}
			delete(deleted, at)
		}
	}
	return slices.DeleteFunc(specs, func(c git.Change) bool { return c.New.Path == "" })
}
