package words

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// references are the words after which a number is a place in a text and not a value.
var references = strings.Fields("step steps section item phase rule table figure scenario requirement # § 第 骤")

// units gives each unit's spellings, and its size in the first unit of its kind.
var units = []struct {
	kind, spellings string
	size            float64
}{
	{"time", " ms millisecond 毫秒 ", 1},
	{"time", " s sec second 秒 ", 1e3},
	{"time", " min minute 分钟 ", 60e3},
	{"time", " h hour 小时 ", 3600e3},
	{"time", " day 天 ", 24 * 3600e3},
	{"time", " week 周 ", 7 * 24 * 3600e3},
	{"months", " month 月 ", 1},
	{"months", " year 年 ", 12},
	{"size", " byte ", 1},
	{"size", " kb kib ", 1 << 10},
	{"size", " mb mib ", 1 << 20},
	{"size", " gb gib ", 1 << 30},
}

// A quantity is a number with its unit, spelt so that "60 seconds" and "1 min" are equal.
type quantity struct{ amount, kind string }

type valueEdit struct{ old, fresh string }

// valueChanges returns the values that stand for others. In "4 and 5" → "4, 5
// and 6" none does: the 5 that seems replaced comes back in another edit.
func (d *Diff) valueChanges() []valueEdit {
	var values []valueEdit
	others := make([]textdiff.Edit, 0, 8)
	for _, e := range d.phrases {
		if old, fresh, ok := d.valueChange(e); ok {
			values = append(values, valueEdit{old, fresh})
		} else {
			others = append(others, e)
		}
	}
	if len(values) == 0 {
		return nil
	}
	gone, come := map[string]bool{}, map[string]bool{}
	for _, e := range others {
		for i := e.Start; i < e.End; i++ {
			gone[d.old.word(i)] = true
		}
		for i := e.ReplStart; i < e.ReplEnd; i++ {
			come[d.fresh.word(i)] = true
		}
	}
	return slices.DeleteFunc(values, func(v valueEdit) bool { return come[v.old] || gone[v.fresh] })
}

// valueChange recognises one number put for another, with or without its unit, or one unit for another.
func (d *Diff) valueChange(e textdiff.Edit) (oldText, freshText string, ok bool) {
	if isNumber(d.old.word(e.Start-1)) && isUnit(d.old.word(e.Start)) {
		e.Start, e.ReplStart = e.Start-1, e.ReplStart-1
	}
	old, oldOK := quantityAt(&d.old, e.Start, e.End)
	fresh, freshOK := quantityAt(&d.fresh, e.ReplStart, e.ReplEnd)
	if !oldOK || !freshOK || old == fresh || isLabel(&d.old, e.Start, e.End) {
		return "", "", false
	}
	return excerptAt(&d.old, e.Start, e.End), excerptAt(&d.fresh, e.ReplStart, e.ReplEnd), true
}

// isLabel reports whether a number names something: "step 3", "FR-3", "issues/3", or the "3." that opens a heading.
func isLabel(t *tokens, from, to int) bool {
	lead := strings.ToLower(t.word(from - 1))
	joined := (lead == "-" || lead == "/") && t.keys[from-1] == lead && Length(t.word(from-2)) > 0 && !isNumber(t.word(from-2))
	opens := strings.TrimLeft(t.between(0, from), "#*_( ") == "" && (t.word(to) == "." || t.word(to) == ")")
	return joined || opens || slices.Contains(references, lead)
}

// quantityAt reads tokens that are a number, perhaps with a sign and a unit.
func quantityAt(t *tokens, from, to int) (quantity, bool) {
	sign := ""
	if to-from > 1 && t.word(from) == "-" {
		sign, from = "-", from+1
	}
	if to == from || !isNumber(t.word(from)) || to-from > 2 || to-from == 2 && !isUnit(t.word(from+1)) {
		return quantity{}, false
	}
	unit := strings.TrimLeft(t.word(from), "0123456789.,")
	number := sign + strings.TrimSuffix(t.word(from), unit)
	if to-from == 2 {
		unit = t.word(from + 1)
	}
	if i := strings.LastIndexByte(number, ','); len(number)-i == len(",000") {
		number = strings.ReplaceAll(number, ",", "")
	}
	kind, size := measure(unit)
	if amount, err := strconv.ParseFloat(number, 64); err == nil {
		number = strconv.FormatFloat(amount*size, 'g', 15, 64)
	}
	return quantity{number, kind}, true
}

func isNumber(word string) bool {
	unit := strings.TrimLeft(word, "0123456789.,")
	return word != "" && isDigit(word[0]) && len(unit) <= 3 && !strings.ContainsFunc(unit, unicode.IsDigit)
}

func isUnit(word string) bool {
	kind, _ := measure(word)
	return kind[0] != '?'
}

// measure returns what a unit measures, and its size. One that is not known is a kind of its own.
func measure(unit string) (kind string, size float64) {
	unit = strings.ToLower(unit)
	for _, u := range units {
		if unit != "" && (strings.Contains(u.spellings, " "+unit+" ") || strings.Contains(u.spellings, " "+strings.TrimSuffix(unit, "s")+" ")) {
			return u.kind, u.size
		}
	}
	return "?" + unit, 1
}
