package citation

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A catalog has the names that a search knows. The wanted ones are those whose citations are looked for.
// The unwanted ones, from the rest of the project, show that a name is shared, or that a line has a longer name.
type catalog struct {
	// names is by key, and keys has those keys in order.
	names map[string][]*name
	keys  []string
	// starts has the first startLength bytes of each key, and startLengths the lengths of those. At most words of a line, they spare the search of keys.
	starts       map[string]bool
	startLengths [startLength + 1]bool
	// labels has the keywords that may stand beside a name, by key.
	labels map[string]nameKind
	// wanted has each requirement under every name and baseline that it has had, and wantedSpecs those baselines by path.
	wanted      map[address]*Requirement
	wantedSpecs map[string]*Spec
	// baselines has the openspec folder of each baseline, and roots all those folders.
	baselines map[string]string
	roots     map[string]bool
}

const startLength = 12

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
	// baseline is where the name is or was valid, and root its openspec folder.
	baseline, root string
	// requirement is the present address of the requirement, or of the scenario's requirement.
	requirement address
	// outdated reports that the name no longer leads to the part.
	outdated bool
	// subject is nil if the part is unwanted.
	subject *Subject
}

// newCatalog returns a catalog of just the wanted names.
func newCatalog(im *Impact) *catalog {
	c := &catalog{
		names: map[string][]*name{}, starts: map[string]bool{}, wanted: map[address]*Requirement{}, wantedSpecs: map[string]*Spec{},
		baselines: map[string]string{}, roots: map[string]bool{},
		labels: map[string]nameKind{"requirement": requirementName, "scenario": scenarioName, "spec": specName, "capability": specName},
	}
	for i := range im.Specs {
		c.wantedSpecs[im.Specs[i].Path] = &im.Specs[i]
		c.addBaseline(im.Specs[i].Path)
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
		n.text, n.root = text, c.baselines[n.baseline]
		c.names[key] = append(c.names[key], &n)
		start := key[:min(len(key), startLength)]
		c.starts[start], c.startLengths[len(start)] = true, true
	}
}

// addUnwanted adds the names in a baseline, or in an open delta of it.
func (c *catalog) addUnwanted(baseline string, spec *mdspec.Spec) {
	c.addBaseline(baseline)
	for _, p := range spec.Requirements {
		at := address{baseline, keyOf(p.Name)}
		if r := c.wanted[at]; r != nil {
			at = r.address() // some of its scenarios may be unwanted
		} else {
			c.addPart(name{kind: requirementName, baseline: baseline, requirement: at}, *p)
		}
		for _, scenario := range p.Children {
			c.addPart(name{kind: scenarioName, baseline: baseline, requirement: at}, scenario)
		}
	}
}

func (c *catalog) addBaseline(path string) {
	if _, known := c.baselines[path]; !known {
		at := mdspec.Locate(path)
		c.baselines[path], c.roots[at.Root] = at.Root, true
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
		key := t.keyOfWords(first, last)
		if start := key[:min(len(key), startLength)]; !c.startLengths[len(start)] || !c.starts[start] {
			if len(key) < startLength {
				continue
			}
			break
		}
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

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer narrows names to some of them, unless that leaves none.
func prefer(names []*name, preferred func(*name) bool) []*name {
	if slices.ContainsFunc(names, preferred) {
		return filter(names, preferred)
	}
	return names
}

// isOneRequirement reports whether there are names, and all are those of one requirement or of its scenarios.
func isOneRequirement(names []*name) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(n *name) bool { return n.requirement != names[0].requirement })
}
