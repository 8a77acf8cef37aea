// Package words compares two texts word by word, and tells what the edits do
// to an obligation, a negation or a value.
//
// It knows nothing of parts or files.
package words

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// A Diff is the difference between the words of two texts.
type Diff struct {
	old, fresh tokens
	// edits is the smallest set of edits, and phrases the same with close ones joined for reading.
	edits, phrases []textdiff.Edit
	// shift is nil until it is asked for.
	shift *modalShift
}

// diffs saves allocating, which would otherwise be most of the cost of a word diff.
var diffs = sync.Pool{New: func() any { return new(Diff) }}

// Compare compares two texts. The caller may call Release once it is done with it.
func Compare(old, fresh string) *Diff {
	d := diffs.Get().(*Diff) //nolint:forcetypeassert // the pool has nothing else
	d.old.read(old)
	d.fresh.read(fresh)
	d.shift, d.edits = nil, textdiff.Diff(d.old.keys, d.fresh.keys)
	for i := range d.edits {
		d.slide(i)
	}
	d.joinPhrases()
	return d
}

// Release gives the diff's memory to the next one.
func (d *Diff) Release() { diffs.Put(d) }

// Distance returns how many words and marks must be removed or added to turn one text into another.
func Distance(old, fresh string) int {
	d := Compare(chars.OneLine(old), chars.OneLine(fresh))
	defer d.Release()
	n := 0
	for _, e := range d.edits {
		n += e.End - e.Start + e.ReplEnd - e.ReplStart
	}
	return n
}

// slide moves a pure insertion or deletion to start at a word, where it could
// equally stand in several places: "`a`, {+`b`,+} `c`", not "`a`, `{+b`, `+}c`".
func (d *Diff) slide(i int) {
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

// A Run is some text that stays, and then the edit that follows it. Any of the three may be empty.
type Run struct{ Kept, Removed, Added string }

// Runs returns the whole of both texts as runs.
func (d *Diff) Runs() []Run {
	runs := make([]Run, 0, len(d.phrases)+1)
	at := 0
	for _, e := range d.phrases {
		run := Run{d.fresh.between(at, e.ReplStart), d.old.between(e.Start, e.End), d.fresh.between(e.ReplStart, e.ReplEnd)}
		at = e.ReplEnd
		if at == 0 && len(d.fresh.keys) > 0 && strings.HasPrefix(d.old.between(e.End, len(d.old.keys)), " ") {
			run.Removed += " " // the space after words cut from the start is in neither token
		}
		runs = append(runs, run)
	}
	return append(runs, Run{Kept: d.fresh.between(at, len(d.fresh.keys))})
}

// joinPhrases joins edits that only a stray word or mark keeps apart. The smallest
// edit keeps every "the" of a rewritten sentence, and nobody can read that.
func (d *Diff) joinPhrases() {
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
func (d *Diff) stray(left, right textdiff.Edit) bool {
	const mark, phrase = 2, 24 // bytes
	kept := d.fresh.between(left.ReplEnd, right.ReplStart)
	if kept == "" {
		return true
	} else if len(kept) > phrase || onlyAdds(left) && onlyAdds(right) || onlyRemoves(left) && onlyRemoves(right) {
		return false
	}
	inOneWord := kept[0] < utf8.RuneSelf && !strings.Contains(kept, " ") && !strings.HasPrefix(d.fresh.between(right.ReplStart, len(d.fresh.keys)), " ")
	if inOneWord || len(kept) <= mark && Length(strings.TrimSpace(kept)) == 0 {
		return true
	}
	a, b := d.size(left), d.size(right)
	return len(kept) <= min(a, b) && 3*len(kept) <= a+b
}

func onlyAdds(e textdiff.Edit) bool    { return e.Start == e.End }
func onlyRemoves(e textdiff.Edit) bool { return e.ReplStart == e.ReplEnd }

func (d *Diff) size(e textdiff.Edit) int {
	return max(len(d.old.between(e.Start, e.End)), len(d.fresh.between(e.ReplStart, e.ReplEnd)))
}
