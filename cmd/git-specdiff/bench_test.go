package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// These benchmarks time whole processes, as a user meets them. docs/performance.md has the method and the figures.

// buildProgram builds the program as the README installs it, and puts it first on PATH.
func buildProgram(b *testing.B) {
	folder := b.TempDir()
	build := exec.CommandContext(b.Context(), "go", "build", "-tags", "urfave_cli_no_docs", "-o", folder, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatal(err, string(out))
	}
	b.Setenv("PATH", folder+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

func (s *sandbox) timed(args []string) time.Duration {
	start := time.Now()
	s.run(args...)
	return time.Since(start)
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// race reports the median time of a command, and that of its peer if it has one, from interleaved runs.
func (s *sandbox) race(b *testing.B, name string, ours []string, peer string) {
	b.Run(name, func(b *testing.B) {
		var ourTimes, peerTimes []time.Duration
		for b.Loop() {
			if ourTimes = append(ourTimes, s.timed(ours)); peer != "" {
				peerTimes = append(peerTimes, s.timed(strings.Fields(peer)))
			}
		}
		b.ReportMetric(0, "ns/op")
		if b.ReportMetric(median(ourTimes), "ms"); peer != "" {
			b.ReportMetric(median(peerTimes), "peer-ms")
		}
	})
}

func BenchmarkCommands(b *testing.B) {
	buildProgram(b)
	for _, scale := range []int{1, 10} {
		b.Run(fmt.Sprint(scale, "x"), func(b *testing.B) {
			raceCommands(b, shape{specs: 40 * scale, commits: 250 * scale, editsPerCommit: 2, otherFiles: 5000 * scale, changes: 30 * scale})
		})
	}
}

func raceCommands(b *testing.B, size shape) {
	s := newSandbox(b)
	specs := s.generate(size)
	oneSpec := fmt.Sprint("HEAD~", size.commits, " HEAD -- ", specPath(0))
	name, _, _ := strings.Cut(strings.TrimPrefix(specs[0][0], "### Requirement: "), "\n")
	s.run("git", "config", "color.ui", "auto")
	s.run("git", "config", "core.pager", "less -FRX")
	const words = " --word-diff --color=always "
	for _, c := range [][3]string{
		{"driver", "git -c diff.external=git-specdiff diff " + oneSpec, "git diff" + words + oneSpec},
		{"driver-many", "git -c diff.external=git-specdiff diff HEAD~22 HEAD", "git diff" + words + "HEAD~22 HEAD"},
		{"diff", "git specdiff --color=always HEAD~22 HEAD", "git diff" + words + "HEAD~22 HEAD"},
		{"worktree", "git specdiff --color=always HEAD~22", "git diff" + words + "HEAD~22"},
		{"json", "git specdiff --format=json HEAD~22 HEAD"},
		{"markdown", "git specdiff --format=markdown HEAD~22 HEAD"},
		{"html", "git specdiff --format=html HEAD~22 HEAD"},
		{"github", "git specdiff --format=github HEAD~22 HEAD"},
		{"show", "git specdiff show --color=always", "git show" + words},
		{"log", "git specdiff log -p --color=always -- openspec/specs", "git log -p" + words + "-- openspec/specs"},
		{"blame", "git specdiff blame s0", "git blame " + specPath(0)},
		{"one-change", "git specdiff change c0"},
		{"all-changes", "git specdiff change"},
		{"check", "git specdiff check --fail-on=none"},
		{"check-one", "git specdiff check --fail-on=none c0"},
		{"check-base", "git specdiff check --fail-on=none --base=HEAD~3"},
		{"changelog", "git specdiff changelog"},
		{"impact", "git specdiff impact HEAD~22 HEAD"},
		{"idle-hook", "git-specdiff hook", "git diff --cached"},
	} {
		s.race(b, c[0], strings.Fields(c[1]), c[2])
	}
	s.race(b, "requirement", []string{"git", "specdiff", "log", "--requirement", name}, "git log -S"+strings.Fields(name)[0]+" -- openspec/specs")
	s.race(b, "fix", []string{"sh", "-c", "git specdiff fix --dry-run || test $? = 1"}, "") // some blocks conflict
	s.callTools(b, name)
	s.run("git", "reset", "-q", "--soft", "HEAD~3")
	s.race(b, "hook", []string{"git-specdiff", "hook"}, "git diff --cached"+words)
}

// callTools times one call of each MCP tool, on a server that is running.
func (s *sandbox) callTools(b *testing.B, requirement string) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(b.Context(), &mcp.CommandTransport{Command: s.command("git-specdiff", "mcp")}, nil)
	if err != nil {
		b.Fatal(err)
	}
	defer session.Close()
	for _, c := range [][2]string{
		{"spec_diff", `{"spec": "s0"}`}, {"range_diff", `{"range": "HEAD~22 HEAD"}`}, {"change_diff", `{}`}, {"check", `{}`},
		{"check-base", `{"base": "HEAD~3"}`}, {"requirement", `{"requirement": "` + requirement + `"}`},
		{"requirement_history", `{"requirement": "` + requirement + `"}`}, {"rebase_preview", `{}`}, {"impact", `{"range": "HEAD~22 HEAD"}`},
	} {
		b.Run("mcp-"+c[0], func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				start := time.Now()
				result, err := session.CallTool(b.Context(), &mcp.CallToolParams{Name: "openspec_" + strings.TrimSuffix(c[0], "-base"), Arguments: json.RawMessage(c[1])})
				if err != nil || result.IsError {
					b.Fatal(result, err)
				}
				times = append(times, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times), "ms")
		})
	}
}

// A growthCase makes its input at some size, and returns the arguments to run and the bytes that they compare.
type growthCase struct {
	name    string
	size    int
	prepare func(s *sandbox, n int) (args string, bytes int)
}

// twoFiles makes a case of two texts.
func twoFiles(texts func(a *author, n int) (before, after string)) func(*sandbox, int) (string, int) {
	return func(s *sandbox, n int) (string, int) {
		before, after := texts(newAuthor(), n)
		s.write("a.md", before)
		s.write("b.md", after)
		return "--no-index a.md b.md", len(before) + len(after)
	}
}

// retitled makes a case of n requirements that are all reworded, with the names that name gives on each side.
func retitled(name func(a *author) string) func(*sandbox, int) (string, int) {
	return twoFiles(func(a *author, n int) (string, string) {
		var before, after generatedSpec
		for range n {
			body := a.body()
			before, after = append(before, "### Requirement: "+name(a)+"\n"+body), append(after, "### Requirement: "+name(a)+"\n"+a.reworded(body))
		}
		return before.String(), after.String()
	})
}

// nested is n bytes or so of lists and quotes, each line deeper than the last.
func nested(a *author, n int) (string, string) {
	var before strings.Builder
	for depth := 0; before.Len() < n; depth++ {
		before.WriteString(strings.Repeat("  ", depth) + "- *" + a.words(3) + "*\n")
	}
	for depth := 0; before.Len() < 2*n; depth++ {
		before.WriteString(strings.Repeat("> - ", depth) + "*" + a.words(3) + "*\n")
	}
	return before.String(), strings.ReplaceAll(before.String(), "*\n", "* more\n")
}

var growthCases = []growthCase{
	{"renamed", 10_000, retitled(func(a *author) string { return a.words(5) })},
	{"namesakes", 10_000, retitled(func(*author) string { return "One name" })},
	{"paragraph", 200_000, twoFiles(func(a *author, n int) (string, string) { return a.words(n), a.words(n) })},
	{"nested", 4_000_000, twoFiles(nested)},
	{"files", 5000, func(s *sandbox, n int) (string, int) {
		return "HEAD~ HEAD", 2 * n * len(s.generate(shape{specs: n, commits: 1, editsPerCommit: n})[0].String())
	}},
	{"busy", 2000, func(s *sandbox, n int) (string, int) {
		return "change", n * len(s.generate(shape{specs: 1, commits: n, editsPerCommit: 1, changes: n / 10})[0].String())
	}},
	{"log", 10_000, func(s *sandbox, n int) (string, int) {
		return "log -p", n * len(s.generate(shape{specs: 100, commits: n, editsPerCommit: 1})[0].String())
	}},
}

var growthFormat = flag.String("format", "text", "the output format for BenchmarkGrowth")

func BenchmarkGrowth(b *testing.B) {
	buildProgram(b)
	for _, c := range growthCases {
		for _, n := range []int{c.size / 10, c.size} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				s := newSandbox(b)
				args, bytes := c.prepare(s, n)
				command := strings.Fields("git-specdiff " + args + " --format=" + *growthFormat)
				var times []time.Duration
				for b.Loop() {
					times = append(times, s.timed(command))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(times), "ms")
				b.ReportMetric(float64(bytes)/1e6, "input-MB")
				s.reportMemory(b, command)
			})
		}
	}
}

// reportMemory asks GNU time, if there is one. A child of this process would start with our own peak.
func (s *sandbox) reportMemory(b *testing.B, command []string) {
	if s.command(append([]string{"time", "-f", "%M", "-o", "peak"}, command...)...).Run() == nil {
		kilobytes, _ := strconv.ParseFloat(strings.TrimSpace(s.run("cat", "peak")), 64)
		b.ReportMetric(kilobytes*1024/1e6, "peak-MB")
	}
}
