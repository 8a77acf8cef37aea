package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/git-specdiff/git-specdiff/render"
)

type arguments struct {
	Workdir string `json:"workdir,omitempty"`
	Spec    string `json:"spec,omitempty"`
	Change  string `json:"change,omitempty"`
	Range   string `json:"range,omitempty"`
	Summary bool   `json:"summary,omitempty"`
}

// connect starts the server, outside any project, and returns a real client of it and a project.
func connect(t *testing.T) (*mcp.ClientSession, *sandbox) {
	s := newSandbox(t)
	s.write("openspec/specs/a/spec.md", specWith("A", "It SHALL wait 15 minutes."))
	s.write("openspec/specs/gone/spec.md", specWith("G", "It SHALL go."))
	s.write("private/spec.md", specWith("Secret", "It SHALL stay private."))
	s.commit()
	s.run("git", "rm", "-rq", "openspec/specs/gone", "private")
	s.write("outside/spec.md", specWith("Secret", "It SHALL stay private."))
	s.write("openspec/specs/a/spec.md", specWith("A", "It SHALL wait 30 minutes."))
	s.write("openspec/specs/billing/new/spec.md", specWith("N", "It SHALL be."))
	s.write("openspec/changes/c/specs/a/spec.md", strings.Replace(specWith("A", "It SHALL wait 45 minutes."), "## Requirements", "## MODIFIED Requirements", 1))
	s.write("openspec/changes/c/specs/b/spec.md", strings.Replace(specWith("B", "It SHALL be."), "## Requirements", "## ADDED Requirements", 1))
	server := s.command("git", "specdiff", "mcp")
	server.Dir = t.TempDir()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session, s
}

func call[A render.Entry | render.Document | render.Outcome | page](t *testing.T, session *mcp.ClientSession, tool string, args arguments) (answer A, isError bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		t.Fatal(err)
	}
	content, _ := json.Marshal(result.StructuredContent)
	if err := json.Unmarshal(content, &answer); err != nil || len(result.Content) == 0 || strings.Contains(string(content), "private") {
		t.Fatalf("%v: %s", err, content)
	}
	return answer, result.IsError
}

func TestMCPToolsAreReadOnlyAndHaveSchemas(t *testing.T) {
	session, _ := connect(t)
	list, err := session.ListTools(t.Context(), nil)
	if err != nil || len(list.Tools) != 8 {
		t.Fatal(list, err)
	}
	whole, _ := json.Marshal(list)
	if len(whole) > 15_100 || strings.Contains(string(whole), `"null"`) {
		t.Errorf("%d bytes: %s", len(whole), whole)
	}
	for _, tool := range list.Tools {
		in, _ := json.Marshal(tool.InputSchema)
		out, _ := json.Marshal(tool.OutputSchema)
		if !tool.Annotations.ReadOnlyHint || !strings.Contains(string(in), `"workdir"`) || !strings.Contains(string(out), `"omitted"`) {
			t.Errorf("%s: %s %s", tool.Name, in, out)
		}
	}
}

func TestMCPSpecDiff(t *testing.T) {
	session, s := connect(t)
	for _, c := range []struct {
		spec, change, status, lineDiff string
		baseline                       bool
	}{
		{"a", "", "modified", "+It SHALL wait 30", true},
		{"billing/new", "", "added", "", false},
		{"gone", "", "deleted", "-It SHALL go.", true},
		{"a", "c", "modified", "-It SHALL wait 30 minutes.\n+It SHALL wait 45", true},
		{"b", "c", "added", "", false},
	} {
		e, failed := call[render.Entry](t, session, "openspec_spec_diff", arguments{Workdir: s.dir, Spec: c.spec, Change: c.change})
		if failed || !e.OK || e.Spec != c.spec || e.Status != c.status || e.BaselineExists != c.baseline || (e.Change == nil) != (c.change == "") ||
			!strings.Contains(e.LineDiff, c.lineDiff) || (e.LineDiff == "") != (c.lineDiff == "") || (len(e.Requirements.Added) == 1) == c.baseline {
			t.Errorf("%+v: %+v", c, e)
		}
	}
	e, _ := call[render.Entry](t, session, "openspec_spec_diff", arguments{Workdir: s.dir, Spec: "a", Summary: true})
	if m := e.Requirements.Modified[0]; m.Name != "A" || m.After.Description != "" || e.LineDiff != "" || e.Findings[0].Rule != "value-changed" {
		t.Errorf("summary: %+v", e)
	}
}

func TestMCPRangeAndChange(t *testing.T) {
	session, s := connect(t)
	if d, _ := call[render.Document](t, session, "openspec_range_diff", arguments{Workdir: s.dir, Range: "HEAD"}); len(d.Specs) != 2 || len(d.Untracked) != 3 {
		t.Errorf("range: %+v", d)
	}
	if d, _ := call[render.Document](t, session, "openspec_change_diff", arguments{Workdir: s.dir, Change: "c"}); len(d.Specs) != 2 || !d.Changes[0].Applies {
		t.Errorf("change: %+v", d)
	}
}

func TestMCPFiltersNullsAndOtherTools(t *testing.T) {
	session, s := connect(t)
	for _, c := range []struct{ tool, arguments, want, unwanted string }{
		{"change_diff", `"change":null,"spec":"b"`, `"spec":"b"`, `"spec":"a"`},
		{"change_diff", `"requirement":"a"`, "45 minutes", `"spec":"b"`},
		{"range_diff", `"range":"HEAD","spec":"typo"`, "nothing here has", `"spec":"a"`},
		{"range_diff", `"range":"HEAD"`, `"changes":[]`, "omitted"},
		{"check", `"spec":null`, `"id":"c"`, `"ok":false`},
		{"check", `"change":"c"`, `"id":"c"`, "blocked"},
		{"check", `"change":"typo"`, "no open change", "findings"},
		{"check", `"base":"HEAD"`, "requirement-removed", `"ok":false`},
		{"check", `"base":"--output=written"`, "not a revision", "findings"},
		{"requirement", `"requirement":"a"`, `"text":"### Requirement: A\nIt SHALL wait 30 minutes.`, `"name":"N"`},
		{"requirement", `"requirement":"MINUTES wait"`, `"name":"A"`, `"text"`},
		{"requirement", `"spec":"billing/new"`, `"name":"N"`, `"name":"A"`},
		{"requirement", `"requirement":"Secret"`, "no requirement", "private"},
		{"requirement", `"spec":"../../outside"`, "no spec is called", "Secret"},
		{"requirement_history", `"requirement":"A"`, "15 minutes", "private"},
		{"requirement_history", `"requirement":"Secret"`, "no requirement is called", "private"},
		{"rebase_preview", `"change":"c"`, `"ok":true`, "omitted"},
	} {
		workdir, _ := json.Marshal(s.dir)
		args := json.RawMessage(`{"workdir":` + string(workdir) + "," + c.arguments + "}")
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "openspec_" + c.tool, Arguments: args})
		if err != nil {
			t.Fatal(c, err)
		}
		content, _ := json.Marshal(result.StructuredContent)
		if !strings.Contains(string(content), c.want) || strings.Contains(string(content), c.unwanted) {
			t.Errorf("%+v: %s", c, content)
		}
	}
}

func TestMCPRefusals(t *testing.T) {
	session, s := connect(t)
	noGit := &sandbox{TB: t, dir: t.TempDir()}
	noGit.write("openspec/specs/a/spec.md", "")
	noGit.write("outside/spec.md", specWith("Secret", "It SHALL stay private."))
	s.write(".env", "KEY=secret")
	s.write("openspec/specs/env/notes.txt", "")
	for link, target := range map[string]string{"link": filepath.Join(noGit.dir, "outside"), "env/spec.md": "../../../.env"} {
		if err := os.Symlink(target, filepath.Join(s.dir, "openspec/specs", link)); err != nil {
			t.Fatal(err)
		}
	}
	s.write("openspec/changes/d/specs/link/spec.md", "## ADDED Requirements\n")
	s.run("git", "add", "openspec/changes/d")
	for _, c := range []struct {
		tool string
		args arguments
		want string
	}{
		{"spec", arguments{Workdir: s.dir, Spec: "gone", Change: "c"}, "change spec not found"},
		{"spec", arguments{Workdir: noGit.dir, Spec: "a"}, "git required for HEAD comparison"},
		{"spec", arguments{Workdir: s.dir, Spec: "../../outside"}, "not the name of a capability"},
		{"spec", arguments{Workdir: s.dir, Spec: s.dir + "/outside"}, "not the name of a capability"},
		{"spec", arguments{Workdir: s.dir, Spec: "a", Change: "../.."}, "not the name of a change"},
		{"spec", arguments{Workdir: s.dir, Spec: "link"}, "escapes"},
		{"spec", arguments{Workdir: s.dir, Spec: "env"}, "escapes"},
		{"change", arguments{Workdir: s.dir, Change: "../specs"}, "no open change"},
		{"range", arguments{Workdir: s.dir, Range: "--output=written HEAD"}, "not a revision"},
		{"range", arguments{Workdir: s.dir, Range: "HEAD"}, "escapes"},
		{"range", arguments{Workdir: s.dir, Range: "nowhere"}, "bad revision"},
	} {
		if o, failed := call[render.Outcome](t, session, "openspec_"+c.tool+"_diff", c.args); !failed || o.OK || !strings.Contains(o.Error, c.want) {
			t.Errorf("%+v: %+v", c.args, o)
		}
	}
}

func TestMCPRebasePreviewWritesNothing(t *testing.T) {
	session, _ := connect(t)
	s := newSandbox(t)
	s.write("openspec/specs/a/spec.md", specWith("A", "It SHALL wait 30 minutes."))
	s.write("openspec/changes/c/specs/a/spec.md", deltaWith("MODIFIED", "A", "It SHALL wait 30 minutes. It SHALL log."))
	s.commit()
	s.write("openspec/specs/a/spec.md", specWith("A", "It SHALL wait 15 minutes."))
	state := func() string { return s.run("git", "diff") + s.run("git", "count-objects") }
	before := state()
	d, failed := call[render.Document](t, session, "openspec_rebase_preview", arguments{Workdir: s.dir})
	if failed || len(d.Specs) != 1 || !strings.Contains(d.Specs[0].LineDiff, "+It SHALL wait 15 minutes. It SHALL log.") || state() != before {
		t.Errorf("%+v\n%s", d, state())
	}
}

func TestMCPGivesVerdictsWhenAllChangesDoNotFit(t *testing.T) {
	session, _ := connect(t)
	s := newSandbox(t)
	s.write("openspec/specs/a/spec.md", specWith("A", "It SHALL a."))
	for i := range 40 {
		s.write(fmt.Sprint("openspec/changes/c", i, "/specs/a/spec.md"), deltaWith("ADDED", fmt.Sprint("R", i), "It SHALL r."))
	}
	s.write("openspec/changes/z/specs/b/spec.md", deltaWith("MODIFIED", "Gone", "It SHALL r."))
	d, _ := call[render.Document](t, session, "openspec_change_diff", arguments{Workdir: s.dir})
	if len(d.Changes) != 41 || d.Changes[0].Applies || len(d.Specs) != 0 {
		t.Errorf("%+v", d)
	}
	for spec, want := range map[string]bool{"a": false, "b": true} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "openspec_check", Arguments: arguments{Workdir: s.dir, Spec: spec}})
		if content, _ := json.Marshal(result); err != nil || strings.Contains(string(content), "no-baseline") != want {
			t.Errorf("check of %s: %s, %v", spec, content, err)
		}
	}
}

// page is what the tests read of an answer that was cut.
type page struct {
	render.Document
	Blocked []string
	Omitted struct {
		Copies, Wording bool
		Hint            string
	}
}

func TestMCPCheckNamesEveryBlockedChangeOnItsFirstPage(t *testing.T) {
	session, s := connect(t)
	for i := range 80 {
		s.write(fmt.Sprint("openspec/changes/blocked", i, "/specs/a/spec.md"), deltaWith("MODIFIED", fmt.Sprint("R", i), "It SHALL r."))
	}
	p, _ := call[page](t, session, "openspec_check", arguments{Workdir: s.dir})
	if len(p.Blocked) != 80 || len(p.Changes) >= 80 || p.Findings[0].Severity != "error" || !strings.Contains(session.InitializeResult().Instructions, "--restore") {
		t.Errorf("%+v", p)
	}
}

func TestMCPCutsCopiesBeforeWording(t *testing.T) {
	session, s := connect(t)
	for sentences, wording := range map[int]bool{200: true, 2000: false} {
		text := strings.Repeat("It SHALL be so. ", sentences)
		s.write("openspec/specs/a/spec.md", specWith("A", text+"It waits a minute."))
		s.write("openspec/changes/c/specs/a/spec.md", deltaWith("MODIFIED", "A", text+"It waits a week."))
		p, _ := call[page](t, session, "openspec_change_diff", arguments{Workdir: s.dir, Change: "c", Spec: "a"})
		if strings.Contains(fmt.Sprint(p.Specs), "week") != wording || !p.Omitted.Copies || p.Omitted.Wording == wording || !strings.HasSuffix(p.Omitted.Hint, "or with one requirement.") {
			t.Errorf("%d sentences: %+v", sentences, p)
		}
	}
}
