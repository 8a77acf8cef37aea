package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// An edit puts some text into a file. Its exported fields are stored in the
// record, so every later version must be able to read them.
type edit struct {
	Part Part   `json:"part"`
	File string `json:"file"`
	Text string `json:"text"`
	// Replaces is the text that was there in place of Text, if the edit is an upgrade.
	Replaces string `json:"replaces,omitempty"`
	// Created reports that there was no such file, and Folders how many folders had to be made above it.
	Created bool `json:"created,omitempty"`
	Folders int  `json:"folders,omitempty"`
	// Renamed reports that the file which was there now has renamedSuffix on its name.
	Renamed bool `json:"set_aside,omitempty"`
	// MadeExecutable reports that the file was there, and was not executable.
	MadeExecutable bool `json:"made_executable,omitempty"`
	// Settings holds the same as Text, where that is git config.
	Settings []setting `json:"settings,omitempty"`

	before     snapshot    // the file that the edit was planned for
	newContent string      // all of the file, after the edit
	perm       fs.FileMode // for a new file
	summary    string      // what to tell the user; the file's name follows it
}

const renamedSuffix = "-before-specdiff"

// replace plans to put text in place of old, which the file has at offset. With no old text it inserts.
func (f snapshot) replace(offset int, old, text string) *edit {
	return &edit{
		File: f.name, Text: text, Replaces: old, Created: !f.exists, Folders: countMissingFolders(f.name),
		before: f, newContent: f.content[:offset] + text + f.content[offset+len(old):], perm: 0o666,
	}
}

// append plans to add lines at the end of the file, which need not exist.
func (f snapshot) append(lines string) *edit {
	if f.content != "" && !strings.HasSuffix(f.content, "\n") {
		lines = "\n" + lines
	}
	return f.replace(len(f.content), "", f.withLineEnds(lines))
}

// renameAndCreate plans to keep the file under another name, and to write a new one.
func (f snapshot) renameAndCreate(content string) *edit {
	return &edit{File: f.name, Text: content, Created: true, Renamed: true, before: f, newContent: content, perm: 0o666}
}

func (e *edit) sets(key string) bool {
	return slices.ContainsFunc(e.Settings, func(s setting) bool { return s.Key == key })
}

func (e *edit) gitSettings() []git.Setting {
	settings := make([]git.Setting, len(e.Settings))
	for i, s := range e.Settings {
		settings[i] = git.Setting{Key: s.Key, Value: s.Value}
	}
	return settings
}

var errFileChanged = errors.New("another program keeps changing the file")

// apply makes the edit, or returns errFileChanged if the file is no longer the one that it was planned for.
func (e *edit) apply() error {
	err := os.MkdirAll(filepath.Dir(e.File), 0o777)
	if err != nil {
		return err
	}
	unlock, err := e.lock(e.File)
	if err != nil {
		return err
	}
	defer unlock()
	current, err := readFile(e.File)
	switch {
	case err != nil:
		return err
	case current != e.before:
		return errFileChanged
	case e.Renamed:
		return e.renameAndWrite()
	}
	err = writeFile(e.File, e.newContent, e.perm)
	if err == nil && e.MadeExecutable {
		return setExecutable(e.File, true)
	}
	return err
}

// lock locks the file that the edit changes: a link's target, unless the link itself is renamed.
func (e *edit) lock(name string) (unlock func(), err error) {
	if e.Renamed {
		return lock(name)
	}
	return lock(resolveLink(name))
}

func (e *edit) renameAndWrite() error {
	err := os.Rename(e.File, e.File+renamedSuffix)
	if err != nil {
		return err
	}
	err = writeFile(e.File, e.newContent, e.perm)
	if err != nil {
		return errors.Join(err, os.Rename(e.File+renamedSuffix, e.File))
	}
	return nil
}
