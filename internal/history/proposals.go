package history

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

const proposalFile = "/proposal.md"

// commitChanges reads the OpenSpec changes whose files one commit wrote.
type commitChanges struct {
	repo   *source.Repo
	commit string
	// records has the commit's Markdown files, whatever paths the user asked for.
	records  []git.Record
	byFolder map[string]*semantic.Proposal
}

func newCommitChanges(repo *source.Repo, commit string, records []git.Record) commitChanges {
	return commitChanges{repo, commit, records, map[string]*semantic.Proposal{}}
}

// newProposal names the change that holds a file. Its proposal has not been read yet.
func newProposal(file string) *semantic.Proposal {
	at := mdspec.Locate(file)
	parent := at.Root + "/changes/"
	if at.Archived {
		parent += "archive/"
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(file, parent), "/")
	return &semantic.Proposal{Change: at.Change, Folder: parent + name, Archived: at.Archived}
}

// fillProposal records a change's proposal.md, which is nil if there is none.
func fillProposal(proposal *semantic.Proposal, content *mdspec.Spec) {
	if content != nil {
		proposal.Path, proposal.Why = proposal.Folder+proposalFile, semantic.Why(content)
	}
}

// holding returns the change that holds a file. All files of one change give the same pointer.
func (c commitChanges) holding(file string) *semantic.Proposal {
	proposal := newProposal(file)
	if c.byFolder[proposal.Folder] == nil {
		c.byFolder[proposal.Folder] = proposal
	}
	return c.byFolder[proposal.Folder]
}

// isArchiving reports whether a record brings a file into the archive.
func isArchiving(record git.Record) bool {
	return record.New.Exists() && mdspec.Locate(record.New.Path).Archived && (!record.Old.Exists() || !mdspec.Locate(record.Old.Path).Archived)
}

// archived returns the changes that the commit moved into the archive. A further note in an archived folder moves nothing.
func (c commitChanges) archived() []*semantic.Proposal {
	var found []*semantic.Proposal
	for _, record := range c.records {
		isCore := source.IsSpec(record.New) || strings.HasSuffix(record.New.Path, proposalFile)
		if isCore && isArchiving(record) && !slices.Contains(found, c.holding(record.New.Path)) {
			found = append(found, c.holding(record.New.Path))
		}
	}
	return found
}

// requestDeltas asks git for the deltas that the commit wrote or archived for some baselines, and returns a function that waits for them.
func (c commitChanges) requestDeltas(isWanted func(baseline string) bool) func() (history.Declarations, error) {
	var records []git.Record
	var loaders []source.Loader
	for _, record := range c.records {
		if !source.IsSpec(record.New) {
			continue
		}
		if at := mdspec.Locate(record.New.Path); at.Change != "" && !at.Misplaced && isWanted(at.Baseline()) {
			records, loaders = append(records, record), append(loaders, c.repo.Side(record.New))
		}
	}
	return func() (history.Declarations, error) {
		deltas, err := source.LoadAll(loaders...)
		if err != nil {
			return nil, err
		}
		all := make(history.Declarations, len(records))
		for i, record := range records {
			all[i] = history.Declare(c.holding(record.New.Path), mdspec.Locate(record.New.Path).Baseline(), deltas[i], isArchiving(record))
		}
		return all, nil
	}
}

// allDeltas reads every delta that the commit wrote or archived.
func (c commitChanges) allDeltas() (history.Declarations, error) {
	return c.requestDeltas(func(string) bool { return true })()
}

// behind returns the changes that made the edits of the baselines among some files, with their reasons.
func (c commitChanges) behind(files []*semantic.File) ([]*semantic.Proposal, error) {
	wait := c.requestDeltas(func(baseline string) bool {
		return slices.ContainsFunc(files, func(f *semantic.File) bool { return f.Path == baseline && f.Differs() })
	})
	deltas, err := wait()
	if err != nil {
		return nil, err
	}
	proposals := deltas.BehindAny(files)
	return proposals, c.readProposals(proposals)
}

// readProposals fills in the path and the reason of some changes, as the commit has them.
func (c commitChanges) readProposals(proposals []*semantic.Proposal) error {
	loaders := make([]source.Loader, len(proposals))
	for i, proposal := range proposals {
		path := proposal.Folder + proposalFile
		loaders[i] = func() (*mdspec.Spec, error) { return c.repo.BlobAt(git.Endpoint(c.commit), path) }
		// A blob whose id is known can be asked for at once, with no walk through the trees.
		if known := slices.IndexFunc(c.records, func(record git.Record) bool { return record.New.Path == path }); known >= 0 {
			loaders[i] = c.repo.Side(c.records[known].New)
		}
	}
	for i, load := range loaders {
		content, err := load()
		if err != nil {
			return err
		}
		fillProposal(proposals[i], content)
	}
	return nil
}
