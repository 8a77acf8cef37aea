package diff

import (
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
	// names has all that the requirement has had, and events its history up to the old side.
	names  []string
	events []history.Event
	landed *mdspec.Part
	// versions has what the requirement and its blocks have said since the old side. The first is the result so far.
	versions         []*mdspec.Part
	mayKeepScenarios bool
}

func (r *replay) add(version *mdspec.Part) {
	if version != nil {
		r.versions = append([]*mdspec.Part{version}, r.versions...)
	}
}

func (r replay) matches() bool {
	return len(r.versions) > 0 && (semantic.LandedAs(r.versions[0], r.landed) || r.mayKeepScenarios && semantic.LandedAs(r.versions[0], r.landed, r.versions...))
}

// with returns the replay after a delta's block, if it has one. If that does not merge cleanly, it replaces the requirement, as in archive.
func (r replay) with(path string, delta *mdspec.Spec) replay {
	written := delta.Delta(mdspec.Lenient)
	blocks := slices.Concat(written.Added, written.Modified)
	i := slices.IndexFunc(blocks, func(e mdspec.Entry) bool { return slices.Contains(r.names, e.Name) })
	if i < 0 {
		return r
	}
	block, earlier := blocks[i].Part, r
	r.add(block)
	if len(earlier.versions) == 0 {
		return r
	}
	r.mayKeepScenarios = r.mayKeepScenarios && block.Op == mdspec.Modify // an added block says all
	const heading = "### Requirement: Any\n"                             // names are judged apart
	merged := merge.Requirement(heading+earlier.versions[0].Content()+"\n", heading+earlier.baseOf(path, block).Content()+"\n", heading+block.Content()+"\n")
	if merged.Clean() {
		r.add(mdspec.Parse(merged.Text(merge.Markers{})).Requirement("Any"))
	}
	return r
}

// baseOf returns the version that a block was most likely copied from: the closest, and of those the newest.
func (r replay) baseOf(path string, block *mdspec.Part) *mdspec.Part {
	versions := slices.Clone(r.versions)
	for _, e := range r.events {
		// A block that repeats an old version was synced then, if its change existed. Otherwise it is a revert.
		for _, p := range mdspec.Parse(e.After.Text).Requirements {
			if !semantic.LandedAs(block, p) || r.hadDelta(e.Commit, path) {
				versions = append(versions, p)
			}
		}
	}
	return slices.MinFunc(versions, func(a, b *mdspec.Part) int { return distance(a, block) - distance(b, block) })
}

func (r replay) hadDelta(commit *semantic.Commit, path string) bool {
	if commit == nil {
		return true
	}
	id, _ := r.repo.BlobID(git.Endpoint(commit.ID), mdspec.Locate(path).Delta()) // if git fails, the mismatch is reported
	return id != ""
}

// distance counts the words that only one of two requirements has.
func distance(a, b *mdspec.Part) (total int) {
	surplus := map[string]int{}
	for word := range strings.FieldsSeq(a.Content()) {
		surplus[word]++
	}
	for word := range strings.FieldsSeq(b.Content()) {
		surplus[word]--
	}
	for _, n := range surplus {
		total += max(n, -n)
	}
	return total
}
