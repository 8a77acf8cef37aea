package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/git-specdiff/git-specdiff/render"
)

type impactQuery struct {
	Workdir     string `json:"workdir,omitempty"`
	Range       string `json:"range,omitempty"`
	Change      string `json:"change,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	Spec        string `json:"spec,omitempty"`
	Offset      int    `json:"offset,omitempty"`
}

type impactAnswer struct {
	render.Impact
	Omitted *struct {
		Items      map[string]int
		NextOffset int `json:"next_offset"`
	}
}

// askImpact returns the answer, and the size of the whole result.
func askImpact(t *testing.T, session *mcp.ClientSession, q impactQuery) (answer impactAnswer, size int) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "openspec_impact", Arguments: q})
	if err != nil {
		t.Fatal(err)
	}
	content, _ := json.Marshal(result.StructuredContent)
	err = json.Unmarshal(content, &answer)
	if err != nil || answer.OK == result.IsError || len(result.Content) == 0 {
		t.Fatalf("%v: %s", err, content)
	}
	whole, _ := json.Marshal(result)
	return answer, len(whole)
}

func TestMCPImpact(t *testing.T) {
	session, s := connect(t)
	s.write("a_test.go", "// Requirement: A\n")
	s.run("git", "add", "a_test.go")
	for _, q := range []impactQuery{{}, {Range: "HEAD"}, {Change: "c"}, {Requirement: "a"}, {Requirement: "A", Spec: "a"}} {
		q.Workdir = s.dir
		answer, _ := askImpact(t, session, q)
		if !strings.Contains(fmt.Sprint(answer.Requirements), "[{a_test.go 1 label // Requirement: A") || answer.Omitted != nil {
			t.Errorf("%+v: %+v", q, answer)
		}
	}
	for q, want := range map[impactQuery]string{
		{Range: "--output=written"}:  "not a revision",
		{Range: "HEAD", Change: "c"}: "only one of",
		{Offset: -1}:                 "must not be negative",
	} {
		q.Workdir = s.dir
		if answer, _ := askImpact(t, session, q); !strings.Contains(answer.Error, want) {
			t.Errorf("%+v: %+v", q, answer)
		}
	}
}

func TestMCPImpactSaysWhatItLeftOut(t *testing.T) {
	const requirements, citationsOfEach = 1000, 3
	session, _ := connect(t)
	s, a := newSandbox(t), newAuthor()
	spec := a.spec(requirements)
	var citations strings.Builder
	for _, requirement := range spec {
		heading, _, _ := strings.Cut(requirement, "\n")
		citations.WriteString(strings.Repeat(heading+"\n", citationsOfEach))
	}
	s.write(specPath(0), spec.String())
	s.write("a.py", citations.String())
	s.commit()
	s.write(specPath(0), "")
	answer, size := askImpact(t, session, impactQuery{Workdir: s.dir})
	if size > 25_000 || len(answer.Requirements) == 0 || answer.Omitted == nil {
		t.Fatalf("%d bytes: %+v", size, answer)
	}
	shown := len(answer.Requirements)
	if shown+answer.Omitted.Items["requirements"] != requirements || answer.Omitted.NextOffset != shown || len(answer.Requirements[0].Citations) != citationsOfEach {
		t.Errorf("%d requirements, and omitted: %+v", shown, answer.Omitted)
	}
	last, _ := askImpact(t, session, impactQuery{Workdir: s.dir, Offset: requirements - 1})
	if len(last.Requirements) != 1 || last.Requirements[0].Name == answer.Requirements[0].Name {
		t.Errorf("the last page: %+v", last)
	}
}
