package merge

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A wording is one version of a place as the check reads it: words, each with what surrounds it.
type wording struct {
	words []string
	// around has an element for each word.
	around []surroundings
	blocks []blockPosition
	// inDel reports an open <del> element, while the text is read.
	inDel bool
}

type surroundings struct {
	// block and sentence count from the start of the place, where the heading is the first.
	block, sentence int
	markup          markup
}

// markup tells whether a word counts as the spec's own statement.
type markup struct{ commented, struck, code bool }

// A blockPosition is what a block takes its meaning from.
type blockPosition struct {
	// parent is the list item or the heading that holds the block.
	parent int
	// For a list item, intro is the block above its list, and list counts the lists of the part up to that one.
	intro, list int
	quotes      int
	// stepType is the keyword that an AND or BUT step continues, and header the first row of a row's table.
	stepType, header string
	// breaksList marks an item that is bulleted, numbered or quoted unlike the one above it.
	breaksList bool
}

// These stand for a block that there never was, and for one that is not in the result.
const none, gone = -1, -2

func readWording(parts ...mdspec.Part) *wording {
	w := &wording{}
	open := []int{none, none, none, none, none} // the latest heading above each level
	for _, p := range parts {
		heading := len(w.blocks)
		w.addBlock(p.Name, blockPosition{parent: open[p.Level], intro: none}, markup{commented: p.Commented})
		for level := int(p.Level) + 1; p.Level > 0 && level < len(open); level++ {
			open[level] = heading
		}
		if len(parts) == 1 {
			heading = none // it is the same in all versions, whatever its words
		}
		w.addBody(p.Blocks(), heading)
	}
	return w
}

func (w *wording) addBody(blocks []mdspec.Block, heading int) {
	items := []int{heading} // and then the open list items, outermost first
	var markers []string    // that of the latest item at each depth
	intro, list, stepType, header := heading, 0, "", ""
	for _, b := range blocks {
		at, outer := blockPosition{intro: none, quotes: b.Quotes}, b.Depth
		if b.Marker != "" {
			if outer--; len(markers) == 0 {
				list++
			}
			markers = append(markers, make([]string, b.Depth)...)[:b.Depth]
			style := strings.Repeat(">", b.Quotes) + strings.TrimLeft(b.Marker, "0123456789")
			at.intro, at.list, at.breaksList = intro, list, markers[outer] != "" && markers[outer] != style
			markers[outer] = style
		}
		markers, items = markers[:min(len(markers), b.Depth)], items[:min(len(items), outer+1)]
		if at.parent = items[len(items)-1]; strings.HasPrefix(b.Text, "<!--") || linkDefinition().MatchString(b.Text) {
			at.parent = none
		}
		switch {
		case b.Marker != "":
			items = append(items, len(w.blocks))
		case b.Depth > 0:
		case b.Kind == mdspec.Break: // what follows may be the file's footer
			items[0] = none
		case b.Kind == mdspec.Heading:
			at.parent, items[0], intro = heading, len(w.blocks), len(w.blocks)
		default:
			intro = len(w.blocks)
		}
		if step := b.StepType(); step == "AND" || step == "BUT" {
			at.stepType = stepType
		} else if step != "" {
			stepType = step
		}
		if b.Kind == mdspec.TableRule || b.Kind == mdspec.Break {
			continue
		} else if b.Kind != mdspec.TableRow {
			header = ""
		} else if header == "" {
			header = b.Text
		}
		at.header = header
		w.addBlock(b.Keyword+" "+b.Text, at, markup{commented: b.Commented, code: b.Kind == mdspec.Code || b.Kind == mdspec.Fence})
	}
}

// addBlock cuts a text into words and single marks, and leaves out those of emphasis and those that end a sentence.
func (w *wording) addBlock(text string, at blockPosition, m markup) {
	m.struck = w.inDel
	here := surroundings{block: len(w.blocks), markup: m}
	if n := len(w.around); n > 0 {
		here.sentence = w.around[n-1].sentence + 1
	}
	w.blocks = append(w.blocks, at)
	inCodeSpan := false
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch live := !m.code && !inCodeSpan; {
		case inWord(r):
			size = len(text) - len(strings.TrimLeftFunc(text, inWord))
		case r == '`':
			inCodeSpan = !inCodeSpan
		case live && strings.HasPrefix(text, "<!--"):
			size, here.markup.commented = len("<!--"), true
		case live && strings.HasPrefix(text, "-->"):
			size, here.markup.commented = len("-->"), false
		case live && strings.HasPrefix(text, "~~"):
			size, here.markup.struck = len("~~"), !here.markup.struck
		case live && strings.HasPrefix(text, "<del>"), live && strings.HasPrefix(text, "</del>"):
			w.inDel = text[1] != '/'
			here.markup.struck = w.inDel
		}
		if strings.ContainsRune("。！？", r) || !m.code && strings.ContainsRune(".!?", r) && (len(text) == size || text[size] == ' ') {
			here.sentence++
		} else if !unicode.IsSpace(r) && r != '*' && r != '_' && r != '\\' {
			w.words, w.around = append(w.words, text[:size]), append(w.around, here)
		}
		text = text[size:]
	}
}

func inWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !mdspec.Unspaced(r) }

// editsTo returns the edits of words that turn one wording into another. It compares whole
// blocks first and then sentences, so that a new one is not mixed up with a neighbour that starts alike.
func (w *wording) editsTo(fresh *wording) []textdiff.Edit {
	edits := []textdiff.Edit{{End: len(w.words), ReplEnd: len(fresh.words)}}
	for _, together := range []func(a, b surroundings) bool{
		func(a, b surroundings) bool { return a.block == b.block },
		sameSentence,
		func(_, _ surroundings) bool { return false },
	} {
		var finer []textdiff.Edit
		for _, e := range edits {
			a, aStarts := w.groups(e.Start, e.End, together)
			b, bStarts := fresh.groups(e.ReplStart, e.ReplEnd, together)
			for _, d := range textdiff.Diff(a, b) {
				finer = append(finer, textdiff.Edit{Start: aStarts[d.Start], End: aStarts[d.End], ReplStart: bStarts[d.ReplStart], ReplEnd: bStarts[d.ReplEnd]})
			}
		}
		edits = finer
	}
	return splitAtNewSentences(edits, fresh)
}

func sameSentence(a, b surroundings) bool { return a.sentence == b.sentence }

// splitAtNewSentences makes two edits of one that changes the end of a sentence and adds others after it.
func splitAtNewSentences(edits []textdiff.Edit, fresh *wording) (split []textdiff.Edit) {
	for _, e := range edits {
		end := e.ReplStart
		for end > 0 && end < e.ReplEnd && sameSentence(fresh.around[end-1], fresh.around[end]) {
			end++
		}
		if e.ReplStart < end && end < e.ReplEnd {
			split = append(split, textdiff.Edit{Start: e.Start, End: e.End, ReplStart: e.ReplStart, ReplEnd: end})
			e.Start, e.ReplStart = e.End, end
		}
		split = append(split, e)
	}
	return split
}

// groups joins the words of a stretch that belong together. starts has the index at which each group starts, and then to.
func (w *wording) groups(from, to int, together func(a, b surroundings) bool) (texts []string, starts []int) {
	starts = []int{from}
	for i := from + 1; i <= to; i++ {
		if i == to || !together(w.around[i-1], w.around[i]) {
			texts, starts = append(texts, strings.Join(w.words[starts[len(starts)-1]:i], " ")), append(starts, i)
		}
	}
	return texts, starts
}
