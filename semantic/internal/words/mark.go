package words

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// MarkEdits writes the new text on one line, with its edits marked [-so-]{+and so+}, and a few words around each.
func MarkEdits(old, fresh string) string {
	d := Compare(chars.OneLine(old), chars.OneLine(fresh))
	defer d.Release()
	var line strings.Builder
	runs := d.Runs()
	for i, run := range runs {
		line.WriteString(shorten(run.Kept, i > 0, i < len(runs)-1))
		if strings.HasPrefix(cmp.Or(run.Removed, run.Added), " ") {
			line.WriteString(" ")
			run.Removed, run.Added = strings.TrimPrefix(run.Removed, " "), strings.TrimPrefix(run.Added, " ")
		}
		if run.Removed != "" {
			line.WriteString("[-" + run.Removed + "-]")
		}
		if run.Added != "" {
			line.WriteString("{+" + run.Added + "+}")
		}
	}
	return cmp.Or(line.String(), "nothing")
}

// shorten cuts a long unchanged text down to the words next to the edit before it, after it, or both.
func shorten(text string, editBefore, editAfter bool) string {
	const context = 6 // words
	all := strings.Split(text, " ")
	if len(all) <= 2*context {
		return text
	}
	kept := []string{"…"}
	if editBefore {
		kept = slices.Concat(all[:context], kept)
	}
	if editAfter {
		kept = append(kept, all[len(all)-context:]...)
	}
	return strings.Join(kept, " ")
}
