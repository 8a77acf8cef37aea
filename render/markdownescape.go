package render

import (
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// escapeMarkdown makes text mean nothing to Markdown, to HTML, or to GitHub's
// filters for mentions, references, emoji and links. Those filters read the
// rendered text, so an invisible word joiner is put after each character that
// triggers one. It uses entities, since backslashes would show inside an HTML block.
func escapeMarkdown(text string) string {
	return escapeMarkup(Escape(text), func(text string, i int) string { return "&#" + strconv.Itoa(int(text[i])) + ";" })
}

// escapeMarkup does the work of escapeMarkdown. literal returns the form for a punctuation mark that has no named entity.
func escapeMarkup(text string, literal func(text string, i int) string) string {
	const joiner = "&#8288;"
	var b strings.Builder
	for i := range len(text) {
		c, beforeWord := text[i], i+1 == len(text) || text[i+1] != ' '
		switch {
		case namedEntities[c] != "":
			b.WriteString(namedEntities[c])
		case strings.IndexByte("\\`*_[]|~$#", c) >= 0:
			b.WriteString(literal(text, i))
		default:
			b.WriteByte(c)
		}
		preceding := strings.ToLower(text[max(i-3, 0):i])
		if beforeWord && (c == '@' || c == '#' || c == ':' || c == '$' || c == '.' && preceding == "www" || c == '-' && strings.HasSuffix(preceding, "gh")) {
			b.WriteString(joiner)
		}
	}
	return b.String()
}

var namedEntities = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}

// inlineMarkdown escapes a text, and keeps the look of its code spans and bold.
func inlineMarkdown(text string) string {
	var b strings.Builder
	inlineHTML(&b, []semantic.Span{{Text: text}}, omitNothing, escapeMarkdown)
	return b.String()
}

// truncate shortens a name or a message, which a spec can make as long as it likes.
func truncate(text string) string {
	const longest = 600
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
