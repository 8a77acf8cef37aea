package render_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func compare(path, before, after string) *semantic.File {
	return semantic.Compare(path, mdspec.Parse(before), mdspec.Parse(after), semantic.Options{})
}

// An answer is what a format can write.
type answer interface {
	*semantic.Report | *semantic.ChangeReport | *semantic.Check
}

func write[A answer](t *testing.T, format render.Format, o render.Options, r A) string {
	t.Helper()
	var out strings.Builder
	var err error
	switch r := any(r).(type) {
	case *semantic.Report:
		err = format.Write(&out, r, o)
	case *semantic.ChangeReport:
		err = format.WriteChanges(&out, r, o)
	case *semantic.Check:
		err = format.WriteCheck(&out, r, o)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

const hostile = "\x1b]0;x\a\u009b2J\u202e <script>x</script><img src=x onerror=y>\"'></details></blockquote> " +
	"@someone #12 GH-1 https://x.example www.x.example ![i](u) [l](u) ``` ~~s~~ $$m$$ :tada: %0A::error::x ##[error]x"

// hostileReport has hostile text in every place that a report has text.
func hostileReport() *semantic.ChangeReport {
	spec := func(version string) string {
		text := hostile + " " + version
		return "# " + text + "\n## Requirements\n### Requirement: " + text + "\n" + text + "\n#### Scenario: " + text + "\n- WHEN " + text +
			"\n\n`````\n````\n" + text + "\n`````\n\n| " + text + " |\n|-|\n| " + text + " |\n### Requirement: " + version + text + "\n"
	}
	path := "openspec/changes/" + strings.ReplaceAll(hostile, "/", "") + "\n::error::x/specs/a|b/spec.md"
	preview := semantic.Preview(path, mdspec.Parse(spec("1")), mdspec.Parse(hostile+"\n## MODIFIED Requirements\n"+spec("2")), semantic.Options{})
	edited := compare(hostile+"\n.md", spec("1"), spec("2"))
	withDetails := staleFinding(hostile, "one\n\n# two\r\n::error::three")
	edited.Findings = append(edited.Findings, withDetails)
	edited.Changes[0].Findings, edited.Changes[0].Side = []finding.Finding{withDetails}, hostile+"\n\n# side"
	report := semantic.Report{
		Files:  []*semantic.File{edited, compare("a.md", spec("1"), ""), preview},
		Commit: &semantic.Commit{ID: "abc", Author: hostile, Subject: hostile}, Untracked: []string{hostile}, Notes: []string{hostile},
	}
	return &semantic.ChangeReport{Report: report, Verdicts: []semantic.Verdict{{Change: hostile}}}
}

func TestNoFormatSteersATerminal(t *testing.T) {
	for _, format := range []render.Format{render.Text, render.JSON, render.Markdown, render.HTML, render.GitHub} {
		for _, detail := range []render.Detail{render.Full, render.Summary, render.Stat} {
			if out := write(t, format, render.Options{Detail: detail}, hostileReport()); strings.ContainsAny(out, "\x1b\a\r\u009b\u202e") {
				t.Errorf("%s has a raw control character:\n%q", format, out)
			}
		}
	}
	if out := write(t, render.Text, render.Options{}, hostileReport()); !strings.Contains(out, `\x1b]0;x\x07\u009b2J\u202e`) {
		t.Errorf("the characters are not spelt out:\n%s", out)
	}
}

func TestEscapeFindsACharacterAtAnyOffset(t *testing.T) {
	for raw, escaped := range map[string]string{"\x00": `\x00`, "\x1b": `\x1b`, "\x1f": `\x1f`, "\x7f": `\x7f`, "\xff": `\xff`, "\u202e": `\u202e`, " ": " ", "~": "~", "é": "é"} {
		for offset := range 20 {
			before, after := strings.Repeat("~", offset), strings.Repeat(" ", 20-offset)
			if got, want := render.Escape(before+raw+after), before+escaped+after; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestJSONKeepsHostileTextWhole(t *testing.T) {
	var doc render.Document
	if err := json.Unmarshal([]byte(write(t, render.JSON, render.Options{}, hostileReport())), &doc); err != nil {
		t.Fatal(err)
	}
	if got := doc.Specs[1].Requirements.Removed[0].Description; got != hostile+" 1" {
		t.Errorf("got %q", got)
	}
}

func TestJSONEscapesAcrossItsBuffers(t *testing.T) {
	var spec strings.Builder
	for i := range 300 {
		fmt.Fprintf(&spec, "### Requirement: R%d\nx%s\n", i, strings.Repeat("é\u202e\U000e0041", i))
	}
	out := write(t, render.JSON, render.Options{}, &semantic.Report{Files: []*semantic.File{compare("a.md", "", spec.String())}})
	if !json.Valid([]byte(out)) || strings.ContainsAny(out, "\u202e\U000e0041") || !strings.Contains(out, strings.Repeat(`é\u202e\udb40\udc41`, 299)) {
		t.Errorf("got %.2000q", out)
	}
}

// elements checks that a page is balanced and has only the given elements, and returns its text outside pre.
func elements(t *testing.T, page, allowed string) string {
	t.Helper()
	page = strings.ReplaceAll(page, `" open `, `" `)
	d := xml.NewDecoder(strings.NewReader("<root>" + regexp.MustCompile(`<(br|meta)\b([^>]*)>`).ReplaceAllString(page, "<$1$2/>") + "</root>"))
	d.Entity = xml.HTMLEntity
	var text strings.Builder
	for open := []string{""}; ; {
		token, err := d.Token()
		switch token := token.(type) {
		case nil:
			t.Fatalf("%v in\n%s", err, page)
		case xml.StartElement:
			open = append(open, token.Name.Local)
			risky := slices.ContainsFunc(token.Attr, func(a xml.Attr) bool {
				return strings.HasPrefix(a.Name.Local, "on") || a.Name.Local == "src" || a.Name.Local == "href" && a.Value[0] != '#'
			})
			if risky || !slices.Contains(strings.Fields("root "+allowed), token.Name.Local) {
				t.Fatalf("unexpected %v in\n%s", token, page)
			}
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return text.String()
			}
		case xml.CharData:
			if !slices.Contains(open, "pre") {
				text.Write(token)
			}
		}
	}
}

const sharedElements = "p h3 h4 details summary code pre del ins strong table tr th td "

func TestHTMLHasOnlyItsOwnElements(t *testing.T) {
	page := write(t, render.HTML, render.Options{}, hostileReport())
	text := elements(t, page, sharedElements+"html head meta title style body header nav main section div span a h1 h2 tbody")
	if !strings.Contains(text, "<script>x</script>") || strings.Contains(page, "url(") || strings.Contains(page, "@import") {
		t.Error(page)
	}
}

func TestHTMLListsABaselineOnceForAllItsDeltas(t *testing.T) {
	baseline := mdspec.Parse("## Requirements\n### Requirement: Old\nIt SHALL stay.\n")
	var report semantic.Report
	for _, place := range []string{"one/specs/a", "two/specs/a", "two/specs/b"} {
		delta := mdspec.Parse("## ADDED Requirements\n### Requirement: New\nIt SHALL come.\n")
		report.Files = append(report.Files, semantic.Preview("openspec/changes/"+place+"/spec.md", baseline, delta, semantic.Options{}))
	}
	page := write(t, render.HTML, render.Options{}, &report)
	if kept, added := strings.Count(page, "It SHALL stay."), strings.Count(page, "It SHALL come."); kept != 2 || added != 3 {
		t.Errorf("the old requirement is there %d times, and the new one %d", kept, added)
	}
}

func TestRenderedMarkdownHasOnlyItsOwnElements(t *testing.T) {
	page := markdownAsHTML(t, write(t, render.Markdown, render.Options{}, hostileReport()))
	sizeNotice := regexp.MustCompile(`<em>\d+ more findings? left out for size\.</em>`) // the only emphasis that is ours
	text := elements(t, sizeNotice.ReplaceAllString(page, ""), sharedElements+"ul li sub b br blockquote thead tbody")
	if live := regexp.MustCompile(`@\w|#\d|GH-\d|://|www\.\w|:tada:|\$\$`).FindString(text); live != "" || !strings.Contains(text, "<script>x</script>") {
		t.Errorf("GitHub would act on %q in\n%s", live, text)
	}
}

func markdownAsHTML(t *testing.T, markdown string) string {
	t.Helper()
	var page bytes.Buffer
	document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse([]byte(markdown))
	must(t, html.New(html.WithUnsafe(), html.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&page, []byte(markdown), document))
	return page.String()
}

func TestAnnotationsAreOneCommandEach(t *testing.T) {
	report := hostileReport()
	lines := strings.Split(strings.TrimSpace(write(t, render.GitHub, render.Options{}, report)), "\n")
	command := regexp.MustCompile(`^::(notice|warning|error)( file=[^:,]+,line=[1-9]\d*,title=[a-z-]+)?::([^%]|%25|%0A)+$`)
	for _, line := range lines {
		if !command.MatchString(line) || strings.Contains(line, "##[") || strings.Contains(line, "%0A::error") {
			t.Error(line)
		}
	}
	if want := len(view.NewChangeReport(report, view.Full).Findings()) + len(report.Notes); len(lines) != want {
		t.Errorf("%d lines for %d findings and notes", len(lines), want)
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	for _, c := range []struct {
		files, words int
		want         string
	}{{1, 50_000, "the wording of 1 file"}, {60, 400, "the wording of"}, {3000, 1, "more files left out"}} {
		report := &semantic.Report{}
		for i := range c.files {
			report.Files = append(report.Files, compare(fmt.Sprint(i, "/spec.md"), "### Requirement: Gone\n"+strings.Repeat("word ", c.words), ""))
		}
		out := write(t, render.Markdown, render.Options{}, report)
		if len(out) > 64_000 || !strings.Contains(out, c.want) || strings.Count(out, "<details>") != strings.Count(out, "</details>") {
			t.Errorf("%+v gives %d bytes, ending in %q", c, len(out), out[max(len(out)-300, 0):])
		}
	}
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	spec := func(word string) string {
		return "### Requirement: R\n" + strings.Repeat("系统必须锁定账户，"+word+"。", 9) + "\n#### Scenario: S\n- **WHEN** " +
			strings.Repeat("a few "+word+" words ", 12) + strings.Repeat("x", 90) + "\n\n```\n\tcode\t" + word + "\n```"
	}
	report := &semantic.Report{Files: []*semantic.File{compare("spec.md", spec("old"), spec("new"))}}
	colour := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, palette := range []*render.Palette{nil, render.DefaultPalette()} {
		visible := func(width int) string {
			return colour.ReplaceAllString(write(t, render.Text, render.Options{Width: width, Palette: palette}, report), "")
		}
		for _, width := range []int{20, 41, 80} {
			out := visible(width)
			if strings.Join(strings.Fields(out), "") != strings.Join(strings.Fields(visible(0)), "") {
				t.Errorf("wrapping at %d changed the text:\n%s", width, out)
			}
			for line := range strings.Lines(out) {
				if uniseg.StringWidth(line) > width || strings.HasPrefix(strings.TrimSpace(line), "，") {
					t.Errorf("at %d columns: %q", width, line)
				}
			}
		}
		if out := visible(41); !regexp.MustCompile(`\n {6}WHEN  a few .*\n {12}\S`).MatchString(out) {
			t.Errorf("no hanging indent:\n%s", out)
		}
	}
}

func TestALongParagraphIsCutOnlyOnATerminal(t *testing.T) {
	filler := strings.Repeat("This sentence stays as it was. ", 12)
	spec := func(word string) string {
		return "### Requirement: R\nFirst. " + filler + "It is " + word + ". " + filler + "Last."
	}
	report := &semantic.Report{Files: []*semantic.File{compare("spec.md", spec("old"), spec("new"))}}
	const near = "This sentence stays as it was. "
	if out := write(t, render.Text, render.Options{Width: 500}, report); !strings.Contains(out, "    ⋯ "+near+near+"It is [-old-]{+new+}. "+near+near+"⋯\n") {
		t.Error(out)
	}
	if out := write(t, render.Text, render.Options{}, report); !strings.Contains(out, "First. "+filler) || !strings.Contains(out, filler+"Last.") {
		t.Error(out)
	}
}

func TestATableOfFilesFitsTheWidthAndBreaksNoName(t *testing.T) {
	const change = "bind-previous-response-replays-to-their-dispatch-owner"
	baseline := compare("openspec/specs/accounts/spec.md", resetLink, resetLink+lateClick)
	baseline.ArchivedFrom = []string{change, change + "-again"}
	delta := compare("openspec/changes/"+change+"/specs/cart/spec.md", "", "## ADDED Requirements\n"+resetLink)
	want := "openspec/specs/\n  accounts   ~1\n    from change " + change + ",\n    " + change + "-again\n" +
		"openspec/changes/" + change + "/\n  cart       +1   new delta\n"
	got := write(t, render.Text, render.Options{Detail: render.Stat, Width: 80, NoTotal: true}, reportOf(delta, baseline))
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	wantAll(t, write(t, render.Text, render.Options{Width: 80}, reportOf(delta)), change+"/specs/\ncart/spec.md")
}
