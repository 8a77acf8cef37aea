package mdspec_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// savedForms write a text as editors save it.
var savedForms = map[string]func(string) string{
	"plain":         func(text string) string { return text },
	"BOM and CRLF":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"one CRLF line": func(text string) string { return strings.Replace(text, "\n", "\r\n", 1) },
	"UTF-16": func(text string) string {
		encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return encoded
	},
}

const editable = "# 账户  \n\n\n### Requirement: A\na\n\n### Requirement: B\nb\n\n### Requirement: C\n- c wraps\n  here\n## Notes\nend"

func TestEditsLeaveOtherBytesAlone(t *testing.T) {
	const want = "# 账户  \n\n\n### Requirement: A\nnew\nlines\n\n### Requirement: C\n- c wraps\n  here\n\n### Requirement: D\n\n### Requirement: E\n\n## Notes\nend"
	for name, save := range savedForms {
		s := mdspec.Parse(save(editable))
		entries, editor := s.Entries(mdspec.Strict), s.Edit()
		editor.Insert(entries[2].End, "### Requirement: D")
		last := editor.Insert(entries[2].End, "### Requirement: E")
		editor.Remove(entries[1].Span)
		editor.Replace(s.Requirement("A").Span(), "### Requirement: A\nnew\nlines")
		if got := editor.Apply(); got != save(want) || last.FirstLine != 14 {
			t.Errorf("%s: got %q, with E on line %d", name, got, last.FirstLine)
		}
		editor = s.Edit()
		editor.ReplaceAll(want)
		if got := editor.Apply(); got != save(want) {
			t.Errorf("%s: ReplaceAll gave %q", name, got)
		}
	}
}

func TestPartsAndBlocksKnowTheirBytes(t *testing.T) {
	for name, save := range savedForms {
		s := mdspec.Parse(save(editable))
		c := s.Requirement("C")
		for text, span := range map[string]mdspec.Span{c.Text: c.Span(), "### Requirement: C": c.HeadingSpan(), "- c wraps\n  here": c.Blocks()[0].Span} {
			start := strings.Index(editable, text)
			want := mdspec.Span{Start: len(save(editable[:start])), End: len(save(editable[:start+len(text)]))}
			if got := s.SourceSpan(span); got != want {
				t.Errorf("%s: %q is at %v, want %v", name, text, got, want)
			}
		}
	}
}

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"One. Two! Three?  Four":               "One.|Two!|Three?|Four",
		"> - It is *one.* It\n>   wraps.\n> X": "It is *one.*|It wraps.|X",
		"See e.g. Lego and J. Doe. `a. B` ok":  "See e.g. Lego and J. Doe.|`a. B` ok",
		"Use 1.5 or max. 30 of it. or not":     "Use 1.5 or max. 30 of it. or not",
		"Owner: sales\nStatus: draft":          "Owner: sales|Status: draft",
		"系统必须\n保留。它很快！":                        "系统必须保留。|它很快！",
	} {
		s := mdspec.Parse(text)
		var got []string
		for _, sentence := range s.Outline[0].Blocks()[0].Sentences(s.Text) {
			got = append(got, sentence.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
