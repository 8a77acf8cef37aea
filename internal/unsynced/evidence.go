package unsynced

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// This file looks for what clears a delta, the cheapest evidence first.

// clears reports whether a delta has no block, or one that landed or that something later explains.
func (a *archive) clears(delta *Delta) (bool, error) {
	delta.read()
	baseline := a.spec(delta.Baseline())
	isThere := func(block mdspec.Entry) bool {
		if present := baseline.Requirement(block.Name); present != nil {
			return block.Op == mdspec.Add || present.Text == block.Text
		}
		return a.names()[mdspec.FoldName(block.Name)] // it has moved, or its capability has another name
	}
	hasLanded := func(block mdspec.Entry) bool { return semantic.LandedAs(block.Part, baseline.Requirement(block.Name)) }
	if len(delta.blocks) == 0 || slices.ContainsFunc(delta.blocks, isThere) || a.isSuperseded(delta) || slices.ContainsFunc(delta.blocks, hasLanded) {
		return true, nil
	}
	candidates := []string{delta.Baseline()}
	if baseline.Empty() { // the capability may have been written up under another name
		candidates = append(candidates, a.baselinesLike(delta)...)
	}
	for _, path := range candidates {
		tracks, err := a.tracks.Get(path, a.readTracks)
		wasDeleted := a.spec(path).Empty() && len(tracks) > 0
		if err != nil || wasDeleted || slices.ContainsFunc(delta.blocks, func(block mdspec.Entry) bool { return a.tracksExplain(tracks, delta, block) }) {
			return true, err
		}
	}
	return false, nil
}

func (a *archive) baselinesLike(delta *Delta) []string {
	var traits []string
	for _, block := range delta.blocks {
		traits = append(traits, traitsOf(block)...)
	}
	return slices.DeleteFunc(slices.Clone(a.baselines()), func(path string) bool { return !hasAny(a.spec(path).Text, traits) })
}

// isSuperseded reports whether a change that was archived on the same day or later modifies, renames or removes one of a delta's requirements.
func (a *archive) isSuperseded(delta *Delta) bool {
	day := strings.TrimSuffix(delta.Folder, delta.Change)
	return slices.ContainsFunc(a.byCapability[delta.Capability], func(other *Delta) bool {
		if other.Folder < day || other == delta {
			return false
		}
		other.read()
		return slices.ContainsFunc(other.targets, func(target mdspec.Mention) bool {
			return slices.ContainsFunc(delta.blocks, func(block mdspec.Entry) bool { return block.Name == target.Name })
		})
	})
}

// readTracks returns the history of a baseline's requirements. For a deleted baseline, it may be no more than their last versions.
func (a *archive) readTracks(baseline string) ([]*history.Track, error) {
	if a.AllTracks != nil {
		return slices.DeleteFunc(slices.Clone(a.AllTracks), func(track *history.Track) bool {
			return !slices.ContainsFunc(track.Addresses, func(at history.Address) bool { return at.Path == baseline })
		}), nil
	}
	ends, err := a.Ends()
	if err != nil {
		return nil, err
	}
	if place, _ := a.Repo.Place(); place.Shallow {
		return nil, diff.ErrShallow
	}
	tip, tipErr := a.Repo.CommitID(ends.After.Tip())
	path, pathErr := a.New.RealPath(baseline)
	file, err := a.FileHistory.Read(path, ends.After.Tip())
	if err := cmp.Or(tipErr, pathErr, err); err != nil {
		return nil, err
	}
	present := a.spec(baseline)
	if present.Empty() && tip != "" {
		if present, err = a.FileHistory.LastVersion(path, git.Endpoint(tip)); err != nil {
			return nil, err
		}
	}
	return file.Tracks(present)
}

// tracksExplain reports whether a block's requirement has been there and gone, has had the block's text,
// or was edited once the delta existed. A requirement of another name counts where it has a trait of the block.
func (a *archive) tracksExplain(tracks []*history.Track, delta *Delta, block mdspec.Entry) bool {
	name, traits := mdspec.FoldName(block.Name), traitsOf(block)
	for _, track := range tracks {
		hadName := slices.ContainsFunc(track.Addresses, func(at history.Address) bool { return at.Name == name })
		if hadName && (block.Op == mdspec.Add || track.Removed || track.Name != block.Name) {
			return true
		}
		for _, e := range track.Events {
			if (hadName || hasAny(e.After.Text, traits)) && (a.hadDelta(e.Commit, delta) || hasTextOf(e.After, block)) {
				return true
			}
		}
	}
	return false
}

// traitsOf returns the pieces of a block that tend to outlast a rewrite: its description, a scenario's name, or the start of its own.
func traitsOf(block mdspec.Entry) (traits []string) {
	const leadingWords = 3
	if words := strings.Fields(block.Name); len(words) > leadingWords {
		traits = append(traits, block.Label+": "+strings.Join(words[:leadingWords], " ")+" ")
	}
	for _, scenario := range block.Children {
		traits = append(traits, scenario.Label+": "+scenario.Name+"\n")
	}
	return append(traits, cmp.Or(block.Description(), block.Text))
}

func hasAny(text string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

// hasTextOf reports whether a version says what a block does. It may have more scenarios.
func hasTextOf(version history.Version, block mdspec.Entry) bool {
	return slices.ContainsFunc(mdspec.Parse(version.Text).Requirements, func(p *mdspec.Part) bool { return semantic.LandedAs(block.Part, p, p) })
}

// hadDelta reports whether a commit has a delta, open or archived. An edit with no commit is later than any delta.
func (a *archive) hadDelta(commit *semantic.Commit, delta *Delta) bool {
	return commit == nil || slices.ContainsFunc([]string{delta.path, delta.Delta()}, func(path string) bool {
		id, err := a.Repo.BlobID(git.Endpoint(commit.ID), path)
		return id != "" || err != nil // in doubt, there is no alarm
	})
}
