package history

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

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

// holding returns the change that holds a file. All files of one change give the same pointer.
func (c commitChanges) holding(file string) *semantic.Proposal {
	proposal := semantic.ProposalOf(file)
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
		isCore := source.IsSpec(record.New) || strings.HasSuffix(record.New.Path, semantic.ProposalFile)
		if isCore && isArchiving(record) && !slices.Contains(found, c.holding(record.New.Path)) {
			found = append(found, c.holding(record.New.Path))
		}
	}
	return found
}

// requestDeltas asks git for the deltas that the commit wrote or archived for some baselines, and returns a function that waits for them.
func (c commitChanges) requestDeltas(isWanted func(baseline string) bool) func() (history.Declarations, error) {
	var records []git.Record
	var proposals []*semantic.Proposal
	var loaders []source.Loader
	for _, record := range c.records {
		if !source.IsSpec(record.New) {
			continue
		}
		if at := mdspec.Locate(record.New.Path); at.Change != "" && !at.Misplaced && isWanted(at.Baseline()) {
			records, proposals, loaders = append(records, record), append(proposals, c.holding(record.New.Path)), append(loaders, c.repo.Side(record.New))
		}
	}
	return func() (all history.Declarations, err error) {
		deltas, err := source.LoadAll(loaders...)
		if err != nil {
			return nil, err
		}
		for i, record := range records {
			all = append(all, history.Declare(proposals[i], mdspec.Locate(record.New.Path).Baseline(), deltas[i], isArchiving(record)))
		}
		return all, nil
	}
}

// allDeltas reads every delta that the commit wrote or archived.
func (c commitChanges) allDeltas() (history.Declarations, error) {
	return c.requestDeltas(func(string) bool { return true })()
}

// requestBehind asks git for the deltas of the baselines among some records. It returns a
// function that gives the changes which made the edits of some of those files, with their reasons.
func (c commitChanges) requestBehind(records []git.Record) func([]*semantic.File) ([]*semantic.Proposal, error) {
	wait := c.requestDeltas(func(baseline string) bool {
		return slices.ContainsFunc(records, func(record git.Record) bool { return record.New.Path == baseline })
	})
	for folder := range c.byFolder {
		c.proposalLoader(folder) // git is asked now, and readProposals finds the answer in the cache
	}
	return func(files []*semantic.File) ([]*semantic.Proposal, error) {
		deltas, err := wait()
		if err != nil {
			return nil, err
		}
		proposals := deltas.BehindAny(files)
		return proposals, c.readProposals(proposals)
	}
}

// readProposals fills in the path and the reason of some changes, as the commit has them.
func (c commitChanges) readProposals(proposals []*semantic.Proposal) error {
	loaders := make([]source.Loader, len(proposals))
	for i, proposal := range proposals {
		loaders[i] = c.proposalLoader(proposal.Folder)
	}
	contents, err := source.LoadAll(loaders...)
	for i, content := range contents {
		proposals[i].Read(content)
	}
	return err
}

func (c commitChanges) proposalLoader(folder string) source.Loader {
	path := folder + semantic.ProposalFile
	// A blob whose id is known can be asked for at once, with no walk through the trees.
	if known := slices.IndexFunc(c.records, func(record git.Record) bool { return record.New.Path == path }); known >= 0 {
		return c.repo.Side(c.records[known].New)
	}
	return func() (*mdspec.Spec, error) { return c.repo.BlobAt(git.Endpoint(c.commit), path) }
}

// A changeLister lists the files that commits edited in the changes of their projects. It is safe for concurrent use.
type changeLister struct {
	git  git.Git
	args git.Args

	mu     sync.Mutex
	byRoot map[string]*git.TreeDiffs
}

func (l *changeLister) list(commit *git.Commit) (records []git.Record, err error) {
	listed := map[string]bool{"": true}
	for _, record := range commit.Records {
		if root := mdspec.Locate(record.New.Path).Root; !listed[root] && err == nil {
			var more []git.Record
			more, err = l.treeDiffs(root).Diff(commit.ID)
			records, listed[root] = append(records, more...), true
		}
	}
	return records, err
}

func (l *changeLister) treeDiffs(root string) *git.TreeDiffs {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byRoot[root] == nil {
		l.byRoot[root] = l.git.TreeDiffs(git.Args{Flags: l.args.Flags, Paths: git.Exactly(root + "/changes")})
	}
	return l.byRoot[root]
}

func (l *changeLister) close() {
	for _, diffs := range l.byRoot {
		diffs.Close()
	}
}
