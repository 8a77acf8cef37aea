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
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func addTools(server *mcp.Server) {
	addTool(server, "openspec_requirement",
		"Get the exact text of an OpenSpec requirement by its name, or find the names that match some words. Use it in place of reading a whole spec.", findRequirement)
	addTool(server, "openspec_spec_diff",
		"Compare one OpenSpec spec by requirement and scenario. With a change: what archiving its delta would do to the baseline. Without: the working tree against HEAD.", specDiff)
	addTool(server, "openspec_range_diff", "Compare all of a project's OpenSpec specs between git revisions, by requirement and scenario.", rangeDiff)
	addTool(server, "openspec_change_diff",
		"Preview archiving an open OpenSpec change: its effect on each baseline, whether it applies, and every blocker, stale delta and overlap. "+
			"To learn why a change is blocked, name it and read the findings of severity error.", changeDiff)
	addTool(server, "openspec_check",
		"Check every OpenSpec spec and open change for what openspec validate and archive would refuse. Gives the blocked changes, the findings with the repair that git specdiff fix would make, and a verdict on each change.", checkProjects)
	addTool(server, "openspec_requirement_history", "List the commits that edited one OpenSpec requirement, newest first, through renames and moves.", requirementHistory)
	addTool(server, "openspec_rebase_preview", "Show how git specdiff rebase would bring stale OpenSpec deltas up to date. It writes nothing.", rebasePreview)
	addTool(server, "openspec_impact", "List the lines of tests, code and specs that cite each changed OpenSpec requirement, removals and renames first.", impact)
}

type specQuery struct {
	query
	Spec        string `json:"spec" jsonschema:"the capability, such as accounts or billing/refunds"`
	Change      string `json:"change,omitempty" jsonschema:"the id of an open change"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the requirement with this name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"only names and findings, no wording"`
}

func (q specQuery) narrowers() []string { return ifUnset(q.Requirement, "requirement") }

func specDiff(r *review.Reviewer, q specQuery) ([]form[render.Entry], error) {
	documents, err := filter{Requirement: q.Requirement, Summary: q.Summary}.documents(r.Spec(q.Spec, q.Change))
	var forms []form[render.Entry]
	for _, document := range documents {
		if len(document.answer.Specs) == 0 {
			return nil, fmt.Errorf("%s has no requirement called %q; leave it out to see the names", q.Spec, q.Requirement)
		}
		entry := document.answer.Specs[0]
		entry.Notes = append(slices.Clip(entry.Notes), document.answer.Notes...)
		forms = append(forms, form[render.Entry]{entry, document.lacks})
	}
	return forms, err
}

type rangeQuery struct {
	query
	filter
	Range string `json:"range" jsonschema:"revisions as git diff takes them: main...HEAD, v1 v2, or one to compare with the working tree"`
}

func rangeDiff(r *review.Reviewer, q rangeQuery) ([]form[render.Document], error) {
	return q.documents(r.Range(strings.Fields(q.Range)))
}

type changeQuery struct {
	query
	filter
	Change string `json:"change,omitempty" jsonschema:"the id of an open change; by default all of them"`
}

func (q changeQuery) narrowers() []string {
	return append(ifUnset(q.Change, "change"), q.filter.narrowers()...)
}

func changeDiff(r *review.Reviewer, q changeQuery) ([]form[render.Document], error) {
	forms, err := q.changeDocuments(r.PreviewChanges(q.Change))
	if err != nil || q.Change+q.Spec+q.Requirement != "" || len(forms[0].answer.Changes) < 2 {
		return forms, err
	}
	// Where all the changes do not fit, their verdicts are of more use than the first few deltas.
	verdicts := forms[len(forms)-1].answer
	verdicts.Specs = []render.Entry{}
	verdicts.Notes = append(slices.Clone(verdicts.Notes), "only the verdicts fit; repeat this call with one change to get its deltas and blockers")
	verdicts.Changes = slices.Clone(verdicts.Changes)
	moveToFront(verdicts.Changes, isBlocked)
	return append(forms, form[render.Document]{verdicts, wording}), nil
}

func rebasePreview(r *review.Reviewer, q changeQuery) ([]form[render.Document], error) {
	rebase := rewrite.Rebase{Differ: r.Differ(), Changes: listOf(q.Change), DryRun: true}
	report, _, err := rebase.Run() // the notes of a delta tell of its conflicts
	return q.documents(report, err)
}

type checkQuery struct {
	query
	Change      string `json:"change,omitempty" jsonschema:"only this open change and its baselines"`
	Base        string `json:"base,omitempty" jsonschema:"a revision such as origin/main: judge the merge with it, and report only what this branch brings"`
	Spec        string `json:"spec,omitempty" jsonschema:"only the findings on this capability and its deltas"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the findings on the requirement with this name"`
}

func (q checkQuery) filter() filter { return filter{Spec: q.Spec, Requirement: q.Requirement} }

func (q checkQuery) narrowers() []string {
	return append(ifUnset(q.Change, "change"), q.filter().narrowers()...)
}

type checkAnswer struct {
	render.Check
	Blocked unpaged `json:"blocked,omitempty" jsonschema:"on the first page: the id of every change that archive would refuse"`
}

func checkProjects(r *review.Reviewer, q checkQuery) ([]form[checkAnswer], error) {
	report, err := r.Check(check.Request{Changes: listOf(q.Change), Base: q.Base})
	if err != nil {
		return nil, err
	}
	q.filter().applyToCheck(report)
	answer := checkAnswer{Check: render.NewCheck(report)}
	for _, v := range answer.Changes {
		if isBlocked(v) && q.Offset == 0 {
			answer.Blocked = append(answer.Blocked, v.ID)
		}
	}
	moveToFront(answer.Changes, isBlocked)
	for _, severity := range []finding.Severity{finding.Warning, finding.Error} {
		moveToFront(answer.Findings, func(f render.Finding) bool { return f.Severity == severity.String() })
	}
	short := answer
	short.Findings, short.InOtherChanges = withoutRepairEdits(answer.Findings), withoutRepairEdits(answer.InOtherChanges)
	return []form[checkAnswer]{{answer, nothing}, {short, wording}}, nil
}

// listOf lists an argument, if it was given.
func listOf(value string) []string {
	if value == "" {
		return nil
	}
	return []string{value}
}

type historyQuery struct {
	query
	Requirement string `json:"requirement" jsonschema:"its present or an earlier name"`
	Spec        string `json:"spec,omitempty" jsonschema:"its capability, if several have the name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"only names and findings, no wording"`
}

func (historyQuery) narrowers() []string { return nil }

// A history has the form that log prints.
type history struct {
	render.Outcome
	Commits []commit `json:"commits"`
}

type commit struct {
	render.Commit
	Specs []render.Entry `json:"specs"`
}

func requirementHistory(r *review.Reviewer, q historyQuery) ([]form[history], error) {
	project, err := r.Repo().Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	if slices.Contains(strings.Split(q.Spec, "/"), "..") {
		return nil, fmt.Errorf("%q is not the name of a capability", q.Spec)
	}
	specs := path.Join(project.Root, "specs")
	var reports []*semantic.Report
	args := git.Args{Paths: []string{":(top,literal)" + path.Join(specs, q.Spec)}}
	err = r.History.RequirementLog(q.Requirement, args, func(report *semantic.Report) error {
		// The requirement may have come from a file outside the project, which is not ours to show.
		report.Files = slices.DeleteFunc(report.Files, func(f *semantic.File) bool { return !strings.HasPrefix(f.Path, specs+"/") })
		reports = append(reports, report)
		return nil
	})
	return formsOf(q.Summary, func(detail render.Detail) history {
		h := history{render.NewOutcome(nil), []commit{}}
		for _, report := range reports {
			document := render.NewDocument(report, detail)
			h.Commits = append(h.Commits, commit{*document.Commit, withoutLineDiffs(document.Specs)})
		}
		return h
	}, func(h history) history {
		h.Commits = edited(h.Commits, func(c *commit) { c.Specs = withoutCopies(c.Specs) })
		return h
	}), err
}

type impactQuery struct {
	query
	Range       string `json:"range,omitempty" jsonschema:"revisions as git diff takes them, such as main...HEAD; by default HEAD against the working tree"`
	Change      string `json:"change,omitempty" jsonschema:"the id of an open change, in place of a range"`
	Requirement string `json:"requirement,omitempty" jsonschema:"the present or an earlier name of one requirement, in place of a range"`
	Spec        string `json:"spec,omitempty" jsonschema:"only this capability"`
}

func (q impactQuery) narrowers() []string { return ifUnset(q.Spec, "spec") }

func impact(r *review.Reviewer, q impactQuery) ([]form[render.Impact], error) {
	found, err := q.ask(r)
	if err != nil {
		return nil, err
	}
	if q.Spec != "" && q.Requirement == "" {
		found.Narrow(q.Spec)
	}
	return whole(render.NewImpact(found)), nil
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
