package diff

import (
	"math"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A replay merges blocks into one requirement, one after the other.
type replay struct {
	repo *source.Repo
	// names has all that the requirement has had, and events its history up to the old side of the diff.
	names  []string
	events []history.Event
	// versions has what the requirement and its blocks have said since then, newest first. So the first is the result so far.
	versions []*mdspec.Part
	// old and landed are the requirement on the two sides. Each may be nil.
	old, landed *mdspec.Part
	// edited reports that the two differ.
	edited bool
	// lastBlock is the one applied last, or nil, and lostText reports that a block has overwritten the one before.
	lastBlock *mdspec.Part
	lostText  bool
}

func (r *replay) add(version *mdspec.Part) {
	if version != nil {
		r.versions = append([]*mdspec.Part{version}, r.versions...)
	}
}

// matches reports whether the result so far is what landed.
func (r *replay) matches() bool {
	var earlier []*mdspec.Part
	if r.edited && r.lastBlock != nil && r.lastBlock.Op == mdspec.Modify { // any other block says all
		earlier = r.versions
	}
	return !r.lostText && len(r.versions) > 0 && semantic.LandedAs(r.versions[0], r.landed, earlier...)
}

// apply merges in a delta's block, if it has one. If that is not clean, the block replaces the requirement, as in archive.
func (r *replay) apply(path string, delta *mdspec.Spec) {
	written := delta.Delta(mdspec.Lenient)
	blocks := slices.Concat(written.Added, written.Modified)
	i := slices.IndexFunc(blocks, func(e mdspec.Entry) bool { return slices.Contains(r.names, e.Name) })
	if i < 0 {
		return
	}
	block := blocks[i].Part
	var merged *mdspec.Part
	if len(r.versions) > 0 && r.landed != nil {
		result := merge.Requirement(unnamed(r.versions[0].Text), unnamed(r.baseOf(path, block)), unnamed(block.Text))
		if requirements := mdspec.Parse(result.Text(merge.Markers{})).Requirements; result.Clean() && len(requirements) > 0 {
			merged = requirements[0]
		}
	}
	if r.lastBlock != nil && (merged == nil || slices.ContainsFunc(r.lastBlock.ChildList(), r.isNewAndMissing)) {
		r.lostText = true
	}
	r.lastBlock = block
	r.add(block)
	r.add(merged)
}

// isNewAndMissing reports whether a block's scenario is on neither side of the diff.
func (r *replay) isNewAndMissing(scenario *mdspec.Part) bool {
	return !slices.ContainsFunc([]*mdspec.Part{r.old, r.landed}, func(side *mdspec.Part) bool {
		return side != nil && slices.ContainsFunc(side.ChildList(), func(p *mdspec.Part) bool { return p.Name == scenario.Name })
	})
}

// unnamed gives every version of a requirement the same heading, since names are judged apart.
func unnamed(text string) string {
	_, body, _ := strings.Cut(text, "\n")
	return "### Requirement: Any\n" + body + "\n"
}

// baseOf returns the text that a block was most likely copied from: the closest version, and of those the newest.
func (r *replay) baseOf(path string, block *mdspec.Part) (base string) {
	least := math.MaxInt
	for _, version := range r.versions {
		if d := distance(version.Text, block.Text); d < least {
			base, least = version.Text, d
		}
	}
	for _, e := range r.events {
		// A block that repeats an old version, or had no effect, was synced then if its delta existed. Otherwise it is a revert that was lost.
		if d := distance(e.After.Text, block.Text); d < least && e.After.Exists() && (d > 0 && r.edited || r.hadDelta(e.Commit, path)) {
			base, least = e.After.Text, d
		}
	}
	return base
}

func (r *replay) hadDelta(commit *semantic.Commit, path string) bool {
	if commit == nil {
		return true
	}
	id, _ := r.repo.BlobID(git.Endpoint(commit.ID), mdspec.Locate(path).Delta()) // if git fails, the mismatch is reported
	return id != ""
}

// distance counts the lines that only one of two texts has, and to break a tie the words.
func distance(a, b string) int {
	const lineWeight = 1 << 12
	return lineWeight*unshared(strings.Split(a, "\n"), strings.Split(b, "\n")) + unshared(strings.Fields(a), strings.Fields(b))
}

// unshared counts the items that only one of two lists has. White space does not count.
func unshared(a, b []string) (total int) {
	surplus := make(map[string]int, len(a))
	for _, item := range a {
		surplus[strings.TrimSpace(item)]++
	}
	for _, item := range b {
		surplus[strings.TrimSpace(item)]--
	}
	delete(surplus, "")
	for _, n := range surplus {
		total += max(n, -n)
	}
	return total
}
