package diff

import (
	"cmp"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// Renames is the specs that a diff renames.
type Renames struct{ byOld, byNew map[string]string }

// RenamesIn returns the renames of specs among some records.
func RenamesIn(records []git.Record) Renames {
	r := Renames{map[string]string{}, map[string]string{}}
	specs, _ := source.SpecRecords(records)
	for _, record := range specs {
		if record.Old.Path != record.New.Path {
			r.byOld[record.Old.Path], r.byNew[record.New.Path] = record.New.Path, record.Old.Path
		}
	}
	return r
}

// NewPath returns where a file went.
func (r Renames) NewPath(old string) string { return cmp.Or(r.byOld[old], old) }

// OldPath returns where a file came from.
func (r Renames) OldPath(fresh string) string { return cmp.Or(r.byNew[fresh], fresh) }
