package words

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// A value is a quantity with its bound, as in "at most 60 seconds", or one of
// the two alone, or a switch such as "true". Equal values are spelt alike.
type value struct {
	bound string
	quantity
	// The value is the tokens from start up to end, and its quantity starts at number.
	start, number, end int
}

type valueEdit struct {
	textdiff.Edit
	old, fresh string
}

// valueChanges returns the values that stand for others. In "4 and 5" → "4, 5
// and 6" none does: the 5 that seems replaced comes back in another edit.
func (d *Diff) valueChanges() []valueEdit {
	var values []valueEdit
	others := make([]textdiff.Edit, 0, 8)
	for _, e := range d.phrases {
		if v, ok := d.valueChange(e); !ok {
			others = append(others, e)
		} else if len(values) == 0 || values[len(values)-1].End <= v.Start {
			values = append(values, v)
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

// valueChange recognises an edit that lies inside one value on both sides, and makes it another.
func (d *Diff) valueChange(e textdiff.Edit) (valueEdit, bool) {
	const longest = 8 // tokens in a value
	if e.End-e.Start > longest || e.ReplEnd-e.ReplStart > longest {
		return valueEdit{}, false
	}
	kept := 0
	for kept < min(e.Start, e.ReplStart, longest) && d.old.keys[e.Start-kept-1] == d.fresh.keys[e.ReplStart-kept-1] {
		kept++
	}
	for ; kept >= 0; kept-- {
		old := valueAt(&d.old, e.Start-kept)
		if old.end == old.start || old.end < e.End {
			continue
		}
		fresh := valueAt(&d.fresh, e.ReplStart-kept)
		touched := old.end > e.Start || fresh.end > e.ReplStart
		if fresh.end >= e.ReplEnd && touched && old.comparableTo(fresh) {
			return d.describe(e, old, fresh)
		}
	}
	return valueEdit{}, false
}

func (v value) comparableTo(other value) bool {
	return (v.bound == "") == (other.bound == "") && (v.amount == "") == (other.amount == "") && (v.kind == switchKind) == (other.kind == switchKind)
}

// describe quotes as much of two values as it takes to see how they differ, if they do.
func (d *Diff) describe(e textdiff.Edit, old, fresh value) (valueEdit, bool) {
	if old.bound == fresh.bound {
		if old.equals(fresh.quantity) || old.kind != switchKind && isLabel(&d.old, old, fresh.quantity) {
			return valueEdit{}, false
		}
		old.start, fresh.start = old.number, fresh.number
		if old.unit == fresh.unit && e.End <= old.unitStart && e.ReplEnd <= fresh.unitStart {
			old.end, fresh.end = old.unitStart, fresh.unitStart
		}
	}
	at := textdiff.Edit{Start: old.start, End: old.end, ReplStart: fresh.start, ReplEnd: fresh.end}
	return valueEdit{at, excerptAt(&d.old, old.start, old.end), excerptAt(&d.fresh, fresh.start, fresh.end)}, true
}

// valueAt reads the value that starts at a token. It is empty if there is none.
func valueAt(t *tokens, start int) value {
	v := value{start: start}
	v.bound, v.number = boundAt(t, start)
	v.quantity, v.end = quantityAt(t, v.number)
	return v
}

// bounds gives the words for each comparison.
var bounds = []struct {
	sign      string
	spellings []string
}{
	{"<=", []string{"at most", "no more than", "not more than", "up to", "no later than", "less than or equal to", "maximum", "max", "最多", "至多"}},
	{">=", []string{"at least", "no less than", "no fewer than", "no earlier than", "greater than or equal to", "minimum", "min", "至少", "最少"}},
	{"<", []string{"less than", "fewer than", "lower than", "shorter than", "smaller than", "小于", "少于"}},
	{">", []string{"more than", "greater than", "higher than", "longer than", "larger than", "大于", "多于"}},
	{"=", []string{"exactly"}},
}

// boundAt reads a comparison, in signs or in words, and returns its sign and its end.
func boundAt(t *tokens, start int) (sign string, end int) {
	switch word := t.word(start); word {
	case "":
		return "", start
	case "≤":
		return "<=", start + 1
	case "≥":
		return ">=", start + 1
	case "<", ">", "=", "!":
		return signAt(t, start)
	}
	text := strings.TrimLeft(t.between(start, len(t.keys)), " ")
	for _, b := range bounds {
		for _, spelling := range b.spellings {
			if n := len(spelling); text != "" && text[0]|0x20 == spelling[0]|0x20 && len(text) >= n && strings.EqualFold(text[:n], spelling) {
				if end, whole := slices.BinarySearch(t.starts, int32(len(t.text)-len(text)+n)); whole {
					return b.sign, end
				}
			}
		}
	}
	return "", start
}

// signAt reads "<", ">=" or "!=". A sign with no space or number beside it is markup, as in "<br>", or part of an arrow.
func signAt(t *tokens, start int) (sign string, end int) {
	sign, end = t.word(start), start+1
	if t.joined(end) && t.word(end) == "=" {
		sign, end = sign+"=", end+1
	}
	apart := !t.joined(start) && !t.joined(end)
	if sign == "!" || !apart && len(sign) == 1 && (!isNumber(t.word(end)) || sign == "=" || t.word(start-1) == "-") {
		return "", start
	}
	return strings.Replace(sign, "==", "=", 1), end
}

// references are the words after which a number is a place in a text and not a value.
var references = []string{
	"step", "steps", "section", "item", "phase", "rule", "table", "figure", "scenario", "requirement", "line", "task", "issue", "pr", "#", "§", "第", "骤",
	"paso", "passo", "étape", "schritt", "шаг", "шагу",
}

// standards are the names after which a number is a size or a version, and not a place in a list.
var standards = []string{"aes", "sha", "rsa", "tls", "tlsv", "ssl", "http", "utf", "ipv", "base", "oauth", "gpt", "top", "p", "v", "int", "uint", "float"}

// isLabel reports whether a number names something: "step 3", "FR-3", "issues/3", or the "3." that opens a heading.
func isLabel(t *tokens, v value, replacement quantity) bool {
	if v.unit != "" {
		return false
	}
	if v.name != "" {
		return !slices.Contains(standards, v.name) && (!isBitCount(v.amount) || !isBitCount(replacement.amount))
	}
	lead := strings.ToLower(t.word(v.number - 1))
	inPath := (lead == "-" || lead == "/") && t.joined(v.number) && t.joined(v.number-1)
	opens := strings.TrimLeft(t.between(0, v.number), "#*_( ") == "" && (t.word(v.end) == "." || t.word(v.end) == ")")
	return inPath || opens || slices.Contains(references, lead)
}

func isBitCount(amount string) bool {
	n, _ := strconv.Atoi(amount)
	return n >= 128 && n%64 == 0
}
