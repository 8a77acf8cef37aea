package render

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A PatchForm says how git was asked to write a patch.
type PatchForm struct {
	// LinePrefix starts every line.
	LinePrefix string
	// ByWords reports a word diff, whose lines do not start with a sign.
	ByWords bool
}

// SummariseHunks returns the patch of a report's one file, with the summary of each hunk in its header:
//
//	@@ -6,7 +6,7 @@ ~ Requirement: Stock hold  ! value: 30 → 15
//
// That replaces the line of context that git puts there. The headers together hold
// the whole summary. ok is false if the patch has no hunk.
func SummariseHunks(patch string, form PatchForm, r *semantic.Report, o Options) (_ string, ok bool) {
	files := r.Files
	if len(files) != 1 {
		return patch, false
	}
	quoted := map[string]bool{} // in a word diff, a spec's own line may look like a header
	if form.ByWords {
		for line := range strings.Lines(files[0].Before.OrEmpty().Text + "\n" + files[0].After.OrEmpty().Text) {
			header, _ := cutHunkHeader(line)
			quoted[header] = true
		}
	}
	lines := strings.SplitAfter(patch, "\n")
	var hunks []view.Hunk
	var headerLines []int
	for i, line := range lines {
		if header, hunk := cutHunkHeader(strings.TrimPrefix(line, form.LinePrefix)); header != "" && !quoted[header] {
			hunks, headerLines = append(hunks, hunk), append(headerLines, i)
		}
	}
	var drawn strings.Builder
	t := newTerminal(&drawn, Options{Palette: o.Palette})
	for i, summary := range view.SummariseHunks(r, hunks) {
		if line := &lines[headerLines[i]]; len(summary) > 0 {
			header, _ := cutHunkHeader(strings.TrimPrefix(*line, form.LinePrefix))
			drawHunkSummary(t, summary)
			*line = form.LinePrefix + header + drawn.String()
			drawn.Reset()
		}
	}
	return strings.Join(lines, ""), len(hunks) > 0
}

// cutHunkHeader returns the "@@ -6,7 +6,7 @@" that a line starts with, and any colour around it, or else "".
func cutHunkHeader(line string) (header string, hunk view.Hunk) {
	if !strings.Contains(line, "@@ -") {
		return "", hunk
	}
	if match := hunkHeader().FindStringSubmatch(line); match != nil {
		return match[0], view.Hunk{Old: lineRange(match[1], match[2]), New: lineRange(match[3], match[4])}
	}
	return "", hunk
}

var hunkHeader = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\x1b\[[\d;]*m)*@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@(?:\x1b\[m)?`)
})

// lineRange reads the start and the length in a hunk's header. An empty range is named by the line before it.
func lineRange(start, length string) view.LineRange {
	first, _ := strconv.Atoi(start)
	count, _ := strconv.Atoi(cmp.Or(length, "1"))
	if count == 0 {
		first++
	}
	return view.LineRange{Start: first, End: first + count}
}

func drawHunkSummary(t *terminal, summary []view.HunkItem) {
	for i, item := range summary {
		t.pad(min(i+1, 2))
		if item.IsFinding {
			t.put(notice, "! ", item.Text)
		} else {
			t.put(lineStyles[item.Op], item.Text)
		}
	}
	t.end()
	_ = t.flush() // a strings.Builder never fails
}
