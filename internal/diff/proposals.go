package diff

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// ReadProposals returns, once each, the changes that hold some files of a snapshot, with their reasons.
func ReadProposals(files source.Snapshot, paths []string) (proposals []*semantic.Proposal, err error) {
	for _, path := range paths {
		p := semantic.ProposalOf(path)
		if mdspec.Locate(path).Change == "" || slices.ContainsFunc(proposals, func(known *semantic.Proposal) bool { return known.Folder == p.Folder }) {
			continue
		}
		content, err := files.Read(p.Folder + semantic.ProposalFile)
		if err != nil {
			return nil, err
		}
		p.Read(content)
		proposals = append(proposals, p)
	}
	return proposals, nil
}
