package install

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const recordVersion = 1

// A record lists what install has done, so that uninstall undoes just that. The
// same lines may have been there before, as in a committed .gitattributes.
type record struct {
	Version int    `json:"version"`
	Edits   []edit `json:"edits"`
	// Folders counts those that were made for the record itself.
	Folders int `json:"folders,omitempty"`

	file string
	// base is the folder below which files are stored by relative path, so that a repository may move.
	base string
}

func loadRecord(file, base string) (*record, error) {
	r := &record{Version: recordVersion, Folders: missingFolders(file), file: file, base: base}
	content, found, err := readFile(file)
	if found {
		err = json.Unmarshal([]byte(content), r)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the record of the set-up, %s: %w", file, err)
	} else if r.Version != recordVersion {
		return nil, fmt.Errorf("%s was written by a newer git-specdiff", file)
	}
	for i, e := range r.Edits {
		if !filepath.IsAbs(e.File) {
			r.Edits[i].File = filepath.Join(base, e.File)
		}
	}
	return r, nil
}

func (r *record) save() error {
	if len(r.Edits) == 0 {
		return removeFile(r.file, r.Folders)
	}
	stored := *r
	stored.Edits = slices.Clone(r.Edits)
	for i, e := range stored.Edits {
		stored.Edits[i].File = relative(r.base, e.File)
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

// relative returns a file's path from base if it lies below it.
func relative(base, file string) string {
	if path, err := filepath.Rel(base, file); err == nil && filepath.IsLocal(path) {
		return filepath.ToSlash(path)
	}
	return file
}

// forget drops an edit that has been undone. If it had created its file, the next edit of that file now has.
func (r *record) forget(i int) {
	gone := r.Edits[i]
	r.Edits = slices.Delete(r.Edits, i, i+1)
	if next := slices.IndexFunc(r.Edits[i:], func(e edit) bool { return e.File == gone.File }); next >= 0 {
		heir := &r.Edits[i+next]
		heir.Created, heir.Folders = gone.Created, gone.Folders
		heir.Text = gone.Text[:len(gone.Text)-len(strings.TrimLeft(gone.Text, "\r\n"))] + heir.Text
	}
}
