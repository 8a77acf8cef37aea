package git

import (
	"fmt"
	"strings"
)

// FilesPatch returns a patch between the pair's two files as they are, under
// the pair's paths. It is for a difftool, which is given no object ids.
func (g Git) FilesPatch(p FilePair) (string, error) {
	oldName, newName := quotePath("a/"+p.Old.Path), quotePath("b/"+p.New.Path)
	header := "diff --git " + oldName + " " + newName + "\n"
	switch {
	case !p.Old.Exists():
		header, oldName, p.OldFile = header+"new file mode "+p.New.Mode+"\n", nullFile, nullFile
	case !p.New.Exists():
		header, newName, p.NewFile = header+"deleted file mode "+p.Old.Mode+"\n", nullFile, nullFile
	}
	patch, err := g.patch("diff", []string{"--no-index", "--no-color", "--", p.OldFile, p.NewFile})
	if _, hunks, found := strings.Cut(patch.Text, "\n@@ "); found {
		return header + "--- " + withTab(oldName) + "\n+++ " + withTab(newName) + "\n@@ " + hunks, err
	} else if strings.Contains(patch.Text, "\nBinary files ") {
		return header + "Binary files " + oldName + " and " + newName + " differ\n", err
	}
	return header, err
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
