package render

import (
	"strings"

	"github.com/fatih/color"
)

// A Palette holds the terminal's colours.
type Palette struct {
	Added, Removed, Modified []color.Attribute
	// File is for a file's path, and Context for text that has not changed.
	File, Context []color.Attribute
	Commit        []color.Attribute
}

// DefaultPalette returns git's own colours. It has no fixed shades, so the
// terminal's theme decides, and it reads on dark and light backgrounds alike.
func DefaultPalette() *Palette {
	return &Palette{
		Added:    []color.Attribute{color.FgGreen},
		Removed:  []color.Attribute{color.FgRed},
		Modified: []color.Attribute{color.FgCyan},
		File:     []color.Attribute{color.Bold},
		Context:  []color.Attribute{color.Faint},
		Commit:   []color.Attribute{color.FgYellow},
	}
}

// A style is the role of some text, which the palette maps to a colour.
type style uint8

const (
	plain style = iota
	added
	removed
	modified
	addedWord
	removedWord
	addedBold
	removedBold
	modifiedBold
	bold
	fileName
	context
	aside
	commitID
	notice
	alarm
	styles // how many there are
)

// sequences returns the escape sequence that starts each style. Changed words
// are struck or underlined as well, so that they do not rest on colour alone.
func (p *Palette) sequences() (all [styles]string) {
	if p == nil {
		return all
	}
	set := func(s style, base []color.Attribute, more ...color.Attribute) {
		if len(base)+len(more) > 0 {
			var b strings.Builder
			c := color.New(base...).Add(more...)
			c.EnableColor()
			c.SetWriter(&b)
			all[s] = b.String()
		}
	}
	set(added, p.Added)
	set(removed, p.Removed)
	set(modified, p.Modified)
	set(addedWord, p.Added, color.Bold, color.Underline)
	set(removedWord, p.Removed, color.CrossedOut)
	set(addedBold, p.Added, color.Bold)
	set(removedBold, p.Removed, color.Bold)
	set(modifiedBold, p.Modified, color.Bold)
	set(bold, nil, color.Bold)
	set(fileName, p.File)
	set(context, p.Context)
	set(aside, nil, color.Faint)
	set(commitID, p.Commit)
	set(notice, nil, color.FgMagenta)
	set(alarm, nil, color.FgRed, color.Bold)
	return all
}
