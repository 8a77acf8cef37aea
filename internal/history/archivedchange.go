package history

import (
	"path"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// ArchivedChange reports on the last of some archived changes of one name: the edits of the
// commit that archived it, and from its deltas whatever that commit does not show.
func (r *Reader) ArchivedChange(project *source.Project, folders []string) (*semantic.ChangeReport, error) {
	folder := folders[len(folders)-1]
	report, err := r.editsOfArchiving(project, folder)
	if err != nil {
		return nil, err
	}
	deltas, err := project.DeltasIn(folder)
	if err != nil {
		return nil, err
	}
	baselines := slices.Clone(report.Files)
	for _, file := range deltas {
		delta, err := project.Read(file)
		if err != nil {
			return nil, err
		}
		f := semantic.Compare(file, nil, delta, r.Options)
		isShown := slices.ContainsFunc(baselines, func(baseline *semantic.File) bool { return baseline.Path == f.Baseline() })
		if !isShown || f.Narrow(func(d *semantic.PartDiff) bool { return !showsEdit(baselines, f.Baseline(), d.Part().Name) }) {
			f.Kind, f.Findings = semantic.ArchivedDelta, nil
			report.Files = append(report.Files, f)
		}
	}
	content, err := project.Read(folder + semantic.ProposalFile)
	report.Notes = append(report.Notes, "archived as "+folder)
	if why := semantic.Why(content); why != "" {
		report.Notes = append(report.Notes, "why: "+why)
	}
	if len(report.Files) > len(baselines) {
		report.Notes = append(report.Notes, "deltas are shown as declared, since no commit both archived them and made those edits")
	}
	for _, older := range folders[:len(folders)-1] {
		report.Notes = append(report.Notes, "an older change has the same id: "+path.Base(older))
	}
	return &semantic.ChangeReport{Report: *report}, err
}

// editsOfArchiving returns the edits of baselines that a change made in the commit that archived it. It is empty if there is no such commit.
func (r *Reader) editsOfArchiving(project *source.Project, folder string) (*semantic.Report, error) {
	if project.NoGit != nil || r.Repo.Git.HasNoCommit() {
		return &semantic.Report{}, nil //nolint:nilerr // without git, the deltas are shown as declared
	}
	var commit *git.Commit
	args := git.Args{Flags: []string{"--full-diff"}, Revisions: []string{"HEAD"}, Paths: git.Exactly(folder)}
	err := r.Repo.Git.Log(r.WithRenameOption(args), func(c *git.Commit) error {
		if slices.ContainsFunc(c.Records, func(record git.Record) bool {
			return strings.HasPrefix(record.New.Path, folder+"/") && isArchiving(record)
		}) {
			commit = c // the oldest one stays
		}
		return nil
	})
	if err != nil || commit == nil {
		return &semantic.Report{}, err
	}
	reviewed, err := r.startReview(commit, withoutOpenDeltas(commit.Records), baselineInputs)()
	if err != nil {
		return nil, err
	}
	changes := newCommitChanges(r.Repo, commit.ID, commit.Records)
	deltas, err := changes.allDeltas()
	own := changes.holding(folder + semantic.ProposalFile)
	files := slices.DeleteFunc(onlyBaselines(reviewed.report.Files), func(f *semantic.File) bool {
		return !f.Narrow(func(d *semantic.PartDiff) bool { return slices.Contains(deltas.Behind(f.Path, d), own) })
	})
	for _, f := range files {
		f.ArchivedFrom = archivedIDs(deltas.BehindAny([]*semantic.File{f}))
	}
	return &semantic.Report{Commit: reviewed.report.Commit, Files: files}, err
}

// archivedIDs returns the ids of those among some changes that are archived.
func archivedIDs(proposals []*semantic.Proposal) []string {
	var ids []string
	for _, proposal := range proposals {
		if proposal.Archived {
			ids = append(ids, proposal.Change)
		}
	}
	return ids
}
