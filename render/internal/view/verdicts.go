package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A changeID tells a change from those of other projects.
type changeID struct{ root, name string }

func changeOf(at mdspec.Location) changeID { return changeID{at.Root, at.Change} }

// A Verdict says whether an open change could be archived.
type Verdict struct {
	Applies bool
	// NeedsAttention reports that the change has warnings, or errors that archive overlooks.
	NeedsAttention bool
	Name           string
	// Phrase follows the name in a sentence, as in "applies, with 1 warning". ShortPhrase is its form in a table.
	Phrase, ShortPhrase string
	// Counts and Tallies cover all deltas of the change.
	Counts  semantic.Counts
	Tallies []Tally

	id        changeID
	hasErrors bool
}

// Text returns the verdict as a sentence.
func (v Verdict) Text() string { return v.Name + " " + v.Phrase }

// Mark returns the character that stands before the verdict.
func (v Verdict) Mark() string {
	switch {
	case !v.Applies:
		return BlockedMark
	case v.hasErrors:
		return "!"
	}
	return "✓"
}

// BlockedMark is the character for a change or a requirement that archive refuses.
const BlockedMark = "✗"

// newVerdicts words some verdicts. The deltas give their counts, and the faults their warnings.
func newVerdicts(verdicts []semantic.Verdict, deltas []*semantic.File, faults []Finding) []Verdict {
	files, concerns := map[changeID][]*semantic.File{}, map[changeID][]Finding{}
	for _, f := range deltas {
		if !f.Ignored {
			files[changeOf(f.Location)] = append(files[changeOf(f.Location)], f)
		}
	}
	for _, f := range faults {
		if !f.Blocks && f.Rule != finding.DependsOnChange { // the verdict counts the blockers and names the dependencies itself
			id := changeOf(mdspec.Locate(f.Path))
			concerns[id] = append(concerns[id], f)
		}
	}
	severalRoots := slices.ContainsFunc(verdicts, func(other semantic.Verdict) bool { return other.Root != verdicts[0].Root })
	all := make([]Verdict, len(verdicts))
	for i, source := range verdicts {
		id := changeID{source.Root, source.Change}
		v := Verdict{Applies: source.Applies, NeedsAttention: len(concerns[id]) > 0, Name: source.Change, Counts: semantic.Count(files[id]...), id: id}
		if severalRoots {
			v.Name = source.Root + "/changes/" + v.Name
		}
		v.Tallies = tallies(v.Counts)
		v.hasErrors = slices.ContainsFunc(concerns[id], func(f Finding) bool { return f.Severity == finding.Error })
		v.Phrase, v.ShortPhrase = verdictPhrases(source, concerns[id])
		all[i] = v
	}
	return all
}

// verdictPhrases words a verdict for a sentence and for a table. The concerns are the change's warnings, and its errors that are no blockers.
func verdictPhrases(v semantic.Verdict, concerns []Finding) (long, short string) {
	dependencies := strings.Join(v.DependsOn, ", ")
	switch {
	case v.Blockers > 0:
		short = Plural(v.Blockers, "blocker")
		long = "does not apply: " + short
	case !v.Applies:
		short = "waits for " + dependencies
		long = short + ", which cannot be archived yet"
	case v.Deltas == 0:
		long = "has no deltas"
	case dependencies != "":
		long = "applies after " + dependencies
	default:
		long = "applies"
	}
	short = cmp.Or(short, long)
	if len(concerns) == 0 {
		return long, short
	}
	has := func(rule finding.Rule) bool {
		return slices.ContainsFunc(concerns, func(f Finding) bool { return f.Rule == rule })
	}
	count := countSeverities(concerns).join(" and ")
	short += ", " + count
	switch {
	case v.Blockers > 0:
		return long + ", " + count, short
	case v.Applies && has(finding.ConflictMarker):
		return long + ", with " + count + ": it has conflict markers, which archive does not notice", short + " (conflict markers)"
	case v.Applies && has(finding.StaleDelta):
		return long + ", with " + count + ": it would undo an edit of the baseline", short + " (stale)"
	}
	return long + ", with " + count, short
}

// BlockedFirst orders verdicts for a table. Those that apply keep the order in which they can be archived.
func BlockedFirst(verdicts []Verdict) []Verdict {
	return append(Blocked(verdicts), slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return !v.Applies })...)
}

// Blocked returns the verdicts on the changes that cannot be archived.
func Blocked(verdicts []Verdict) []Verdict {
	return slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return v.Applies })
}

// Blocked names the changes of which the report has a delta that archive refuses.
func (r *Report) Blocked() []Verdict {
	var blocked []Verdict
	for _, f := range r.source.Files {
		id := changeOf(f.Location)
		if isRefused(f) && !slices.ContainsFunc(blocked, func(v Verdict) bool { return v.id == id }) {
			blocked = append(blocked, Verdict{Name: cmp.Or(f.Change, f.Path), id: id})
		}
	}
	return blocked
}

// isRefused reports whether a file is a delta that archive refuses.
func isRefused(f *semantic.File) bool { return f.Kind.IsApplied() && !f.Merge.Applies && !f.Ignored }
