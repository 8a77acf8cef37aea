package render

import (
	"regexp"
	"strings"
	"sync"
)

// This file writes the text of release notes, which people paste into a changelog and go on editing.

// leadingLink matches a web link at the start of a text: [text](address "title"), <address>, or a bare address.
var leadingLink = sync.OnceValue(func() *regexp.Regexp {
	const character = "[^\\s<>()\\[\\]\"`\\\\]"
	const address = `https?://(?:` + character + `|\(` + character + `*\))+`
	return regexp.MustCompile(`^(?:\[([^\[\]]+)\](\(` + address + `(?: "[\pL\pN .,:'-]*")?\))|<(` + address + `)>|(` + address + `))`)
})

// proseMarkdown keeps a line's code spans, bold and links to the web. All else stays text, raw HTML and images too.
func proseMarkdown(text string) string {
	var b strings.Builder
	writeProse(&b, Escape(text), true)
	return b.String()
}

func writeProse(b *strings.Builder, text string, withLinks bool) {
	all, written := faces(text), 0
	for i := 0; i < len(text); i++ {
		markdown, length := "", 0
		if all[i]&(codeFace|markupFace) != 0 {
			markdown, length = text[i:i+1], 1
		} else if withLinks {
			markdown, length = linkAt(text, i, all)
		}
		if length > 0 {
			b.WriteString(escapeMarkup(text[written:i], withBackslash))
			b.WriteString(markdown)
			written = i + length
			i = written - 1
		}
	}
	b.WriteString(escapeMarkup(text[written:], withBackslash))
}

// linkAt returns the Markdown for a link that starts at an offset of a text, and its length there, which is 0 if there is none.
func linkAt(text string, i int, all []face) (markdown string, length int) {
	before := text[:i]
	startsWord := i == 0 || strings.IndexByte(" (*", text[i-1]) >= 0 && !strings.HasSuffix(before, "](") || text[i-1] >= 0x80
	if text[i] != '<' && (text[i] != '[' || strings.HasSuffix(before, "!")) && (text[i] != 'h' || !startsWord) {
		return "", 0
	}
	match := leadingLink().FindStringSubmatch(text[i:])
	if match == nil || all[i+len(match[0])-1]&codeFace != 0 {
		return "", 0
	}
	switch label, target, bare := match[1], match[2], match[4]; {
	case label != "":
		var b strings.Builder
		writeProse(&b, label, false)
		return "[" + b.String() + "]" + target, len(match[0])
	case bare != "":
		// The brackets keep the address from running into what follows it.
		if end := strings.IndexAny(bare, "，。；：！？、）"); end >= 0 {
			bare = bare[:end]
		}
		bare = strings.TrimRight(bare, ".,:;!?*_~'")
		return "<" + bare + ">", len(bare)
	}
	return match[0], len(match[0])
}

// withBackslash escapes a punctuation mark, except an underscore within a word, which means nothing there.
func withBackslash(text string, i int) string {
	isAlphanumeric := func(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' }
	if text[i] == '_' && i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1]) {
		return "_"
	}
	return `\` + text[i:i+1]
}

// asParagraph keeps the start of some Markdown from being read as a list or a rule.
func asParagraph(markdown string) string {
	rest := strings.TrimLeft(markdown, "0123456789")
	number := markdown[:len(markdown)-len(rest)]
	if number == "" && strings.IndexAny(rest, "-+") == 0 || number != "" && (strings.HasPrefix(rest+" ", ". ") || strings.HasPrefix(rest+" ", ") ")) {
		return number + `\` + rest
	}
	return markdown
}
