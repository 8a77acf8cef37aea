package semantic

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file works out what a baseline should say once some deltas have been applied in order.

// An ArchiveOrder tells what the commits of a range did to one baseline. A position counts
// commits from 1, oldest first. The zero ArchiveOrder is that of a single commit.
type ArchiveOrder struct {
	archived map[string]int // by the delta's path
	// edited has, by claim key, the last commit that edited a part and archived no delta for its baseline.
	edited map[string]directEdit
}

type directEdit struct {
	position int
	// result is nil for a removal.
	result *mdspec.Part
}

// AddArchive records the commit that moved a delta to a path in the archive. A delta without one comes last.
func (o *ArchiveOrder) AddArchive(position int, deltaPath string) {
	if o.archived == nil {
		o.archived = map[string]int{}
	}
	o.archived[deltaPath] = position
}

// AddDirectEdit records a commit that edited the baseline and archived no delta for it. Older commits come first.
func (o *ArchiveOrder) AddDirectEdit(position int, before, after *mdspec.Spec) {
	if o.edited == nil {
		o.edited = map[string]directEdit{}
	}
	for _, d := range Compare("", before, after, Options{NoRenames: true}).Changes {
		if d.Op != Unchanged {
			o.edited[claimKey(d.Part())] = directEdit{position, d.After}
		}
	}
}

// EditedDirectly returns a requirement as its last direct edit left it, or nil.
func (o *ArchiveOrder) EditedDirectly(name string) *mdspec.Part {
	return o.edited[mdspec.FoldName(name)].result
}

// Sorted returns some deltas in the order in which they were archived.
func (o *ArchiveOrder) Sorted(deltas []*File) []*File {
	return slices.SortedFunc(slices.Values(deltas), func(a, b *File) int {
		return cmp.Or(o.turnOf(a).compare(o.turnOf(b)), strings.Compare(a.Path, b.Path))
	})
}

// A turn is when a delta was archived: in which commit, and on the day that its folder's name gives.
type turn struct {
	position int
	day      string
}

func (o *ArchiveOrder) turnOf(f *File) turn {
	const uncommitted = 1 << 30
	folder, _, _ := strings.Cut(strings.TrimPrefix(f.Path, path.Join(f.Root, "changes/archive")+"/"), "/")
	return turn{cmp.Or(o.archived[f.Path], uncommitted), strings.TrimSuffix(folder, f.Change)}
}

func (t turn) compare(other turn) int {
	return cmp.Or(cmp.Compare(t.position, other.position), strings.Compare(t.day, other.day))
}

const purposeKey = "\nPurpose" // no requirement has such a name

func claimKey(p *mdspec.Part) string {
	if p.Kind == mdspec.Purpose {
		return purposeKey
	}
	return mdspec.FoldName(p.Name)
}

// A claim is what the last delta to name a requirement, or the Purpose, declares about it.
type claim struct {
	turn     turn
	met      bool
	mismatch Mismatch
	// block is the declared text, and note the reason for a removal. Each may be nil.
	block, note *mdspec.Part
}

// follows reports whether a claim must have been archived after another. Within one turn, only
// blocks tell: a requirement is added before it is modified, and never loses a scenario.
func (c *claim) follows(other *claim) bool {
	if order := c.turn.compare(other.turn); order != 0 || c.block == nil || other.block == nil {
		return order > 0
	}
	return cmp.Or(cmp.Compare(c.block.Op, other.block.Op), len(c.block.Children)-len(other.block.Children)) > 0
}

// addClaim lets a claim replace an earlier one. Of two in unknown order, the baseline may agree with either.
func (r *reconciler) addClaim(key string, c *claim) {
	switch earlier := r.claims[key]; {
	case earlier == nil:
		r.claims[key], r.keys = c, append(r.keys, key)
	case c.follows(earlier):
		r.claims[key] = c
	case !earlier.follows(c):
		earlier.met, earlier.note = earlier.met || c.met, cmp.Or(c.note, earlier.note)
	}
}

// declare records the claims of one delta.
func (r *reconciler) declare(f *File) {
	newClaim := func(at mdspec.Mention, met bool, fault string) *claim {
		c := &claim{turn: r.order.turnOf(f), met: met}
		c.mismatch.Finding = finding.ArchiveMismatch.About(at, finding.Quote(at.Name)+fault, "compare the baseline with the delta of "+f.Change)
		c.mismatch.Path = f.Path
		return c
	}
	declareBlock := func(at mdspec.Mention, block *mdspec.Part, op mdspec.Operation) {
		landed, fault := r.landed[mdspec.FoldName(at.Name)], " landed with other wording than was declared"
		if landed == nil {
			fault = " is declared " + op.String() + " but is not in the baseline"
		} else if r.baselineDiff == nil {
			fault = " is declared " + op.String() + " but the baseline was not updated"
		}
		c := newClaim(at, LandedAs(block, landed), fault)
		c.block, c.mismatch.Requirement = block, at.Name
		if !c.met {
			c.mismatch.Details = differences(block, landed)
		}
		r.addClaim(mdspec.FoldName(at.Name), c)
	}
	has := func(name string) bool { return r.landed[mdspec.FoldName(name)] != nil }
	written := f.After.Delta(mdspec.Lenient)
	delta := written.Net()
	restated := map[string]bool{}
	for _, e := range append(delta.Added, delta.Modified...) {
		restated[e.Name] = true
		declareBlock(e.Mention(), e.Part, e.Op)
	}
	for _, replaced := range written.Replaced() {
		r.claims[mdspec.FoldName(replaced.Block.Name)].note = replaced.Removal.Note
	}
	for _, removed := range delta.Removed {
		c := newClaim(removed.Mention, !has(removed.Name), " is declared REMOVED but is still in the baseline")
		c.note = removed.Note
		r.addClaim(mdspec.FoldName(removed.Name), c)
	}
	for _, pair := range delta.Renamed {
		if pair.From.Line == 0 || pair.To.Line == 0 {
			continue
		}
		r.renames = append(r.renames, pair)
		from := newClaim(pair.From, !has(pair.From.Name) || has(pair.To.Name), " is declared RENAMED but still has that name")
		switch earlier := r.claims[mdspec.FoldName(pair.From.Name)]; {
		case restated[pair.To.Name]:
		case earlier != nil && earlier.block != nil && from.follows(earlier):
			declareBlock(pair.To, mdspec.Parse("### Requirement: " + pair.To.Name + "\n" + earlier.block.Content()).Requirements[0], mdspec.Rename)
		default:
			r.addClaim(mdspec.FoldName(pair.To.Name), newClaim(pair.To, has(pair.To.Name) || has(pair.From.Name), " is declared as a new name but is not in the baseline"))
		}
		r.addClaim(mdspec.FoldName(pair.From.Name), from)
	}
	if purpose := f.After.Section(mdspec.Purpose); purpose != nil && purpose.Description() != "" && r.baseline != nil {
		landed := r.baseline.Section(mdspec.Purpose)
		c := newClaim(purpose.Mention(), samePurpose(purpose, landed), " is declared but did not land in the baseline")
		if !c.met {
			c.mismatch.Details = differences(purpose, landed)
		}
		r.addClaim(purposeKey, c)
	}
}
