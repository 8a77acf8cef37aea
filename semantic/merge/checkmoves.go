package merge

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A gain is the words of a sentence that one side alone added, and its place.
type gain struct {
	place place
	words map[string]bool
}

// A removal is some words that both sides took out of a sentence of the base.
type removal struct{ words, sentence []string }

// isFragment reports whether it is only a word or two of a longer sentence. Those turn up anywhere by chance.
func (r removal) isFragment() bool { return len(r.words) < min(len(r.sentence), 3) }

func distinctWords(words []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(words))), func(word string) bool { return !isWord(word) })
}

// hasMostOf reports whether a gain has three in five of some words. Sentences of one spec share half by chance.
func (g gain) hasMostOf(words []string) bool {
	return 5*len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !g.words[word] })) >= 3*len(words)
}

// movedTo returns the places to which a side has moved text of the base. To a diff it has
// removed that text, as the other side really has. If both have moved it, it would stand twice.
//
// The text may have been reworded. A gain must have one of its words that the base uses least, and most of the others.
// For a fragment, those are the others of its sentence, which a split repeats, unless the base has the word nowhere else.
func (c *checker) movedTo(removals []removal, places []place, read func(place) [4]*wording) (found []place) {
	if len(removals) == 0 {
		return nil
	}
	gains := [3]map[string][]gain{ours: {}, theirs: {}} // by each of their words
	for _, p := range places {
		addGains(gains, p, read(p))
	}
	uses := map[string]int{}
	for _, word := range readWording(c.specs[base].Parts()...).words {
		uses[word]++
	}
	for _, r := range removals {
		words := distinctWords(r.words)
		slices.SortStableFunc(words, func(a, b string) int { return uses[a] - uses[b] })
		for _, byWord := range gains {
			for i := 0; i < len(words) && uses[words[i]] == uses[words[0]]; i++ {
				isMoved := func(g gain) bool {
					const shortWord = len("the")
					if r.isFragment() {
						return uses[words[i]] == 1 && len(words[i]) > shortWord || g.hasMostOf(distinctWords(r.sentence))
					}
					return g.hasMostOf(words)
				}
				if at := slices.IndexFunc(byWord[words[i]], isMoved); at >= 0 {
					found = append(found, byWord[words[i]][at].place)
					break
				}
			}
		}
	}
	return found
}

func isWord(word string) bool { r := chars.First(word); return inWord(r) || mdspec.Unspaced(r) }

func addGains(gains [3]map[string][]gain, p place, versions [4]*wording) {
	type insertion struct {
		at    int
		words string
	}
	var edits [3][]textdiff.Edit
	insertionOf := func(s side, e textdiff.Edit) insertion {
		return insertion{e.Start, strings.Join(versions[s].words[e.ReplStart:e.ReplEnd], " ")}
	}
	authors := map[insertion]int{}
	for _, s := range editedSides {
		edits[s] = versions[base].editsTo(versions[s])
		for _, e := range edits[s] {
			authors[insertionOf(s, e)]++
		}
	}
	for _, s := range editedSides {
		bySentence := map[int]gain{}
		for _, e := range slices.DeleteFunc(edits[s], func(e textdiff.Edit) bool { return authors[insertionOf(s, e)] > 1 }) {
			for i := e.ReplStart; i < e.ReplEnd; i++ {
				word, at := versions[s].words[i], versions[s].around[i].sentence
				if bySentence[at].words == nil {
					bySentence[at] = gain{p, map[string]bool{}}
				}
				if g := bySentence[at]; !g.words[word] {
					g.words[word], gains[s][word] = true, append(gains[s][word], g)
				}
			}
		}
	}
}
