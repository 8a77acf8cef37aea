package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// The versions of the record. A program that knows only the first would undo an upgrade wrongly.
const (
	versionWithoutUpgrades = 1
	versionWithUpgrades    = 2
)

// A record lists what install has done, so that uninstall undoes only that. The
// same lines may have been there before, as in a committed .gitattributes.
type record struct {
	Version int    `json:"version"`
	Edits   []edit `json:"edits"`
	// Folders counts the folders that were made for the record itself.
	Folders int `json:"folders,omitempty"`

	file string
	// base is the folder below which files are stored by relative path, so that a repository may move.
	base string
}

func (r *record) load() error {
	r.Folders = countMissingFolders(r.file)
	file, err := readFile(r.file)
	if file.exists {
		err = json.Unmarshal([]byte(file.content), r)
	}
	if err != nil {
		return fmt.Errorf("reading the record of the set-up, %s: %w", r.file, err)
	}
	if r.Version > versionWithUpgrades {
		return fmt.Errorf("%s was written by a newer git-specdiff", r.file)
	}
	for i, e := range r.Edits {
		if !filepath.IsAbs(e.File) {
			r.Edits[i].File = filepath.Join(r.base, e.File)
		}
	}
	return nil
}

// save writes the record, or removes its file if it is empty.
func (r *record) save() error {
	if len(r.Edits) == 0 {
		err := os.Remove(r.file)
		removeEmptyFolders(r.file, r.Folders)
		return err
	}
	stored := record{Version: versionWithoutUpgrades, Edits: slices.Clone(r.Edits), Folders: r.Folders}
	for i, e := range r.Edits {
		stored.Edits[i].File = relative(r.base, e.File)
		if e.Replaces != "" {
			stored.Version = versionWithUpgrades
		}
	}
	content, err := json.MarshalIndent(stored, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(r.file), 0o777)
	}
	if err != nil {
		return fmt.Errorf("recording the set-up: %w", err)
	}
	return writeFile(r.file, string(content)+"\n", 0o666)
}

// apply records an edit and then makes it, so that a crash leaves no edit without its record.
func (r *record) apply(e *edit) error {
	earlier := r.Edits
	r.Edits = append(slices.Clip(earlier), *e)
	err := r.save()
	if err != nil {
		r.Edits = earlier
		return err
	}
	err = e.apply()
	if err != nil {
		r.Edits = earlier
		return errors.Join(err, r.save())
	}
	return nil
}

// undo undoes the edit with an index, and drops it from the record. If that
// edit had created its file or ended the file's last line, the next edit that
// adds to the file takes over the job of reversing that.
func (r *record) undo(index int, g git.Git) error {
	undone := r.Edits[index]
	err := undone.undo(g)
	if err != nil {
		return err
	}
	r.Edits = slices.Delete(r.Edits, index, index+1)
	later := r.Edits[index:]
	next := slices.IndexFunc(later, func(e edit) bool { return e.File == undone.File && e.Replaces == "" })
	if next >= 0 && undone.Replaces == "" {
		later[next].Created, later[next].Folders = undone.Created, undone.Folders
		later[next].Text = leadingLineBreak(undone.Text) + later[next].Text
	}
	return r.save()
}
