package semantic

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file compares the text that a delta declares with the text that landed in its baseline.

// LandedAs reports whether a requirement says what a block declares, whatever their names. Either may be nil, and then it does not.
// It may have kept scenarios of some earlier versions that the block omits, since MODIFIED cannot drop one.
func LandedAs(declared, landed *mdspec.Part, earlier ...*mdspec.Part) bool {
	if declared == nil || landed == nil {
		return false
	}
	if declared.Content() == landed.Content() {
		return true
	}
	declared, landed = wordingOf(declared), wordingOf(landed)
	wasKept := func(d PartDiff) bool {
		return d.Op == Added && slices.ContainsFunc(earlier, func(version *mdspec.Part) bool {
			return slices.ContainsFunc(wordingOf(version).ChildList(), func(old *mdspec.Part) bool { return old.Name == d.After.Name && Alike(old, d.After) })
		})
	}
	return SameBody(declared, landed) && !anyChanged(slices.DeleteFunc(ComparePart(declared, landed, onlyWhether).Children, wasKept))
}

func samePurpose(declared, landed *mdspec.Part) bool {
	return landed != nil && SameBody(wordingOf(declared), wordingOf(landed))
}

// differences returns the edits that lead from what was declared to what landed, which may be nil.
func differences(declared, landed *mdspec.Part) []string {
	if landed == nil {
		return nil
	}
	return DescribeEdits("the baseline has ", []PartDiff{ComparePart(wordingOf(declared), wordingOf(landed), Options{})})
}

var codeOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)`[^`]*`|<!--.*?-->")
})

// wordingOf returns a part without what archiving tools add to it: HTML comments, and a horizontal rule ("---") at its end.
func wordingOf(p *mdspec.Part) *mdspec.Part {
	text := p.Text
	if strings.Contains(text, "<!--") {
		text = codeOrComment().ReplaceAllStringFunc(text, func(found string) string {
			if found[0] == '`' {
				return found
			}
			return ""
		})
	}
	if text = strings.TrimSuffix(mdspec.WithoutRule(text), "\n---"); text == p.Text {
		return p
	}
	if outline := mdspec.Parse(text).Outline; len(outline) > 0 {
		return outline[0]
	}
	return p
}
