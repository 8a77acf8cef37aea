package finding

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Repair is the edits that remove a finding. They are made together or not at all. Findings with one cause share one.
type Repair struct {
	// Steps says what the edits do, as in "merge in the later edits".
	Steps []string
	Edits []Edit
	// AsWritten is the repair to make instead if the author meant what looks like a slip. It may be nil.
	AsWritten *Repair
}

// Summary joins the steps.
func (r *Repair) Summary() string { return strings.Join(r.Steps, ", and ") }

// An Edit puts new text in the place of a span of one file.
type Edit struct {
	Path string
	// File is what the path held when the finding was made, or nil if the edit creates it. A report fills it in.
	File *mdspec.Spec
	// Span is a span of that file's Text. An empty one inserts.
	Span mdspec.Span
	Text string
}
