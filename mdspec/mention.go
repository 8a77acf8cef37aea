package mdspec

import (
	"iter"
	"strings"
)

// NameSpan returns where the name of one of the spec's mentions stands in its Text.
func (s *Spec) NameSpan(at Mention) Span {
	start := 0
	for line := range StrictLines(s.Text) {
		if line.Number == at.Line {
			start += strings.LastIndex(line.Text, at.Name)
			break
		}
		start += len(line.Text) + 1
	}
	return Span{start, start + len(at.Name)}
}

// bulletRemovals finds lines such as "- `### Requirement: Name`". What follows
// one, up to the next or to a heading, is its note.
func (d Dialect) bulletRemovals(section string, first int) []Removal {
	var found []Removal
	start := -1
	finish := func(end int) {
		if start >= 0 {
			last := &found[len(found)-1]
			last.Note, start = note(section[start:end], last.Line), -1
		}
	}
	for line := range d.unfenced(section, first) {
		rest, bulleted := d.cutBullet(line.text)
		if name, ok := d.quotedHeading(rest); ok && bulleted {
			finish(line.offset)
			found, start = append(found, Removal{Mention: Mention{name, line.number}}), line.offset
		} else if strings.HasPrefix(line.text, "###") {
			finish(line.offset)
		}
	}
	finish(len(section))
	return found
}

// renamings pairs each FROM line with the TO line that comes next.
func (d Dialect) renamings(section string, first int) []Renaming {
	var found []Renaming
	for line := range d.unfenced(section, first) {
		rest, _ := d.cutBullet(line.text)
		if name, ok := d.renameLine(rest, "FROM"); ok {
			found = append(found, Renaming{From: Mention{name, line.number}})
		} else if name, ok := d.renameLine(rest, "TO"); ok {
			if len(found) == 0 || found[len(found)-1].To.Line != 0 {
				found = append(found, Renaming{})
			}
			found[len(found)-1].To = Mention{name, line.number}
		}
	}
	return found
}

func (d Dialect) renameLine(text, keyword string) (string, bool) {
	if d == Strict {
		rest, ok := strings.CutPrefix(text, keyword+":")
		name, quoted := d.quotedHeading(rest)
		return name, ok && quoted
	}
	rest, ok := cutPrefixFold(strings.TrimLeft(text, "*_"), keyword)
	rest, colon := cutColon(strings.TrimLeft(rest, "*_"))
	rest = strings.TrimLeft(rest, "*_")
	name, quoted := d.quotedHeading(rest)
	if !quoted {
		name = strings.Trim(rest, " `")
	}
	return name, ok && colon && name != ""
}

func (d Dialect) cutBullet(text string) (string, bool) {
	if marker, width := listMarker(text); d == Lenient && marker != "" {
		return text[min(width, len(text)):], true
	}
	if text != "" && strings.IndexByte("-*+", text[0]) >= 0 && (d == Strict || !strings.HasPrefix(text, "**")) {
		return strings.TrimSpace(text[1:]), true
	}
	return text, false
}

// quotedHeading reads "### Requirement: Name", in backticks or not.
func (d Dialect) quotedHeading(text string) (string, bool) {
	text, quoted := strings.CutPrefix(strings.TrimSpace(text), "`")
	if quoted || d == Strict {
		text = strings.TrimSuffix(text, "`")
	}
	text, hashed := strings.CutPrefix(text, "###")
	p := Part{Name: withoutClosingHashes(strings.TrimSpace(text))}
	if d == Strict && (!hashed || !strings.HasPrefix(p.Name, "Requirement:")) || !p.cutLabel(requirementLabels) {
		return "", false
	}
	return p.Name, p.Name != ""
}

type textLine struct {
	text           string // trimmed
	number, offset int
}

// unfenced yields the lines outside code fences.
func (d Dialect) unfenced(text string, first int) iter.Seq[textLine] {
	return func(yield func(textLine) bool) {
		var f fence
		line := textLine{number: first}
		for raw := range strings.Lines(text) {
			if line.text = strings.TrimSpace(raw); f.open() {
				if f.closedBy(line.text) {
					f = fence{}
				}
			} else if f = d.opensFence(line.text); !f.open() && !yield(line) {
				return
			}
			line.number++
			line.offset += len(raw)
		}
	}
}
