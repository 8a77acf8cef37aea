package source

import (
	"path"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// ArchivedFolders lists the folders in the archive that a name stands for, the oldest first. It is a change's id, or its folder's name.
func (p *Project) ArchivedFolders(name string) ([]string, error) {
	archive := p.Root + "/changes/archive"
	entries, err := p.disk.entries(archive, true)
	var folders []string
	for _, e := range entries {
		folder := path.Join(archive, e.Name())
		named := name == e.Name() || name == "archive/"+e.Name() || name == mdspec.Locate(folder+"/proposal.md").Change
		if named && p.HasFolder(folder) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return folders, err
}

// DeltasIn lists the deltas in the folder of a change, sorted.
func (p *Project) DeltasIn(folder string) ([]string, error) {
	files, err := p.disk.filesUnder(folder, folder+"/specs", true)
	slices.Sort(files)
	return slices.DeleteFunc(files, func(file string) bool { return !mdspec.IsSpec(file) || mdspec.Locate(file).Misplaced }), err
}
