package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// An address is where a requirement is at one point of history.
type address struct{ path, name string }

func addressOf(path string, p *mdspec.Part) address { return address{path, mdspec.FoldName(p.Name)} }

// origin returns where a requirement was before a change, or false if it is new.
func origin(f *semantic.File, c *semantic.PartDiff) (address, bool) {
	if c.Before == nil {
		return address{}, false
	}
	return addressOf(cmp.Or(c.MovedFrom, f.PathBefore()), c.Before), true
}

// A thread is the life of one requirement, through its renames and moves.
type thread struct {
	// name and path are the last that it had.
	name, path string
	deleted    bool
	// begun reports that the earliest event so far added the requirement.
	begun     bool
	addresses []address
	events    []event // newest first
}

// An event is a commit that changed a requirement, which it left at the address, or removed from there.
type event struct {
	commit *git.Commit
	at     address
	// age counts the commits that the walk had met before.
	age int
}

// A loom gathers the threads of all requirements from a walk back through history.
type loom struct {
	threads []*thread
	current map[address]*thread
	age     int
}

func (l *loom) take(commit *git.Commit, report *semantic.Report) error {
	earlier := map[address]*thread{} // kept apart, as two requirements may swap places
	for _, f := range report.Files {
		for i := range f.Changes {
			c := &f.Changes[i]
			if f.Change != "" || !c.IsRequirement() || c.Op == semantic.MovedAway || c.Op == semantic.Unchanged && f.OldPath == "" && c.Before.Name == c.After.Name {
				continue
			}
			at := addressOf(f.Path, c.Part())
			t := l.thread(at, c)
			if last := len(t.events) - 1; c.Op != semantic.Unchanged && (last < 0 || t.events[last].commit != commit) {
				t.events = append(t.events, event{commit, at, l.age})
				t.begun = c.Op == semantic.Added
			}
			if from, ok := origin(f, c); ok && from != at {
				earlier[from], t.addresses = t, append(t.addresses, from)
			}
		}
	}
	// The newer address stays known too, for the commits of a parallel branch.
	for from, t := range earlier {
		if other := l.current[from]; other != nil && other != t && !other.begun && other.addresses[len(other.addresses)-1] == from {
			l.splice(t, other)
		}
		l.current[from] = t
	}
	l.age++
	return nil
}

// splice gives t the events of another thread, which turns out to be the same requirement on a branch that kept its old address.
func (l *loom) splice(t, other *thread) {
	t.events = append(t.events, other.events...)
	slices.SortStableFunc(t.events, func(a, b event) int { return a.age - b.age })
	l.threads = slices.DeleteFunc(l.threads, func(x *thread) bool { return x == other })
}

func (l *loom) thread(at address, c *semantic.PartDiff) *thread {
	t := l.current[at]
	// A name that a rename took over belonged to another requirement before.
	if t == nil || c.Op == semantic.Removed && t.addresses[len(t.addresses)-1] != at {
		t = &thread{name: c.Part().Name, path: at.path, deleted: c.Op == semantic.Removed, addresses: []address{at}}
		l.threads, l.current[at] = append(l.threads, t), t
	}
	return t
}

// find returns the one thread that a name means, among those that have been in one of the paths, if any are given.
func (l *loom) find(name string, paths map[string]bool) (*thread, error) {
	inReach := slices.DeleteFunc(slices.Clone(l.threads), func(t *thread) bool {
		return paths != nil && !slices.ContainsFunc(t.addresses, func(a address) bool { return paths[a.path] })
	})
	folded := mdspec.FoldName(name)
	found := slices.DeleteFunc(slices.Clone(inReach), func(t *thread) bool { return t.addresses[0].name != folded })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(inReach), func(t *thread) bool {
			return !slices.ContainsFunc(t.addresses, func(a address) bool { return a.name == folded })
		})
	}
	switch {
	case len(found) == 1 || len(found) > 1 && !slices.ContainsFunc(found, func(t *thread) bool { return t.path != found[0].path }):
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("%d requirements are called %q; name one's file after \"--\":%s", len(found), name, list(found))
	case len(inReach) == 0:
		return nil, errors.New("there is no requirement in that history")
	}
	return nil, fmt.Errorf("no requirement is called %q; the candidates:%s", name, list(nearest(name, inReach)))
}

// nearest returns the threads with a name like the given one, or all if there is none.
func nearest(name string, threads []*thread) []*thread {
	names := make([]string, len(threads))
	for i, t := range threads {
		names[i] = t.name
	}
	var near []*thread
	for _, name := range suggest.Names(name, names) {
		for _, t := range threads {
			if t.name == name {
				near = append(near, t)
			}
		}
	}
	if len(near) == 0 {
		return threads
	}
	return near
}

func list(threads []*thread) string {
	const most = 20
	var b strings.Builder
	for _, t := range threads[:min(len(threads), most)] {
		fmt.Fprintf(&b, "\n  %s  (%s)", t.name, t.path)
		if t.deleted {
			b.WriteString("  removed")
		}
	}
	if len(threads) > most {
		fmt.Fprintf(&b, "\n  and %d more", len(threads)-most)
	}
	return b.String()
}
