package stale

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// This file reads from a block's own text which version of its requirement it was copied from. Take these steps:
//
//	old version   THEN it is held for 30 minutes    AND the buyer is told
//	current       THEN it is held for 15 minutes    AND the buyer is told     AND it is logged
//	block         THEN it is held for 30 minutes    AND the buyer is mailed
//
// The block keeps a step that the current version has replaced, which is evidence enough. Had it reworded that
// step, it would still be closer to the old version and have nothing that was added since, which is evidence too.

// A wording is a version of a requirement, cut into sentences.
type wording struct {
	// parts has the requirement, and then its scenarios and any section that follows it. sentences has those of each part.
	parts     []*mdspec.Part
	sentences [][]mdspec.Block
}

// A place is the index of a part, and of a sentence in that.
type place struct{ part, sentence int }

// newWording takes a heading, a step, a table row and a line of code for one sentence each. Emphasis does not count.
func newWording(text string) (w wording) {
	spec := mdspec.Parse(text)
	for i := range spec.Parts() {
		part := &spec.Parts()[i]
		if part.Text == "" {
			continue
		}
		sentences := []mdspec.Block{{Kind: mdspec.Heading, Text: part.Name}}
		for _, block := range part.Blocks() {
			if block.Kind != mdspec.Prose {
				sentences = append(sentences, block)
				continue
			}
			for _, s := range block.Sentences(spec.Text) {
				sentences = append(sentences, mdspec.Block{Text: strings.ReplaceAll(s.Text, "*", ""), Keyword: block.Keyword})
			}
		}
		w.parts, w.sentences = append(w.parts, part), append(w.sentences, sentences)
	}
	return w
}

func (w wording) at(p place) string { return w.sentences[p.part][p.sentence].Text }

func (w wording) places() (all []place) {
	for i, sentences := range w.sentences {
		for j := range sentences {
			all = append(all, place{i, j})
		}
	}
	return all
}

// An alignment says which sentence of one wording became which of another.
type alignment struct {
	from, to wording
	// successor and predecessor lack the sentences that were removed or added.
	successor, predecessor map[place]place
}

// align pairs sentences within the parts that belong together, so a common step in another scenario is paired with nothing.
func align(from, to wording) alignment {
	a := alignment{from, to, map[place]place{}, map[place]place{}}
	a.alignPart(0, 0)
	for i, j := range match.Parts(from.parts[1:], to.parts[1:], match.Options{ByContent: true}).Successor {
		if j != match.None {
			a.alignPart(i+1, j+1)
		}
	}
	return a
}

// alignPart pairs the headings, then equal sentences in any order, and then similar ones.
func (a alignment) alignPart(fromPart, toPart int) {
	pair := func(i, j int) {
		a.successor[place{fromPart, i}], a.predecessor[place{toPart, j}] = place{toPart, j}, place{fromPart, i}
	}
	pair(0, 0)
	unpaired := map[string][]int{}
	for j, s := range a.to.sentences[toPart][1:] {
		unpaired[s.Text] = append(unpaired[s.Text], j+1)
	}
	for i, s := range a.from.sentences[fromPart][1:] {
		if equal := unpaired[s.Text]; len(equal) > 0 {
			pair(i+1, equal[0])
			unpaired[s.Text] = equal[1:]
		}
	}
	rest := func(w wording, part int, paired map[place]place) (indexes []int, sentences []mdspec.Block) {
		for i, s := range w.sentences[part] {
			if _, isPaired := paired[place{part, i}]; !isPaired {
				indexes, sentences = append(indexes, i), append(sentences, s)
			}
		}
		return indexes, sentences
	}
	fromIndexes, old := rest(a.from, fromPart, a.successor)
	toIndexes, fresh := rest(a.to, toPart, a.predecessor)
	for _, p := range match.Blocks(old, fresh) {
		pair(fromIndexes[p.Old], toIndexes[p.New])
	}
}

// before and after return what a sentence was, or became. That is "" if it was added, or removed.
func (a alignment) before(p place) string {
	if old, paired := a.predecessor[p]; paired {
		return a.from.at(old)
	}
	return ""
}

func (a alignment) after(p place) string {
	if fresh, paired := a.successor[p]; paired {
		return a.to.at(fresh)
	}
	return ""
}

// distance counts the words that must be removed or added to turn one wording into the other.
func (a alignment) distance() (n int) {
	for _, p := range a.from.places() {
		n += distance(a.from.at(p), a.after(p))
	}
	for _, p := range a.to.places() {
		if _, paired := a.predecessor[p]; !paired {
			n += distance("", a.to.at(p))
		}
	}
	return n
}

func distance(a, b string) int {
	if a == b {
		return 0
	}
	return words.Distance(a, b)
}

// isCopy reports whether most sentences of the first wording are in the second, word for word. Otherwise that is a rewrite.
func (a alignment) isCopy() bool {
	all := a.from.places()
	kept := slices.DeleteFunc(slices.Clone(all), func(p place) bool { return a.after(p) != a.from.at(p) })
	return 2*len(kept) > len(all)
}

func isCopy(from, to string) bool { return align(newWording(from), newWording(to)).isCopy() }

// copiedFrom returns the index of the oldest version that a block's text shows it to come from.
// The versions are newest first, so the result is 0 if there is no evidence.
func copiedFrom(blockText string, versions []string) (oldest int) {
	if len(versions) < 2 || blockText == versions[0] {
		return 0
	}
	block := newWording(blockText)
	current := align(newWording(versions[0]), block)
	// unexplained has the sentences of the block that no version so far has in their place.
	unexplained := slices.DeleteFunc(block.places(), func(p place) bool { return current.before(p) == block.at(p) })
	least := sync.OnceValue(current.distance) // comparing words is slow, and most versions need none of it
	for i, text := range versions[1:] {
		old := align(newWording(text), block)
		hasSentence := func(p place) bool { return old.before(p) == block.at(p) }
		keepsOldSentence, d := slices.ContainsFunc(unexplained, hasSentence), sync.OnceValue(old.distance)
		unexplained = slices.DeleteFunc(unexplained, hasSentence)
		switch {
		case old.isCopy() && !hasNewWording(old, current) && d() < least() && lacksAnEdit(old, current):
			oldest, least = i+1, d
		case keepsOldSentence && (old.isCopy() || d() < least()):
			oldest = i + 1
		}
	}
	return oldest
}

// lacksAnEdit reports whether a block, given its alignments with an old version and with the current one, has no trace of
// an edit between the two. Where the block has changed the same words in another way, its author may well have seen the edit.
func lacksAnEdit(old, current alignment) bool {
	edits := align(old.from, current.from)
	for _, p := range old.from.places() {
		was, is, own := old.from.at(p), edits.after(p), old.after(p)
		if was != is && own != "" && (is == "" || distance(is, own) == distance(is, was)+distance(was, own)) {
			return true
		}
	}
	return slices.ContainsFunc(current.from.places(), func(p place) bool { return edits.before(p) == "" && current.after(p) == "" })
}

// buildsOn reports whether a block's text shows that its author has seen the edit from one version to the next.
func buildsOn(blockText, old, fresh string) bool {
	block := newWording(blockText)
	return copiedFrom(blockText, []string{fresh, old}) == 0 && hasNewWording(align(newWording(old), block), align(newWording(fresh), block))
}

// hasNewWording reports whether a block has a sentence that is more like
// the current version's than the old one's, given its alignments with both.
func hasNewWording(old, current alignment) bool {
	return slices.ContainsFunc(old.to.places(), func(p place) bool {
		sentence, was, is := old.to.at(p), old.before(p), current.before(p)
		return is != "" && is != was && (was == "" || distance(is, sentence) < distance(was, sentence))
	})
}
