package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Declaration is a delta that a commit archived or wrote. It tells which edits of its baseline a change made.
type Declaration struct {
	Proposal *semantic.Proposal
	baseline string
	// archivedNow reports that the commit moved the delta into the archive.
	archivedNow bool
	// blocks has the requirements that the delta adds or modifies, and dropped the names that it removes or renames. Both are by folded name.
	blocks  map[string]*mdspec.Part
	dropped map[string]bool
}

// Declare reads a change's delta for the baseline at a path.
func Declare(proposal *semantic.Proposal, baseline string, delta *mdspec.Spec, archivedNow bool) Declaration {
	d := Declaration{proposal, baseline, archivedNow, map[string]*mdspec.Part{}, map[string]bool{}}
	for _, p := range delta.Requirements {
		if p.Op != mdspec.Remove && p.Op != mdspec.Rename {
			d.blocks[mdspec.FoldName(p.Name)] = p
		}
	}
	if !slices.ContainsFunc(delta.Sections, func(p *mdspec.Part) bool { return p.Op == mdspec.Remove || p.Op == mdspec.Rename }) {
		return d
	}
	operations := delta.Delta(mdspec.Lenient).Net()
	for _, e := range operations.Modified {
		d.blocks[mdspec.FoldName(e.Name)] = e.Part
	}
	for _, removal := range operations.Removed {
		d.dropped[mdspec.FoldName(removal.Name)] = true
	}
	for _, renaming := range operations.Renamed {
		d.dropped[mdspec.FoldName(renaming.From.Name)] = true
	}
	return d
}

// block returns the delta's version of a requirement, or nil.
func (d Declaration) block(requirement *mdspec.Part) *mdspec.Part {
	if requirement == nil {
		return nil
	}
	return d.blocks[mdspec.FoldName(requirement.Name)]
}

// explains reports whether the delta declares an edit of its baseline. In the commit that archives
// it, the name is enough. Elsewhere the wording must agree too, as the edit may be someone else's.
func (d Declaration) explains(diff *semantic.PartDiff) bool {
	losesName := diff.Op == semantic.Removed || diff.Op == semantic.MovedAway || diff.Renamed
	if losesName && d.dropped[mdspec.FoldName(diff.Before.Name)] {
		return true
	}
	block := d.block(diff.After)
	return block != nil && diff.Op != semantic.MovedAway && (d.archivedNow || semantic.Alike(block, diff.After))
}

// Declarations holds the deltas of one commit.
type Declarations []Declaration

// Behind returns the changes that made an edit of a requirement in the baseline at a path.
func (all Declarations) Behind(path string, diff *semantic.PartDiff) []*semantic.Proposal {
	var found []*semantic.Proposal
	for _, d := range all.explaining(path, diff) {
		found = append(found, d.Proposal)
	}
	return found
}

func (all Declarations) explaining(path string, diff *semantic.PartDiff) Declarations {
	if diff.Op == semantic.Unchanged || !diff.IsRequirement() {
		return nil
	}
	var found Declarations
	for _, d := range all {
		if d.baseline == path && d.explains(diff) {
			found = append(found, d)
		}
	}
	return found.withoutOpenCopies()
}

// withoutOpenCopies leaves out an open change that is also among the archived ones, so that it is named once.
func (all Declarations) withoutOpenCopies() Declarations {
	return slices.DeleteFunc(slices.Clone(all), func(d Declaration) bool {
		return !d.Proposal.Archived && slices.ContainsFunc(all, func(other Declaration) bool {
			return other.Proposal.Archived && other.Proposal.Change == d.Proposal.Change
		})
	})
}

// BehindAny returns the changes that made any of the edits of some files, each once.
func (all Declarations) BehindAny(files []*semantic.File) []*semantic.Proposal {
	var found []*semantic.Proposal
	for _, f := range files {
		for i := range f.Changes {
			for _, proposal := range all.Behind(f.Path, &f.Changes[i]) {
				if !slices.Contains(found, proposal) {
					found = append(found, proposal)
				}
			}
		}
	}
	return found
}
