package repair

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// restoreScenarios repairs a MODIFIED block that lacks scenarios of its requirement.
func (a *adviser) restoreScenarios(f finding.Finding) finding.Finding {
	baseline := a.baseline.Spec
	if len(a.Merge.DependsOn) > 0 {
		baseline, _ = delta.Stack(baseline, delta.Open{Change: a.Change, Delta: a.own.Spec}, a.OpenDeltas(a.Location))
	}
	blocks := stale.Blocks(a.own.Spec, baseline)
	i := slices.IndexFunc(blocks, func(b stale.Block) bool { return b.Line == f.Line })
	if i < 0 {
		return f
	}
	block, target := blocks[i], baseline.Entry(blocks[i].Target)
	if target.Part == nil || !hasPlainScenarios(target) || !hasPlainScenarios(block.Entry) {
		return f
	}
	repair := a.own.restore(block.Part, target.Part)
	if len(repair.Edits) == 0 {
		return f
	}
	repair.AsWritten = a.replaceRequirement(block)
	return a.withRepair(f.WithAdvice("restate each under its exact name or, if you mean to drop or rename one, run git specdiff fix --as-written "+finding.Argument(a.Change)), repair)
}

// restore gives a renamed scenario its old heading, and copies in any other below the one that it follows in the baseline.
// To take a new scenario for a renamed one would overwrite the old one, so in doubt the block gets both.
func (d document) restore(block, requirement *mdspec.Part) *finding.Repair {
	repair := new(finding.Repair)
	add := func(step string, edit finding.Edit) {
		if repair.Edits = append(repair.Edits, edit); !slices.Contains(repair.Steps, step) {
			repair.Steps = append(repair.Steps, step)
		}
	}
	matching := match.Parts(requirement.ChildList(), block.ChildList(), match.Options{ByContent: true})
	at := endOfDescription(block)
	for i, old := range requirement.ChildList() {
		if matching.Successor[i] == match.None {
			add("copy in the missing scenarios", d.insert(at, mdspec.WithoutRule(old.Text)))
			continue
		}
		own := &block.Children[matching.Successor[i]]
		heading, _, _ := strings.Cut(old.Text, "\n")
		switch {
		case own.Name == old.Name:
		case mdspec.FoldName(own.Name) == mdspec.FoldName(old.Name) || changedShare(old, own) <= 0.25 && !hasCloserName(block, requirement, old, own):
			add("give renamed scenarios their old headings", d.replace(own.HeadingSpan(), heading))
		default:
			add("copy in "+finding.Quote(old.Name)+", though "+finding.Quote(own.Name)+" may be meant to replace it", d.insert(at, mdspec.WithoutRule(old.Text)))
			continue
		}
		at = own.Span().Start + len(mdspec.WithoutRule(own.Text))
	}
	// Its author may have taken the block for an addition to the requirement.
	if slices.Max(matching.Successor) == match.None && changedShare(requirement, block) > 0.5 {
		repair.Steps[0] += " (the block still replaces the whole description, so check that)"
	}
	return repair
}

// hasCloserName reports whether another new scenario of a block is named more like an old one than its match is. Steps alone can mislead.
func hasCloserName(block, requirement, old, match *mdspec.Part) bool {
	distance := func(p *mdspec.Part) int { return words.Distance(strings.ToLower(old.Name), strings.ToLower(p.Name)) }
	return slices.ContainsFunc(block.ChildList(), func(other *mdspec.Part) bool {
		isNew := !slices.ContainsFunc(requirement.ChildList(), func(p *mdspec.Part) bool { return p.Name == other.Name })
		return isNew && distance(other) < distance(match) && distance(other) <= words.Distance(old.Name, "")
	})
}

// changedShare returns the share of the words in two parts' own texts that they do not have in common.
func changedShare(a, b *mdspec.Part) float64 {
	return float64(words.Distance(a.Body, b.Body)) / float64(max(1, words.Distance(a.Body, "")+words.Distance(b.Body, "")))
}

// hasPlainScenarios reports whether archive finds the same scenarios in a requirement as a diff does.
func hasPlainScenarios(e mdspec.Entry) bool {
	return len(e.Scenarios) == len(e.Children) && !slices.ContainsFunc(e.ChildList(), func(p *mdspec.Part) bool { return !mdspec.Strict.Reads(p) })
}

func endOfDescription(p *mdspec.Part) int {
	if len(p.Children) > 0 {
		return p.Children[0].Span().Start
	}
	return p.Span().Start + len(mdspec.WithoutRule(p.Text))
}

// replaceRequirement turns a MODIFIED block into a replacement, which archive takes as it is.
func (a *adviser) replaceRequirement(block stale.Block) *finding.Repair {
	var operations delta.Operations
	repair := newRepair("replace the requirement with the block as it is written", a.own.remove(block.WholeSpan()))
	operations.Add(delta.Edit{From: block.Name, To: block.Name, Block: block.Whole, Replaces: true})
	for _, r := range a.own.Delta(mdspec.Strict).Renamed {
		if r.To.Name == block.Name { // archive refuses to add a name that a rename gives, so this rename becomes the replacement's
			repair.Edits, operations[mdspec.Rename] = append(repair.Edits, a.own.rename(r.To, mdspec.TemporaryName(block.Name))), nil
		}
	}
	repair.Edits = append(repair.Edits, a.own.declare(operations))
	return repair
}
