package install

import (
	"os/exec"
	"path/filepath"
)

// planManPage puts the page where man looks for those of the program's folder.
func planManPage(page string) (outcome, error) {
	self, err := exec.LookPath(programName)
	if err != nil {
		return outcome{remark: "skipped, as man finds pages by PATH"}, nil //nolint:nilerr // that is the outcome
	}
	folder := filepath.Dir(self)
	if filepath.Base(folder) == "bin" {
		folder = filepath.Dir(folder)
	}
	file := filepath.Join(folder, "share", "man", "man1", programName+".1")
	if exists(file) {
		return alreadyThere, nil
	}
	return outcome{edit: &edit{File: file, Text: page, offset: atEnd, mode: 0o666, summary: "write"}}, nil
}
