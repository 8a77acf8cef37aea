package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// annotate writes a workflow command for each finding and note. GitHub shows only the first ten
// of each level, so the most urgent findings must come first.
func annotate(w io.Writer, findings []view.Finding, notes []string) error {
	// "##[" opens the older form of command, which the runner obeys anywhere in a line.
	data := strings.NewReplacer("%", "%25", "##[", "## [")
	property := strings.NewReplacer("%", "%25", "##[", "## [", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	levels := [...]string{finding.Info: "notice", finding.Warning: "warning", finding.Error: "error"}
	out := bufio.NewWriter(w)
	for _, f := range findings {
		message := data.Replace(Escape(f.Message))
		for _, detail := range f.Details {
			message += "%0A" + data.Replace(Escape(detail)) // a line break within the command
		}
		fmt.Fprintf(out, "::%s file=%s,line=%d,title=%s::%s\n", levels[f.Severity], Escape(property.Replace(f.Path)), max(f.Line, 1), f.ID, message)
	}
	for _, note := range notes {
		fmt.Fprintf(out, "::notice::%s\n", data.Replace(Escape(note)))
	}
	return out.Flush()
}
