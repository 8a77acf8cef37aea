package textdiff

import (
	"slices"
	"strconv"
	"strings"
)

const contextLines = 3

// Hunks returns the body of a unified diff: its "@@" hunks, without file names.
// udiff.ToUnified would do the same, but counts lines from the top for each edit.
func Hunks(before, after string) string {
	a, b := lines(before), lines(after)
	var out strings.Builder
	for edits := Diff(a, b); len(edits) > 0; {
		n := 1
		for n < len(edits) && edits[n].Start-edits[n-1].End <= 2*contextLines {
			n++
		}
		writeHunk(&out, a, b, edits[:n])
		edits = edits[n:]
	}
	return out.String()
}

func lines(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(text))
}

func writeHunk(out *strings.Builder, a, b []string, edits []Edit) {
	first, last := edits[0], edits[len(edits)-1]
	above, below := min(contextLines, first.Start), min(contextLines, len(a)-last.End)
	out.WriteString("@@ -" + lineRange(first.Start-above, last.End+below) +
		" +" + lineRange(first.ReplStart-above, last.ReplEnd+below) + " @@\n")
	at := first.Start - above
	for _, e := range edits {
		writeLines(out, ' ', a[at:e.Start])
		writeLines(out, '-', a[e.Start:e.End])
		writeLines(out, '+', b[e.ReplStart:e.ReplEnd])
		at = e.End
	}
	writeLines(out, ' ', a[at:at+below])
}

func lineRange(start, end int) string {
	switch end - start {
	case 0:
		return strconv.Itoa(start) + ",0"
	case 1:
		return strconv.Itoa(end)
	}
	return strconv.Itoa(start+1) + "," + strconv.Itoa(end-start)
}

func writeLines(out *strings.Builder, sign byte, lines []string) {
	for _, line := range lines {
		out.WriteByte(sign)
		out.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
