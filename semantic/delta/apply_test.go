package delta_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // a default that the command line may override
	}
	os.Exit(m.Run())
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// The wanted result is put together from the same pieces as the baseline, so every byte of it is known.
func TestABaselineKeepsItsBytesOutsideTheEditedRequirements(t *testing.T) {
	untidy := rapid.SampledFrom([]string{"It SHALL be.", "It  SHALL\tbe.  \r\n\r\n\r\n* 账户", "It SHALL keep a lone LF.\nAnd caf\xe9.", "It SHALL:\r\n```\r\n### Requirement: X\r\n```"})
	gaps := rapid.SampledFrom([]string{"\r\n", "\r\n\r\n", " \r\n\t\r\n\r\n"})
	const scenario = "\n#### Scenario: S\n- **WHEN** a"
	rapid.Check(t, func(t *rapid.T) {
		baseline := "\ufeff" + crlf("#  Title \n\n\n## Purpose\nP.\n## Requirements\n")
		want, operations := baseline, "## ADDED Requirements\n### Requirement: New\nIt SHALL be new."+scenario+"\n"
		for _, name := range strings.Fields("A B C D E") {
			heading, body, gap := "### Requirement: "+name, "\r\n"+untidy.Draw(t, "body")+crlf(scenario), gaps.Draw(t, "gap")
			if name == "E" {
				gap = "\r\n\r\n"
			}
			baseline += heading + body + gap
			switch operation := rapid.IntRange(0, 4).Draw(t, "operation"); {
			case operation == 0:
				restated := heading + "\nIt SHALL differ." + scenario
				operations, want = operations+"## MODIFIED Requirements\n"+restated+"\n", want+crlf(restated)+gap
			case operation == 1 && name != "E":
				operations += "## REMOVED Requirements\n" + heading + "\n"
			case operation == 2:
				operations += "## RENAMED Requirements\nFROM: " + heading + "\nTO: " + heading + " 2\n"
				want += heading + " 2" + crlf(strings.ReplaceAll(body, "\r", "")) + gap
			default:
				want += heading + body + gap
			}
		}
		const notes = "## Notes  \r\nNo line break at the end"
		want += crlf("### Requirement: New\nIt SHALL be new."+scenario+"\n\n") + notes
		got := delta.Apply(mdspec.Parse(baseline+notes), mdspec.Parse(operations))
		if got.Text != want || !got.Applies() {
			t.Fatalf("got  %q\nwant %q\n%v", got.Text, want, got.Findings)
		}
		if line := mdspec.Parse(got.Text).Requirement("New").Children[0].Line; got.DeltaLine(line) != 4 || got.DeltaLine(1) != 0 {
			t.Fatalf("the origins are %v", got.Origins)
		}
	})
}
