package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"sort"
	"strings"
)

const (
	defaultSize = 25_000
	leastSize   = 5_000
	// envelopeSize is room for what the protocol puts around an answer.
	envelopeSize = 500
)

// omitted says what an answer leaves out.
type omitted struct {
	// Items counts the missing items by the name of their list. It leaves aside those before the offset.
	Items      map[string]int `json:"items,omitempty"`
	Copies     bool           `json:"copies,omitempty"`
	Wording    bool           `json:"wording,omitempty"`
	NextOffset int            `json:"next_offset,omitempty"`
	Hint       string         `json:"hint"`
}

// unpaged is a list that the offset does not apply to. It is cut only as late as the lists inside an item are.
type unpaged []string

// A cut shortens the lists and texts of an answer. An outer list is one that is in no other list.
type cut struct {
	offset, outerItems, innerItems, textBytes int
	// narrowers names the arguments that a hint may ask for.
	narrowers []string

	omitted     omitted
	cutsInItems bool
}

// fit encodes as much of an answer as the query has room for. It tries each form whole. Then it
// shortens the last one: its outer lists, down to one item, then the lists in those, and then its texts.
func fit[A any](forms []form[A], q query, narrowers []string) json.RawMessage {
	size := cmp.Or(q.MaxBytes, defaultSize)
	fits := func(content []byte) bool {
		if 2*len(content) > size {
			return false
		}
		asText, _ := json.Marshal(string(content)) // a result has the answer twice, once as text
		return len(content)+len(asText)+envelopeSize <= size
	}
	c := cut{offset: q.Offset, outerItems: math.MaxInt, innerItems: math.MaxInt, textBytes: math.MaxInt, narrowers: narrowers}
	var answer reflect.Value
	var content []byte
	for _, form := range forms {
		answer, c.omitted.Copies, c.omitted.Wording = reflect.ValueOf(form.answer), form.lacks >= copies, form.lacks == wording
		content = c.encode(answer)
		if fits(content) {
			return content
		}
	}
	for _, limit := range []*int{&c.outerItems, &c.innerItems, &c.textBytes} {
		*limit = max(1, sort.Search(size, func(n int) bool {
			*limit = n + 1
			return !fits(c.encode(answer))
		}))
		content = c.encode(answer)
		if fits(content) {
			break
		}
	}
	return content
}

// encode returns the JSON of a shortened struct, with the field "omitted" if anything is missing.
func (c cut) encode(answer reflect.Value) []byte {
	c.omitted.Items = map[string]int{}
	content, _ := json.Marshal(c.shorten(answer, "", false).Interface()) // answers have only plain fields
	var hints []string
	if c.omitted.NextOffset > 0 {
		hints = append(hints, fmt.Sprintf("For the next items, repeat this call with offset %d.", c.omitted.NextOffset))
	}
	more := "repeat this call with a larger max_bytes"
	if len(c.narrowers) > 0 {
		more += ", or with one " + strings.Join(c.narrowers, " or ")
	}
	if c.omitted.Wording || c.cutsInItems {
		hints = append(hints, "For the wording and whole items, "+more+".")
	} else if c.omitted.Copies {
		hints = append(hints, "Each edit is given once. For its copies and the names of unchanged requirements, "+more+".")
	}
	if len(hints) == 0 {
		return content
	}
	c.omitted.Hint = strings.Join(hints, " ")
	note, _ := json.Marshal(c.omitted)
	return fmt.Appendf(content[:len(content)-1], `,"omitted":%s}`, note)
}

// shorten returns a shortened copy of the value of a JSON field.
func (c *cut) shorten(v reflect.Value, field string, inList bool) reflect.Value {
	short := reflect.New(v.Type()).Elem()
	short.Set(v)
	switch {
	case v.Kind() == reflect.String && v.Len() > c.textBytes:
		short.SetString(strings.ToValidUTF8(v.String()[:c.textBytes], "") + "…")
		c.cutsInItems = true
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			short.Field(i).Set(c.shorten(v.Field(i), jsonName(v.Type().Field(i)), inList))
		}
	case v.Kind() == reflect.Slice && v.Len() > 0:
		inList = inList || v.Type() == reflect.TypeFor[unpaged]()
		start, limit := min(c.offset, v.Len()), c.outerItems
		if inList {
			start, limit = 0, c.innerItems
		}
		kept := min(limit, v.Len()-start)
		short.Set(reflect.MakeSlice(v.Type(), kept, kept))
		for i := range kept {
			short.Index(i).Set(c.shorten(v.Index(start+i), field, true))
		}
		if missing := v.Len() - start - kept; missing > 0 {
			c.omitted.Items[field] += missing
			if inList {
				c.cutsInItems = true
			} else {
				c.omitted.NextOffset = start + kept
			}
		}
	}
	return short
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
