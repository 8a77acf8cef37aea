package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const (
	noCommit  = "0000000000000000000000000000000000000000"
	cartDelta = "openspec/changes/hold/specs/cart/spec.md"
)

// A workflow runs the action for a repository whose main has an old fault, and whose branch topic adds a sound change.
type workflow struct {
	*sandbox
	github *mockGitHub
}

// An event is what starts a run.
type event struct {
	name, ref string
	values    map[string]string // of the expressions in action.yml
}

// A job is the result of a run.
type job struct{ log, summary string }

func newWorkflow(t *testing.T) workflow {
	if _, err := exec.LookPath("gh"); err != nil {
		if os.Getenv("SPECDIFF_TEST_GH") == "required" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	t.Parallel()
	w := workflow{newSandbox(t), newMockGitHub(t)}
	w.write("openspec/specs/cart/spec.md", specWith("Hold", "The shop SHALL hold stock for 30 minutes."))
	w.write("openspec/changes/old/specs/cart/spec.md", deltaWith("MODIFIED", "Gone", "It SHALL go."))
	w.commit()
	w.run("git", "switch", "-qc", "topic")
	w.propose("Hold", "The shop SHALL hold stock for 45 minutes.")
	return w
}

// propose commits a delta, which is at fault unless it names "Hold".
func (w workflow) propose(name, description string) {
	w.write(cartDelta, deltaWith("MODIFIED", name, description))
	w.commit()
}

func (w workflow) id(revision string) string {
	return strings.TrimSpace(w.run("git", "rev-parse", revision))
}

// pullRequest merges topic into main, as GitHub does, in a commit that no branch has.
func (w workflow) pullRequest() event {
	w.run("git", "switch", "-q", "--detach", "main")
	w.run("git", "merge", "-q", "--no-ff", "--no-edit", "topic")
	w.run("git", "update-ref", "refs/pull/7/merge", "HEAD")
	w.run("git", "switch", "-q", "topic")
	return event{"pull_request", "refs/pull/7/merge", map[string]string{
		"github.event.pull_request.number": "7", "github.event.pull_request.head.sha": w.id("topic"),
	}}
}

func push(branch, before string) event {
	return event{"push", "refs/heads/" + branch, map[string]string{"github.event.before": before}}
}

func (e event) with(input, value string) event {
	e.values["inputs."+input] = value
	return e
}

// expect runs the last step of action.yml on a checkout of depth 1, and expects an exit status.
func (w workflow) expect(status int, e event) job {
	w.Helper()
	runner := newSandbox(w.TB)
	runner.run("git", "remote", "add", "origin", "file://"+w.dir)
	runner.run("git", "fetch", "-q", "--no-tags", "--depth=1", "origin", e.ref)
	runner.run("git", "checkout", "-q", "FETCH_HEAD")

	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct{ Env map[string]string }
		}
	}
	source, _ := os.ReadFile("../../action.yml")
	if err := yaml.Unmarshal(source, &action); err != nil {
		w.Fatal(err)
	}
	values := map[string]string{"github.token": actionsToken, "github.event.repository.default_branch": "main"}
	for name, input := range action.Inputs {
		values["inputs."+name] = input.Default
	}
	maps.Copy(values, e.values)

	script, _ := filepath.Abs("../../action.sh")
	summary := filepath.Join(w.TempDir(), "summary")
	cmd := runner.command("bash", script, "git-specdiff")
	cmd.Dir = filepath.Join(runner.dir, values["inputs.working-directory"])
	cmd.Env = append(cmd.Env, "GITHUB_EVENT_NAME="+e.name, "GITHUB_REF="+e.ref, "GITHUB_STEP_SUMMARY="+summary)
	if strings.HasPrefix(e.name, "pull_request") {
		cmd.Env = append(cmd.Env, "GITHUB_BASE_REF=main")
	}
	for name, expression := range action.Runs.Steps[len(action.Runs.Steps)-1].Env {
		cmd.Env = append(cmd.Env, name+"="+values[strings.Trim(expression, "${ }")])
	}
	log := w.github.serveDuring(cmd)
	if got := cmd.ProcessState.ExitCode(); got != status {
		w.Fatalf("exit status %d, want %d:\n%s", got, status, log)
	}
	written, _ := os.ReadFile(summary)
	return job{string(log), string(written)}
}

func (w workflow) expectComments(n int) []issueComment {
	w.Helper()
	if len(w.github.comments) != n {
		w.Fatalf("want %d comments, got %+v", n, w.github.comments)
	}
	return slices.Clone(w.github.comments)
}

func (w workflow) expectMatch(text, pattern string) {
	w.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		w.Errorf("no match for %q in:\n%s", pattern, text)
	}
}

func TestActionKeepsOneComment(t *testing.T) {
	w := newWorkflow(t)
	passed := w.expect(0, w.pullRequest())
	first := w.expectComments(1)[0]
	w.expectMatch(passed.summary, "45")
	w.expectMatch(first.Body, `\A<!-- git-specdiff \w+ -->\n\n`+regexp.QuoteMeta(passed.summary)+`\z`)

	// Comments that quote the marker fill the first page. The last comment is from a run at the same time.
	w.github.comments = nil
	w.github.add("reviewer", first.Body)
	w.github.add(actionsBot, "Another workflow quotes "+first.Body)
	ours := w.github.add(actionsBot, first.Body).ID
	others := w.expectComments(3)[:2]
	w.github.add(actionsBot, first.Body)
	w.propose("Held", "The shop SHALL hold stock.")
	failed := w.expect(1, w.pullRequest())
	w.expectMatch(failed.log, `\A::error file=`+cartDelta+`,line=2,title=target-not-found::`)
	if got := w.expectComments(3); !slices.Equal(got[:2], others) || got[2].ID != ours || !strings.HasSuffix(got[2].Body, failed.summary) {
		t.Errorf("after the second run: %+v", got)
	}

	// Once the pull request touches no spec, the comment goes and none comes.
	w.run("git", "rm", "-q", cartDelta)
	w.write("notes.txt", "Notes\n")
	w.commit()
	for range 2 {
		if j := w.expect(0, w.pullRequest()); j.summary != "" || !slices.Equal(w.github.comments, others) {
			t.Errorf("with no spec touched: %+v\n%+v", j, w.github.comments)
		}
	}
}

func TestActionKeepsACommentForEachFolder(t *testing.T) {
	w := newWorkflow(t)
	for _, folder := range []string{"api", "web -->"} {
		w.write(folder+"/openspec/specs/login/spec.md", specWith("Log in", "It SHALL work."))
	}
	w.commit()
	for _, folder := range []string{"api", "web -->", "./api/"} {
		w.expect(0, w.pullRequest().with("working-directory", folder))
	}
	comments := w.expectComments(2)
	w.expectMatch(comments[0].Body, "api/openspec")
	w.expectMatch(comments[1].Body, "web .*/openspec")
}

func TestActionKeepsSpecTextAsText(t *testing.T) {
	w := newWorkflow(t)
	const text = "</details><img src=x> [link](page) @someone $(echo ran) {owner} ##[error]no\n::error::no"
	w.write("openspec/changes/hold/proposal.md", "## Why\nReason "+text+"\n")
	w.propose("Hold", "The shop SHALL hold "+text)
	j := w.expect(0, w.pullRequest())
	body := w.expectComments(1)[0].Body
	w.expectMatch(body, regexp.QuoteMeta(j.summary)+`\z`)
	w.expectMatch(body, `(?s)Reason .*echo ran.*owner.*echo ran.*owner`)
	if live := regexp.MustCompile(`<img|\[link\]\(|[ >]@someone`).FindString(body); live != "" {
		t.Errorf("the comment has %q:\n%s", live, body)
	}
	if strings.Contains(j.log, "##[") || strings.Contains(j.log, "\n::error::no") {
		t.Errorf("the log has a command from the spec:\n%s", j.log)
	}
}

func TestActionOnAFork(t *testing.T) {
	w := newWorkflow(t)
	w.github.readOnly = true
	j := w.expect(0, w.pullRequest())
	w.expectMatch(j.summary, "45")
	w.expectMatch(j.log, "The job summary has the review")
	w.propose("Held", "The shop SHALL hold stock.")
	w.expect(1, w.pullRequest())
	w.expectComments(0)

	// This event checks out the base, where there is nothing to find.
	target := w.pullRequest()
	target.name, target.ref = "pull_request_target", "refs/heads/main"
	w.expectMatch(w.expect(2, target).log, "does not contain the pull request")
}

func TestActionInputs(t *testing.T) {
	w := newWorkflow(t)
	quiet := func() event { return w.pullRequest().with("comment", "false") }
	w.expectMatch(w.expect(0, quiet()).summary, "45")
	w.expectMatch(w.expect(1, quiet().with("all", "true")).log, "file=openspec/changes/old/")
	w.expect(0, quiet().with("all", "true").with("fail-on", "-target-not-found"))
	w.expect(0, quiet().with("base", noCommit))
	w.expect(2, quiet().with("base", "nowhere"))

	// A base that the checkout lacks is fetched. On this one, the change has become stale.
	w.run("git", "switch", "-qc", "next", "main")
	w.write("openspec/specs/cart/spec.md", specWith("Hold", "The shop SHALL hold paid stock for 30 minutes."))
	w.commit()
	w.run("git", "tag", "v2")
	w.run("git", "tag", "next", "main")
	for _, base := range []string{w.id("v2"), "v2", "next", "origin/next"} {
		w.expectMatch(w.expect(1, quiet().with("base", base)).log, "title=stale-delta")
	}
	if w.github.requests > 0 {
		t.Errorf("%d requests with the comment turned off", w.github.requests)
	}
}

func TestActionInAMergeQueue(t *testing.T) {
	w := newWorkflow(t)
	queued := func(base string) event {
		return event{"merge_group", "refs/heads/topic", map[string]string{"github.event.merge_group.base_sha": w.id(base)}}
	}
	w.expectMatch(w.expect(0, queued("main")).summary, "45")
	w.propose("Held", "The shop SHALL hold stock.")
	w.expect(1, queued("main"))
	w.write("notes.txt", "Notes\n")
	w.commit()
	w.expect(0, queued("topic~")) // the fault is that of the entry ahead
	w.expectComments(0)
}

func TestActionOnAPush(t *testing.T) {
	w := newWorkflow(t)
	gone := strings.Repeat("1", 40)
	for _, before := range []string{w.id("main"), noCommit, gone} {
		w.expectMatch(w.expect(0, push("topic", before)).summary, "45")
	}
	w.propose("Held", "The shop SHALL hold stock.")
	for _, before := range []string{w.id("topic~"), noCommit, gone} {
		w.expect(1, push("topic", before))
	}
	w.write("notes.txt", "Notes\n")
	w.commit()
	w.expect(0, push("topic", w.id("topic~")))

	// The default branch is rewritten. Without the old tip, nothing says which faults are old.
	w.run("git", "switch", "-q", "main")
	w.propose("Hold", "The shop SHALL hold stock for 50 minutes.")
	w.expectMatch(w.expect(0, push("main", w.id("topic"))).summary, "50")
	for _, before := range []string{noCommit, gone} {
		w.expectMatch(w.expect(1, push("main", before)).log, "no base(?s:.*)file=openspec/changes/old/")
	}
	w.expectComments(0)
}
