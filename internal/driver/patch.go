package driver

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// makePatch has git make the patch that the caller would have printed with these options and no driver.
//
// The files that a driver is given will not do for that: they have temporary
// names, and have been through filters and conversions. So git is asked to
// compare two trees that hold only this file, or one such tree and the worktree.
// It then applies every attribute and setting as the caller would have.
func (d *Diff) makePatch(o diffOptions) (git.Patch, error) {
	switch {
	case d.callerErr != nil:
		return git.Patch{}, d.callerErr
	case !CalledByGit(): // a person typed the arguments, so the ids may name nothing
		text, err := d.git.FilesPatch(d.call.FilePair)
		return git.Patch{Text: text}, err
	case o.unsupported != "":
		return git.Patch{}, fmt.Errorf("a diff driver cannot follow %s", o.unsupported)
	case d.call.noIndex:
		return d.noIndexPatch(o)
	}
	// The settings are still being read, and are seldom needed, so the patch does not wait for them.
	patch, err := d.treePatch(o)
	if err != nil || o.command != "diff" || d.call.namesTwoFiles() || !d.isSet("diff.mnemonicPrefix") || d.isSet("diff.noprefix") {
		return patch, err
	}
	prefixes, err := mnemonicPrefixes(d.git.In(startFolder()), o.operands)
	if err != nil {
		return git.Patch{}, err
	}
	o.shaping = slices.Concat(prefixes, o.shaping)
	return d.treePatch(o)
}

// mnemonicPrefixes returns the options that name the sides of the caller's diff as diff.mnemonicPrefix does.
func mnemonicPrefixes(g git.Git, operands git.Args) ([]string, error) {
	operands, err := g.Separate(operands)
	if err != nil {
		return nil, err
	}
	old, fresh, err := g.Endpoints(operands)
	from, to := "c/", "w/"
	switch {
	case fresh == git.Index:
		to = "i/"
	case fresh != git.Worktree:
		return nil, err
	case old == git.Index:
		from = "i/"
	}
	return []string{"--src-prefix=" + from, "--dst-prefix=" + to}, err
}

// noIndexPatch compares two files that "git diff --no-index" found.
func (d *Diff) noIndexPatch(o diffOptions) (git.Patch, error) {
	names := []string{git.NullFile, git.NullFile}
	for i, side := range []git.Side{d.call.Old, d.call.New} {
		if side.Exists() {
			names[i] = side.Path
		}
	}
	switch {
	case d.call.relation != "":
		return git.Patch{}, errors.New("a diff driver cannot repeat a " + d.call.relation + " under --no-index")
	case slices.ContainsFunc(slices.Concat(o.operands.Revisions, o.operands.Paths), isStream):
		return git.Patch{}, errors.New("a diff driver cannot read a pipe again")
	case o.has("-R"):
		slices.Reverse(names)
	}
	return d.git.In(startFolder()).Patch("diff", slices.Concat([]string{"--no-index"}, o.shaping, []string{"--"}, names)...)
}

func isStream(name string) bool {
	info, err := os.Stat(fromStartFolder(name))
	return name == "-" || err == nil && !git.IsNullFile(name) && !info.Mode().IsRegular() && !info.IsDir()
}

// relativeFolder returns the folder that --relative or diff.relative has cut from the paths of the call, or "".
func (d *Diff) relativeFolder(o diffOptions) string {
	option := o.last("--relative", "--no-relative")
	if option.Text == "--relative" || option.Text == "" && startFolder() != "" && !o.isPlumbing() && d.isSet("diff.relative") {
		return startFolder()
	}
	return option.Value
}

// A comparison is the file of a call, laid out for git to compare again.
type comparison struct {
	// before and after hold the files of each side, as they are before -R swaps them.
	before, after []git.Side
	// inWorktree reports that after is the worktree.
	inWorktree bool
	options    []string
}

func (c Call) layOut(o diffOptions, folder string) (comparison, error) {
	out := comparison{options: slices.Concat(o.shaping, []string{"--no-relative"})}
	if folder != "" {
		out.options = append(out.options, "--relative="+folder)
	}
	var err error
	files := func(side git.Side, file string) []git.Side {
		if !side.Exists() {
			return nil
		}
		if side.OnDisk() && strings.HasPrefix(side.Mode, "100") && file != path.Join(folder, side.Path) {
			err = errors.New("a diff driver cannot tell where " + side.Path + " is")
		}
		side.Path = path.Join(folder, side.Path)
		out.inWorktree = out.inWorktree || side.OnDisk() || isDirtySubmodule(side, file)
		return []git.Side{side}
	}
	out.before, out.after = files(c.Old, c.OldFile), files(c.New, c.NewFile)
	const anySimilarity = "=0.01%" // the caller has already judged the files alike
	switch c.relation {
	case "rename":
		out.options = append(out.options, "--find-renames"+anySimilarity, "--diff-filter=R")
	case "copy":
		out.options = append(out.options, "--find-copies"+anySimilarity, "--find-copies-harder", "--diff-filter=C")
		out.after = append(out.after, out.before...)
	default:
		out.options = append(out.options, "--no-renames")
	}
	if o.has("-R") {
		out.before, out.after = out.after, out.before
	}
	return out, err
}

// isDirtySubmodule reports whether a side is a submodule with uncommitted edits, for which git still passes a commit's id.
func isDirtySubmodule(side git.Side, file string) bool {
	if side.Mode != git.ModeSubmodule {
		return false
	}
	content, err := os.ReadFile(file)
	return err == nil && strings.HasSuffix(string(content), "-dirty\n")
}

// treePatch compares a temporary tree with another, or with the worktree.
func (d *Diff) treePatch(o diffOptions) (git.Patch, error) {
	c, err := d.call.layOut(o, d.relativeFolder(o))
	if err != nil {
		return git.Patch{}, err
	}
	stored := [][]git.Side{c.before, c.after}
	if c.inWorktree {
		stored = stored[:1]
	}
	g, trees, remove, err := d.git.WithTrees(max(d.call.Old.ID, d.call.New.ID), stored...)
	defer remove()
	if err != nil {
		return git.Patch{}, err
	}
	var patch git.Patch
	switch {
	case c.inWorktree:
		patch, err = d.worktreePatch(g, c, trees[0])
	case o.isPlumbing():
		patch, err = g.Patch("diff-tree", append(c.options, trees[0], trees[1], "--")...)
	case d.call.namesTwoFiles():
		patch, err = g.Patch("diff", append(c.options, trees[0]+":"+c.before[0].Path, trees[1]+":"+c.after[0].Path, "--")...)
	default:
		patch, err = g.Patch("diff", append(c.options, trees[0], trees[1], "--")...)
	}
	if err == nil && patch.Text == "" && d.call.relation != "" {
		err = errors.New("a diff driver cannot repeat this " + d.call.relation)
	}
	return patch, err
}

// worktreePatch compares a tree with the worktree.
func (d *Diff) worktreePatch(g git.Git, c comparison, tree string) (git.Patch, error) {
	var paths []string
	for _, file := range slices.Concat(c.before, c.after) {
		paths = append(paths, file.Path)
	}
	command := "diff"
	if d.options.isPlumbing() {
		command = "diff-index"
	}
	if !d.call.namesTwoFiles() {
		patch, err := g.Patch(command, slices.Concat(c.options, []string{tree, "--"}, git.Exactly(paths...))...)
		if err != nil || !d.call.lacksASide(patch) {
			return patch, err
		}
	}
	// The caller is "git diff <blob> <file>", whose file need not be in the index.
	return g.Patch("diff", slices.Concat(c.options, []string{tree + ":" + paths[0], "--"}, git.Exactly(paths[1]))...)
}

// lacksASide reports whether a patch adds or deletes a file that the call has on both sides.
func (c Call) lacksASide(patch git.Patch) bool {
	_, rest, _ := strings.Cut(patch.Text, "\n")
	secondLine, _, _ := strings.Cut(rest, "\n")
	return c.Old.Exists() && c.Old.Mode == c.New.Mode && c.relation == "" && strings.Contains(secondLine, " file mode ")
}
