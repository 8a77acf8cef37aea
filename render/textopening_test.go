package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func TestTheOpeningOnlyAddsToAReportThatIsLongerThanTheScreen(t *testing.T) {
	for _, width := range []int{0, 60} {
		plain := write(t, render.Text, render.Options{Width: width}, busyReport())
		lines := strings.Count(plain, "\n")
		if got := write(t, render.Text, render.Options{Width: width, Height: lines}, busyReport()); got != plain {
			t.Errorf("a report that fits became\n%s", got)
		}
		if got := write(t, render.Text, render.Options{Width: width, Height: lines - 1}, busyReport()); !strings.HasSuffix(got, "──\n\n"+plain) {
			t.Errorf("a report of one line more became\n%s", got)
		}
	}
}

func TestTheOpeningFitsTheScreenAndHasEachRule(t *testing.T) {
	report := busyReport()
	for i := range 50 {
		report.Faults = append(report.Faults, finding.InvalidChange.At(i, fmt.Sprint("fault ", i), "mend it"), finding.NoScenario.At(i, fmt.Sprint("gap ", i), ""))
	}
	opening, _, _ := strings.Cut(write(t, render.Text, render.Options{Width: 130, Height: 24}, report), "──\n")
	wantAll(t, opening, "; 1 change blocked\n  ! error: fault 0  ", "scenario-dropped", "warning: gap 0", "stale-delta", `requirement "Gone" is removed  cart:`,
		"more errors, 48 more warnings, 11 more removals below")
	if lines := strings.Count(opening, "\n"); lines > 22 {
		t.Errorf("%d lines:\n%s", lines, opening)
	}
}
