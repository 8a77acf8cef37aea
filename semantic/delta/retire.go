package delta

import (
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// firstProseLine returns the first line that keeps archive from deleting a spec, or the zero line.
// Archive deletes only a title, a Purpose above the requirements, and requirements in the plainest form.
func firstProseLine(s *mdspec.Spec) mdspec.StrictLine {
	scan := retirementScan{requirements: map[int]bool{}}
	if list, _ := s.List(mdspec.Strict); list != nil {
		scan.listLine = list.Line
	}
	for _, e := range s.Entries(mdspec.Strict) {
		scan.requirements[e.Line] = true
	}
	for line := range mdspec.StrictLines(s.OrEmpty().Text) {
		if scan.underlines(line) {
			return scan.previous
		}
		if !scan.accepts(line) {
			return line
		}
		scan.previous = line
	}
	return mdspec.StrictLine{}
}

// A region is the kind of place in a spec where a line stands.
type region uint8

const (
	outside region = iota
	inPurpose
	inDescription
	beforeSteps // below a scenario's heading
	inSteps
	afterSteps // past the blank line that ends them
)

type retirementScan struct {
	listLine     int
	requirements map[int]bool // by the line of the heading

	region   region
	previous mdspec.StrictLine
	titled   bool
	// inItem reports that the last text was a list item, or went on with one.
	inItem bool
}

// underlines reports whether a line makes a heading of the one above.
func (s *retirementScan) underlines(line mdspec.StrictLine) bool {
	text := strings.TrimSpace(line.Text)
	isRule := text != "" && (strings.Trim(text, "-") == "" || strings.Trim(text, "=") == "")
	return isRule && !line.Fenced && !s.previous.Blank()
}

func (s *retirementScan) accepts(line mdspec.StrictLine) bool {
	switch {
	case s.requirements[line.Number]:
		s.region, s.inItem = inDescription, false
	case line.Number == s.listLine:
		s.region = outside
	case line.Level == 1 && !s.titled && line.Number < s.listLine:
		s.region, s.titled = outside, true
	case line.Level == 2 && line.Number < s.listLine && strings.EqualFold(line.Title(), "Purpose"):
		s.region = inPurpose
	case line.Level == 1 || line.Level == 2:
		return false
	case s.region == outside:
		return line.Blank()
	case s.region != inPurpose:
		return s.acceptsInRequirement(line)
	}
	return true
}

func (s *retirementScan) acceptsInRequirement(line mdspec.StrictLine) bool {
	text := strings.TrimSpace(line.Text)
	continuesItem := s.inItem && strings.HasPrefix(line.Text, "  ")
	switch {
	case line.Fenced:
		s.inItem = continuesItem
	case line.Blank():
		if s.region == inSteps {
			s.region = afterSteps
		}
		s.inItem = false
	case line.Level >= 4 && strings.HasPrefix(strings.ToLower(line.Title()), "scenario:"):
		s.region, s.inItem = beforeSteps, false
	case line.Level >= 4 && s.region != beforeSteps:
		s.region, s.inItem = inDescription, false
	case strings.HasPrefix(text, "### "):
		return false
	case continuesItem:
	case strings.HasPrefix(text, "|"), strings.HasPrefix(text, "<"), s.region == afterSteps:
		return false
	case isListItem(text):
		s.inItem = true
		if s.region == beforeSteps {
			s.region = inSteps
		}
	default:
		return s.region == inDescription || s.inItem && !strings.HasPrefix(text, ">")
	}
	return true
}

func isListItem(text string) bool {
	marker, _, _ := strings.Cut(text, " ")
	digits := strings.TrimRight(marker, ".)")
	return marker == "-" || marker == "*" || marker == "+" || digits != "" && len(digits) == len(marker)-1 && strings.TrimFunc(digits, unicode.IsDigit) == ""
}
