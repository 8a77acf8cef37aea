package main

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkMerging times the commands that write, on one spec of 350 KB and on one ten times that size.
func BenchmarkMerging(b *testing.B) {
	buildProgram(b)
	for _, requirements := range []int{400, 4000} {
		b.Run(fmt.Sprint(requirements), func(b *testing.B) {
			s := newSandbox(b)
			s.divergeOnOneSpec(requirements)
			const reset, merge = "git reset -q --hard ours", "git merge -q --no-edit theirs"
			s.timeAfter(b, "git-merge-alone", reset, merge+"-apart")
			s.timeAfter(b, "merge-file", "", "git specdiff merge-file -p -q .git/ours .git/base .git/theirs")
			s.timeAfter(b, "resolve", reset+"; "+merge+"; true", "git specdiff resolve")
			s.timeAfter(b, "rebase", reset, "git specdiff rebase")
			s.timeAfter(b, "rebase-keep", reset, "git specdiff rebase --keep")
			s.timeAfter(b, "fix", reset, "git specdiff fix")
			s.timeAfter(b, "delta-restore", reset+"; git clean -fdq; git reset -q base", "git specdiff delta new --restore")
			s.timeAfter(b, "delta", reset+"; git clean -fdq", "git specdiff delta new base ours")
			s.run("git", "specdiff", "install", "--only=merge")
			s.timeAfter(b, "git-merge", reset, merge+"-apart")
		})
	}
}

// divergeOnOneSpec makes the tags base, ours and theirs. Both sides edit ten requirements and append one, on
// which git stops. The tag theirs-apart only edits. Ten open changes restate the requirements that ours edits.
func (s *sandbox) divergeOnOneSpec(requirements int) {
	a := newAuthor()
	base := a.spec(requirements)
	commitAs := func(tag string, spec generatedSpec) {
		s.write(specPath(0), "## Purpose\nTo be merged.\n\n"+spec.String())
		s.write(".git/"+tag, spec.String())
		s.commit()
		s.run("git", "tag", tag)
	}
	edited := func(first int) generatedSpec {
		spec := append(generatedSpec(nil), base...)
		for i := first; i < len(spec); i += len(spec) / 10 {
			spec[i] = a.reworded(spec[i])
		}
		return spec
	}
	for i := range 10 {
		block := strings.Replace(base[i*len(base)/10], "**WHEN** ", "**WHEN** soon ", 1)
		s.write(fmt.Sprint("openspec/changes/c", i, "/specs/s0/spec.md"), "## MODIFIED Requirements\n"+block)
	}
	commitAs("base", base)
	theirs := edited(5)
	commitAs("theirs-apart", theirs)
	commitAs("theirs", append(theirs, a.spec(1)...))
	s.run("git", "reset", "-q", "--hard", "base")
	commitAs("ours", append(edited(0), a.spec(1)...))
}

// timeAfter reports the median time of a command, each run of which follows an untimed shell script.
func (s *sandbox) timeAfter(b *testing.B, name, script, command string) {
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			s.run("sh", "-c", script)
			times = append(times, s.timed(strings.Fields(command)))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(times), "ms")
	})
}
