package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// An edit is one thing that install does: it puts some text into a file. It is
// stored in the record as it is, so its JSON must stay readable for ever.
type edit struct {
	Part Part   `json:"part"`
	File string `json:"file"`
	Text string `json:"text"`
	// Created reports that there was no such file, and Folders how many had to be made above it.
	Created bool `json:"created,omitempty"`
	Folders int  `json:"folders,omitempty"`
	// SetAside reports that the file which was there now has asideSuffix on its name.
	SetAside bool `json:"set_aside,omitempty"`
	// Settings holds the same as Text, where that is git config.
	Settings []setting `json:"settings,omitempty"`

	// What only installing needs.
	summary string
	offset  int // where the text goes; -1 for the end
	mode    fs.FileMode
}

type setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

const (
	atEnd       = -1
	asideSuffix = "-before-specdiff"
)

// prepare fits the edit to its file, and returns the file's new content.
func (e *edit) prepare() (string, error) {
	content, found, err := readFile(e.File)
	if e.SetAside {
		content, found, err = "", false, nil
	}
	if e.Created, e.Folders = !found, missingFolders(e.File); e.offset != atEnd {
		return content[:e.offset] + e.Text + content[e.offset:], err
	}
	if content != "" && !strings.HasSuffix(content, "\n") {
		e.Text = "\n" + e.Text
	}
	if strings.Contains(content, "\r\n") {
		e.Text = strings.ReplaceAll(e.Text, "\n", "\r\n")
	}
	return content + e.Text, err
}

func (e *edit) apply(content string) error {
	if err := os.MkdirAll(filepath.Dir(e.File), 0o777); err != nil {
		return err
	}
	if !e.SetAside {
		return writeFile(e.File, content, e.mode)
	}
	if err := os.Rename(e.File, e.File+asideSuffix); err != nil {
		return err
	}
	if err := writeFile(e.File, content, e.mode); err != nil {
		return errors.Join(err, os.Rename(e.File+asideSuffix, e.File))
	}
	return nil
}

var errEdited = errors.New("it has been edited since; take out the git-specdiff lines by hand")

// undo takes the text out again, and keeps whatever else the file has gained.
func (e *edit) undo(g git.Git) error { return e.undoAt(e.File, g) }

func (e *edit) undoAt(file string, g git.Git) error {
	content, found, err := readFile(file)
	if err != nil {
		return err
	}
	rest, ok := e.without(content)
	if legacy := file + ".legacy"; !ok && exists(legacy) {
		return e.undoAt(legacy, g) // the pre-commit framework has moved the hook there, and runs it
	}
	switch {
	case !ok && len(e.Settings) > 0 && found:
		return e.unset(g)
	case !ok && strings.Contains(content, strings.TrimSpace(e.lastLine())) || ok && e.SetAside && rest != "":
		return errEdited
	case e.SetAside && (ok || !found) && exists(e.File+asideSuffix):
		return os.Rename(e.File+asideSuffix, file)
	case e.SetAside && exists(e.File+asideSuffix):
		return fmt.Errorf("another hook has replaced it; yours is still in %s", e.File+asideSuffix)
	case !ok:
		return nil // it is gone already
	case e.Created && rest == "":
		return removeFile(file, e.Folders)
	}
	if shebang, _, _ := strings.Cut(e.Text, "\n"); e.Created && strings.HasPrefix(shebang, "#!") {
		rest = shebang + "\n" + rest // the user's own lines still need it
	}
	return writeFile(file, rest, e.mode)
}

func (e *edit) lastLine() string {
	text := strings.TrimSpace(e.Text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

// without returns the content less the edit's text, if that can be cut out cleanly.
func (e *edit) without(content string) (string, bool) {
	text := e.Text
	if !strings.Contains(content, text) {
		text = strings.ReplaceAll(text, "\n", "\r\n") // a checkout may have converted it
	}
	i := strings.LastIndex(content, text)
	if i < 0 || i > 0 && content[i-1] != '\n' && text[0] != '\n' && text[0] != '\r' {
		return "", false // it is gone, or its first line now starts with something else
	}
	before, after := content[:i], content[i+len(text):]
	if next := strings.TrimSpace(after); len(e.Settings) > 0 && next != "" && next[0] != '[' {
		return "", false // git has added a setting to the last section, which needs its heading
	}
	if after != "" {
		before += text[:len(text)-len(strings.TrimLeft(text, "\r\n"))] // the line break that the file lacked
	}
	return before + after, true
}

func (e *edit) unset(g git.Git) error {
	for _, s := range e.Settings {
		if err := g.Unset(e.File, git.Setting(s)); err != nil {
			return err
		}
	}
	return nil
}
