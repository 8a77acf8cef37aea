package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// impactAnswerSize bounds the JSON of an answer. A result has it twice, once as escaped text, and is to stay under 25 KB.
const impactAnswerSize = 11_000

type impactQuery struct {
	Workdir     string `json:"workdir,omitempty" jsonschema:"the project's folder, or one inside it; by default the server's own"`
	Range       string `json:"range,omitempty" jsonschema:"revisions as git diff takes them, such as main...HEAD; by default HEAD against the working tree"`
	Change      string `json:"change,omitempty" jsonschema:"the id of an open change, in place of a range"`
	Requirement string `json:"requirement,omitempty" jsonschema:"the present or an earlier name of one requirement, in place of a range"`
	Spec        string `json:"spec,omitempty" jsonschema:"that requirement's capability, if several have the name"`
}

func addImpactTool(server *mcp.Server) {
	tool := &mcp.Tool{
		Name: "openspec_impact",
		Description: "List the lines of tests, code and specs that cite each changed OpenSpec requirement, removals and renames first. " +
			"A long answer is cut, and \"omitted\" counts the rest: then ask for one requirement.",
		OutputSchema: &jsonschema.Schema{Type: "object", Required: []string{"ok"}, Properties: map[string]*jsonschema.Schema{
			"ok":           {Type: "boolean"},
			"error":        {Type: "string"},
			"requirements": {Type: "array", Description: "each has spec, name, status and citations: path, line, form, text, scenario, role, touched, dangling"},
			"specs":        {Type: "array", Description: "the citations of a whole spec"},
			"findings":     {Type: "array", Description: "a warning for each dangling citation"},
			"omitted":      {Type: "object"},
		}},
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, q impactQuery) (*mcp.CallToolResult, json.RawMessage, error) {
		r := review.Open(ctx, q.Workdir, semantic.Options{})
		defer r.Close()
		var impact *citation.Impact
		err := panics.AsError(func() (err error) {
			impact, err = q.ask(r)
			return err
		})
		if err != nil {
			return failedCall(err)
		}
		content, err := json.Marshal(render.NewImpact(impact).Within(impactAnswerSize))
		return nil, content, err
	})
}

func (q impactQuery) ask(r *review.Reviewer) (*citation.Impact, error) {
	switch {
	case q.Range != "" && q.Change+q.Requirement != "", q.Change != "" && q.Requirement != "":
		return nil, errors.New("give only one of range, change and requirement")
	case q.Spec != "" && q.Requirement == "":
		return nil, errors.New("spec only says which requirement is meant; give requirement too")
	case q.Change != "":
		return r.ChangeImpact(q.Change)
	case q.Spec != "":
		return r.RequirementImpact(q.Requirement, []string{":(top,glob)**/specs/" + q.Spec + "/spec.md"})
	case q.Requirement != "":
		return r.RequirementImpact(q.Requirement, nil)
	}
	return r.RangeImpact(strings.Fields(cmp.Or(q.Range, "HEAD")))
}
