package mdspec

import (
	"strconv"
	"strings"
)

// maxNesting bounds the lists and quotes around one line. Markers past it are text.
const maxNesting = 64

// nesting tracks the list items and block quotes that are open, as CommonMark does.
type nesting struct {
	containers [maxNesting]container
	// depth counts the open containers, and quotes those that are quotes.
	depth, quotes int

	// What the line being read has opened.
	fresh    bool
	marker   string
	restarts bool
}

type container struct {
	width     uint8 // columns before an item's content; 0 for a quote
	number    int32 // a numbered item's number plus one; 0 for any other container
	numbering numbering
}

// A numbering is how the items of a list have been numbered so far.
type numbering uint8

const (
	firstItem numbering = iota
	counting            // 1. 2. 3.
	repeating           // 1. 1. 1.
	irregular           // 1. 2. 64.
)

// numberingAfter returns the numbering of a list in which an item follows c.
func (c container) numberingAfter(number int, marker string) numbering {
	switch previous := int(c.number) - 1; {
	case c.number == 0:
		return firstItem
	case number == previous+1 && (c.numbering == firstItem || c.numbering == counting):
		return counting
	case number == previous && (c.numbering == firstItem || c.numbering == repeating) && !isCode(marker):
		return repeating
	}
	return irregular
}

// continued strips the prefixes of the open containers that hold the line, and counts them.
func (n *nesting) continued(line string) (rest string, held int) {
	for _, c := range n.containers[:n.depth] {
		if c.width == 0 {
			inner, ok := cutQuote(line)
			if !ok {
				break
			}
			line = inner
		} else if inner, width := unindent(line, int(c.width)), int(c.width); inner == "" || indentOf(line[:min(len(line), width)]) >= width {
			line = inner
		} else {
			break
		}
		held++
	}
	return line, held
}

// enter closes the containers that do not hold the line and opens those that it starts.
func (n *nesting) enter(line string, held int) string {
	n.fresh = held < n.depth
	var sibling container
	if n.fresh {
		sibling = n.containers[held]
	}
	n.closeFrom(held)
	for n.depth < maxNesting && indentOf(line) < 4 {
		text := strings.TrimLeft(line, " ")
		if marker, width := listMarker(text); marker != "" && !isBreak(trimEnd(text)) {
			item := container{width: uint8(len(line) - len(text) + width)}
			restarts := false
			if marker != "-" {
				number, _ := strconv.Atoi(marker[:len(marker)-1]) // nine digits at most
				item.number, item.numbering = int32(number)+1, sibling.numberingAfter(number, marker)
				restarts = item.numbering == firstItem && number != 1 || item.numbering == irregular
			}
			if !n.restarts { // of two markers on one line, a number that says something is the one to keep
				n.marker, n.restarts = marker, restarts
			}
			n.containers[n.depth] = item
			line = text[min(width, len(text)):]
		} else if inner, ok := cutQuote(line); ok && !isConflictMarker(line) {
			n.containers[n.depth] = container{}
			n.quotes++
			line = inner
		} else {
			break
		}
		n.depth, n.fresh, sibling = n.depth+1, true, container{}
	}
	return line
}

// closeFrom closes all containers past the first held.
func (n *nesting) closeFrom(held int) {
	for _, c := range n.containers[held:n.depth] {
		if c.width == 0 {
			n.quotes--
		}
	}
	n.depth = held
}

// isCode reports whether an item's number is more likely a code, such as "404.", than a place in a list.
func isCode(marker string) bool { return len(marker) > len("99.") }

func cutQuote(line string) (string, bool) {
	rest, ok := strings.CutPrefix(unindent(line, 3), ">")
	return unindent(rest, 1), ok
}

// listMarker reads a bullet or a number. It returns the marker in its plain
// form, or "", and the number of bytes before the item's content.
func listMarker(text string) (marker string, width int) {
	digits := 0
	for digits < len(text) && digits < 9 && '0' <= text[digits] && text[digits] <= '9' {
		digits++
	}
	switch {
	case digits == len(text):
		return "", 0
	case digits == 0 && (text[0] == '-' || text[0] == '*' || text[0] == '+'):
		marker = "-"
	case digits > 0 && text[digits] == '.':
		marker = text[:digits+1]
	case digits > 0 && text[digits] == ')':
		marker = text[:digits] + "."
	default:
		return "", 0
	}
	rest := text[len(marker):]
	spaces := len(rest) - len(trimEither(rest, ' ', '\t'))
	switch {
	case spaces == len(rest), spaces > 4:
		spaces = 1
	case spaces == 0:
		return "", 0
	}
	return marker, len(marker) + spaces
}
