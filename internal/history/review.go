// Package history walks the commits that edited specs, for show, log, blame, changelog and impact.
package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// allMarkdown is a pathspec for more files than the specs, but git walks a history with it in a third of the time.
var allMarkdown = []string{":(top,icase)*.md"}

// LogInputs is what the rules have for each commit of a log.
const LogInputs = diff.EditInputs &^ diff.Project

// baselineInputs is enough to tell what a commit did to the baselines.
const baselineInputs = diff.OldVersions | diff.Baselines

// A Reader answers questions about commits.
type Reader struct {
	*diff.Differ
	ctx context.Context //nolint:containedctx // it lives as long as one command or one request
	dir string
	// runRules is check.Run, which this package does not import, so that a rule can read history.
	runRules func(*diff.Diff) (*semantic.Report, error)
}

// NewReader returns a Reader for the repository of a folder.
func NewReader(ctx context.Context, dir string, differ *diff.Differ, runRules func(*diff.Diff) (*semantic.Report, error)) *Reader {
	return &Reader{Differ: differ, ctx: ctx, dir: dir, runRules: runRules}
}

// A reviewedCommit is a commit with its report.
type reviewedCommit struct {
	*git.Commit
	report *semantic.Report
}

// startReview asks git for the specs among some of a commit's records, and returns the work of comparing them.
func (r *Reader) startReview(commit *git.Commit, records []git.Record, inputs diff.Inputs) func() (reviewedCommit, error) {
	pairs, otherFiles := r.Repo.Pairs(records, nil)
	return func() (reviewedCommit, error) {
		scope := diff.CommitScope(r.Repo, commit.ID)
		scope.Inputs = inputs
		report, err := r.runRules(r.Diff(scope, pairs...))
		if err != nil {
			return reviewedCommit{}, fmt.Errorf("commit %.8s: %w", commit.ID, err)
		}
		report.Commit, report.OtherFiles = source.CommitHeader(commit), otherFiles
		return reviewedCommit{commit, report}, nil
	}
}

// A specLog is a git log of specs. Close it after use.
type specLog struct {
	*Reader
	args git.Args
	// discards is nil under --first-parent, where a merge shows all that it brought in.
	discards *discardFinder
	// changeFiles is nil if the log has no paths, so that its own records have the files of all changes.
	changeFiles *changeLister
}

// openLog prepares to read a log with the branches whose work a merge discarded, which git leaves out by default.
func (r *Reader) openLog(args git.Args) specLog {
	log, firstParent := specLog{Reader: r}, args.Has("--first-parent")
	if len(args.Paths) == 0 {
		args.Paths = allMarkdown
	} else {
		log.changeFiles = &changeLister{git: r.Repo.Git, args: git.Args{}.When(firstParent, "--diff-merges=first-parent"), byRoot: map[string]*git.TreeDiffs{}}
	}
	if !firstParent {
		log.discards = newDiscardFinder(r.Differ, args)
	}
	log.args = args.When(!firstParent, "--full-history")
	return log
}

func (l specLog) close() {
	if l.changeFiles != nil {
		l.changeFiles.close()
	}
	if l.discards != nil {
		l.discards.close()
	}
}

// changesOf returns the reader of the OpenSpec changes that a commit wrote.
func (l specLog) changesOf(commit *git.Commit) (changes commitChanges, err error) {
	records := commit.Records
	if l.changeFiles != nil {
		records, err = l.changeFiles.list(commit)
	}
	return newCommitChanges(l.Repo, commit.ID, records), err
}

// addDiscarded adds to the report of a merge what it threw away.
func (l specLog) addDiscarded(c reviewedCommit) error {
	if l.discards == nil || !mayBeMerge(c.Commit) {
		return nil
	}
	return l.discards.addTo(c.report)
}

// startBaselines is startReview for what a commit did to the baselines, discarded work included.
func (l specLog) startBaselines(commit *git.Commit) func() (reviewedCommit, error) {
	review := l.startReview(commit, withoutOpenDeltas(commit.Records), baselineInputs)
	return func() (reviewedCommit, error) {
		c, err := review()
		if err != nil {
			return c, err
		}
		return c, l.addDiscarded(c)
	}
}

// walkBaselines visits the commits with only their baselines compared, less the merges that neither wrote nor discarded anything.
func (l specLog) walkBaselines(visit func(reviewedCommit) error) error {
	return walk[reviewedCommit]{log: l.args, start: l.startBaselines}.run(l.Reader, func(c reviewedCommit) error {
		if c.isIdleMerge() {
			return nil
		}
		c.report.Files = onlyBaselines(c.report.Files)
		return visit(c)
	})
}

// isIdleMerge reports whether the commit is a merge that neither wrote nor discarded anything.
func (c reviewedCommit) isIdleMerge() bool { return mayBeMerge(c.Commit) && !c.report.Differs() }

// onlyBaselines drops the deltas from some files, in place.
func onlyBaselines(files []*semantic.File) []*semantic.File {
	return slices.DeleteFunc(files, func(f *semantic.File) bool { return f.Change != "" })
}

// withoutOpenDeltas returns the records that can bear on a baseline. An archived delta can, as it may declare a rename.
func withoutOpenDeltas(records []git.Record) []git.Record {
	return slices.DeleteFunc(slices.Clone(records), func(record git.Record) bool {
		return source.IsOpenDelta(record.Old.Path) && source.IsOpenDelta(record.New.Path)
	})
}
