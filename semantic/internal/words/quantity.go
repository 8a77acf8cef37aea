package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// A quantity is a number with its unit, spelt so that "60 seconds" and "1 min" are equal.
type quantity struct {
	// amount is in the first unit of its kind.
	amount, kind string
	// name is the word that the number is part of, as in "AES-256", in lower case.
	name string
	// digits and unit are as written, and unitStart is the token after the number.
	digits, unit string
	unitStart    int
}

// switchKind is the kind of "true" and "false".
const switchKind = "switch"

// equals allows for a unit that was only added or dropped.
func (q quantity) equals(other quantity) bool {
	if (q.unit == "") != (other.unit == "") {
		return q.digits == other.digits
	}
	return q.name != other.name || q.amount == other.amount && q.kind == other.kind
}

// units gives each unit's spellings, and its size in the first unit of its kind.
var units = []struct {
	kind, spellings string
	size            float64
}{
	{"time", " ms msec millisecond 毫秒 ", 1},
	{"time", " s sec second 秒 segundo seconde sekunde sekunden секунд секунды 초 ", 1e3},
	{"time", " m min minute 分钟 分 minuto minuten минут минуты 분 ", 60e3},
	{"time", " h hr hour 小时 時間 hora heure stunde stunden час часа часов 시간 ", 3600e3},
	{"time", " d day 天 日 día dia jour tage tagen день дня дней 일 ", 24 * 3600e3},
	{"time", " w wk week 周 週 semana semaine woche wochen ", 7 * 24 * 3600e3},
	{"months", " mo month 月 mes meses mois monate monaten ", 1},
	{"months", " y yr year 年 año ano jahre jahren ", 12},
	{"size", " bit ", 1},
	{"size", " b byte ", 8},
	{"size", " kb kib kilobyte ", 8 << 10},
	{"size", " mb mib megabyte ", 8 << 20},
	{"size", " gb gib gigabyte ", 8 << 30},
	{"size", " tb tib terabyte ", 8 << 40},
	{"rate", " kbps ", 8 << 10},
	{"rate", " mbps ", 8 << 20},
	{"rate", " gbps ", 8 << 30},
	{"share", " % percent ", 1},
}

// measure returns what a unit measures, and its size. It returns no kind for a word that is no unit.
func measure(unit string) (kind string, size float64) {
	const longest = len("milliseconds") + 2
	if unit == "" || len(unit) > longest {
		return "", 1
	}
	lower := strings.ToLower(unit)
	exact, singular := " "+lower+" ", " "+strings.TrimSuffix(lower, "s")+" "
	for _, u := range units {
		if strings.Contains(u.spellings, exact) || len(lower) > 2 && strings.Contains(u.spellings, singular) {
			if bits := len(unit) > 1 && chars.IsCapital(unit[0]) && unit[1] == 'b'; bits { // "Mb", where "MB" and "mb" are bytes
				return u.kind, u.size / 8
			}
			return u.kind, u.size
		}
	}
	return "", 1
}

var numberWords = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

// quantityAt reads the quantity that starts at a token, and returns its end, which is start if there is none.
func quantityAt(t *tokens, start int) (q quantity, end int) {
	word := t.word(start)
	if strings.EqualFold(word, "true") || strings.EqualFold(word, "false") {
		return quantity{amount: strings.ToLower(word), kind: switchKind, unitStart: start + 1}, start + 1
	}
	if q, end = numberAt(t, start); end == start {
		return quantity{}, start
	}
	q.unitStart = end
	if next := end; q.unit == "" && q.name == "" {
		if t.word(next) == "-" && t.joined(next) {
			next++
		}
		if kind, _ := measure(t.word(next)); kind != "" {
			q.unit, end = t.word(next), next+1
		}
	}
	kind, size := measure(q.unit)
	q.amount, q.kind = q.digits, cmp.Or(kind, strings.ToLower(q.unit))
	if i := strings.LastIndexByte(q.amount, ','); i >= 0 && len(q.amount)-i == len(",000") {
		q.amount = strings.ReplaceAll(q.amount, ",", "")
	}
	isVersion := q.unit == "" && strings.Contains(q.digits, ".") && (q.name != "" || !slices.Contains(beforeDecimals, t.word(start-1)))
	if amount, err := strconv.ParseFloat(q.amount, 64); err == nil && !isVersion {
		q.amount = strconv.FormatFloat(amount*size, 'g', 15, 64)
	}
	return q, end
}

// beforeDecimals are the words after which 1.5 and 1.50 are one number. Elsewhere they may be versions.
var beforeDecimals = []string{"by", "of", "is", "at", "than", "most", "least", "factor", "ratio", "costs", "$", "€", "£"}

// numberAt reads "-5", "five", "200ms", "AES-256", "v2", or numbers that marks join, as in a date.
func numberAt(t *tokens, start int) (q quantity, end int) {
	word, end := t.word(start), start+1
	name := word[:len(word)-len(strings.TrimLeftFunc(word, unicode.IsLetter))]
	sign := ""
	switch joint := t.word(end); {
	case word == "-" && isNumber(joint) && t.joined(end) && (!t.joined(start) || Length(t.word(start-1)) == 0):
		sign, word, end = "-", joint, end+1
	case name == "":
	case name != word:
		q.name, word = strings.ToLower(name), word[len(name):]
	case (joint == "-" || joint == "/") && t.joined(end) && t.joined(end+1) && isNumber(t.word(end+1)):
		q.name, word, end = strings.ToLower(name), t.word(end+1), end+2
	default:
		if n := slices.IndexFunc(numberWords, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) }); n >= 0 {
			word = strconv.Itoa(n)
		}
	}
	if !isNumber(word) {
		return quantity{}, start
	}
	for chars.IsDigit(word[len(word)-1]) && slices.Contains([]string{"-", ":", "/"}, t.word(end)) && t.joined(end) && t.joined(end+1) && isNumber(t.word(end+1)) {
		word, end = word+t.word(end)+t.word(end+1), end+2
	}
	digits := strings.TrimRightFunc(word, unicode.IsLetter)
	q.digits, q.unit = sign+digits, word[len(digits):]
	return q, end
}

// isNumber accepts digits with a short unit or a known one joined to them, and so no hash such as "3fa9".
func isNumber(word string) bool {
	if word == "" || !chars.IsDigit(word[0]) {
		return false
	}
	unit := strings.TrimLeft(word, "0123456789.,")
	kind, _ := measure(unit)
	return kind != "" || len(unit) <= 3 && !strings.ContainsFunc(unit, unicode.IsDigit)
}
