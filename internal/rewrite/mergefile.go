package rewrite

import (
	"cmp"
	"errors"
	"os"
	"strconv"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A FileMerge is a merge of three files, with the options of git merge-file.
type FileMerge struct {
	Git                git.Git
	Ours, Base, Theirs string
	// Markers has the labels, the size and the favoured side.
	Markers merge.Markers
	// Style is "merge", "diff3" or "zdiff3", or "" for the setting merge.conflictStyle.
	Style string
}

// A Merged is the result of a FileMerge.
type Merged struct {
	Content string
	// Clean reports that Content has no conflict markers of this merge.
	Clean    bool
	Outcomes []merge.Outcome
	// Doubt is why the files were merged by lines, or nil.
	Doubt error
}

// Merge merges the files by requirement or, on any doubt, by lines. It changes no file.
func (m FileMerge) Merge() (Merged, error) {
	var specs [3]*mdspec.Spec
	for i, name := range []string{m.Ours, m.Base, m.Theirs} {
		var err error
		specs[i], err = source.ReadFile(name)
		if errors.Is(err, source.ErrTooLarge) {
			return m.byLines(m.Base, err)
		} else if err != nil {
			return Merged{}, err
		}
	}
	merged := m.byRequirement(specs)
	if merged.Doubt == nil {
		return merged, nil
	}
	byLines, err := m.byLines(m.Base, merged.Doubt)
	if err != nil || !byLines.Clean || errors.As(merged.Doubt, new(merge.Unstructured)) || m.Markers.Favor != merge.FavorNone {
		return byLines, err
	}
	fault := panics.AsError(func() error { return merge.Check(mdspec.Parse(byLines.Content), specs[0], specs[1], specs[2]) })
	if fault != nil {
		return m.byLines(os.DevNull, fault) // with no base, git makes a conflict of every difference
	}
	return byLines, nil
}

func (m FileMerge) byRequirement(specs [3]*mdspec.Spec) (merged Merged) {
	merged.Doubt = panics.AsError(func() error {
		result, err := merge.Specs(specs[0], specs[1], specs[2])
		if err != nil {
			return err
		}
		merged.Clean, merged.Outcomes = result.Clean() || m.Markers.Favor != merge.FavorNone, result.Outcomes
		if !merged.Clean {
			m.Markers.ShowBase = showsBase(m.Git, m.Style)
		}
		merged.Content = result.Text(m.Markers)
		return nil
	})
	return merged
}

// showsBase reports whether a conflict style, by default the configured one, has the base's version.
func showsBase(g git.Git, style string) bool {
	if style == "" {
		config, _ := g.Config() // with no git, the default holds
		style = config.Get("merge.conflictStyle")
	}
	return style == "diff3" || style == "zdiff3"
}

func (m FileMerge) byLines(base string, doubt error) (Merged, error) {
	options := []string{"-L", m.Markers.OursLabel, "-L", m.Markers.BaseLabel, "-L", m.Markers.TheirsLabel}
	if m.Markers.Size > 0 {
		options = append(options, "--marker-size="+strconv.Itoa(m.Markers.Size))
	}
	if m.Markers.Favor != merge.FavorNone {
		options = append(options, [...]string{merge.FavorOurs: "--ours", merge.FavorTheirs: "--theirs", merge.FavorBoth: "--union"}[m.Markers.Favor])
	}
	if base != m.Base || m.Style == "merge" {
		options = append(options, "--no-diff3") // which keeps each conflict as small as it can be
	} else if m.Style != "" {
		options = append(options, "--"+m.Style)
	}
	content, clean, err := m.Git.MergeFiles(options, m.Ours, base, m.Theirs)
	return Merged{Content: content, Clean: clean, Doubt: doubt}, err
}

// Save replaces the file of ours.
func (m FileMerge) Save(content string) error {
	err := atomicfile.Write(m.Ours, []byte(content), 0o666)
	if !errors.Is(err, atomicfile.ErrNotRegular) {
		return err
	}
	top, _ := m.Git.Top() // outside a repository, the project is the current folder
	return save(cmp.Or(top, "."), m.Ours, content)
}
