package mdspec

import "strings"

// CellSeparator stands between the cells in the text of a table row.
const CellSeparator = " | "

// Cells returns the cells of a table row.
func (b *Block) Cells() []string { return strings.Split(b.Text, CellSeparator) }

func startsTable(text, following string) bool {
	if strings.IndexByte(text, '|') < 0 {
		return false
	}
	next, _, _ := strings.Cut(following, "\n")
	return isTableRule(strings.TrimLeft(next, " \t>"))
}

func isTableRule(text string) bool {
	return strings.TrimLeft(text, "|:- \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

// tableRow returns a row without its padding and its outer bars.
func tableRow(text string, rule bool) (BlockKind, string) {
	cells := splitCells(text)
	if !rule {
		return TableRow, strings.Join(cells, CellSeparator)
	}
	for i, cell := range cells {
		left, right, _ := strings.Cut(cell, "-")
		cells[i] = left + "---" + strings.TrimLeft(right, "-")
	}
	return TableRule, strings.Join(cells, CellSeparator)
}

func splitCells(text string) []string {
	var cells []string
	text = strings.TrimPrefix(text, "|")
	start := 0
	for i := range len(text) {
		if text[i] == '|' && (i == 0 || text[i-1] != '\\') {
			cells = append(cells, Squeeze(text[start:i]))
			start = i + 1
		}
	}
	if start < len(text) {
		cells = append(cells, Squeeze(text[start:]))
	}
	return cells
}
