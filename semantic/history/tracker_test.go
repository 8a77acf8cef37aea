package history_test

import (
	"slices"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// The commands that show words read comparisons, and the search for stale blocks only pairs requirements. Both must find the same track.
func TestBothKindsOfEditsGiveOneTrack(t *testing.T) {
	version := func(name, tries string) *mdspec.Spec {
		return mdspec.Parse("## Requirements\n### Requirement: Tax\nPrices MUST include tax.\n### Requirement: " + name +
			"\nThe system SHALL lock an account after " + tries + " wrong passwords in a row.\n")
	}
	newestFirst := []*mdspec.Spec{version("Sign-in", "six"), version("Login", "six"), version("Login", "five"), nil}
	for kind, edits := range map[string]func(before, after *mdspec.Spec) []history.Edit{
		"paired": history.EditsBetween,
		"compared": func(before, after *mdspec.Spec) []history.Edit {
			return history.EditsIn([]*semantic.File{semantic.Compare("", before, after, semantic.Options{})})
		},
	} {
		var tracker history.Tracker
		for i, older := range newestFirst[1:] {
			tracker.Read(nil, edits(older, newestFirst[i]))
		}
		track := history.TrackOf(tracker.Tracks(), "Sign-in")
		if !slices.Equal(track.Names(), []string{"Sign-in", "Login"}) || len(track.Events) != 3 {
			t.Fatalf("%s: got %+v", kind, track)
		}
		for i, e := range track.Events {
			if want := newestFirst[i].Requirements[1].Text; e.After.Text != want {
				t.Errorf("%s: version %d is %q, want %q", kind, i, e.After.Text, want)
			}
		}
	}
}
