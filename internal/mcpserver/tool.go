package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A query holds the arguments that every tool takes.
type query struct {
	Workdir  string `json:"workdir,omitempty" jsonschema:"a folder of the project; by default the server's"`
	Offset   int    `json:"offset,omitempty" jsonschema:"how many list items to skip"`
	MaxBytes int    `json:"max_bytes,omitempty" jsonschema:"by default 25000"`
}

func (q query) common() query { return q }

// A question is the arguments of one tool.
type question interface {
	common() query
	// narrowers names the arguments that were not given, and that would make the answer smaller.
	narrowers() []string
}

// addTool serves one question. Ask returns the forms of its answer, the most detailed first.
// A failure is an answer too: the outcome alone, with "ok" false.
func addTool[Q question, A any](server *mcp.Server, name, description string, ask func(*review.Reviewer, Q) ([]form[A], error)) {
	tool := &mcp.Tool{
		Name: name, Description: description, OutputSchema: outputSchema[A](),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, q Q) (*mcp.CallToolResult, json.RawMessage, error) {
		common := q.common()
		if common.Offset < 0 || common.MaxBytes != 0 && common.MaxBytes < leastSize {
			return failedCall(errors.New("offset must not be negative, and max_bytes must be at least 5000"))
		}
		r := review.Open(ctx, common.Workdir, semantic.Options{})
		defer r.Close()
		var content json.RawMessage
		err := panics.AsError(func() error {
			forms, err := ask(r, q)
			if err == nil {
				content = fit(forms, common, q.narrowers())
			}
			return err
		})
		if err != nil {
			return failedCall(err)
		}
		return nil, content, nil
	})
}

// failedCall is what a tool returns for an error.
func failedCall(err error) (*mcp.CallToolResult, json.RawMessage, error) {
	outcome := fit(whole(render.NewOutcome(err)), query{}, nil)
	return &mcp.CallToolResult{
		IsError: true, StructuredContent: outcome, Content: []mcp.Content{&mcp.TextContent{Text: string(outcome)}},
	}, outcome, nil
}

// outputSchema declares an answer's own fields, and only names the fields of those.
// Whole schemas would make the tool list several times as large.
func outputSchema[A any]() *jsonschema.Schema {
	full, err := jsonschema.For[A](nil)
	if err != nil {
		panic(err) // the types are ours, and the tests list the tools
	}
	fields := map[string]*jsonschema.Schema{
		"omitted": {Type: "object", Description: "what a cut answer lacks, and how to get it"},
	}
	for name, field := range full.Properties {
		// A field that may be null gets no type, as some clients reject a union.
		short := &jsonschema.Schema{Type: field.Type, Description: field.Description}
		if field.Items != nil {
			field = field.Items
			short.Type, short.Items = "array", &jsonschema.Schema{Type: field.Type}
		}
		if len(field.Properties) > 0 {
			short.Description = "fields: " + strings.Join(slices.Sorted(maps.Keys(field.Properties)), ", ")
		}
		if short.Type == "" && short.Description == "" {
			short.Description = "optional" // an empty schema is written as true, which some clients reject
		}
		fields[name] = short
	}
	return &jsonschema.Schema{Type: "object", Required: []string{"ok"}, Properties: fields}
}
