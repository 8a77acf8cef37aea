package main

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
)

// wantsColor decides as git diff would, and minds NO_COLOR unless the command line overrules it.
func (s *screen) wantsColor(flag colorFlag, config git.Config) bool {
	when := string(flag)
	if when == "" {
		when = strings.ToLower(cmp.Or(config.Last("color.diff", "diff.color"), config.Last("color.ui")))
	}
	switch paged := s.pagerCommand != "" || s.inGitPager; {
	case flag == "always":
		return true
	case git.IsFalse(when) || os.Getenv("NO_COLOR") != "":
		return false
	case when == "always":
		return true
	case paged && git.IsFalse(config.Last("color.pager", "pager.color")):
		return false
	}
	return s.watched() && cmp.Or(os.Getenv("TERM"), "dumb") != "dumb"
}

// palette returns the default colours with the user's color.diff.* in their place.
func palette(g git.Git, config git.Config) *render.Palette {
	p := render.DefaultPalette()
	if !config.HasPrefix("color.diff.") {
		return p
	}
	colors, _ := g.Colors() // git diff itself complains of a bad colour
	slots := map[string]*[]color.Attribute{
		"new": &p.Added, "old": &p.Removed, "frag": &p.Modified, "meta": &p.File,
		"context": &p.Context, "plain": &p.Context, "commit": &p.Commit,
	}
	for _, c := range colors {
		if slot := slots[strings.TrimPrefix(c.Key, "color.diff.")]; slot != nil {
			*slot = nil
			for code := range strings.SplitSeq(strings.Trim(c.Value, "\x1b[m"), ";") {
				if n, err := strconv.Atoi(code); err == nil {
					*slot = append(*slot, color.Attribute(n))
				}
			}
		}
	}
	return p
}
