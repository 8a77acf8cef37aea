package citation

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A catalog has every name in a project, and not only those that are looked for. The others
// show that a name is shared by several specs, or that a line has a longer name.
type catalog struct {
	// names is by key, and keys has those keys in order.
	names map[string][]name
	keys  []string
	// labels has the keywords that may stand beside a name, by key.
	labels map[string]nameKind
	// wanted has the requirements that are looked for, under each name and baseline that they have had.
	wanted map[address]*Requirement
	// baselines has the paths of all baselines, and roots those of the openspec folders.
	baselines, roots map[string]bool
}

// An address is a baseline's path and the key of a requirement's name.
type address struct{ baseline, key string }

type nameKind uint8

const (
	requirementName nameKind = iota + 1
	scenarioName
	specName
)

// A name is one way to call a requirement, a scenario or a spec.
type name struct {
	// text is a whole name, or just its number or its title.
	text, whole string
	// number is set if text is or starts with a number.
	number string
	kind   nameKind
	// baseline is where the name is or was valid.
	baseline string
	// requirement is the present address of the requirement, or of the scenario's requirement.
	requirement address
	// outdated reports that the name no longer leads to the part.
	outdated bool
	// subject is nil if the part is not looked for.
	subject *Subject
}

// newCatalog returns a catalog of just the names that are looked for.
func newCatalog(im *Impact) *catalog {
	c := &catalog{
		names: map[string][]name{}, wanted: map[address]*Requirement{}, baselines: map[string]bool{}, roots: map[string]bool{},
		labels: map[string]nameKind{"requirement": requirementName, "scenario": scenarioName, "spec": specName, "capability": specName},
	}
	for i := range im.Requirements {
		r := &im.Requirements[i]
		for _, baseline := range slices.DeleteFunc([]string{r.Path, r.OldPath}, func(path string) bool { return path == "" }) {
			n := name{kind: requirementName, baseline: baseline, requirement: r.address(), outdated: baseline != r.Path}
			c.addSubject(n, &r.Subject)
			for _, text := range append([]string{r.Part.Name}, r.OldNames...) {
				c.wanted[address{baseline, keyOf(text)}] = r
			}
			n.kind = scenarioName
			for j := range r.Scenarios {
				c.addSubject(n, &r.Scenarios[j])
			}
		}
	}
	return c
}

func (r *Requirement) address() address { return address{r.Path, keyOf(r.Part.Name)} }

func (c *catalog) addSubject(n name, s *Subject) {
	if label := keyOf(s.Part.Label); label != "" {
		c.labels[label] = n.kind
	}
	n.subject, n.outdated = s, n.outdated || s.Status == Removed
	c.addPart(n, s.Part)
	n.outdated = true
	for _, old := range s.OldNames {
		c.addPart(n, mdspec.Part{Name: old})
	}
}

// addPart adds a part's name and, if that has a number, the number and the title alone.
func (c *catalog) addPart(n name, p mdspec.Part) {
	number, title := p.Number()
	n.whole, n.number = p.Name, number
	c.add(n, p.Name)
	if number != "" {
		c.add(n, number)
		n.number = ""
		c.add(n, title)
	}
}

func (c *catalog) add(n name, text string) {
	if key := keyOf(text); key != "" {
		n.text = text
		c.names[key] = append(c.names[key], n)
	}
}

// addOthers adds the names that are not looked for, from the baselines and open deltas of a project.
func (c *catalog) addOthers(im *Impact, specs map[string]*mdspec.Spec) {
	for _, r := range im.Requirements {
		for _, scenario := range r.otherScenarios {
			c.addPart(name{kind: scenarioName, baseline: r.Path, requirement: r.address()}, *scenario)
		}
	}
	for _, spec := range im.Specs {
		c.addBaseline(spec.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(specs)) {
		baseline := baselineOf(path)
		c.addBaseline(baseline)
		for _, p := range specs[path].OrEmpty().Requirements {
			at := address{baseline, keyOf(p.Name)}
			if c.wanted[at] != nil {
				continue
			}
			c.addPart(name{kind: requirementName, baseline: baseline, requirement: at}, *p)
			for _, scenario := range p.Children {
				c.addPart(name{kind: scenarioName, baseline: baseline, requirement: at}, scenario)
			}
		}
	}
	c.keys = slices.Sorted(maps.Keys(c.names))
}

func (c *catalog) addBaseline(path string) {
	if !c.baselines[path] {
		at := mdspec.Locate(path)
		c.baselines[path], c.roots[at.Root] = true, true
		c.add(name{kind: specName, baseline: path}, at.Capability)
	}
}

// baselineOf returns the baseline that a delta edits, or that a file such as context.md stands beside.
// A spec outside any openspec folder is its own baseline.
func baselineOf(spec string) string {
	if at := mdspec.Locate(spec); at.Root != "" {
		return at.Baseline()
	}
	return spec
}

// endsOfNames returns the last word of each name that starts at a word of a text, the longest name first.
func (c *catalog) endsOfNames(t splitText, first int) []int {
	var ends []int
	for last := first; last < len(t.words); last++ {
		key := t.keyOf(first, last)
		i, found := slices.BinarySearch(c.keys, key)
		if found {
			ends = append(ends, last)
		} else if i == len(c.keys) || !strings.HasPrefix(c.keys[i], key) {
			break
		}
	}
	slices.Reverse(ends)
	return ends
}
