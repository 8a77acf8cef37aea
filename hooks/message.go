package hooks

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
)

// cutLine follows the comment mark on the line below which git drops everything. It is never translated.
const cutLine = " ------------------------ >8 ------------------------"

// PrepareMessage puts the summary into the commit message file as comments, but
// only where git is sure to drop them. A hook is not told of "--cleanup", so
// the evidence is in the file: git's hint that it strips comments, or its cut line.
func PrepareMessage(r *review.Reviewer, file string) error {
	if os.Getenv("GIT_EDITOR") == ":" {
		return nil // no editor will run, and comments would be kept
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("reading the commit message: %w", err)
	}
	report, err := r.Staged()
	if err != nil {
		return err
	}
	var summary strings.Builder
	err = Summarise(&summary, report, render.Options{})
	if err != nil || summary.Len() == 0 {
		return err
	}
	hints, err := r.Git.StripHints()
	if err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(string(content)))
	index, mark := placeForComments(lines, hints)
	if index < 0 {
		return nil
	}
	comments := []string{mark + "\n"}
	for line := range strings.Lines(summary.String()) {
		comments = append(comments, strings.TrimRight(mark+" "+line, " \n")+"\n")
	}
	return atomicfile.Write(file, []byte(strings.Join(slices.Insert(lines, index, comments...), "")), 0o666)
}

// placeForComments returns the index of a line before which git drops comments,
// or -1, and the comment mark in use. It is the end of the paragraph that starts
// with one of the hints or with the cut line.
func placeForComments(lines, hints []string) (index int, mark string) {
	isCutLine := func(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), cutLine) }
	for i, line := range lines {
		mark, _, _ = strings.Cut(line, " ")
		startsHere := func(hint string) bool {
			paragraph := lines[i:min(i+strings.Count(hint, "\n"), len(lines))]
			return strings.Join(paragraph, "") == strings.ReplaceAll(hint, git.HintCommentMark, mark)
		}
		if isCutLine(line) || slices.ContainsFunc(hints, startsHere) {
			end := i + 1
			for end < len(lines) && strings.HasPrefix(lines[end], mark+" ") && !isCutLine(lines[end]) {
				end++
			}
			return end, mark
		}
	}
	return -1, ""
}
