package render

import (
	"cmp"
	"strconv"
	"strings"
)

// escapeMarkdown makes text mean nothing to Markdown, to HTML, or to GitHub's
// filters for mentions, references, emoji and links. Those filters read the
// rendered text, so an invisible word joiner is put after each character that
// triggers one. It uses entities, since backslashes would show inside an HTML block.
func escapeMarkdown(text string) string {
	const joiner = "&#8288;"
	text = Escape(text)
	var b strings.Builder
	for i := range len(text) {
		c, beforeWord := text[i], i+1 == len(text) || text[i+1] != ' '
		switch {
		case strings.IndexByte("\\`*_[]<>&|~$#", c) >= 0:
			b.WriteString(cmp.Or(namedEntities[c], "&#"+strconv.Itoa(int(c))+";"))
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

// truncate shortens a name or a message, which a spec can make as long as it likes.
func truncate(text string) string {
	const longest = 600
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
