package semantic

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// DescribeEdits returns the details of a finding: a line for each edit in the diffs,
// which starts with prefix and has the edit marked in place, [-so-]{+and so+}.
func DescribeEdits(prefix string, diffs []PartDiff) []string {
	var lines []string
	for _, d := range diffs {
		if d.Op == Added || d.Op == Removed || d.Renamed {
			lines = append(lines, prefix+words.MarkEdits(headingText(d.Before), headingText(d.After)))
		}
		if d.Op != Modified {
			continue
		}
		where := ""
		if !d.IsRequirement() {
			where = finding.Quote(d.Part().Name) + ": "
		}
		for _, line := range d.Lines() {
			if line.Op != Unchanged {
				lines = append(lines, prefix+where+words.MarkEdits(blockText(line.Before), blockText(line.After)))
			}
		}
		lines = append(lines, DescribeEdits(prefix, d.Children)...)
	}
	return lines
}

func headingText(p *mdspec.Part) string {
	if p == nil {
		return ""
	}
	return strings.TrimPrefix(p.Label+": "+p.Name, ": ")
}

func blockText(b *mdspec.Block) string {
	if b == nil {
		return ""
	}
	return b.Keyword + " " + b.Text
}
