package render_test

import (
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

func TestReleaseNotesKeepLinksAndCode(t *testing.T) {
	const same = ""
	for _, c := range []struct{ why, markdown, html string }{
		{"See [the forum](https://example.com/t/12#a_b).", same, `See <a href="https://example.com/t/12#a_b">the forum</a>.`},
		{"[`a[`](http://x.example) [`b` c](http://x.example/a_(b))", "\\[`a[`\\](http:&#8288;//x.example) [`b` c](http://x.example/a_(b))",
			`[<code>a[</code>](http://x.example) <a href="http://x.example/a_(b)"><code>b</code> c</a>`},
		{"**Bold** `<b> @a: #1` in snake_case", same, "<strong>Bold</strong> <code>&lt;b&gt; @a: #1</code> in snake_case"},
		{"(at https://x.example/a).", "(at <https://x.example/a>).", `(at <a href="https://x.example/a">https://x.example/a</a>).`},
		{"https://x.example/`<i>`", "<https://x.example/>`<i>`", `<a href="https://x.example/">https://x.example/</a><code>&lt;i&gt;</code>`},
		{"![logo](https://x.example/a.png)", `!\[logo\](https:&#8288;//x.example/a.png)`, "![logo](https://x.example/a.png)"},
		{"<img src=https://x.example>", "&lt;img src=https:&#8288;//x.example&gt;", "&lt;img src=https://x.example&gt;"},
		{"[a](javascript:b) [c](d.md)", `\[a\](javascript:&#8288;b) \[c\](d.md)`, "[a](javascript:b) [c](d.md)"},
		{"[a `b](http://x.example) <i>`", "\\[a `b](http://x.example) <i>`", "[a <code>b](http://x.example) &lt;i&gt;</code>"},
		{"2026. A year", `2026\. A year`, "2026. A year"},
		{"- - -", `\- - -`, "- - -"},
	} {
		var notes strings.Builder
		entry := &history.ChangelogEntry{Proposal: &semantic.Proposal{Change: "c", Why: c.why}, Commit: &semantic.Commit{}}
		must(t, render.Changelog(&notes, &history.Changelog{Changes: []*history.ChangelogEntry{entry}}, render.Markdown, render.Options{}))
		if c.markdown == same {
			c.markdown = c.why
		}
		wantAll(t, notes.String(), "\n\n"+c.markdown+"\n")
		wantAll(t, strings.ReplaceAll(markdownAsHTML(t, notes.String()), "\u2060", ""), "<p>"+c.html+"</p>")
	}
}
