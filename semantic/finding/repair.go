package finding

import "github.com/git-specdiff/git-specdiff/mdspec"

// A Repair is the edits that remove a finding. They are made together or not at all.
type Repair struct {
	// Summary says what the edits do, as in "merge in the later edits".
	Summary string
	Edits   []Edit
}

// An Edit puts new text in the place of a span of one file.
type Edit struct {
	Path string
	// Span is a span of the Text that the file had when the finding was made. An empty one inserts.
	Span mdspec.Span
	Text string
}
