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
	// parent is the list item that holds the block, or the heading or line with a colon that introduces its list.
	parent int
	quotes int
	// stepType is the keyword that an AND or BUT step continues, and header the first row of a row's table.
	stepType, header string
	// breaksList marks a bullet that follows a numbered item, or the reverse.
	breaksList bool
}

func readWording(p *mdspec.Part) *wording {
	w := &wording{}
	if p == nil {
		return w
	}
	w.addBlock(p.Name, blockPosition{}, markup{commented: p.Commented})
	var items []int      // the open list items, outermost first
	var markers []string // that of the latest item at each depth
	intro, stepType, header := 0, "", ""
	for _, b := range p.Blocks() {
		at := blockPosition{quotes: b.Quotes}
		outer := b.Depth
		if b.Marker != "" {
			outer--
			markers = append(markers, make([]string, b.Depth)...)[:b.Depth]
			at.parent, at.breaksList = intro, markers[outer] != "" && (markers[outer] == "-") != (b.Marker == "-")
			markers[outer] = b.Marker
		}
		markers = markers[:min(len(markers), b.Depth)]
		if items = items[:min(len(items), outer)]; len(items) > 0 {
			at.parent = items[len(items)-1]
		}
		switch {
		case b.Marker != "":
			items = append(items, len(w.blocks))
		case b.Depth == 0 && (b.Kind == mdspec.Heading || b.Kind == mdspec.Prose && strings.ContainsAny(b.Text, ":：")):
			intro = len(w.blocks)
		}
		if step := b.StepType(); step == "AND" || step == "BUT" {
			at.stepType = stepType
		} else if step != "" {
			stepType = step
		}
		switch b.Kind {
		case mdspec.TableRule, mdspec.Break:
			continue
		case mdspec.TableRow:
			if header == "" {
				header = b.Text
			}
		default:
			header = ""
		}
		at.header = header
		w.addBlock(b.Keyword+" "+b.Text, at, markup{commented: b.Commented, code: b.Kind == mdspec.Code || b.Kind == mdspec.Fence})
	}
	return w
}

// addBlock cuts a text into words and single marks, and leaves out the marks of emphasis.
func (w *wording) addBlock(text string, at blockPosition, m markup) {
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
			here.markup.struck = text[1] != '/'
		}
		if !unicode.IsSpace(r) && r != '*' && r != '_' && r != '\\' {
			w.words, w.around = append(w.words, text[:size]), append(w.around, here)
		}
		if text = text[size:]; strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) && strings.HasPrefix(text, " ") {
			here.sentence++
		}
	}
}

func inWord(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !mdspec.Unspaced(r) }

// editsTo returns the edits of words that turn one wording into another. It compares whole
// blocks first and then sentences, so that a new one is not mixed up with a neighbour that starts alike.
func (w *wording) editsTo(fresh *wording) []textdiff.Edit {
	edits := []textdiff.Edit{{End: len(w.words), ReplEnd: len(fresh.words)}}
	for _, together := range []func(a, b surroundings) bool{
		func(a, b surroundings) bool { return a.block == b.block },
		func(a, b surroundings) bool { return a.sentence == b.sentence },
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
	return edits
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
