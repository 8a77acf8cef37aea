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
	// landed is the requirement on the new side, or nil.
	landed *mdspec.Part
	// mayKeepScenarios reports that it was edited, and by no block that says it in full.
	mayKeepScenarios bool
}

func (r *replay) add(version *mdspec.Part) {
	if version != nil {
		r.versions = append([]*mdspec.Part{version}, r.versions...)
	}
}

// matches reports whether the result so far is what landed.
func (r *replay) matches() bool {
	var earlier []*mdspec.Part
	if r.mayKeepScenarios {
		earlier = r.versions
	}
	return len(r.versions) > 0 && semantic.LandedAs(r.versions[0], r.landed, earlier...)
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
	r.mayKeepScenarios = r.mayKeepScenarios && block.Op == mdspec.Modify
	var merged *mdspec.Part
	if len(r.versions) > 0 && r.landed != nil {
		result := merge.Requirement(unnamed(r.versions[0].Text), unnamed(r.baseOf(path, block)), unnamed(block.Text))
		if requirements := mdspec.Parse(result.Text(merge.Markers{})).Requirements; result.Clean() && len(requirements) > 0 {
			merged = requirements[0]
		}
	}
	r.add(block)
	r.add(merged)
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
		// A block that repeats an old version was synced then, if its delta existed. Otherwise it is a revert.
		if d := distance(e.After.Text, block.Text); d < least && e.After.Exists() && (d > 0 || r.hadDelta(e.Commit, path)) {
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

// distance counts the words that only one of two texts has.
func distance(a, b string) (total int) {
	surplus := map[string]int{}
	for word := range strings.FieldsSeq(a) {
		surplus[word]++
	}
	for word := range strings.FieldsSeq(b) {
		surplus[word]--
	}
	for _, n := range surplus {
		total += max(n, -n)
	}
	return total
}
