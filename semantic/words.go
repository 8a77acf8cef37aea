package semantic

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// A wordDiff is the difference between the words of two texts.
type wordDiff struct {
	old, fresh tokens
	// edits is the least edit, and phrases the same as a person would read it.
	edits, phrases []textdiff.Edit
	// shift is nil until it is asked for.
	shift *modalShift
}

// wordDiffs saves allocating, which would otherwise be most of the cost of a word diff.
var wordDiffs = sync.Pool{New: func() any { return new(wordDiff) }}

// diffWords compares two texts. The caller may release the result once it is done with it.
func diffWords(old, fresh string) *wordDiff {
	d := wordDiffs.Get().(*wordDiff) //nolint:forcetypeassert // the pool has nothing else
	d.old.read(old)
	d.fresh.read(fresh)
	d.shift, d.edits = nil, textdiff.Diff(d.old.keys, d.fresh.keys)
	for i := range d.edits {
		d.slide(i)
	}
	d.joinPhrases()
	return d
}

func (d *wordDiff) release() { wordDiffs.Put(d) }

// slide moves a pure insertion or deletion to start at a word, where it could
// equally stand in several places: "`a`, {+`b`,+} `c`", not "`a`, `{+b`, `+}c`".
func (d *wordDiff) slide(i int) {
	e := &d.edits[i]
	t, from, to, floor := &d.fresh, e.ReplStart, e.ReplEnd, 0
	if onlyRemoves(*e) {
		t, from, to = &d.old, e.Start, e.End
	} else if !onlyAdds(*e) {
		return
	}
	if i > 0 {
		floor = from - (e.Start - d.edits[i-1].End) + 1
	}
	for n := 1; t.keys[from][0] != ' ' && from-n >= floor && t.keys[from-n] == t.keys[to-n]; n++ {
		if t.keys[from-n][0] == ' ' {
			e.Start, e.End, e.ReplStart, e.ReplEnd = e.Start-n, e.End-n, e.ReplStart-n, e.ReplEnd-n
			return
		}
	}
}

func (d *wordDiff) spans() []Span {
	spans := make([]Span, 0, 3*len(d.phrases)+1)
	add := func(op Op, text string) {
		if text != "" {
			spans = append(spans, Span{op, text})
		}
	}
	at := 0
	for _, e := range d.phrases {
		add(Unchanged, d.fresh.between(at, e.ReplStart))
		add(Removed, d.old.between(e.Start, e.End))
		add(Added, d.fresh.between(e.ReplStart, e.ReplEnd))
		if at = e.ReplEnd; at == 0 && len(d.fresh.keys) > 0 && strings.HasPrefix(d.old.between(e.End, len(d.old.keys)), " ") {
			spans[len(spans)-1].Text += " " // the space after words cut from the start is in neither token
		}
	}
	add(Unchanged, d.fresh.between(at, len(d.fresh.keys)))
	return spans
}

// joinPhrases joins edits that only a stray word or mark keeps apart. The least
// edit keeps every "the" of a rewritten sentence, and nobody can read that.
func (d *wordDiff) joinPhrases() {
	joined := d.phrases[:0]
	for _, e := range d.edits {
		for len(joined) > 0 && d.stray(joined[len(joined)-1], e) {
			last := joined[len(joined)-1]
			e.Start, e.ReplStart, joined = last.Start, last.ReplStart, joined[:len(joined)-1]
		}
		joined = append(joined, e)
	}
	d.phrases = joined
}

// stray reports whether the text kept between two edits is too slight to stand between them.
func (d *wordDiff) stray(left, right textdiff.Edit) bool {
	const mark, phrase = 2, 24 // bytes
	kept := d.fresh.between(left.ReplEnd, right.ReplStart)
	if kept == "" {
		return true
	} else if len(kept) > phrase || onlyAdds(left) && onlyAdds(right) || onlyRemoves(left) && onlyRemoves(right) {
		return false
	}
	inOneWord := kept[0] < utf8.RuneSelf && !strings.Contains(kept, " ") && !strings.HasPrefix(d.fresh.between(right.ReplStart, len(d.fresh.keys)), " ")
	if inOneWord || len(kept) <= mark && wordLength(strings.TrimSpace(kept)) == 0 {
		return true
	}
	a, b := d.size(left), d.size(right)
	return len(kept) <= min(a, b) && 3*len(kept) <= a+b
}

func onlyAdds(e textdiff.Edit) bool    { return e.Start == e.End }
func onlyRemoves(e textdiff.Edit) bool { return e.ReplStart == e.ReplEnd }

func (d *wordDiff) size(e textdiff.Edit) int {
	return max(len(d.old.between(e.Start, e.End)), len(d.fresh.between(e.ReplStart, e.ReplEnd)))
}

// readable reports whether enough was kept for an edit to read better than its two versions.
func readable(spans []Span) bool {
	var size [Modified]int
	for _, s := range spans {
		size[s.Op] += len(s.Text)
	}
	kept, less, more := size[Unchanged], min(size[Added], size[Removed]), max(size[Added], size[Removed])
	const fewWords = 12 // bytes
	return kept > 0 && (len(spans) <= 4 && more <= fewWords || kept >= less || 4*kept >= less+more)
}
