package review

import (
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// An assembly makes a report out of pairs of files.
type assembly struct {
	*Reviewer
	// after returns the tree of the new side. It is nil where that is not
	// known, and a delta is then shown by its declared operations.
	after func() (tree, error)
	// previews has even an empty or a binary delta tried against its baseline.
	previews bool
	// tips returns the commits whose history leads to the old and to the new side.
	// If it is set, overlapping and stale deltas are looked for, which costs git processes.
	tips func() (old, fresh git.Endpoint, err error)
	// edits counts, for the baselines at some paths, the commits of the diff
	// that edited them. It is nil where the diff is a single step.
	edits func(paths []string) (map[string]int, error)
}

func (a assembly) report(pairs []pair) (*semantic.Report, error) {
	files := make([]*semantic.File, len(pairs))
	err := each(len(pairs), func(i int) (err error) {
		files[i], err = a.compare(&pairs[i])
		a.compared.Add(1)
		return err
	})
	if err != nil {
		return nil, err
	}
	semantic.FindMoves(files, a.opts)
	if a.after != nil {
		err = a.reconcile(files)
	}
	report := &semantic.Report{Files: files}
	if err != nil || a.tips == nil {
		return report, err
	}
	if err := a.findOverlaps(files, pairs); err != nil {
		return nil, err
	}
	return report, a.findAllStale(report, pairs)
}

// compare reads a pair, and leaves what it read there for the checks that follow.
func (a assembly) compare(p *pair) (*semantic.File, error) {
	before, err := p.before()
	if err != nil {
		return nil, err
	}
	after, err := p.after()
	if err != nil {
		return nil, err
	}
	p.read.before, p.read.after = before, after
	f, err := a.compareVersions(p.oldPath, p.path, before, after)
	if err != nil {
		return nil, err
	}
	if f.Notes = p.notes; p.oldPath != p.path {
		f.OldPath = p.oldPath
	}
	for _, load := range p.others {
		other, err := load()
		if err != nil {
			return nil, err
		}
		f.DropInherited(other)
	}
	return f, nil
}

func (a assembly) compareVersions(oldPath, path string, before, after *mdspec.Spec) (*semantic.File, error) {
	if a.after == nil || !isOpenDelta(path) || !a.previews && (after.Empty() || after.Binary) {
		return semantic.Compare(path, before, after, a.opts), nil
	}
	from, to := mdspec.Locate(oldPath), mdspec.Locate(path)
	from.Change = to.Change
	baseline, err := a.baseline(to)
	switch {
	case err != nil:
		return nil, err
	case before.Empty() || from != to: // it is new to this baseline
		return semantic.Preview(path, baseline, after, a.opts), nil
	}
	return semantic.CompareDeltas(path, baseline, before, after, a.opts), nil
}

func (a assembly) baseline(at mdspec.Location) (*mdspec.Spec, error) {
	files, err := a.after()
	if err != nil {
		return nil, err
	}
	return files.read(at.Baseline())
}
