package view

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Impact is what is shown of the citations of some requirements.
type Impact struct {
	// Cited has each requirement that is cited, followed by its cited scenarios, and then the cited changes.
	Cited []Cited
	Total string
	// Remarks count what has no line of its own, and end with Notes.
	Remarks, Notes []string
	// Findings has the dangling citations, and then a notice for each other shown line that the diff left alone.
	Findings []Finding
}

// Cited is a requirement, a scenario or a change, with the lines that cite it.
type Cited struct {
	IsScenario bool
	Op         semantic.Op
	Title      string
	// Tags has the spec, the status and the old names, or what a change declares.
	Tags      []string
	Citations []Citation
	// More counts the citations that are folded, or is "".
	More string
}

// A Citation is a citing line as it is shown.
type Citation struct {
	// Role is "test", "code", "spec" or "docs".
	Role, Place, Text string
	Tags              []string
	Dangling, Touched bool
}

// shownCitations is how many lines stand under one heading before the rest are folded.
const shownCitations = 10

// citedLine is the title of a notice. It is no rule, and no gate can name it.
var citedLine = finding.Rule{ID: "citation", Severity: finding.Info}

// NewImpact returns the view of an impact. With all, no list is folded.
func NewImpact(im *citation.Impact, all bool) *Impact {
	v := &Impact{Findings: DanglingCitations(im), Notes: im.Notes}
	var found []citation.Citation
	var uncited []string
	citedByChange := map[[2]string]bool{} // by path and name
	for _, change := range im.Changes {
		found = append(found, change.Citations...)
		for _, r := range change.Requirements {
			citedByChange[[2]string{r.Path, r.Part.Name}] = true
		}
	}
	for _, r := range im.Requirements {
		own := slices.Clone(r.Citations)
		for _, s := range r.Scenarios {
			own = append(own, s.Citations...)
		}
		if len(own) == 0 {
			if !citedByChange[[2]string{r.Path, r.Part.Name}] {
				uncited = append(uncited, finding.Quote(r.Part.Name))
			}
			continue
		}
		found = append(found, own...)
		v.addSubject(Cited{Tags: []string{r.Capability}}, r.Subject, im, all)
		for _, s := range r.Scenarios {
			if len(s.Citations) > 0 {
				v.addSubject(Cited{IsScenario: true}, s, im, all)
			}
		}
	}
	for _, change := range im.Changes {
		v.addChange(change, im, all)
	}
	v.Total = impactTotal(im, len(im.Requirements)-len(uncited), found)
	if len(uncited) > 0 {
		v.Remarks = append(v.Remarks, "No citation found of "+someOf(uncited, all))
	}
	for _, spec := range im.Specs {
		if n := len(spec.Citations); n > 0 {
			places := make([]string, n)
			for i, c := range spec.Citations {
				places[i] = place(QuotePath(c.Path), c.Number)
			}
			v.Remarks = append(v.Remarks, spec.Capability+" is cited as a whole by "+Plural(n, "line")+": "+someOf(places, all))
		}
	}
	v.Remarks = append(v.Remarks, im.Notes...)
	return v
}

// DanglingCitations returns the findings of an impact.
func DanglingCitations(im *citation.Impact) []Finding { return NewFindings(im.Findings()) }

var statusOps = [...]semantic.Op{
	citation.Removed: semantic.Removed, citation.Renamed: semantic.Modified, citation.Moved: semantic.MovedAway,
	citation.Modified: semantic.Modified, citation.Added: semantic.Added, citation.Unchanged: semantic.Unchanged,
}

func (v *Impact) addSubject(cited Cited, s citation.Subject, im *citation.Impact, all bool) {
	cited.Op, cited.Title = statusOps[s.Status], Title(&s.Part)
	if s.Status != citation.Unchanged {
		cited.Tags = append(cited.Tags, s.Status.String())
	}
	for _, old := range s.OldNames {
		cited.Tags = append(cited.Tags, "was "+finding.Quote(old))
	}
	v.add(cited, s.Status.String(), s.Citations, im, all)
}

func (v *Impact) addChange(change *citation.Change, im *citation.Impact, all bool) {
	names := make([]string, len(change.Requirements))
	for i, r := range change.Requirements {
		names[i] = finding.Quote(r.Part.Name)
		if r.Status < citation.Modified {
			names[i] += " (" + r.Status.String() + ")"
		}
	}
	cited := Cited{Op: semantic.Unchanged, Title: "Change: " + change.ID, Tags: []string{"declares " + someOf(names, all)}}
	v.add(cited, "declares "+someOf(names, false), change.Citations, im, all)
}

// add lists a heading with its lines. The reason says in a notice why the line is worth a look.
func (v *Impact) add(cited Cited, reason string, citations []citation.Citation, im *citation.Impact, all bool) {
	shown := ByUrgency(citations, im.Touched)
	if !all && len(shown) > shownCitations+1 {
		folded := shown[shownCitations:]
		shown, cited.More = shown[:shownCitations], Plural(len(folded), "more line")+" in "+Plural(len(filesOf(folded)), "file")+"; --all lists them"
	}
	for _, c := range shown {
		line := Citation{Role: Role(c), Place: place(QuotePath(c.Path), c.Number), Text: c.Text, Dangling: c.Dangling, Touched: im.Touched[c.Path]}
		if c.Dangling {
			line.Tags = append(line.Tags, "dangling")
		}
		if line.Touched {
			line.Tags = append(line.Tags, "also in this diff")
		}
		cited.Citations = append(cited.Citations, line)
		if !c.Dangling && !line.Touched {
			message := "this cites " + cited.Title + " (" + reason + ")"
			v.Findings = append(v.Findings, Finding{Rule: citedLine, Message: message, Headline: message, Path: c.Path, Line: c.Number})
		}
	}
	v.Cited = append(v.Cited, cited)
}

var roles = []string{"test", "code", "spec", "docs"}

// Role says what kind of file a citation is in.
func Role(c citation.Citation) string {
	switch {
	case c.InTest:
		return "test"
	case mdspec.IsSpec(c.Path):
		return "spec"
	case mdspec.IsMarkdown(c.Path):
		return "docs"
	}
	return "code"
}

// ByUrgency sorts citations: the dangling ones, then those in files that the diff left alone; in each group, tests first.
func ByUrgency(citations []citation.Citation, touched map[string]bool) []citation.Citation {
	group := func(c citation.Citation) int {
		switch {
		case c.Dangling:
			return 0
		case !touched[c.Path]:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(citations), func(a, b citation.Citation) int {
		return cmp.Or(group(a)-group(b), slices.Index(roles, Role(a))-slices.Index(roles, Role(b)))
	})
}

func filesOf(citations []citation.Citation) map[string]bool {
	files := map[string]bool{}
	for _, c := range citations {
		files[c.Path] = true
	}
	return files
}

func impactTotal(im *citation.Impact, cited int, citations []citation.Citation) string {
	if len(im.Requirements) == 0 {
		return "No requirement changed"
	}
	files := filesOf(citations)
	total := strconv.Itoa(cited) + " of " + Plural(len(im.Requirements), "requirement") + " cited"
	if cited == 0 {
		return total
	}
	total += ", in " + Plural(len(files), "file")
	if im.Touched != nil {
		maps.DeleteFunc(files, func(path string, _ bool) bool { return im.Touched[path] })
		total += " (" + strconv.Itoa(len(files)) + " not in this diff)"
	}
	if dangling := len(im.Findings()); dangling > 0 {
		total += "; " + Plural(dangling, "dangling citation")
	}
	return total
}

// someOf joins the first few items of a list, and counts the rest.
func someOf(items []string, all bool) string {
	const few = 3
	if all || len(items) <= few {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:few], ", ") + " and " + strconv.Itoa(len(items)-few) + " more"
}
