package diff

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// AddedChanges returns the open changes whose proposal some records add, with their reasons as a snapshot has them.
// It leaves out one that gives no reason or cannot be read: a reason only explains a report, and must not make it fail.
func AddedChanges(records []git.Record, files source.Snapshot) (added []*semantic.Proposal) {
	for _, record := range records {
		path := record.New.Path
		if record.Old.Exists() || !record.New.Exists() || !strings.HasSuffix(path, semantic.ProposalFile) ||
			mdspec.Locate(path).Archived || path != semantic.ProposalOf(path).Folder+semantic.ProposalFile {
			continue
		}
		if read, _ := ReadProposals(files, []string{path}); len(read) > 0 && read[0].Why != "" {
			added = append(added, read[0])
		}
	}
	return added
}
