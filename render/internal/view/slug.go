package view

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// signWords spells out the signs that tell names apart, as in "C++" and "C#".
var signWords = [utf8.RuneSelf]string{'+': "plus", '#': "sharp", '<': "lt", '>': "gt", '=': "eq"}

// slug returns the words of a text in lower case, joined by hyphens.
func slug(text string) string {
	out, inWord := make([]byte, 0, len(text)), false
	for _, r := range text {
		isLetter := unicode.IsLetter(r) || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
		isSign := r < utf8.RuneSelf && signWords[r] != ""
		if len(out) > 0 && (isSign || isLetter && !inWord) {
			out = append(out, '-')
		}
		if isLetter {
			out = utf8.AppendRune(out, unicode.ToLower(r))
		} else if isSign {
			out = append(out, signWords[r]...)
		}
		inWord = isLetter
	}
	return cmp.Or(string(out), "unnamed")
}

// fileSlug returns the slug for the short name of a file.
func fileSlug(shortName string) string {
	names := strings.Split(shortName, " › ")
	for i := range names {
		names[i] = slug(names[i])
	}
	return strings.Join(names, "--")
}

// siblings has the name to use in a link for each part under one parent.
type siblings map[partName]string

type partName struct {
	name          string
	isRequirement bool
}

func nameOf(p *mdspec.Part) partName { return partName{nameOrLabel(p), p.Kind == mdspec.Requirement} }

// newSiblings names some parts and those of some diffs. Where different names have one slug, as "A/B test" and
// "A-B test" do, each gets a checksum of its own name. A requirement gets none for the sake of a title or a section.
func newSiblings(parts []*mdspec.Part, diffs []semantic.PartDiff) siblings {
	size := max(len(parts), len(diffs))
	names, uses := make(siblings, size), make(map[partName]int, size)
	add := func(p *mdspec.Part) {
		if n := nameOf(p); names[n] == "" {
			names[n] = slug(n.name)
			uses[partName{names[n], n.isRequirement}]++
		}
	}
	for _, p := range parts {
		add(p)
	}
	for i := range diffs {
		add(diffs[i].Part())
	}
	for n, shared := range names {
		if uses[partName{shared, n.isRequirement}] > 1 || !n.isRequirement && uses[partName{shared, true}] > 0 {
			names[n] = fmt.Sprintf("%s_%08x", shared, crc32.ChecksumIEEE([]byte(n.name)))
		}
	}
	return names
}

func (s siblings) linkName(p *mdspec.Part) string { return s[nameOf(p)] }

func nameOrLabel(p *mdspec.Part) string { return cmp.Or(p.Name, label(p)) }
