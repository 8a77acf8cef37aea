package history

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// findRequirement returns the one track that a user means by a name: by its last name or, failing
// that, by an earlier one. Unless paths is nil, the requirement must have been in one of them.
func findRequirement(tracks []*history.Track, name string, paths map[string]bool) (*history.Track, error) {
	if paths != nil {
		tracks = everAt(tracks, func(at history.Address) bool { return paths[at.Path] })
	}
	folded := mdspec.FoldName(name)
	found := slices.DeleteFunc(slices.Clone(tracks), func(t *history.Track) bool { return t.Addresses[0].Name != folded })
	if len(found) == 0 {
		found = everAt(tracks, func(at history.Address) bool { return at.Name == folded })
	}
	inSeveralFiles := slices.ContainsFunc(found, func(t *history.Track) bool { return lastPath(t) != lastPath(found[0]) })
	switch {
	case inSeveralFiles:
		return nil, fmt.Errorf("%d requirements are called %q; give the spec too (on the command line, its file after \"--\"):%s", len(found), name, listTracks(found))
	case len(found) > 0:
		return found[0], nil
	case len(tracks) == 0:
		return nil, errors.New("there is no requirement in that history")
	}
	return nil, fmt.Errorf("no requirement is called %q; the candidates:%s", name, listTracks(similarlyNamed(tracks, name)))
}

func lastPath(t *history.Track) string { return t.Addresses[0].Path }

// everAt returns the tracks that have had a matching address.
func everAt(tracks []*history.Track, matches func(history.Address) bool) []*history.Track {
	return slices.DeleteFunc(slices.Clone(tracks), func(t *history.Track) bool { return !slices.ContainsFunc(t.Addresses, matches) })
}

// similarlyNamed returns the tracks with a name like the given one, or all if there is none.
func similarlyNamed(tracks []*history.Track, name string) []*history.Track {
	names := make([]string, len(tracks))
	for i, t := range tracks {
		names[i] = t.Name
	}
	var similar []*history.Track
	for _, name := range suggest.Names(name, names) {
		for _, t := range tracks {
			if t.Name == name {
				similar = append(similar, t)
			}
		}
	}
	if len(similar) == 0 {
		return tracks
	}
	return similar
}

func listTracks(tracks []*history.Track) string {
	const most = 20
	var b strings.Builder
	for _, t := range tracks[:min(len(tracks), most)] {
		fmt.Fprintf(&b, "\n  %s  (%s)", t.Name, lastPath(t))
		if t.Removed {
			b.WriteString("  removed")
		}
	}
	if len(tracks) > most {
		fmt.Fprintf(&b, "\n  and %d more", len(tracks)-most)
	}
	return b.String()
}
