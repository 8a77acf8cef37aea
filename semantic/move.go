package semantic

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// FindMoves turns a requirement that one baseline lost and another gained into
// a move. The file that it left names where it went, and the one that it
// entered has its edits.
func FindMoves(files []*File, opts Options) {
	left, entered := requirementsThat(Removed, files), requirementsThat(Added, files)
	if len(left.parts) == 0 || len(entered.parts) == 0 || len(files) < 2 {
		return
	}
	left, entered = left.linkedTo(entered), entered.linkedTo(left)
	accept := func(e evidence) bool { return e.showsMove() && (e.sameName || !opts.NoRenames) }
	for _, p := range similarPairs(left.parts, entered.parts, nil, accept) {
		from, to := left.files[p.old], entered.files[p.fresh]
		if from == to {
			continue
		}
		gone, come := left.changes[p.old], entered.changes[p.fresh]
		*come = comparer{Options: opts}.pair(gone.Before, come.After)
		come.Op, come.MovedFrom = Modified, from.PathBefore()
		*gone = Change{Op: MovedAway, Before: gone.Before, After: come.After, Line: gone.Line, MovedTo: to.Path}
	}
}

// placed is a list of requirements, each with its change and its file.
type placed struct {
	parts   []*mdspec.Part
	changes []*Change
	files   []*File
}

func (p *placed) add(c *Change, f *File) {
	p.parts, p.changes, p.files = append(p.parts, c.Part()), append(p.changes, c), append(p.files, f)
}

// linkedTo keeps the requirements that have a trait in common with one of the
// others. A large diff adds and removes many that are not worth weighing.
func (p *placed) linkedTo(others placed) placed {
	known := make(map[string]bool, 8*len(others.parts))
	for _, part := range others.parts {
		eachTrait(part, func(trait string) { known[trait] = true })
	}
	var linked placed
	for i, part := range p.parts {
		found := false
		if eachTrait(part, func(trait string) { found = found || known[trait] }); found {
			linked.add(p.changes[i], p.files[i])
		}
	}
	return linked
}

// eachTrait yields what a move tends to leave intact: the name, two neighbouring
// words of it or its outer two, the description, or a scenario's name or steps.
func eachTrait(p *mdspec.Part, f func(string)) {
	name := strings.ToLower(p.Name)
	f(name)
	for rest := name; strings.Contains(rest, " "); {
		first, after, _ := strings.Cut(rest, " ")
		second, _, _ := strings.Cut(after, " ")
		f(rest[:len(first)+1+len(second)])
		rest = after
	}
	if first, last := strings.IndexByte(name, ' '), strings.LastIndexByte(name, ' '); first < last {
		f(name[:first] + name[last:])
	}
	f(p.Description())
	for i := range p.Children {
		f(p.Children[i].Name)
		f(p.Children[i].Description())
	}
}

func requirementsThat(op Op, files []*File) placed {
	var p placed
	for _, f := range files {
		for i := range f.Changes {
			if c := &f.Changes[i]; c.Op == op && c.IsRequirement() && !f.Declared && f.Merge == nil {
				p.add(c, f)
			}
		}
	}
	return p
}
