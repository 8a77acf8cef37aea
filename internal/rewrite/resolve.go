package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A Resolution is what Resolve did with one spec.
type Resolution struct {
	Path string
	Merged
	// LeftAlone is why the file was not touched, or nil.
	LeftAlone error
}

var (
	errOneSided = errors.New("one side deleted or moved it, or it is a link; keep it with git add, or drop it with git rm")
	errBegun    = errors.New("someone has begun to resolve it; git checkout --merge brings the conflict back")
)

// Resolve merges, by requirement, the specs that a stopped merge has left in
// conflict. It stages each one that comes out clean, and calls report for every one.
func Resolve(g git.Git, pathspecs []string, report func(Resolution)) error {
	top, err := g.Top()
	if err != nil {
		return err
	}
	files, err := g.Unmerged(pathspecs)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "git-specdiff-")
	if err != nil {
		return fmt.Errorf("resolving conflicts: %w", err)
	}
	defer os.RemoveAll(scratch)
	r := resolver{git: g.In(top), top: top, scratch: scratch}
	for _, file := range files {
		if !mdspec.IsSpec(file.Path) {
			continue
		}
		resolution, err := r.resolve(file)
		if err != nil {
			return fmt.Errorf("resolving %s: %w", file.Path, err)
		}
		report(resolution)
	}
	return nil
}

type resolver struct {
	git          git.Git
	top, scratch string
}

func (r resolver) resolve(file git.UnmergedFile) (Resolution, error) {
	resolution, name := Resolution{Path: file.Path}, filepath.Join(r.top, file.Path)
	if !isRegular(file.Ours) || !isRegular(file.Theirs) {
		resolution.LeftAlone = errOneSided
		return resolution, nil
	}
	current, err := os.ReadFile(name)
	if errors.Is(err, os.ErrNotExist) {
		resolution.LeftAlone = errBegun
		return resolution, nil
	} else if err != nil {
		return resolution, err
	}
	m, err := r.prepare(file, string(current))
	if err != nil {
		return resolution, err
	}
	merged, err := m.Merge()
	switch {
	case merged.Doubt != nil:
		resolution.LeftAlone = merged.Doubt // git has merged it by lines already
	case err != nil:
		return resolution, err
	case !sameButForLabels(merged.Content, string(current)) && !r.isAsGitLeftIt(m, file.Path, string(current)):
		resolution.LeftAlone = errBegun
	default:
		resolution.Merged = merged
		err = save(r.top, name, merged.Content)
		if err == nil && merged.Clean {
			err = r.git.Stage([]string{file.Path})
		}
		return resolution, err
	}
	return resolution, nil
}

func isRegular(s git.Side) bool { return strings.HasPrefix(s.Mode, "100") }

// prepare writes the three versions to scratch files, and keeps the labels that git gave the sides.
func (r resolver) prepare(file git.UnmergedFile, current string) (FileMerge, error) {
	m := FileMerge{Git: r.git, Ours: filepath.Join(r.scratch, "ours"), Base: filepath.Join(r.scratch, "base"), Theirs: filepath.Join(r.scratch, "theirs")}
	for name, side := range map[string]git.Side{m.Ours: file.Ours, m.Base: file.Base, m.Theirs: file.Theirs} {
		var content string
		var err error
		if side.Exists() {
			content, err = r.git.CheckedOut(side.ID, file.Path)
		}
		if err := cmp.Or(err, os.WriteFile(name, []byte(content), 0o600)); err != nil {
			return m, err
		}
	}
	size, err := r.git.MarkerSize(file.Path)
	if err != nil {
		return m, err
	}
	label := func(sign, otherwise string) string {
		_, rest, _ := strings.Cut("\n"+current, "\n"+strings.Repeat(sign, size)+" ")
		line, _, _ := strings.Cut(rest, "\n")
		return cmp.Or(strings.TrimSpace(line), otherwise)
	}
	m.Markers = merge.Markers{Size: size, OursLabel: label("<", "ours"), BaseLabel: label("|", "base"), TheirsLabel: label(">", "theirs")}
	return m, nil
}

// isAsGitLeftIt reports whether nobody has edited a file since the merge
// stopped. Most merges record what they wrote as AUTO_MERGE. For the others, and
// after "git checkout --conflict", the text merge is made again in each style.
func (r resolver) isAsGitLeftIt(m FileMerge, path, current string) bool {
	recorded, err := r.git.CheckedOut("AUTO_MERGE:"+path, path)
	if err == nil && recorded == current {
		return true
	}
	for _, m.Style = range []string{"merge", "diff3", "zdiff3"} {
		again, err := m.byLines(m.Base, nil)
		if err == nil && sameButForLabels(again.Content, current) {
			return true
		}
	}
	return false
}

func sameButForLabels(a, b string) bool {
	label := regexp.MustCompile(`(?m)^([<|>]{3,}) [^\r\n]*`)
	return label.ReplaceAllString(a, "$1") == label.ReplaceAllString(b, "$1")
}
