package git

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// A Patch is what git prints for one pair of files when no driver is in the way.
type Patch struct {
	Text string
	// Differs is what --exit-code says of the pair.
	Differs bool
}

// A PatchRequest asks for the patch that a running git left to its driver.
type PatchRequest struct {
	FilePair
	Invocation
	// Config returns git's settings. It is called late, so they may still be on their way.
	Config func() Config
}

// Patch has git make the patch, with the caller's options.
//
// The files that a driver is given will not do for that: they have temporary
// names, and have been through filters and conversions. So git is asked to
// compare two trees that hold only the pair, or one such tree and the worktree.
// It then applies every attribute and setting as the caller would have.
func (g Git) Patch(r PatchRequest) (Patch, error) {
	if r.Unsupported != "" {
		return Patch{}, fmt.Errorf("a diff driver cannot follow %s", r.Unsupported)
	}
	if r.outsideRepository() {
		return g.noIndexPatch(r)
	}
	patch, err := g.treePatch(r)
	if err != nil || !r.usesMnemonicPrefixes() {
		return patch, err
	}
	prefixes, err := g.mnemonicPrefixes(r.Operands)
	if err != nil {
		return Patch{}, err
	}
	r.Shaping = slices.Concat(prefixes, r.Shaping)
	return g.treePatch(r)
}

// usesMnemonicPrefixes reports whether the prefixes depend on what the caller compares, which trees would hide.
func (r PatchRequest) usesMnemonicPrefixes() bool {
	return r.Command == "diff" && !r.namesTwoFiles() &&
		IsTrue(r.Config().Get("diff.mnemonicPrefix")) && !IsTrue(r.Config().Get("diff.noprefix"))
}

// mnemonicPrefixes returns the options that name a diff's sides as diff.mnemonicPrefix does.
func (g Git) mnemonicPrefixes(operands Args) ([]string, error) {
	g.dir = StartFolder()
	operands, err := g.Separate(operands)
	if err != nil {
		return nil, err
	}
	old, fresh, err := g.Endpoints(operands)
	from, to := "c/", "w/"
	switch {
	case fresh == Index:
		to = "i/"
	case fresh != Worktree:
		return nil, err
	case old == Index:
		from = "i/"
	}
	return []string{"--src-prefix=" + from, "--dst-prefix=" + to}, err
}

// noIndexPatch compares two files that git diff --no-index found.
func (g Git) noIndexPatch(r PatchRequest) (Patch, error) {
	names := []string{r.Old.Path, r.New.Path}
	for i, side := range []Side{r.Old, r.New} {
		if !side.Exists() {
			names[i] = nullFile
		}
	}
	isStream := func(name string) bool {
		info, err := os.Stat(FromStartFolder(name))
		return name == "-" || err == nil && !IsNullFile(name) && !info.Mode().IsRegular() && !info.IsDir()
	}
	switch {
	case r.relation() != "":
		return Patch{}, errors.New("a diff driver cannot repeat a " + r.relation() + " under --no-index")
	case slices.ContainsFunc(slices.Concat(r.Operands.Revisions, r.Operands.Paths), isStream):
		return Patch{}, errors.New("a diff driver cannot read a pipe again")
	case r.reversed():
		slices.Reverse(names)
	}
	g.dir = StartFolder()
	return g.patch("diff", slices.Concat([]string{"--no-index"}, r.Shaping, []string{"--"}, names))
}

func (r PatchRequest) reversed() bool { return slices.Contains(r.Shaping, "-R") }

// patch runs one of git's diff commands. It reads the pair's status from --exit-code.
func (g Git) patch(command string, args []string) (Patch, error) {
	text, err := g.output(slices.Concat([]string{command, "--patch", "--no-ext-diff", "--exit-code"}, args)...)
	var failed *Error
	if errors.As(err, &failed) && failed.Status == 1 && !failed.complained {
		return Patch{Text: text, Differs: text != ""}, nil // there is none under --ignore-blank-lines, if only those differ
	}
	return Patch{Text: text}, err
}
