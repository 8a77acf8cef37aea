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

// movedTo returns the places to which a side has moved one of some sentences of the base. To a diff it has
// removed the sentence, as the other side really has. If both have moved it, it would stand twice.
//
// The sentence may have been reworded. Sentences of one spec share half of their words by
// chance, so a gain must have three in five of them, and one of those that the base uses least.
func (c *checker) movedTo(sentences [][]string, places []place, read func(place) [4]*wording) (found []place) {
	if len(sentences) == 0 {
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
	for _, sentence := range sentences {
		words := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(sentence))), func(word string) bool { return !isWord(word) })
		slices.SortStableFunc(words, func(a, b string) int { return uses[a] - uses[b] })
		hasMost := func(g gain) bool {
			return 5*len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !g.words[word] })) >= 3*len(words)
		}
		for _, byWord := range gains {
			for i := 0; i < len(words) && uses[words[i]] == uses[words[0]]; i++ {
				if at := slices.IndexFunc(byWord[words[i]], hasMost); at >= 0 {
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
