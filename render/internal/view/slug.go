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

// siblings has, for the name of each part under one parent, the name to use in a link.
type siblings map[string]string

// newSiblings names some parts and those of some diffs. Where different names have
// one slug, as "A/B test" and "A-B test" do, each gets a checksum of its own name.
func newSiblings(parts []*mdspec.Part, diffs []semantic.PartDiff) siblings {
	names, uses := make(siblings, max(len(parts), len(diffs))), make(map[string]int, max(len(parts), len(diffs)))
	add := func(p *mdspec.Part) {
		if name := nameOrLabel(p); names[name] == "" {
			names[name] = slug(name)
			uses[names[name]]++
		}
	}
	for _, p := range parts {
		add(p)
	}
	for i := range diffs {
		add(diffs[i].Part())
	}
	if len(uses) < len(names) {
		for name, shared := range names {
			if uses[shared] > 1 {
				names[name] = fmt.Sprintf("%s_%08x", shared, crc32.ChecksumIEEE([]byte(name)))
			}
		}
	}
	return names
}

func (s siblings) linkName(p *mdspec.Part) string { return s[nameOrLabel(p)] }

func nameOrLabel(p *mdspec.Part) string { return cmp.Or(p.Name, label(p)) }
