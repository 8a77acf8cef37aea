package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

var (
	errEditedSince = errors.New("it has been edited since; remove the git-specdiff lines by hand")
	errTextMissing = errors.New("the edit's text is not in the file")
)

// undo takes the edit's text out again, and keeps whatever else the file has gained.
func (e *edit) undo(g git.Git) error {
	if !exists(filepath.Dir(e.File)) {
		return nil
	}
	name := e.File
	err := e.restore(name)
	if errors.Is(err, errTextMissing) && exists(e.File+legacySuffix) {
		name += legacySuffix
		err = e.restore(name)
	}
	if errors.Is(err, errTextMissing) {
		err = e.undoWithoutText(name, g)
	}
	if err == nil {
		removeEmptyFolders(e.File, e.Folders)
	}
	return err
}

// restore undoes the edit in the named file, or returns errTextMissing.
func (e *edit) restore(name string) error {
	unlock, err := e.lock(name)
	if err != nil {
		return err
	}
	defer unlock()
	file, err := readFile(name)
	if err != nil {
		return err
	}
	rest, found := e.revertedContent(file.content)
	switch {
	case !found:
		return errTextMissing
	case e.Renamed && rest != "":
		return errEditedSince
	case e.Renamed && exists(e.File+renamedSuffix):
		return os.Rename(e.File+renamedSuffix, name)
	case e.Created && rest == "":
		return os.Remove(name)
	}
	if firstLine, _, _ := strings.Cut(e.Text, "\n"); e.Created && strings.HasPrefix(firstLine, "#!") {
		rest = firstLine + "\n" + rest // the user's own lines still need it
	}
	err = writeFile(name, rest, 0o666)
	if err == nil && e.MadeExecutable {
		return setExecutable(name, false)
	}
	return err
}

// undoWithoutText handles a file in which someone has changed or removed the edit's text.
func (e *edit) undoWithoutText(name string, g git.Git) error {
	file, err := readFile(name)
	hasRenamedHook := e.Renamed && exists(e.File+renamedSuffix)
	switch {
	case err != nil:
		return err
	case len(e.Settings) > 0 && file.exists:
		return e.unsetSettings(g)
	case e.Replaces != "" && strings.Contains(file.content, e.Replaces):
		return nil // the upgrade was reverted, as by "git checkout"
	case e.leftTracesIn(file.content):
		return errEditedSince
	case hasRenamedHook && !file.exists:
		return os.Rename(e.File+renamedSuffix, name)
	case hasRenamedHook:
		return fmt.Errorf("another hook has replaced it; yours is still in %s", e.File+renamedSuffix)
	}
	return nil // it is gone already
}

func (e *edit) leftTracesIn(content string) bool {
	if e.Part.isHook() {
		return hookCall().MatchString(content)
	}
	text := strings.TrimSpace(e.Text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return strings.Contains(content, lastLine)
}

// revertedContent returns the content without the edit, if its text can be cut out cleanly.
func (e *edit) revertedContent(content string) (rest string, found bool) {
	text, replaced := e.Text, e.Replaces
	if !strings.Contains(content, text) {
		text, replaced = withCRLF(text), withCRLF(replaced) // a checkout may have converted the file
	}
	i := strings.LastIndex(content, text)
	if i < 0 {
		return "", false
	}
	before, after := content[:i], content[i+len(text):]
	if replaced != "" {
		return before + replaced + after, true
	}
	addedBreak := leadingLineBreak(text)
	if before != "" && !strings.HasSuffix(before, "\n") && addedBreak == "" {
		return "", false // something now stands before its first line, such as a comment mark
	}
	if next := strings.TrimSpace(after); len(e.Settings) > 0 && next != "" && next[0] != '[' {
		return "", false // git has added a setting to our section, which needs the header
	}
	if after != "" {
		before += addedBreak
	}
	return before + after, true
}

// leadingLineBreak returns the line break that an appended text starts with, if the file did not end in one.
func leadingLineBreak(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "\r\n"))]
}

func (e *edit) unsetSettings(g git.Git) error {
	for _, s := range e.gitSettings() {
		err := g.Unset(e.File, s)
		if err != nil {
			return err
		}
	}
	return nil
}
