package driver

import (
	"io"
	"os"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A printer writes the output of a Diff.
type printer struct {
	*Diff
	out Output
	// report is the comparison of the file, and reportErr says why there is none. A file that is no spec has neither.
	report    *semantic.Report
	reportErr error
}

// print writes what suits the reader and the setting specdiff.patch.
func (p printer) print() error {
	if p.call.Unmerged {
		path := p.call.New.Path
		if p.out.Watched {
			path = render.Escape(path)
		}
		return p.write("* Unmerged path " + path + "\n")
	}
	view, look := p.out.View()
	look.NoTotal = true
	if p.options.isPlumbing() && p.options.color == "" {
		look.Palette = nil
	}
	setting := p.setting("specdiff.patch")
	if !p.out.Watched && !git.IsFalse(setting) {
		return p.printForProgram(look)
	}
	wantsPatch := strings.EqualFold(setting, "always") || git.IsTrue(setting)
	if setting == "" && p.options.hasAny(lineSyntax) {
		wantsPatch, look.Detail = true, render.Summary
	}
	err := p.writeReport(view, look)
	if err != nil || p.report != nil && !wantsPatch {
		return err
	}
	return p.printPatchForPerson(look)
}

func (p printer) write(text string) error {
	_, err := io.WriteString(p.out, text)
	return err
}

// writeReport draws the report, or the reason why there is none.
func (p printer) writeReport(w io.Writer, look render.Options) (err error) {
	if p.reportErr != nil {
		_, err = io.WriteString(w, "git-specdiff: "+render.Escape(p.reportErr.Error())+"\n")
	} else if p.report != nil {
		err = render.Text.Write(w, p.report, look)
	}
	return err
}

// printForProgram prints git's patch, with the summary in the places that git apply and git patch-id
// both ignore: the headers of hunks, and the lines before the first patch. Any line between two
// patches would change the id, so the summary of a file with no hunk goes to standard error.
func (p printer) printForProgram(look render.Options) error {
	patch, err := p.patch()
	if err != nil {
		return p.refuse(err)
	} else if patch.Text == "" { // as under -w, where a script may test for no output
		return nil
	}
	look.Detail = render.Summary
	prefix := p.options.last("--line-prefix").Value
	text, summarised := patch.Text, false
	if p.report != nil {
		form := render.PatchForm{LinePrefix: prefix, ByWords: p.options.has("--word-diff", "--word-diff-regex", "--color-words")}
		text, summarised = render.SummariseHunks(text, form, p.report, look)
	}
	if p.isOnlyPatch() {
		var summary, comments strings.Builder
		_ = p.writeReport(&summary, look) // a strings.Builder never fails
		for line := range strings.Lines(summary.String()) {
			if line != "\n" {
				line = " " + line
			}
			comments.WriteString(prefix + "#" + line)
		}
		text = comments.String() + text
	} else if !summarised && p.saysMoreThanHeader() {
		_ = p.writeReport(p.out.Stderr, render.Options{Detail: render.Summary, NoTotal: true}) // the patch is needed even so
	}
	return p.write(text)
}

// isOnlyPatch reports whether no other file's patch comes directly before or after this one.
func (p printer) isOnlyPatch() bool {
	return !CalledByGit() || os.Getenv("GIT_DIFF_PATH_TOTAL") == "1" && !p.options.joinsCommits()
}

// saysMoreThanHeader reports whether the summary has more than a rename or a new mode, which git's header shows.
func (p printer) saysMoreThanHeader() bool {
	if p.report == nil {
		return p.reportErr != nil
	}
	hasNote := len(p.report.Files[0].Notes) > 0 && p.call.Old.Mode == p.call.New.Mode
	return p.report.Differs() || len(p.report.Findings()) > 0 || hasNote
}

// printPatchForPerson prints git's own patch, unless the files have characters that must be escaped for a terminal.
func (p printer) printPatchForPerson(look render.Options) error {
	harmless := isPlainText(p.call.OldFile) && isPlainText(p.call.NewFile)
	options := p.options
	if p.out.Watched {
		options = options.withColor(harmless && look.Palette != nil)
	}
	patch, err := p.makePatch(options)
	if err != nil && p.out.Watched { // a plain patch of the two files is enough for a person
		patch.Text, err = p.git.FilesPatch(p.call.FilePair)
		harmless = false
	}
	switch {
	case err != nil:
		return p.refuse(err)
	case harmless || !p.out.Watched:
		return p.write(patch.Text)
	}
	return render.Patch(p.out, patch.Text, look)
}

// isPlainText reports whether a file has nothing that could control a terminal.
func isPlainText(name string) bool {
	if git.IsNullFile(name) {
		return true
	}
	content, err := os.ReadFile(name)
	text := strings.NewReplacer("\r\n", "", "\n", "").Replace(string(content))
	return err == nil && render.Escape(text) == text
}
