package match

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// A term is the hash of a word without its case and its ending, so that
// "Validates" and "validation" are one. In Chinese and Japanese each two
// neighbouring characters make a term.
type term uint32

// boilerplate is the words that any requirement has, whatever it is about.
const boilerplate = `a an the and or but if of to in on at by for from with as is are be been it its this that
these those not no all any each when then given shall must should may will can system user
系统 必须 场景 那么 用户 并且`

// boilerplateTerms has them by the last bits of their hashes, which is quicker than a map.
var boilerplateTerms = sync.OnceValue(func() *[boilerplateSlots][]term {
	slots := new([boilerplateSlots][]term)
	for _, t := range appendTerms(nil, boilerplate) {
		slots[t%boilerplateSlots] = append(slots[t%boilerplateSlots], t)
	}
	return slots
})

const boilerplateSlots = 256

// keyTerms returns the terms of a text that are not boilerplate, sorted and each once.
func keyTerms(text string) []term {
	return distinct(appendKeyTerms(make([]term, 0, len(text)/5+1), text))
}

func appendKeyTerms(terms []term, text string) []term {
	stop, all := boilerplateTerms(), appendTerms(terms, text)
	terms = all[:len(terms)]
	for _, t := range all[len(terms):] {
		if !slices.Contains(stop[t%boilerplateSlots], t) {
			terms = append(terms, t)
		}
	}
	return terms
}

func distinct(terms []term) []term {
	slices.Sort(terms)
	return slices.Compact(terms)
}

func appendTerms(terms []term, text string) []term {
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && words.IsAlphanumeric(text[i]) {
			i++
		}
		if i == len(text) || text[i] < utf8.RuneSelf {
			if i > start {
				terms = append(terms, hash(stem(text[start:i])))
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[start:])
		i = start + max(words.Length(text[start:]), size)
		switch {
		case mdspec.Unspaced(r) && unicode.IsLetter(r):
			if next, more := utf8.DecodeRuneInString(text[i:]); mdspec.Unspaced(next) && unicode.IsLetter(next) {
				terms = append(terms, hash(text[start:i+more]))
			}
		case words.InWord(r):
			terms = append(terms, hash(strings.ToLower(text[start:i])))
		}
	}
	return terms
}

// stem keeps as much of a word as tends to survive inflection.
func stem(word string) string {
	const longest = 6
	n := len(word)
	switch {
	case word[0] <= '9' || word[n-1] <= '9':
		return word
	case n > 5 && word[n-3:] == "ing":
		n -= 3
	case n > 4 && (word[n-2:] == "ed" || word[n-2:] == "es"):
		n -= 2
	case n > 3 && (word[n-1] == 'e' || word[n-1] == 's' && word[n-2] != 's'):
		n--
	}
	return word[:min(n, longest)]
}

// hash is FNV-1a, blind to ASCII letter case.
func hash(word string) term {
	h := term(2166136261)
	for i := range len(word) {
		h = (h ^ term(word[i]|0x20)) * 16777619
	}
	return h
}

// eachShared calls f with the index in a of every term that two sorted lists share.
func eachShared(a, b []term, f func(i int)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			f(i)
			i, j = i+1, j+1
		}
	}
}

// dice returns the share of two sorted lists' terms that both have.
func dice(a, b []term) float64 {
	shared := 0
	eachShared(a, b, func(int) { shared += 2 })
	return float64(shared) / float64(max(len(a)+len(b), 1))
}
