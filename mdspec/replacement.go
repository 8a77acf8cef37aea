package mdspec

import "slices"

// A Replacement is how a delta drops or renames a scenario, which archive does not let a MODIFIED block do.
// It renames the requirement to a temporary name, removes that, and adds the new text.
type Replacement struct {
	// Renaming leads from the requirement's name in the baseline to the temporary one.
	Renaming
	Removal Removal
	// Block is the ADDED requirement.
	Block Entry
}

// TemporaryName returns the name under which a requirement is removed, to make way for the block of the given name.
func TemporaryName(name string) string { return name + " (replaced)" }

// Replaced finds the replacements among the operations. Any temporary name will do for a block that keeps
// the requirement's name. A block that has a new name is known by its TemporaryName, as nothing else ties the two.
func (d Delta) Replaced() []Replacement {
	var found []Replacement
	for _, r := range d.Renamed {
		removal := slices.IndexFunc(d.Removed, func(removal Removal) bool { return removal.Name == r.To.Name })
		if removal < 0 || r.From.Line == 0 {
			continue
		}
		block := slices.IndexFunc(d.Added, func(e Entry) bool { return TemporaryName(e.Name) == r.To.Name })
		if block < 0 {
			block = slices.IndexFunc(d.Added, func(e Entry) bool { return e.Name == r.From.Name })
		}
		if block >= 0 {
			found = append(found, Replacement{r, d.Removed[removal], d.Added[block]})
		}
	}
	return found
}

// Net returns what the operations amount to: each replacement becomes a MODIFIED block, and a renaming if
// the block has a new name. No temporary name is left.
func (d Delta) Net() Delta {
	for _, r := range d.Replaced() {
		d.Added = slices.DeleteFunc(slices.Clone(d.Added), func(e Entry) bool { return e.Line == r.Block.Line })
		d.Removed = slices.DeleteFunc(slices.Clone(d.Removed), func(removal Removal) bool { return removal.Line == r.Removal.Line })
		d.Renamed = slices.DeleteFunc(slices.Clone(d.Renamed), func(renaming Renaming) bool { return renaming == r.Renaming })
		d.Modified = append(slices.Clip(d.Modified), r.AsModified())
		if r.From.Name != r.Block.Name {
			d.Renamed = append(d.Renamed, Renaming{r.From, Mention{r.Block.Name, r.To.Line}})
		}
	}
	return d
}

// AsModified returns the block with a copy of its Part, whose Op is Modify.
func (r Replacement) AsModified() Entry {
	block, part := r.Block, *r.Block.Part
	block.Part, part.Op = &part, Modify
	return block
}
