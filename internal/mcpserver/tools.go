package mcpserver

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

func addTools(server *mcp.Server) {
	addTool(server, "openspec_spec_diff",
		"Compare one OpenSpec spec by requirement and scenario. With a change: what archiving its delta would do to the baseline. Without: the working tree against HEAD.", specDiff)
	addTool(server, "openspec_range_diff", "Compare all of a project's OpenSpec specs between git revisions, by requirement and scenario.", rangeDiff)
	addTool(server, "openspec_change_diff",
		"Preview archiving an open OpenSpec change: its effect on each baseline, whether it applies, and every blocker, stale delta and overlap. "+
			"To learn why a change is blocked, name it and read the findings of severity error.", changeDiff)
	addTool(server, "openspec_check",
		"Check every OpenSpec spec and open change for what openspec validate and archive would refuse. Gives findings, and a verdict on each change.", checkProjects)
	addTool(server, "openspec_requirement_history", "List the commits that edited one OpenSpec requirement, newest first, through renames and moves.", requirementHistory)
	addTool(server, "openspec_rebase_preview", "Show how git specdiff rebase would bring stale OpenSpec deltas up to date. It writes nothing.", rebasePreview)
	addTool(server, "openspec_impact", "List the lines of tests, code and specs that cite each changed OpenSpec requirement, removals and renames first.", impact)
}

type specQuery struct {
	query
	Spec        string `json:"spec" jsonschema:"the capability, such as accounts or billing/refunds"`
	Change      string `json:"change,omitempty" jsonschema:"the id of an open change"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the requirement with this name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"give only names and findings, without the wording"`
}

func specDiff(r *review.Reviewer, q specQuery) ([]render.Entry, error) {
	documents, err := filter{Requirement: q.Requirement, Summary: q.Summary}.documents(r.Spec(q.Spec, q.Change))
	var forms []render.Entry
	for _, document := range documents {
		if len(document.Specs) == 0 {
			return nil, fmt.Errorf("%s has no requirement called %q; leave it out to see the names", q.Spec, q.Requirement)
		}
		entry := document.Specs[0]
		entry.Notes = append(entry.Notes, document.Notes...)
		forms = append(forms, entry)
	}
	return forms, err
}

type rangeQuery struct {
	query
	filter
	Range string `json:"range" jsonschema:"revisions as git diff takes them: main...HEAD, v1 v2, or one to compare with the working tree"`
}

func rangeDiff(r *review.Reviewer, q rangeQuery) ([]render.Document, error) {
	return q.documents(r.Range(strings.Fields(q.Range)))
}

type changeQuery struct {
	query
	filter
	Change string `json:"change,omitempty" jsonschema:"the id of an open change; by default all of them"`
}

func changeDiff(r *review.Reviewer, q changeQuery) ([]render.Document, error) {
	forms, err := q.changeDocuments(r.PreviewChanges(q.Change))
	if err != nil || q.Change+q.Spec+q.Requirement != "" || len(forms[0].Changes) < 2 {
		return forms, err
	}
	// Where all the changes do not fit, their verdicts are of more use than the first few deltas.
	verdicts := forms[len(forms)-1]
	verdicts.Specs = []render.Entry{}
	verdicts.Notes = append(slices.Clone(verdicts.Notes), "only the verdicts fit; repeat this call with one change to get its deltas and blockers")
	verdicts.Changes = slices.SortedStableFunc(slices.Values(verdicts.Changes), func(a, b render.Verdict) int { return min(b.Blockers, 1) - min(a.Blockers, 1) })
	return append(forms, verdicts), nil
}

func rebasePreview(r *review.Reviewer, q changeQuery) ([]render.Document, error) {
	rebase := rewrite.Rebase{Differ: r.Differ(), DryRun: true}
	if q.Change != "" {
		rebase.Changes = []string{q.Change}
	}
	report, _, err := rebase.Run() // the notes of a delta tell of its conflicts
	return q.documents(report, err)
}

type checkQuery struct {
	query
	Spec        string `json:"spec,omitempty" jsonschema:"only the findings on this capability and its deltas"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the findings on the requirement with this name"`
}

func checkProjects(r *review.Reviewer, q checkQuery) ([]render.Check, error) {
	report, err := r.Check(check.Request{}, nil)
	if err != nil {
		return nil, err
	}
	filter{Spec: q.Spec, Requirement: q.Requirement}.applyToCheck(report)
	return []render.Check{render.NewCheck(report)}, nil
}

type historyQuery struct {
	query
	Requirement string `json:"requirement" jsonschema:"its present or an earlier name"`
	Spec        string `json:"spec,omitempty" jsonschema:"its capability, if several have the name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"give only names and findings, without the wording"`
}

// A history has the form that log prints.
type history struct {
	render.Outcome
	Commits []commit `json:"commits"`
}

type commit struct {
	render.Commit
	Specs []render.Entry `json:"specs"`
}

func requirementHistory(r *review.Reviewer, q historyQuery) ([]history, error) {
	project, err := r.Repo().Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	if slices.Contains(strings.Split(q.Spec, "/"), "..") {
		return nil, fmt.Errorf("%q is not the name of a capability", q.Spec)
	}
	specs := path.Join(project.Root, "specs")
	details := filter{Summary: q.Summary}.details()
	forms := slices.Repeat([]history{{render.NewOutcome(nil), []commit{}}}, len(details))
	args := git.Args{Paths: []string{":(top,literal)" + path.Join(specs, q.Spec)}}
	err = r.History.RequirementLog(q.Requirement, args, func(report *semantic.Report) error {
		// The requirement may have come from a file outside the project, which is not ours to show.
		report.Files = slices.DeleteFunc(report.Files, func(f *semantic.File) bool { return !strings.HasPrefix(f.Path, specs+"/") })
		for i, detail := range details {
			document := render.NewDocument(report, detail)
			for j := range document.Specs {
				document.Specs[j].LineDiff = "" // it is that of the whole file
			}
			forms[i].Commits = append(forms[i].Commits, commit{*document.Commit, document.Specs})
		}
		return nil
	})
	return forms, err
}

type impactQuery struct {
	query
	Range       string `json:"range,omitempty" jsonschema:"revisions as git diff takes them, such as main...HEAD; by default HEAD against the working tree"`
	Change      string `json:"change,omitempty" jsonschema:"the id of an open change, in place of a range"`
	Requirement string `json:"requirement,omitempty" jsonschema:"the present or an earlier name of one requirement, in place of a range"`
	Spec        string `json:"spec,omitempty" jsonschema:"only this capability"`
}

func impact(r *review.Reviewer, q impactQuery) ([]render.Impact, error) {
	found, err := q.ask(r)
	if err != nil {
		return nil, err
	}
	if q.Spec != "" && q.Requirement == "" {
		found.Narrow(q.Spec)
	}
	return []render.Impact{render.NewImpact(found)}, nil
}

func (q impactQuery) ask(r *review.Reviewer) (*citation.Impact, error) {
	switch {
	case q.Range != "" && q.Change+q.Requirement != "", q.Change != "" && q.Requirement != "":
		return nil, errors.New("give only one of range, change and requirement")
	case q.Change != "":
		return r.Impact.ChangeImpact(q.Change)
	case q.Requirement != "" && q.Spec != "":
		return r.Impact.RequirementImpact(q.Requirement, []string{":(top,glob)**/specs/" + q.Spec + "/spec.md"})
	case q.Requirement != "":
		return r.Impact.RequirementImpact(q.Requirement, nil)
	}
	return r.Impact.RangeImpact(strings.Fields(cmp.Or(q.Range, "HEAD")))
}
