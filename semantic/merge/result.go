package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// A Result is a merged spec, which may have conflicts.
type Result struct {
	// Outcomes lists the requirements and sections that needed merging, in order.
	Outcomes []Outcome

	pieces []piece
	// host is the version whose encoding and line endings the result gets.
	host *mdspec.Spec
	// doubted holds the parts that must be conflicts, while the result is written.
	doubted doubts
}

// A piece is some merged text, or a conflict if it has a reason.
type piece struct {
	text   string
	reason string
	sides  [3]string
	// entry is the one that is in conflict, or nil.
	entry *entry
}

func cleanResult(host *mdspec.Spec, text string) *Result {
	return &Result{host: host, pieces: []piece{{text: "\n" + text}}}
}

// WholeConflict returns one conflict of three versions of a requirement.
func WholeConflict(reason, oursText, baseText, theirsText string) *Result {
	r := &Result{}
	r.conflict(nil, reason, [3]string{"\n" + oursText, "\n" + baseText, "\n" + theirsText})
	return r
}

func (r *Result) keep(text string) {
	if text != "" {
		r.pieces = append(r.pieces, piece{text: text})
	}
}

func (r *Result) conflict(e *entry, reason string, sides [3]string) {
	if sides != [3]string{} {
		r.pieces = append(r.pieces, piece{reason: reason, sides: sides, entry: e})
	}
}

// mergeLines merges a text that has no units, and reports whether that is clean.
func (r *Result) mergeLines(text [3]string, reason string) bool {
	if s, ok := choose(text, func(a, b side) bool { return mdspec.Squeeze(text[a]) == mdspec.Squeeze(text[b]) }); ok {
		r.keep(text[s])
	} else if merged, clean := textdiff.Merge(text[ours], text[base], text[theirs]); clean {
		r.keep(merged)
	} else {
		r.conflict(nil, reason, text)
		return false
	}
	return true
}

// Clean reports whether there is no conflict.
func (r *Result) Clean() bool { return r.firstReason() == "" }

func (r *Result) firstReason() string {
	if i := slices.IndexFunc(r.pieces, func(p piece) bool { return p.reason != "" }); i >= 0 {
		return r.pieces[i].reason
	}
	return ""
}

func (r *Result) partsInConflict() doubts {
	parts := doubts{}
	for _, p := range r.pieces {
		for s := 0; p.entry != nil && s < len(p.entry.versions); s++ {
			if n := p.entry.versions[s]; n != nil {
				parts[n.part] = p.reason
			}
		}
	}
	return parts
}

// A Conflict is the three versions of a stretch that could not be merged.
type Conflict struct{ Ours, Base, Theirs string }

// Conflicts lists the conflicts in order.
func (r *Result) Conflicts() []Conflict {
	var conflicts []Conflict
	adjacent := false
	for _, p := range r.pieces {
		if p.reason != "" && !adjacent {
			conflicts = append(conflicts, Conflict{})
		}
		adjacent = p.reason != ""
		if adjacent {
			last := &conflicts[len(conflicts)-1]
			*last = Conflict{last.Ours + p.sides[ours], last.Base + p.sides[base], last.Theirs + p.sides[theirs]}
		}
	}
	return conflicts
}

// OursIncludesTheirs reports whether ours has every word edit that theirs made, and only goes further.
func (c Conflict) OursIncludesTheirs() bool {
	return words.Distance(c.Base, c.Ours) == words.Distance(c.Base, c.Theirs)+words.Distance(c.Theirs, c.Ours)
}

// OursIncludesTheirs reports whether that holds in every conflict, so that favouring ours loses no edit.
func (r *Result) OursIncludesTheirs() bool {
	return !slices.ContainsFunc(r.Conflicts(), func(c Conflict) bool { return !c.OursIncludesTheirs() })
}

// hostOf returns the version whose encoding and line endings the result gets:
// that of the side which changed them, less the odd line endings that the other side put right.
func hostOf(specs [3]*mdspec.Spec) *mdspec.Spec {
	host, other := specs[ours], specs[theirs]
	if !slices.ContainsFunc(specs[:], func(s *mdspec.Spec) bool { return s.Source != s.Text }) {
		return host
	}
	if !specs[base].Empty() && mdspec.SavedAlike(host, specs[base]) && !mdspec.SavedAlike(other, specs[base]) {
		return other
	}
	if !strings.Contains(specs[base].Source, "\r") || !host.IsUTF8Text() || !mdspec.SavedAlike(host, other) {
		return host
	}
	old, fresh := slices.Collect(strings.Lines(specs[base].Source)), slices.Collect(strings.Lines(other.Source))
	corrected := map[string]string{}
	for _, e := range textdiff.Diff(old, fresh) {
		byText := map[string]string{}
		for _, line := range fresh[e.ReplStart:e.ReplEnd] {
			byText[strings.TrimRight(line, "\r\n")] = line
		}
		for _, line := range old[e.Start:e.End] {
			if now := byText[strings.TrimRight(line, "\r\n")]; now != line && strings.HasSuffix(now, "\n") && strings.HasSuffix(line, "\n") {
				corrected[line] = now
			}
		}
	}
	if len(corrected) == 0 {
		return host
	}
	var source strings.Builder
	for line := range strings.Lines(host.Source) {
		source.WriteString(cmp.Or(corrected[line], line))
	}
	return mdspec.Parse(source.String())
}
