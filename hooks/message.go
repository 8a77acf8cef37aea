package hooks

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

const cutLine = " ------------------------ >8 ------------------------"

// stripPromises are git's words, in its template, for "comment lines will be dropped".
var stripPromises = []string{"' will be ignored", "' 开始的行将被忽略", "' 開始的行將被忽略", "' 開頭的行將被忽略"}

// PrepareMessage puts the summary into the commit message file as comments, but
// only where git is sure to drop them. A hook is not told of "--cleanup", so
// the proof is git's own template: its promise to strip comments, or its cut line.
func PrepareMessage(file string, staged func() (*semantic.Report, error)) error {
	if os.Getenv("GIT_EDITOR") == ":" {
		return nil // no editor will run, and comments would be kept
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return fmt.Errorf("reading the commit message: %w", err)
	}
	lines := slices.Collect(strings.Lines(string(content)))
	at, mark := safePlace(lines)
	if at < 0 {
		return nil
	}
	report, err := staged()
	if err != nil {
		return err
	}
	var summary strings.Builder
	if err := Summarise(&summary, report, render.Options{}); err != nil || summary.Len() == 0 {
		return err
	}
	comments := []string{mark + "\n"}
	for line := range strings.Lines(summary.String()) {
		comments = append(comments, strings.TrimRight(mark+" "+line, " \n")+"\n")
	}
	return atomicfile.Write(file, []byte(strings.Join(slices.Insert(lines, at, comments...), "")), 0o666)
}

// safePlace returns the line before which comments are dropped, or -1, and the comment mark that git uses there.
func safePlace(lines []string) (at int, mark string) {
	cut := slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), cutLine) })
	for i, line := range lines {
		mark, _, _ = strings.Cut(line, " ")
		promises := slices.ContainsFunc(stripPromises, func(p string) bool { return strings.Contains(line, "'"+mark+p) })
		if promises || i == cut {
			for i++; i < len(lines) && i != cut && strings.HasPrefix(lines[i], mark+" "); {
				i++
			}
			return i, mark
		}
	}
	return -1, ""
}
