package git

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// NullFile is git's name for the missing side of an added or deleted file.
const NullFile = "/dev/null"

// IsNullFile reports whether a name stands for no file.
func IsNullFile(name string) bool { return isNullFileOn(runtime.GOOS, name) }

func isNullFileOn(system, name string) bool {
	return name == NullFile || system == "windows" && strings.EqualFold(name, "nul")
}

// A FilePair is a changed file whose two versions git has written out for a diff driver or a difftool.
type FilePair struct {
	Record
	// OldFile and NewFile are the files to read. The paths of the Record are only labels.
	OldFile, NewFile string
}

// PairOfFiles makes a pair of the two files that a difftool is given for a path.
func PairOfFiles(oldFile, newFile, path string) FilePair {
	side := func(file string) Side {
		if IsNullFile(file) {
			return Side{Path: path, Mode: ModeAbsent}
		}
		return Side{Path: path, Mode: "100644"}
	}
	return FilePair{Record: Record{Old: side(oldFile), New: side(newFile)}, OldFile: oldFile, NewFile: newFile}
}

// A Patch is what git prints when it runs no diff driver.
type Patch struct {
	Text string
	// Differs is the answer of --exit-code.
	Differs bool
}

// Patch runs one of git's diff commands, such as "diff-tree", with no diff driver.
func (g Git) Patch(command string, args ...string) (Patch, error) {
	text, err := g.output(slices.Concat([]string{command, "--patch", "--no-ext-diff", "--exit-code"}, args)...)
	var failed *Error
	if errors.As(err, &failed) && failed.Status == 1 && !failed.complained {
		return Patch{Text: text, Differs: text != ""}, nil // under --ignore-blank-lines, the status may be 1 with no patch
	}
	return Patch{Text: text}, err
}

// FilesPatch returns a patch between the pair's two files as they are, under
// the pair's paths. It is for a difftool, which is given no object ids.
func (g Git) FilesPatch(p FilePair) (string, error) {
	oldName, newName := quotePath("a/"+p.Old.Path), quotePath("b/"+p.New.Path)
	header := "diff --git " + oldName + " " + newName + "\n"
	switch {
	case !p.Old.Exists():
		header, oldName, p.OldFile = header+"new file mode "+p.New.Mode+"\n", NullFile, NullFile
	case !p.New.Exists():
		header, newName, p.NewFile = header+"deleted file mode "+p.Old.Mode+"\n", NullFile, NullFile
	}
	patch, err := g.Patch("diff", "--no-index", "--no-color", "--", p.OldFile, p.NewFile)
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
