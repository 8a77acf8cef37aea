package render

import (
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// table writes the runs of one table. Folded rows stay in it, so that all rows share their columns.
func (p *page) table(runs []view.Run, c column) {
	p.raw(`<div class="scroll">`)
	p.openTable(runs, c)
	for _, r := range runs {
		if r.Kind == view.FoldedRun {
			p.raw(`<tbody class="folded"><tr><td class="sign"></td><td colspan="`, strconv.Itoa(len(r.Lines[0].Cells())), `">`)
			p.fold(r.FoldedPhrase(), func() {})
			p.raw("</td></tr>")
		} else {
			p.raw("<tbody>")
		}
		for i := range r.Lines {
			p.tableRow(r.Lines, i, c)
		}
		p.raw("</tbody>")
	}
	p.raw("</table></div>")
}

func (p *page) tableRow(rows []semantic.Line, i int, c column) {
	row, class := &rows[i], lineClass(&rows[i], c)
	if row.Block().Kind == mdspec.TableRule && class == "kept" {
		return
	}
	p.raw(`<tr class="`, class, " ", row.Op.String(), `">`)
	if c == editedTable {
		p.element("td", "sign", view.Sign(row.Op))
	}
	for _, cell := range rowCells(row) {
		p.raw("<", cellTag(rows, i), onlyIf(displayWidth(cellText(cell)) > shortCell, ` class="long"`), ">")
		inlineHTML(&p.Builder, cell, c.omit, escapeHTML)
		p.raw("</", cellTag(rows, i), ">")
	}
	if row.Shift() != 0 {
		p.element("td", "aside", view.ShiftPhrase(row))
	}
	p.raw("</tr>")
}

// shortCell is the most characters of a cell that stays on one line. A longer one wraps between its words.
const shortCell = 20

// openTable starts a table. One that may be too wide for paper gets the width that each column
// needs, in characters, from which the style sheet works out the columns and the size of the type.
func (p *page) openTable(runs []view.Run, c column) {
	const fitsOnPaper, padding = 70, 2
	var needs []int
	for _, r := range runs {
		for i := range r.Lines {
			for column, cell := range rowCells(&r.Lines[i]) {
				if column == len(needs) {
					needs = append(needs, 0)
				}
				if r.Lines[i].Block().Kind != mdspec.TableRule {
					needs[column] = max(needs[column], neededWidth(cellText(cell))+padding)
				}
			}
		}
	}
	if c == editedTable {
		needs = append([]int{padding}, needs...) // for the signs
	}
	total := 0
	for _, n := range needs {
		total += n
	}
	if total <= fitsOnPaper {
		p.raw("<table>")
		return
	}
	p.raw(`<table class="wide" style="--total:`, strconv.Itoa(total), `"><colgroup>`)
	for _, n := range needs {
		p.raw(`<col style="--needs:`, strconv.Itoa(n), `">`)
	}
	p.raw("</colgroup>")
}

// neededWidth returns the width of a text's longest word, or more for a long text, so that it does not become a tall strip.
func neededWidth(text string) int {
	width := min(displayWidth(text)/4, shortCell)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || mdspec.Unspaced(r) }) {
		width = max(width, displayWidth(word))
	}
	return width
}

func cellText(cell []semantic.Span) string {
	return strings.Join(convert(cell, func(s semantic.Span) string { return s.Text }), "")
}
