package words

// A Trace is one edit, with the pairs of neighbouring words by which to recognise it in another text.
type Trace struct {
	Old, New     string
	gained, lost pairSet
}

// Traces returns one for each edit.
func (d *Diff) Traces() []Trace {
	oldPairs, newPairs := wordPairs(&d.old, 0, len(d.old.keys)), wordPairs(&d.fresh, 0, len(d.fresh.keys))
	var traces []Trace
	for _, e := range d.phrases {
		traces = append(traces, Trace{
			d.old.between(e.Start, e.End), d.fresh.between(e.ReplStart, e.ReplEnd),
			wordPairs(&d.fresh, e.ReplStart, e.ReplEnd).less(oldPairs), wordPairs(&d.old, e.Start, e.End).less(newPairs),
		})
	}
	return traces
}

// In reports whether a text has the wording from before the edit, and from after it.
func (t Trace) In(text string) (hasOld, hasNew bool) {
	var other tokens
	other.read(text)
	pairs := wordPairs(&other, 0, len(other.keys))
	fresh, old := t.gained.share(pairs), t.lost.share(pairs)
	return old >= 0.5 && old > fresh, fresh >= 0.5 || t.New == "" || len(t.gained) == 0
}

type pairSet map[[2]string]bool

// wordPairs returns the neighbouring words within some tokens and at both their edges.
func wordPairs(t *tokens, from, to int) pairSet {
	pairs := pairSet{}
	for i := from; i <= to; i++ {
		pairs[[2]string{t.word(i - 1), t.word(i)}] = true
	}
	return pairs
}

func (s pairSet) less(other pairSet) pairSet {
	for pair := range s {
		if other[pair] {
			delete(s, pair)
		}
	}
	return s
}

// share returns how much of s the other set has.
func (s pairSet) share(other pairSet) float64 {
	n := 0
	for pair := range s {
		if other[pair] {
			n++
		}
	}
	return float64(n) / float64(max(len(s), 1))
}
