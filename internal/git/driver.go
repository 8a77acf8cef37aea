package git

import (
	"os"
	"strings"
)

const nullFile = "/dev/null"

// IsNullFile reports whether a name stands for no file.
func IsNullFile(name string) bool { return name == nullFile || name == os.DevNull }

// A FilePair is a change whose two versions git has laid out as files, for an external diff program.
type FilePair struct {
	Change
	// OldFile and NewFile are the files to read. The paths of the Change are only labels.
	OldFile, NewFile string
	// Header holds git's lines on a rename or a copy.
	Header string
	// NoPrefix leaves "a/" and "b/" out of the patch.
	NoPrefix bool
}

// InDriver reports whether git has run this program as an external diff program, which a difftool is too.
func InDriver() bool { return os.Getenv("GIT_DIFF_PATH_COUNTER") != "" }

// ParseDriverArgs reads the arguments of an external diff program: one for a path in conflict, or
//
//	path old-file old-id old-mode new-file new-id new-mode [new-path [header]]
func ParseDriverArgs(args []string) (FilePair, bool) {
	if len(args) == 1 {
		return FilePair{Change: Change{New: Side{Path: args[0]}, Unmerged: true}}, true
	}
	if len(args) < 7 || len(args) > 9 || !isMode(args[3]) || !isMode(args[6]) {
		return FilePair{}, false
	}
	side := func(id, mode string) Side {
		if mode == "." {
			return Side{Path: args[0], Mode: ModeAbsent}
		}
		return Side{Path: args[0], Mode: mode, ID: id}
	}
	p := FilePair{Change: Change{Old: side(args[2], args[3]), New: side(args[5], args[6])}, OldFile: args[1], NewFile: args[4]}
	if len(args) > 7 && p.New.Exists() {
		p.New.Path = args[7]
	}
	if len(args) > 8 {
		p.Header = args[8]
	}
	if !p.Old.Exists() {
		p.Old.Path = p.New.Path
	}
	return p, true
}

func isMode(word string) bool {
	return word == "." || len(word) == 6 && strings.Trim(word, "01234567") == ""
}

// PairOfFiles makes a pair of the two files that a difftool is given for a path.
func PairOfFiles(oldFile, newFile, path string) FilePair {
	side := func(file string) Side {
		if IsNullFile(file) {
			return Side{Path: path, Mode: ModeAbsent}
		}
		return Side{Path: path, Mode: "100644"}
	}
	return FilePair{Change: Change{Old: side(oldFile), New: side(newFile)}, OldFile: oldFile, NewFile: newFile}
}
