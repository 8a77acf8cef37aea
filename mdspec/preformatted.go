package mdspec

import (
	"iter"
	"slices"
	"strings"
)

// This file finds the HTML elements in which white space counts.

var preformattedTags = []string{"pre", "textarea", "script", "style"}

// openingTag finds the first such element outside code spans, and returns its offset and its name, or -1.
func openingTag(text string) (at int, name string) {
	if strings.IndexByte(text, '<') < 0 {
		return -1, ""
	}
	from := 0
	for start, end := range CodeSpans(text) {
		if at, name = openingTagBetween(text, from, start); at >= 0 {
			return at, name
		}
		from = end
	}
	return openingTagBetween(text, from, len(text))
}

func openingTagBetween(text string, from, to int) (at int, name string) {
	for at = from; at < to; at++ {
		if text[at] != '<' {
			continue
		}
		for _, name := range preformattedTags {
			if rest, ok := cutPrefixFold(text[at+1:], name); ok && (rest == "" || rest[0] == '>' || startsWithSpace(rest)) {
				return at, name
			}
		}
	}
	return -1, ""
}

// closingTag returns the offset of the tag that closes an element, or -1.
func closingTag(text, name string) int {
	for at := 0; ; {
		i := strings.Index(text[at:], "</")
		if i < 0 {
			return -1
		}
		at += i + len("</")
		if _, ok := cutPrefixFold(text[at:], name+">"); ok {
			return at - len("</")
		}
	}
}

// preformatted yields the start and end offsets of each such element that is closed.
func preformatted(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; {
			start, name := openingTag(text[at:])
			if start < 0 {
				return
			}
			length := closingTag(text[at+start:], name)
			if length < 0 || !yield(at+start, at+start+length) {
				return
			}
			at += start + length
		}
	}
}

func samePreformatted(a, b string) bool {
	collect := func(text string) (all []string) {
		for start, end := range preformatted(text) {
			all = append(all, text[start:end])
		}
		return all
	}
	return slices.Equal(collect(a), collect(b))
}

// opensPreformatted returns the name of an element that makes code of this line
// and the following ones: it starts the line, or starts in it and ends further down.
func opensPreformatted(line, following string) string {
	const mostBytes = 16 << 10 // that a tag in mid-line may be from its end, which keeps the scan linear
	at, name := openingTag(line)
	if at == 0 || at > 0 && closingTag(line[at:], name) < 0 && closingTag(following[:min(len(following), mostBytes)], name) >= 0 {
		return name
	}
	return ""
}
