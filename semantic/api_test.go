package semantic_test

import (
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// The documented library is what the Example functions use. There, a nil spec is a file that does not exist.
func TestNilSpecIsAMissingFile(t *testing.T) {
	var missing *mdspec.Spec
	present := mdspec.Parse("## ADDED Requirements\n### Requirement: Tax\nIt SHALL add tax.\n#### Scenario: Sale\nIt does.")

	if len(missing.Delta(mdspec.Strict).Mentions()) > 0 {
		t.Error("a missing delta declares an operation")
	}
	for _, c := range []struct {
		before, after *mdspec.Spec
		want          semantic.Status
	}{
		{missing, missing, semantic.StatusUnchanged},
		{missing, present, semantic.StatusAdded},
		{present, missing, semantic.StatusDeleted},
	} {
		if got := semantic.Compare("spec.md", c.before, c.after, semantic.Options{}).Status; got != c.want {
			t.Errorf("Compare gives %s, want %s", got, c.want)
		}
	}
	const path = "openspec/changes/tax/specs/cart/spec.md"
	if !semantic.Preview(path, missing, present, semantic.Options{}).Merge.Applies {
		t.Error("a delta that adds a requirement does not apply to a missing baseline")
	}
	if semantic.Preview(path, missing, missing, semantic.Options{}).Merge.Applies {
		t.Error("a missing delta applies")
	}
}
