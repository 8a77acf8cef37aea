package install

import (
	"path/filepath"
	"slices"
)

// planManPage puts the page where man looks for the pages of a folder on PATH.
func (s *scope) planManPage(page string) (plan, error) {
	if !s.program.onPath {
		return plan{remark: "skipped, as man finds pages by PATH"}, nil
	}
	prefix := filepath.Dir(s.program.path)
	if filepath.Base(prefix) == "bin" {
		prefix = filepath.Dir(prefix)
	}
	file, err := readFile(filepath.Join(prefix, "share", "man", "man1", programName+".1"))
	writtenHere := slices.ContainsFunc(s.record.Edits, func(e edit) bool { return e.File == file.name && e.Text == file.content })
	if err != nil || file.content == page || file.exists && !writtenHere {
		return plan{}, err // the page may belong to a package manager, or to another repository's record
	}
	e := file.replace(0, file.content, page)
	e.summary = "write"
	return plan{edit: e}, nil
}
