package history

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Changelog is what some commits did to the requirements of the baselines, change by change.
type Changelog struct {
	// Changes has each change that was archived, or that edited a baseline while it was open, the newest first.
	Changes []*ChangelogEntry
	// Direct has the edits that no change declares.
	Direct []Effect
	// Added, Modified and Removed count the requirements that differ between the two ends of the history.
	Added, Modified, Removed int
	Notes                    []string
}

// A ChangelogEntry is one change with its net effect.
type ChangelogEntry struct {
	Proposal *semantic.Proposal
	// Commit archived the change or, if it is still open, last wrote one of its deltas.
	Commit  *semantic.Commit
	Effects []Effect
	// NeverSynced reports that it has no effects since its requirements never reached a baseline. The builder's caller finds that out.
	NeverSynced bool
}

// An Effect is the net edit of one requirement by one change, or by direct edits.
type Effect struct {
	// Path is that of the baseline.
	Path string
	Diff semantic.PartDiff
	// Commits made the edit, the oldest first.
	Commits []*semantic.Commit
	// SharedWith has the other changes that modified the requirement in one of those commits. Diff includes their edits.
	SharedWith []*semantic.Proposal
}

// A ChangelogBuilder makes a Changelog from commits. The zero value is ready to use.
type ChangelogBuilder struct {
	tracker Tracker
	entries []*ChangelogEntry
	// byProposal has the entry of each commit's proposals. One change has a Proposal for each commit.
	byProposal map[*semantic.Proposal]*ChangelogEntry
	// byChange has the entry that a change's id stands for, at the point of history that has been reached.
	byChange map[changeKey]*ChangelogEntry
	// declared has the deltas of all commits, to be matched by wording: a baseline may be synced in a commit of its own.
	declared Declarations
	// edits has one edit for each event, unless requirements share a name.
	edits map[eventKey][]comparedEdit
}

type changeKey struct{ root, id string }

// A comparedEdit is what one commit did to one requirement, word by word, with the changes that may have made it.
type comparedEdit struct {
	commit        *semantic.Commit
	oldPath, path string
	diff          semantic.PartDiff
	// declaredBy has the commit's own deltas that explain the edit, and archivedSince all deltas that later commits archived.
	declaredBy, archivedSince Declarations
	sharedWith                []*semantic.Proposal
	// sharesName reports that the commit kept, added or removed another requirement of this name in the file.
	sharesName bool
}

// Read takes the next commit, going back in time: the changes that it archived, its comparisons of baselines, and its deltas.
func (b *ChangelogBuilder) Read(commit *semantic.Commit, archived []*semantic.Proposal, files []*semantic.File, deltas Declarations) {
	if b.edits == nil {
		b.edits, b.byProposal, b.byChange = map[eventKey][]comparedEdit{}, map[*semantic.Proposal]*ChangelogEntry{}, map[changeKey]*ChangelogEntry{}
	}
	for _, proposal := range archived {
		b.addEntry(commit, proposal)
	}
	for _, f := range files {
		b.readEdits(commit, f, deltas)
	}
	for _, d := range deltas {
		if d.archivedNow && b.byProposal[d.Proposal] != nil {
			d.archivedNow = false
			b.declared = append(b.declared, d)
		}
	}
	b.tracker.Read(commit, EditsIn(files))
}

func (b *ChangelogBuilder) readEdits(commit *semantic.Commit, f *semantic.File, deltas Declarations) {
	diffs := requirementDiffs(f)
	names := countNames(diffs)
	for _, d := range diffs {
		if d.Op == semantic.Unchanged {
			continue
		}
		at := AddressOf(f.Path, d.Part())
		e := comparedEdit{
			commit: commit, oldPath: cmp.Or(d.MovedFrom, f.PathBefore()), path: f.Path, diff: *d,
			declaredBy: deltas.explaining(f.Path, d), archivedSince: b.declared, sharesName: names[at.Name] > 1,
		}
		for _, declaration := range e.declaredBy {
			b.linkToEntry(commit, declaration.Proposal)
		}
		b.edits[keyOf(commit, at)] = append(b.edits[keyOf(commit, at)], e)
	}
}

func changeKeyOf(p *semantic.Proposal) changeKey {
	return changeKey{mdspec.Locate(p.Folder + "/proposal.md").Root, p.Change}
}

func (b *ChangelogBuilder) addEntry(commit *semantic.Commit, proposal *semantic.Proposal) {
	entry := &ChangelogEntry{Proposal: proposal, Commit: commit}
	b.entries = append(b.entries, entry)
	b.byProposal[proposal], b.byChange[changeKeyOf(proposal)] = entry, entry
}

// linkToEntry finds the entry that a later commit started for a change, or starts one.
func (b *ChangelogBuilder) linkToEntry(commit *semantic.Commit, proposal *semantic.Proposal) {
	b.byProposal[proposal] = cmp.Or(b.byProposal[proposal], b.byChange[changeKeyOf(proposal)])
	if b.byProposal[proposal] == nil {
		b.addEntry(commit, proposal)
	}
}

// Tracks returns the history of the requirements in the commits so far.
func (b *ChangelogBuilder) Tracks() []*Track { return b.tracker.Tracks() }

// Changelog returns the result. Call it once, after the last commit. A requirement that ends as it began is left out.
func (b *ChangelogBuilder) Changelog() *Changelog {
	log := &Changelog{}
	for _, track := range b.tracker.Tracks() {
		var edits []comparedEdit
		for _, event := range slices.Backward(track.Events) {
			edits = append(edits, b.edits[keyOf(event.Commit, event.At())]...)
		}
		for _, own := range byRequirement(edits) {
			b.addRequirement(own, log)
		}
	}
	sortEffects(log.Direct)
	for _, entry := range b.entries {
		sortEffects(entry.Effects)
		if entry.Proposal.Archived || len(entry.Effects) > 0 {
			log.Changes = append(log.Changes, entry)
		}
	}
	return log
}

// addRequirement counts and lists the edits of one requirement, unless they cancel out.
func (b *ChangelogBuilder) addRequirement(edits []comparedEdit, log *Changelog) {
	switch netEffect(edits).Diff.Op {
	case semantic.Added:
		log.Added++
	case semantic.Removed:
		log.Removed++
	case semantic.Modified:
		log.Modified++
	default:
		return
	}
	b.shareOut(edits, log)
}

// shareOut gives each change its part of the edits of one requirement, and lists the rest as direct.
func (b *ChangelogBuilder) shareOut(edits []comparedEdit, log *Changelog) {
	byEntry := map[*ChangelogEntry][]comparedEdit{}
	var direct []comparedEdit // since the last edit by a change
	for _, e := range edits {
		makers := e.declaredBy
		if len(makers) == 0 {
			makers = e.archivedSince.explaining(e.path, &e.diff)
		}
		if len(makers) == 0 {
			direct = append(direct, e)
			continue
		}
		log.Direct, direct = appendNetEffect(log.Direct, direct), nil
		for _, maker := range makers {
			entry := b.byProposal[maker.Proposal]
			byEntry[entry] = append(byEntry[entry], e.shareOf(maker, makers))
		}
	}
	log.Direct = appendNetEffect(log.Direct, direct)
	for entry, own := range byEntry {
		entry.Effects = appendNetEffect(entry.Effects, own)
	}
}

// shareOf returns one change's part of an edit that several may have made in one commit. Where one adds a
// requirement and another modifies it, only the first counts as adding it. Other edits cannot be told apart.
func (e comparedEdit) shareOf(maker Declaration, makers Declarations) comparedEdit {
	modifies := func(d Declaration) bool {
		return d.block(e.diff.After) != nil && d.block(e.diff.After).Op == mdspec.Modify
	}
	if !modifies(maker) {
		return e
	}
	for _, other := range makers {
		added := other.block(e.diff.After)
		if modifies(other) && other.Proposal != maker.Proposal {
			e.sharedWith = append(e.sharedWith, other.Proposal)
		} else if e.diff.Op == semantic.Added && added != nil && added.Op == mdspec.Add {
			e.diff = semantic.ComparePart(added, e.diff.After, semantic.Options{})
		}
	}
	return e
}

// appendNetEffect adds the sum of some edits to a list, unless they cancel out.
func appendNetEffect(effects []Effect, edits []comparedEdit) []Effect {
	if effect := netEffect(edits); effect.Diff.Op != semantic.Unchanged {
		return append(effects, effect)
	}
	return effects
}

// netEffect sums up some edits of one requirement, which are given from the oldest to the newest.
func netEffect(edits []comparedEdit) Effect {
	if len(edits) == 0 || edits[len(edits)-1].diff.Duplicate { // dropping a copy loses nothing
		return Effect{}
	}
	first, last := edits[0], edits[len(edits)-1]
	effect := Effect{Path: last.path, Diff: last.diff}
	for _, e := range edits {
		effect.Commits, effect.SharedWith = append(effect.Commits, e.commit), append(effect.SharedWith, e.sharedWith...)
	}
	if len(edits) == 1 {
		return effect
	}
	effect.Diff = semantic.ComparePart(first.diff.Before, last.diff.After, semantic.Options{})
	wasMoved := slices.ContainsFunc(edits, func(e comparedEdit) bool { return e.diff.MovedFrom != "" })
	if wasMoved && first.diff.Before != nil && last.diff.After != nil && first.oldPath != last.path {
		effect.Diff.Op, effect.Diff.MovedFrom = semantic.Modified, first.oldPath
	}
	return effect
}

func sortEffects(effects []Effect) {
	slices.SortStableFunc(effects, func(a, b Effect) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Diff.Op, b.Diff.Op), cmp.Compare(a.Diff.Line, b.Diff.Line))
	})
}
