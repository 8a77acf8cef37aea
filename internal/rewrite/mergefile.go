package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/internal/driver"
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
	// DriverPath is the path of the spec, if git runs this merge as its driver. The options of that git then apply.
	DriverPath string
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
			return m.with(m.callersOptions()).byLines(m.Base, err)
		} else if err != nil {
			return Merged{}, err
		}
	}
	var result *merge.Result
	doubt := panics.AsError(func() (err error) {
		result, err = merge.Specs(specs[0], specs[1], specs[2])
		return err
	})
	if doubt != nil || !result.Clean() { // no option changes a clean merge, so most merges need not ask git
		options := m.callersOptions()
		merged, ok := m.ignoringWhitespace(options.Whitespace, specs)
		if ok {
			return merged, nil
		}
		m = m.with(options)
	}
	if doubt != nil {
		return m.byCheckedLines(specs, doubt)
	}
	merged, doubt := m.byRequirement(result)
	if doubt != nil {
		return m.byCheckedLines(specs, doubt)
	}
	return merged, nil
}

func (m FileMerge) callersOptions() driver.MergeOptions {
	if m.DriverPath == "" {
		return driver.MergeOptions{}
	}
	return driver.ReadMergeOptions(m.Git, m.DriverPath, m.Markers.Size)
}

// with returns the merge with the calling git's options, where it has none of its own.
func (m FileMerge) with(options driver.MergeOptions) FileMerge {
	favors := map[string]merge.Favor{"ours": merge.FavorOurs, "theirs": merge.FavorTheirs, "union": merge.FavorBoth}
	m.Markers.Favor, m.Style = cmp.Or(m.Markers.Favor, favors[options.Favor]), cmp.Or(m.Style, options.Style)
	return m
}

// ignoringWhitespace returns git's merge by lines under options that ignore white space, if that is clean and passes the check.
func (m FileMerge) ignoringWhitespace(options []string, specs [3]*mdspec.Spec) (Merged, bool) {
	if len(options) == 0 {
		return Merged{}, false
	}
	content, err := m.Git.MergeFilesWith(options, m.Ours, m.Base, m.Theirs)
	merged := Merged{Content: content, Clean: true, Doubt: errors.New("git was told to ignore white space")}
	return merged, err == nil && checkMerged(content, specs) == nil
}

// byRequirement writes out the result of a merge by requirement. An error is a reason to merge by lines instead.
func (m FileMerge) byRequirement(result *merge.Result) (merged Merged, doubt error) {
	merged = Merged{Clean: result.Clean() || m.Markers.Favor != merge.FavorNone, Outcomes: result.Outcomes}
	m.Markers.ShowBase = !merged.Clean && showsBase(m.Git, m.Style)
	doubt = panics.AsError(func() error {
		merged.Content = result.Text(m.Markers)
		if merged.Clean && !result.Clean() {
			return m.checkSettled(merged.Content)
		}
		return nil
	})
	return merged, doubt
}

// checkSettled fails if favouring a side has dropped text that git would keep. Two
// requirements with one number, or an item under another parent, are a conflict here
// and none to git, so a script that says "-X theirs" has not asked to lose either.
func (m FileMerge) checkSettled(content string) error {
	byLines, err := m.byLines(m.Base, nil)
	if err != nil {
		return nil //nolint:nilerr // git cannot merge the file, as in UTF-16, so it would keep nothing more
	}
	settled := mdspec.Parse(content)
	for _, r := range mdspec.Parse(byLines.Content).Requirements {
		if settled.Requirement(r.Name) == nil {
			return fmt.Errorf("favouring one side would drop %q", r.Name)
		}
	}
	m.Markers.Favor = merge.FavorNone
	plain, err := m.byLines(m.Base, nil)
	if doublesPart := len(mdspec.Parse(plain.Content).Parts()) > len(settled.Parts()); err == nil && plain.Clean && !doublesPart {
		return errors.New("git sees no conflict in which to favour a side")
	}
	return nil
}

// byCheckedLines returns git's merge by lines, but a conflict in place of a clean result that fails the check.
func (m FileMerge) byCheckedLines(specs [3]*mdspec.Spec, doubt error) (Merged, error) {
	merged, err := m.byLines(m.Base, doubt)
	if err != nil || !merged.Clean || errors.As(doubt, new(merge.Unstructured)) || m.Markers.Favor != merge.FavorNone {
		return merged, err
	}
	fault := checkMerged(merged.Content, specs)
	if fault != nil {
		return m.byLines(os.DevNull, fault) // with no base, git makes a conflict of every difference
	}
	return merged, nil
}

func checkMerged(content string, specs [3]*mdspec.Spec) error {
	return panics.AsError(func() error { return merge.Check(mdspec.Parse(content), specs[0], specs[1], specs[2]) })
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
