package main

import (
	"io"
	"strings"
)

// A lineWriter rewrites each line on its way to another writer. It holds a line back until that has ended.
type lineWriter struct {
	out     io.Writer
	rewrite func(line string) string
	partial string
}

func (w *lineWriter) Write(p []byte) (int, error) {
	text := w.partial + string(p)
	end := strings.LastIndexByte(text, '\n') + 1
	var whole strings.Builder
	for line := range strings.Lines(text[:end]) {
		whole.WriteString(w.rewrite(line))
	}
	w.partial = text[end:]
	_, err := io.WriteString(w.out, whole.String())
	return len(p), err
}

// escapeWorkflowCommands keeps a line from being a command to GitHub's runner,
// which obeys "::" at the start of a line, after any space, and "##[" anywhere.
func escapeWorkflowCommands(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", ": :", 1)
	}
	return strings.ReplaceAll(line, "##[", "## [")
}
