package git

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// Patch returns the patch that git would have printed for the pair. That of a
// binary file has its data only if asked, since a driver is not told of --binary.
func (g Git) Patch(p FilePair, withData bool) (string, error) {
	if p.Old.Exists() && p.New.Exists() && p.Old.Mode[:2] != p.New.Mode[:2] {
		return g.retypingPatch(p, withData)
	}
	old, err := readSide(p.Old, &p.OldFile)
	if err != nil {
		return "", err
	}
	fresh, err := readSide(p.New, &p.NewFile)
	if err != nil {
		return "", err
	}
	old, fresh = unconverted(p.Old, old), unconverted(p.New, fresh)
	old = g.cleaned(&p.Old, p.OldFile, old, fresh)
	fresh = g.cleaned(&p.New, p.NewFile, fresh, old)
	header, oldName, newName := p.header(), p.sideName("a/", p.Old), p.sideName("b/", p.New)
	switch {
	case old == fresh:
		return header, nil
	case !isBinary(old) && !isBinary(fresh):
		return header + p.index() + "--- " + withTab(oldName) + "\n+++ " + withTab(newName) + "\n" + textdiff.Hunks(old, fresh), nil
	case !withData:
		return header + "Binary files " + oldName + " and " + newName + " differ\n", nil
	}
	data, err := g.binaryPatch(p.OldFile, p.NewFile)
	return header + data, err
}

// retypingPatch deletes and adds, which is how a patch turns a file into a link or back.
func (g Git) retypingPatch(p FilePair, withData bool) (string, error) {
	deletion, addition := p, p
	deletion.New, addition.Old = Side{Path: p.Old.Path}, Side{Path: p.New.Path}
	first, err := g.Patch(deletion, withData)
	if err != nil {
		return "", err
	}
	second, err := g.Patch(addition, withData)
	return first + second, err
}

// readSide reads a side's file. An absent side's is never opened, as Windows has no /dev/null.
func readSide(s Side, file *string) (string, error) {
	if !s.Exists() {
		*file = nullFile
		return "", nil
	}
	content, err := os.ReadFile(*file)
	if err != nil {
		return "", fmt.Errorf("making the patch of %s: %w", s.Path, err)
	}
	return string(content), nil
}

// isBinary judges as git does.
func isBinary(content string) bool {
	return strings.IndexByte(content[:min(len(content), 8000)], 0) >= 0
}

func (p FilePair) header() string {
	header := "diff --git " + p.name("a/", p.Old) + " " + p.name("b/", p.New) + "\n"
	switch {
	case !p.Old.Exists():
		header += "new file mode " + p.New.Mode + "\n"
	case !p.New.Exists():
		header += "deleted file mode " + p.Old.Mode + "\n"
	case p.Old.Mode != p.New.Mode:
		header += "old mode " + p.Old.Mode + "\nnew mode " + p.New.Mode + "\n"
	}
	for line := range strings.Lines(withoutColor(p.Header)) {
		if !strings.HasPrefix(line, "index ") && strings.HasSuffix(line, "\n") {
			header += line
		}
	}
	return header
}

// withoutColor strips the escape sequences that git puts into the header when it colours. Paths there are quoted.
func withoutColor(text string) string {
	plain, rest, _ := strings.Cut(text, "\x1b")
	for rest != "" {
		_, rest, _ = strings.Cut(rest, "m")
		var more string
		more, rest, _ = strings.Cut(rest, "\x1b")
		plain += more
	}
	return plain
}

// index returns the line that lets git apply merge three ways, and tells it of a link or a submodule.
func (p FilePair) index() string {
	if p.Old.ID == "" && p.New.ID == "" {
		return ""
	}
	zeros := strings.Repeat("0", max(len(p.Old.ID), len(p.New.ID)))
	line := "index " + cmp.Or(p.Old.ID, zeros) + ".." + cmp.Or(p.New.ID, zeros)
	if p.Old.Mode == p.New.Mode {
		line += " " + p.Old.Mode
	}
	return line + "\n"
}

func (p FilePair) name(prefix string, s Side) string {
	if p.NoPrefix {
		prefix = ""
	}
	return quotePath(prefix + s.Path)
}

func (p FilePair) sideName(prefix string, s Side) string {
	if !s.Exists() {
		return nullFile
	}
	return p.name(prefix, s)
}

// withTab ends a name that has a space with a tab, for patch(1).
func withTab(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

// quotePath quotes a path as git does, in C's way.
func quotePath(path string) string {
	var b strings.Builder
	for _, c := range []byte(path) {
		switch {
		case c == '"' || c == '\\':
			b.WriteString(`\` + string(c))
		case c < ' ' || c >= 0x7F:
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	if b.Len() == len(path) {
		return path
	}
	return `"` + b.String() + `"`
}

// binaryPatch returns git's own patch between two files, from its "index" line on.
func (g Git) binaryPatch(oldFile, newFile string) (string, error) {
	out, err := g.output("diff", "--no-index", "--binary", "--no-ext-diff", "--no-textconv", "--no-color", "--", oldFile, newFile)
	if exited(err, 1) {
		err = nil
	}
	_, patch, _ := strings.Cut(out, "\nindex ")
	ids, data, _ := strings.Cut(patch, "\n")
	ids, _, _ = strings.Cut(ids, " ") // the mode is that of a temporary file
	return "index " + ids + "\n" + data, err
}
