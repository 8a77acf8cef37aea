package main

import (
	"io"
	"os"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
)

func (d *driver) printUnmerged() error {
	path := d.pair.New.Path
	if d.watched() {
		path = render.Escape(path)
	}
	_, err := io.WriteString(d, "* Unmerged path "+path+"\n")
	return err
}

// print writes what suits the reader and the setting specdiff.patch.
func (d *driver) print() error {
	setting := d.config().Get("specdiff.patch")
	look := d.look(false)
	look.NoTotal = true
	if d.caller.IsPlumbing() && d.caller.Color == "" {
		look.Palette = nil
	}
	if !d.watched() && !git.IsFalse(setting) {
		return d.printForProgram(look)
	}
	if d.inGitPager {
		d.markLinesFor(d.runningPager(d.caller.Command), &look)
	}
	wantsPatch := strings.EqualFold(setting, "always") || git.IsTrue(setting)
	if setting == "" && d.caller.AsksForLines() {
		wantsPatch, look.Detail = true, render.Summary
	}
	err := d.writeView(d, look)
	if err != nil || d.report != nil && !wantsPatch {
		return err
	}
	return d.printPatchForPerson(look)
}

func (d *driver) writeView(w io.Writer, look render.Options) error {
	if d.viewErr != nil {
		complain(w, d.viewErr)
	} else if d.report != nil {
		return render.Text.Write(w, d.report, look)
	}
	return nil
}

// printForProgram prints the summary as comments, so that no line of it passes for part of the patch that follows.
func (d *driver) printForProgram(look render.Options) error {
	patch, err := d.patch()
	if err != nil {
		return d.refuse(err)
	} else if patch.Text == "" { // as under -w, where a script may test for no output
		return nil
	}
	look.Detail = render.Summary
	comments := prefixLines(d, d.caller.Value("--line-prefix")+"# ")
	err = d.writeView(comments, look)
	if err != nil {
		return err
	}
	_, err = io.WriteString(d, patch.Text)
	return err
}

// printPatchForPerson prints git's own patch, unless the files have characters that must be escaped for a terminal.
func (d *driver) printPatchForPerson(look render.Options) error {
	d.marked = nil // a pager that highlights patches should do so
	harmless := isPlainText(d.pair.OldFile) && isPlainText(d.pair.NewFile)
	in := d.caller.Invocation
	if d.watched() {
		in = in.WithColor(harmless && look.Palette != nil)
	}
	patch, err := d.makePatch(in)
	if err != nil && d.watched() { // a person can do with the patch of the two files
		patch.Text, err = d.reviewer.Git.FilesPatch(d.pair)
		harmless = false
	}
	switch {
	case err != nil:
		return d.refuse(err)
	case harmless || !d.watched():
		_, err = io.WriteString(d, patch.Text)
		return err
	}
	return render.Patch(d, patch.Text, look)
}

// isPlainText reports whether a file has nothing that could steer a terminal.
func isPlainText(name string) bool {
	if git.IsNullFile(name) {
		return true
	}
	content, err := os.ReadFile(name)
	text := strings.NewReplacer("\r\n", "", "\n", "").Replace(string(content))
	return err == nil && render.Escape(text) == text
}
