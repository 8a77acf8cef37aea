package render

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// This file writes the tables of files and of changes for a terminal.

const (
	columnGap = 3
	// remarkWidth is the room that a table keeps for its last column.
	remarkWidth = 22
)

// A tableRow is a name, its counts and a remark.
type tableRow struct {
	// heading stands above the row, unless the row before has the same.
	heading                string
	name, remark           string
	nameStyle, remarkStyle style
	tallies                []view.Tally
}

func (r tableRow) nameWidth() int { return displayWidth(Escape(r.name)) }

func (r tableRow) talliesWidth() int {
	width := max(len(r.tallies)-1, 0)
	for _, t := range r.tallies {
		width += displayWidth(t.Text)
	}
	return width
}

func (v *textWriter) changeTable(verdicts []view.Verdict) {
	v.table(convert(verdicts, func(c view.Verdict) tableRow {
		return tableRow{name: c.Mark() + " " + c.Name, nameStyle: verdictStyle(c), tallies: c.Tallies, remark: c.ShortPhrase, remarkStyle: verdictStyle(c)}
	}))
}

// fileTable writes a row for each file. If the paths do not fit, it names each folder once, above its capabilities.
func (v *textWriter) fileTable(files []view.File) {
	rows := convert(files, func(f view.File) tableRow {
		return tableRow{name: view.QuotePath(f.Path), nameStyle: pathStyle(&f), tallies: f.Tallies, remark: f.Remarks, remarkStyle: aside}
	})
	nameWidth, _ := v.columnWidths(rows)
	if slices.ContainsFunc(rows, func(r tableRow) bool { return r.nameWidth() > nameWidth }) {
		for i := range rows {
			folder, name := files[i].FolderAndName()
			rows[i].heading, rows[i].name = view.QuotePath(folder), onlyIf(folder != "", "  ")+view.QuotePath(name)
			rows[i].remark = files[i].ShortRemarks()
		}
	}
	v.table(rows)
}

// columnWidths returns the widths of the first two columns. That of the names leaves out any name that does not fit.
func (v *textWriter) columnWidths(rows []tableRow) (names, tallies int) {
	for _, r := range rows {
		tallies = max(tallies, r.talliesWidth())
	}
	for _, r := range rows {
		if v.width == 0 || r.nameWidth()+tallies+2*columnGap+remarkWidth <= v.width {
			names = max(names, r.nameWidth())
		}
	}
	return names, tallies
}

// table writes rows in aligned columns. A name that is too long for its column has a line to itself.
func (v *textWriter) table(rows []tableRow) {
	nameWidth, talliesWidth := v.columnWidths(rows)
	for i, r := range rows {
		if i == 0 {
			v.gap()
		}
		if r.heading != "" && (i == 0 || r.heading != rows[i-1].heading) {
			v.line(aside, r.heading)
		}
		v.put(r.nameStyle, r.name)
		padding := nameWidth - r.nameWidth()
		if padding < 0 && (len(r.tallies) > 0 || r.remark != "") {
			v.end()
			padding = nameWidth
		}
		if len(r.tallies) > 0 {
			v.pad(padding + columnGap)
			v.tallies(r.tallies)
			padding = talliesWidth - r.talliesWidth()
		} else if talliesWidth > 0 {
			padding += columnGap + talliesWidth
		}
		if r.remark != "" {
			v.remark(r.remarkStyle, r.remark, padding+columnGap)
		}
		v.end()
	}
}

// remark adds the last column of a line, after a gap. If it does not fit there, as a list of changes may not, it goes below.
func (v *textWriter) remark(look style, text string, gap int) {
	const indent = 4
	used := gap
	for _, p := range v.pieces {
		used += displayWidth(p.text)
	}
	if v.width > 0 && used+displayWidth(Escape(text)) > v.width {
		if len(v.pieces) > 0 {
			v.end()
		}
		gap = indent
	}
	v.pad(gap)
	v.margin()
	v.put(look, text)
}
