package diff

import (
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// Inputs is a set of things that a command has besides the text of each file. A rule runs where all that it needs is there.
type Inputs uint16

// The inputs.
const (
	// Texts is the empty set: every command has the text of its files.
	Texts Inputs = 0
	// OldVersions is each file as it was before, so that there is an edit to judge.
	OldVersions Inputs = 1 << iota
	// Baselines is the baseline of each delta, so that the delta can be applied.
	Baselines
	// Project is the present state of the other specs and open changes. A log lacks it, as later commits may have changed them.
	Project
	// OldFaults is a project that is judged as it stands, and not by what is new in it.
	OldFaults
	// Disk is that project's folder on disk, which shows its links.
	Disk
	// NamedChanges is a list of changes that are to be archived without the others.
	NamedChanges
	// Archive is the archived changes of that folder, which only a check of the whole project reads.
	Archive
	// History is the commits that lead to both sides.
	History
	// Citations is a search of the code and tests. Only impact makes one.
	Citations
)

// Has reports whether the set includes another.
func (in Inputs) Has(needs Inputs) bool { return in&needs == needs }

// Unavailable is the error for an input that turns out to be missing, such as the history of a shallow clone.
// It says why, and how to fix that. A rule that fails with it is recorded as skipped.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// The reasons for which there is no history.
const (
	ErrNoHistory Unavailable = "there is no git history (run this in a full clone)"
	ErrShallow   Unavailable = "the history of a shallow clone is cut short (git fetch --unshallow, or fetch-depth: 0 on GitHub)"
)

// A Scope is what a command knows of the files around those that it compares.
type Scope struct {
	Inputs
	// Old and New are all files of the two sides.
	Old, New source.Snapshot
	// Ends names the two sides to git. It is for the input History.
	Ends func() (Ends, error)
	// OneCommit reports that the new side is a commit and the old side its first parent.
	OneCommit bool
	// Incoming is another branch, whose edits New includes though HEAD lacks them. It may be the zero value.
	Incoming Branch
	// Folder is the project, for the inputs OldFaults and Disk.
	Folder *source.Project
	// Changes has the ids of the open changes in Folder that are judged as a whole.
	Changes []string
	// FindingsOnly reports that no edit will be shown, so that a preview may leave out requirements that its delta does not name.
	FindingsOnly bool
	// OnlyErrors, if set, tells the files and folders whose warnings and advice nobody will read. No error needs history, so none is read for them.
	OnlyErrors func(path string) bool
}

// WantsAllOn reports whether a file or a folder is to get more than its errors.
func (s Scope) WantsAllOn(path string) bool { return s.OnlyErrors == nil || !s.OnlyErrors(path) }

// Ends is the two sides of a diff.
type Ends struct{ Before, After git.Endpoint }

// Without returns the scope with fewer inputs, for a command that leaves some rules out.
func (s Scope) Without(inputs Inputs) Scope {
	s.Inputs &^= inputs
	return s
}

// TextScope is the scope of files that come with no project, as those that git hands to a diff driver.
func TextScope() Scope {
	return Scope{Inputs: OldVersions, Old: source.NoFiles{}, New: source.NoFiles{}}
}

// EditInputs is what a diff of revisions has.
const EditInputs = OldVersions | Baselines | Project | History

// CommitScope is the scope of one commit.
func CommitScope(repo *source.Repo, id string) Scope {
	scope := EndsScope(repo, Ends{git.Endpoint(id + "^"), git.Endpoint(id)})
	scope.OneCommit = true
	return scope
}

// EndsScope is the scope of a diff between two ends.
func EndsScope(repo *source.Repo, ends Ends) Scope {
	return Scope{Inputs: EditInputs, Old: repo.Snapshot(ends.Before), New: repo.Snapshot(ends.After), Ends: func() (Ends, error) { return ends, nil }}
}

// FolderScope is the scope of a project as it stands on disk, and of some of its open changes.
func FolderScope(project *source.Project, changes ...string) Scope {
	ends := func() (Ends, error) {
		if project.NoGit != nil {
			return Ends{}, ErrNoHistory
		}
		return Ends{git.Worktree, git.Worktree}, nil
	}
	return Scope{Inputs: Baselines | Project | OldFaults | Disk | History, Old: source.NoFiles{}, New: project, Ends: ends, Folder: project, Changes: changes}
}

// Whole returns pairs that compare some files of the new side with nothing, so that all of each is new.
func (s Scope) Whole(paths ...string) []source.Pair {
	pairs := make([]source.Pair, len(paths))
	for i, path := range paths {
		pairs[i] = source.PairAt(path, source.Absent, source.From(s.New, path))
	}
	return pairs
}
