package git

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const nullFile = "/dev/null"

// IsNullFile reports whether a name stands for no file.
func IsNullFile(name string) bool { return isNullFileOn(runtime.GOOS, name) }

func isNullFileOn(system, name string) bool {
	return name == nullFile || system == "windows" && strings.EqualFold(name, "nul")
}

// A FilePair is a change whose two versions git has laid out as files, for an external diff program.
type FilePair struct {
	Record
	// OldFile and NewFile are the files to read. The paths of the Record are only labels.
	OldFile, NewFile string
	// Header holds git's lines on a rename or a copy.
	Header string
	// twoNames reports that git passed a path for each side.
	twoNames bool
}

// relation returns "rename" or "copy" if the new file is that of the old one, or else "".
func (p FilePair) relation() string {
	// The second line is "rename from <path>" or "copy from <path>", perhaps after a colour or a --line-prefix.
	first, rest, _ := strings.Cut(p.Header, "\n")
	lead, _, similar := strings.Cut(first, "similarity index ")
	relation, _, _ := strings.Cut(strings.TrimPrefix(rest, lead), " from ")
	if similar && (relation == "rename" || relation == "copy") {
		return relation
	}
	return ""
}

// namesTwoFiles reports whether the user named two unrelated files, as in "git diff HEAD:a HEAD:b".
func (p FilePair) namesTwoFiles() bool { return p.Old.Path != p.New.Path && p.relation() == "" }

// outsideRepository reports whether the pair comes from "git diff --no-index", which names each side and has no ids.
func (p FilePair) outsideRepository() bool { return p.twoNames && p.Old.OnDisk() && p.New.OnDisk() }

// StartFolder returns the folder where the user ran git, from the top of the worktree, where git runs a driver.
func StartFolder() string { return os.Getenv("GIT_PREFIX") }

// FromStartFolder returns the name by which a driver finds a file on git's command line.
func FromStartFolder(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return StartFolder() + name
}

// CountsDriverAsDifference reports what git assumes of a file that a driver handled, when white
// space is ignored. Since version 2.46 it assumes that the file differs, and before that it did not.
func (g Git) CountsDriverAsDifference() bool {
	var major, minor int
	version, _ := g.line("version")
	_, err := fmt.Sscanf(version, "git version %d.%d", &major, &minor)
	return err != nil || major > 2 || major == 2 && minor >= 46
}

// TrustsDriverStatus reports whether git is set to take the driver's exit status 1 to mean that the pair differs.
func (g Git) TrustsDriverStatus(p FilePair, config Config) bool {
	return IsTrue(g.trustSetting(p, config)) && g.CountsDriverAsDifference() // the setting came with the same version
}

// trustSetting returns the value of trustExitCode that goes with the setting by which git found the driver.
func (g Git) trustSetting(p FilePair, config Config) string {
	driver := "openspec"
	if !InDriverScript() {
		names, _ := g.Attribute("diff", []string{p.Old.Path}) // git does not tell outside a repository
		switch {
		case len(names) == 1 && config.Get("diff."+names[0]+".command") != "":
			driver = names[0]
		case os.Getenv("GIT_EXTERNAL_DIFF") != "":
			return os.Getenv("GIT_EXTERNAL_DIFF_TRUST_EXIT_CODE")
		case config.Get("diff.external") != "":
			return config.Get("diff.trustExitCode")
		}
	}
	return config.Get("diff." + driver + ".trustExitCode")
}

// The script that install stores as diff.openspec.command sets DriverScriptVariable,
// and expects DriverScriptOffset to be added to the exit status.
const (
	DriverScriptVariable = "SPECDIFF_DRIVER_SCRIPT"
	DriverScriptOffset   = 100
)

// InDriverScript reports whether that script has run this program.
func InDriverScript() bool { return os.Getenv(DriverScriptVariable) != "" }

// InDriver reports whether git has run this program as an external diff program, which a difftool is too.
func InDriver() bool { return os.Getenv("GIT_DIFF_PATH_COUNTER") != "" }

// ParseDriverArgs reads the arguments of an external diff program: one for a path in conflict, or
//
//	path old-file old-id old-mode new-file new-id new-mode [new-path [header]]
func ParseDriverArgs(args []string) (FilePair, bool) {
	if len(args) == 1 {
		return FilePair{Record: Record{New: Side{Path: args[0]}, Unmerged: true}}, true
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
	p := FilePair{Record: Record{Old: side(args[2], args[3]), New: side(args[5], args[6])}, OldFile: args[1], NewFile: args[4]}
	p.twoNames = len(args) > 7
	if p.twoNames && p.New.Exists() {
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
	return FilePair{Record: Record{Old: side(oldFile), New: side(newFile)}, OldFile: oldFile, NewFile: newFile}
}
