package history

import (
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Versions follows a requirement back through versions of one file, newest first, across
// renames. The name is the one that it has in the first of them. The result has the requirement
// as each version has it, and ends before the first version that lacks it.
func Versions(name string, specs ...*mdspec.Spec) []*mdspec.Part {
	if len(specs) == 0 || specs[0].Requirement(name) == nil {
		return nil
	}
	part := specs[0].Requirement(name)
	versions := []*mdspec.Part{part}
	var tracker Tracker
	track := tracker.follow("", part)
	for i, older := range specs[1:] {
		if sameName := older.Requirement(part.Name); sameName != nil {
			part = sameName // parts match by name first, so there is no need to compare the files
		} else {
			files := []*semantic.File{semantic.Compare("", older, specs[i], semantic.Options{})}
			d := diffLeadingTo(part, tracker.diffsByTrack(nil, files)[track.afterJoins()])
			if d == nil || d.Before == nil {
				break
			}
			tracker.Read(nil, files)
			part = d.Before
		}
		versions = append(versions, part)
	}
	return versions
}
