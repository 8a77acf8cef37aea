package stale_test

import (
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

const hold = `### Requirement: Hold
The shop SHALL hold stock for 30 minutes. A hold is free.

#### Scenario: Checkout
- **WHEN** the buyer checks out
- **THEN** the stock is sold
- **AND** a clerk packs it

#### Scenario: Abandon
- **WHEN** the buyer leaves
- **THEN** the timer runs out`

// edit makes some replacements in the first version.
func edit(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(hold) }

func baselineOf(requirement string) *mdspec.Spec {
	return mdspec.Parse("## Purpose\nSells.\n\n## Requirements\n\n" + requirement + "\n")
}

// judgeSquashed judges a delta whose only commit came after all versions of the requirement, which are oldest first.
func judgeSquashed(delta *mdspec.Spec, versions ...string) stale.Verdict {
	var tracker history.Tracker
	for i := len(versions) - 1; i >= 0; i-- {
		var before *mdspec.Spec
		if i > 0 {
			before = baselineOf(versions[i-1])
		}
		tracker.Read(nil, history.EditsBetween(before, baselineOf(versions[i])))
	}
	baseline := baselineOf(versions[len(versions)-1])
	block := stale.Blocks(delta, baseline)[0]
	return stale.Judge(block, stale.Evidence{
		Baseline: baseline, Tracks: tracker.Tracks(), Fingerprints: delta.BaseFingerprints(),
		Drafts: []stale.Draft{{Version: history.VersionOf(block.Entry), Baseline: baseline}},
	})
}

func TestTheTextOfABlockShowsItsBase(t *testing.T) {
	const step, logged = "runs out", "runs out\n- **AND** an auditor is told within a day"
	const packs, receipt = "\n- **AND** a clerk packs it", "runs out\n\n#### Scenario: Receipt\n- **WHEN** the buyer checks out\n- **THEN** it is mailed"
	for _, c := range []struct {
		name     string
		versions []string
		// want is the block after a rebase, or "" if it is not stale.
		block, want string
	}{
		{"replaced wording", []string{edit("30", "15")}, edit("free", "cheap"), edit("30", "15", "free", "cheap")},
		{"removed wording", []string{edit(packs, "")}, edit("free", "cheap"), edit(packs, "", "free", "cheap")},
		{"nothing of what was added", []string{edit(step, logged)}, edit("free", "cheap"), edit(step, logged, "free", "cheap")},
		{"an old name", []string{edit("Hold", "Reservation")}, edit("free", "cheap"), edit("Hold", "Reservation", "free", "cheap")},
		{"another layout", []string{edit("30", "15")}, edit("**", "", "free", "cheap"), edit("**", "", "30", "15", "free", "cheap")},
		{"the oldest base", []string{edit("30", "15"), edit("30", "15", step, logged)}, hold, edit("30", "15", step, logged)},
		{"only the later edit copied in", []string{edit("30", "15"), edit("30", "15", step, logged)}, edit(step, logged), edit("30", "15", step, logged)},
		{"a fresh copy", []string{edit("30", "15")}, edit("30", "15", "free", "cheap"), ""},
		{"the added text reworded", []string{edit(step, logged)}, edit(step, step+"\n- **AND** an auditor is told"), ""},
		{"the same words changed again", []string{edit("30", "15 or, for members, 20")}, edit("30", "45"), ""},
		{"an older addition removed", []string{edit(step, logged), edit(step, logged, "30", "15")}, edit("30", "15"), ""},
		{"an old step in another scenario", []string{edit("checks out", "pays")}, edit("checks out", "pays", step, receipt), ""},
		{"an edit that was taken back", []string{edit("30", "15"), hold}, edit("free", "cheap"), ""},
		{"a rewrite", []string{edit(step, logged)}, "### Requirement: Hold\nStock SHALL be kept.\n\n#### Scenario: Kept\n- **WHEN** asked", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			v := judgeSquashed(mdspec.Parse("## MODIFIED Requirements\n\n"+c.block+"\n"), append([]string{hold}, c.versions...)...)
			got := ""
			if v.Stale() {
				got = strings.TrimSpace(v.Merge.Text(merge.Markers{}))
			}
			if strings.ReplaceAll(got, "**", "") != strings.ReplaceAll(c.want, "**", "") {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestAnEditOfOtherWordsInTheSentenceHidesNothing(t *testing.T) {
	if !judgeSquashed(mdspec.Parse("## MODIFIED Requirements\n\n"+edit("hold stock", "keep goods")), hold, edit("30", "15")).Stale() {
		t.Error("the block still has 30 minutes")
	}
}

func TestOnlyASyncedAddedBlockIsMovedUnderModified(t *testing.T) {
	repairOf := func(block string) string {
		delta, current := mdspec.Parse("## ADDED Requirements\n\n"+block+"\n"), edit("30", "15")
		f := semantic.Preview("openspec/changes/c/specs/cart/spec.md", baselineOf(current), delta, semantic.Options{})
		for _, found := range judgeSquashed(delta, hold, current).Findings(f, "") {
			if found.Rule == finding.AlreadyExists && found.Repair != nil {
				editor := delta.Edit()
				for _, e := range found.Repair.Edits {
					editor.Replace(e.Span, e.Text)
				}
				return editor.Apply()
			}
		}
		return ""
	}
	if got := repairOf(hold); !strings.HasSuffix(got, "Hold -->\n\n## ADDED Requirements\n\n## MODIFIED Requirements\n\n"+edit("30", "15")+"\n") {
		t.Errorf("got\n%s", got)
	}
	if got := repairOf("### Requirement: Hold\nCallers SHALL hear music.\n\n#### Scenario: Wait\n- **WHEN** they wait"); got != "" {
		t.Errorf("a namesake was repaired to\n%s", got)
	}
}
