package textdiff

// A sieve removes, before the search, the items that only one side has. They are most
// of a real edit, and the search costs the square of the number of edits that it finds.
type sieve struct{ a, b sifted }

// sifted is the items that passed, with the index that each had.
type sifted struct {
	items   []string
	indexes []int32
}

// A bloomFilter tells that a list certainly lacks an item, or that it may have it.
type bloomFilter [64]uint64

// slot hashes an item, by its length and four of its bytes, to one bit of a bloomFilter.
func slot(item string) (word, bit uint64) {
	h := uint64(len(item))
	if n := len(item); n > 0 {
		h = h<<32 | uint64(item[n-1])<<24 | uint64(item[n/2])<<16 | uint64(item[n/4])<<8 | uint64(item[n*3/4])
	}
	h *= 0x9E3779B97F4A7C15
	return h >> 58, 1 << (h >> 52 & 63)
}

func (s *sifted) sift(items, others []string) {
	var f bloomFilter
	for _, item := range others {
		word, bit := slot(item)
		f[word] |= bit
	}
	s.items, s.indexes = make([]string, 0, len(items)), make([]int32, 0, len(items))
	for i, item := range items {
		if word, bit := slot(item); f[word]&bit != 0 {
			s.items, s.indexes = append(s.items, item), append(s.indexes, int32(i))
		}
	}
}

// sift returns the items of each list that the other may have.
func (s *sieve) sift(a, b []string) differ {
	s.a.sift(a, b)
	s.b.sift(b, a)
	return differ{s.a.items, s.b.items}
}

// restore turns the edits between the sifted items into those of the stretch that they came from.
func (s *sieve) restore(found []Edit, stretch Edit) (edits []Edit) {
	open := stretch // the edit that runs up to the next match
	for i, j := 0, 0; i < len(s.a.items) && j < len(s.b.items); {
		if len(found) > 0 && found[0].Start == i && found[0].ReplStart == j {
			i, j, found = found[0].End, found[0].ReplEnd, found[1:]
			continue
		}
		open.End, open.ReplEnd = stretch.Start+int(s.a.indexes[i]), stretch.ReplStart+int(s.b.indexes[j])
		if cost(open) > 0 {
			edits = append(edits, open)
		}
		open = Edit{Start: open.End + 1, End: stretch.End, ReplStart: open.ReplEnd + 1, ReplEnd: stretch.ReplEnd}
		i, j = i+1, j+1
	}
	if cost(open) > 0 {
		edits = append(edits, open)
	}
	return edits
}
