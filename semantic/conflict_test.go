package semantic_test

import (
	"strings"
	"testing"
)

func TestAConflictIsShownAsItsSides(t *testing.T) {
	const step = "- **THEN** it works well\n"
	clean := head + strings.Replace(requirement("A", "It SHALL wait 5 days."), "- **THEN** it works\n", step, 1)
	conflict := func(ours, theirs string) string {
		return "<<<<<<< HEAD\n" + ours + "=======\n" + theirs + ">>>>>>> topic\n"
	}
	for after, want := range map[string][]string{
		strings.Replace(clean, step, conflict("- **THEN** it works fast\n", "- **THEN** it works late\n"), 1): {
			"   ~1", "~ Requirement: A  :8\n", "Usual  conflict: ours (HEAD)", "[-well-]{+fast+}", "Usual  conflict: theirs (topic)", "[-well-]{+late+}",
		},
		strings.Replace(clean, "It SHALL wait 5 days.\n", conflict("It SHALL wait 6 days.\n", "It SHALL wait 7 days.\n"), 1): {
			"   ~1", "A  :8  conflict: ours (HEAD)", "[-5-]{+6+}", "A  :8  conflict: theirs (topic)", "[-5-]{+7+}",
		},
		clean + conflict(requirement("B", "It SHALL b."), requirement("C", "It SHALL c.")): {
			"   +2", "B  :16  conflict: ours (HEAD)", "C  :24  conflict: theirs (topic)",
		},
		head + conflict("", clean[len(head):]+"More.\n"): {"- Requirement: A  conflict: ours (HEAD)", "conflict: theirs (topic)", "More."},
	} {
		got := view(compare(clean, after))
		for _, text := range append(want, "conflict-marker") {
			if !strings.Contains(got, text) || strings.Contains(got, "=======") {
				t.Errorf("want %q and no marker in\n%s", text, got)
			}
		}
	}
}
