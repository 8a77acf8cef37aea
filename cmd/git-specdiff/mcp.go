package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func (s *session) mcpCommand() *cli.Command {
	return &cli.Command{
		Name: "mcp", Usage: "serve the Model Context Protocol on standard input and output",
		Description: "The tools are openspec_spec_diff, openspec_range_diff, openspec_change_diff and\nopenspec_impact. All only read.",
		Action: func(c *cli.Context) error {
			if _, err := operands(c, 0, 0); err != nil {
				return err
			}
			if err := newServer().Run(s.ctx, &mcp.StdioTransport{}); !errors.Is(err, io.EOF) {
				return err
			}
			return nil
		},
	}
}

// A query holds the arguments that every tool takes.
type query struct {
	Workdir string `json:"workdir,omitempty" jsonschema:"the project's folder, or one inside it; by default the server's own"`
	Summary bool   `json:"summary,omitempty" jsonschema:"give only names and findings, without the wording"`
}

func (q query) common() query { return q }

type specQuery struct {
	query
	Spec   string  `json:"spec" jsonschema:"the capability, such as accounts or billing/refunds"`
	Change *string `json:"change,omitempty" jsonschema:"the id of an open change"`
}

type rangeQuery struct {
	query
	Range string `json:"range" jsonschema:"revisions as git diff takes them: main...HEAD, v1 v2, or one to compare with the working tree"`
}

type changeQuery struct {
	query
	Change *string `json:"change,omitempty" jsonschema:"the id of an open change; by default all of them"`
}

func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "git-specdiff", Version: versionName()}, nil)
	addTool(server, "openspec_spec_diff",
		"Compare one OpenSpec spec by requirement and scenario. With a change: what archiving its delta would do to the baseline. Without: the working tree against HEAD.",
		render.NewEntry, func(r *review.Reviewer, q specQuery) (*semantic.Report, error) {
			return r.Spec(q.Spec, orNone(q.Change))
		})
	addTool(server, "openspec_range_diff",
		"Compare all of a project's OpenSpec specs between git revisions, by requirement and scenario.",
		render.NewDocument, func(r *review.Reviewer, q rangeQuery) (*semantic.Report, error) {
			return r.Range(strings.Fields(q.Range))
		})
	addTool(server, "openspec_change_diff",
		"Preview archiving an open OpenSpec change: its effect on each baseline, whether it applies, and every blocker, stale delta and overlap.",
		render.NewDocument, func(r *review.Reviewer, q changeQuery) (*semantic.Report, error) {
			return r.PreviewChanges(orNone(q.Change))
		})
	addImpactTool(server)
	return server
}

// addTool serves one question. A failure is an answer too: the outcome alone, with "ok" false.
func addTool[Q interface{ common() query }, A render.Entry | render.Document](
	server *mcp.Server, name, description string,
	answer func(*semantic.Report, render.Detail) A, ask func(*review.Reviewer, Q) (*semantic.Report, error),
) {
	schema, err := jsonschema.For[A](nil)
	if err != nil {
		panic(err) // the types are ours, and the tests list the tools
	}
	schema.Required = []string{"ok"}
	tool := &mcp.Tool{
		Name: name, Description: description, OutputSchema: schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, q Q) (*mcp.CallToolResult, json.RawMessage, error) {
		r := review.Open(ctx, q.common().Workdir, semantic.Options{})
		defer r.Close()
		var report *semantic.Report
		err := panics.AsError(func() (err error) {
			report, err = ask(r, q)
			return err
		})
		if err != nil {
			return failedCall(err)
		}
		content, err := json.Marshal(answer(report, (&options{summary: q.common().Summary}).detail()))
		return nil, content, err
	})
}

// failedCall is what a tool returns for an error.
func failedCall(err error) (*mcp.CallToolResult, json.RawMessage, error) {
	outcome, _ := json.Marshal(render.NewOutcome(err)) // two plain fields
	return &mcp.CallToolResult{
		IsError: true, StructuredContent: json.RawMessage(outcome), Content: []mcp.Content{&mcp.TextContent{Text: string(outcome)}},
	}, outcome, nil
}

// orNone reads an argument that a client may send as null, as our own answers have it.
func orNone(id *string) string {
	if id == nil {
		return ""
	}
	return *id
}
