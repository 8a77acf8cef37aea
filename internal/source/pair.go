package source

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Pair is two versions of one file, which may not have been read yet.
type Pair struct {
	OldPath, Path string
	Before, After Loader
	// OtherParents holds, for a merge commit, the file in each parent but the first.
	OtherParents []Loader
	// WasLink and IsLink report that a version is a symbolic link, or is below one. Its Loader does not follow that.
	WasLink, IsLink bool
	// Notes says what happened to the file besides edits of its text, such as a new mode.
	Notes []string
}

// PairAt returns a Pair for a file that kept its path.
func PairAt(path string, before, after Loader) Pair {
	return Pair{OldPath: path, Path: path, Before: before, After: after}
}

// Pairs asks git for the content of the specs in a diff, and counts the other files.
//
// Git gives a file that was renamed in the worktree an id that it has no blob for. Such a file is
// read from disk if hasWorktreeSide says so, which is asked only then. It is nil for a commit.
func (r *Repo) Pairs(records []git.Record, hasWorktreeSide func() bool) (pairs []Pair, otherFiles int) {
	specs, otherFiles := SpecRecords(records)
	pairs = r.PairsOf(specs, hasWorktreeSide)
	for _, record := range records {
		for i := 0; i < len(pairs) && (record.Old.Mode == git.ModeSymlink || record.New.Mode == git.ModeSymlink); i++ {
			pairs[i].WasLink = pairs[i].WasLink || leadsThrough(pairs[i].OldPath, record.Old)
			pairs[i].IsLink = pairs[i].IsLink || leadsThrough(pairs[i].Path, record.New)
		}
	}
	return pairs, otherFiles
}

// PairsOf is Pairs for records that have been chosen already. It marks no links.
func (r *Repo) PairsOf(records []git.Record, hasWorktreeSide func() bool) []Pair {
	pairs := make([]Pair, len(records))
	for i, record := range records {
		pairs[i] = Pair{
			OldPath: record.Old.Path, Path: record.New.Path, Notes: notes(record),
			Before: r.load(record.Old, hasWorktreeSide), After: r.load(record.New, hasWorktreeSide),
		}
		for _, side := range record.Others {
			pairs[i].OtherParents = append(pairs[i].OtherParents, r.load(side, hasWorktreeSide))
		}
	}
	if len(pairs) > 0 {
		r.blobs.flush()
	}
	return pairs
}

// leadsThrough reports whether a side is a link, and a path is that link or is below it.
func leadsThrough(path string, side git.Side) bool {
	return side.Mode == git.ModeSymlink && strings.HasPrefix(path+"/", side.Path+"/")
}

// DriverPair reads the two files that git hands to a diff driver or a difftool. It returns nil
// unless they are versions of a spec: by their path, or as Markdown that has a requirement.
func DriverPair(p git.FilePair) (*Pair, error) {
	hasSpecPath := mdspec.IsSpec(p.Old.Path) || mdspec.IsSpec(p.New.Path)
	isMarkdown := mdspec.IsMarkdown(p.Old.Path) || mdspec.IsMarkdown(p.New.Path)
	if !hasSpecPath && (!isMarkdown || mdspec.IsTemplate(p.New.Path)) || p.Old.Mode == git.ModeSubmodule || p.New.Mode == git.ModeSubmodule {
		return nil, nil
	}
	read := func(side git.Side, name string) (*mdspec.Spec, error) {
		if !side.Exists() {
			return nil, nil
		}
		return readFileAs(side.Path, name)
	}
	before, oldErr := read(p.Old, p.OldFile)
	after, newErr := read(p.New, p.NewFile)
	if !hasSpecPath && len(before.OrEmpty().Requirements)+len(after.OrEmpty().Requirements) == 0 {
		return nil, nil
	}
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	return &Pair{OldPath: p.Old.Path, Path: p.New.Path, Before: Loaded(before), After: Loaded(after), Notes: notes(p.Record)}, nil
}

// notes describes what a record says besides that the text differs.
func notes(record git.Record) []string {
	var notes []string
	if record.Unmerged {
		notes = append(notes, "unmerged")
	}
	if record.Old.Mode == git.ModeSymlink || record.New.Mode == git.ModeSymlink {
		notes = append(notes, "symbolic link")
	}
	if record.New.Exists() && mdspec.IsBaseline(record.Old.Path) && !mdspec.IsBaseline(record.New.Path) {
		notes = append(notes, "no longer listed by OpenSpec")
	}
	if record.Old.Exists() && record.New.Exists() && record.Old.Mode != record.New.Mode {
		notes = append(notes, "mode "+record.Old.Mode+" → "+record.New.Mode)
	}
	return notes
}

// Side asks git for one side of a commit's record now, and returns a Loader that waits for it.
func (r *Repo) Side(side git.Side) Loader { return r.load(side, nil) }

func (r *Repo) load(side git.Side, hasWorktreeSide func() bool) Loader {
	if !side.Exists() {
		return Absent
	}
	fromDisk := func() (*mdspec.Spec, error) {
		name, err := r.FileName(side.Path)
		if err != nil {
			return nil, err
		}
		if side.Mode == git.ModeSymlink {
			target, err := os.Readlink(name)
			if err == nil {
				return mdspec.Parse(target), nil
			}
		}
		return readFileAs(side.Path, name)
	}
	if side.OnDisk() {
		return fromDisk
	}
	fromGit := r.Blob(side.ID, side.Path)
	return func() (*mdspec.Spec, error) {
		s, err := fromGit()
		if errors.Is(err, errNoSuchBlob) && hasWorktreeSide != nil && hasWorktreeSide() {
			return fromDisk()
		}
		return s, err
	}
}
