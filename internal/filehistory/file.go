package filehistory

import (
	"cmp"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A File is the history of one file.
type File struct {
	reader *Reader
	repo   *source.Repo
	path   string
	// newest is the file in the last of the tips that has it.
	newest source.Loader
	// edits is newest first.
	edits []*fileEdit
}

// A fileEdit is one commit's edit of one file. The histories that have it share it.
type fileEdit struct {
	git.Record
	commit *git.Commit
	// position is the commit's place in its log, from 1.
	position int
	// sameCommit has an edit for each record of the commit.
	sameCommit []*fileEdit
	// relisted reports that git has been asked whether the edit is a rename.
	relisted bool

	requested sync.Once
	compare   func() ([]history.Edit, error)
}

// request asks git for both versions, unless that has been done, and returns a function that compares them once.
func (e *fileEdit) request(repo *source.Repo) func() ([]history.Edit, error) {
	e.requested.Do(func() {
		before, after := repo.Side(e.Old), repo.Side(e.New)
		e.compare = sync.OnceValues(func() ([]history.Edit, error) {
			versions, err := source.LoadAll(before, after)
			if err != nil {
				return nil, err
			}
			return history.EditsBetween(versions[0], versions[1]), nil
		})
	})
	return e.compare
}

// Tracks returns the versions of each requirement that the file has had, up to its present content, which need not be committed.
func (f *File) Tracks(present *mdspec.Spec) ([]*history.Track, error) {
	committed, err := f.newest()
	if err != nil {
		return nil, err
	}
	var tracker history.Tracker
	tracker.Read(nil, history.EditsBetween(committed, present))
	const requestedAhead = 8 // enough to keep git busy, while all versions together can be large
	for i, edit := range f.edits {
		for _, next := range f.edits[i:min(i+requestedAhead, len(f.edits))] {
			next.request(f.repo)
		}
		edits, err := edit.request(f.repo)()
		if err != nil {
			return nil, err
		}
		tracker.Read(source.CommitHeader(edit.commit), edits)
	}
	return tracker.Tracks(), nil
}

// AcrossMoves returns a track of the file together with the versions that its requirement
// had in other baselines, if it was moved here under its name. Those events have a Path.
func (f *File) AcrossMoves(track *history.Track) (*history.Track, error) {
	arrival := track.Events[len(track.Events)-1]
	origin, err := f.lostBy(arrival)
	if origin == "" || err != nil {
		return track, err
	}
	return f.reader.Extend(track, origin, git.Endpoint(arrival.Commit.ID+"^"))
}

// Extend returns a track together with the versions of its requirement in the baseline that it came from, up to a commit.
func (r *Reader) Extend(track *history.Track, origin string, commit git.Endpoint) (*history.Track, error) {
	file, fileErr := r.Read(origin, commit)
	last, err := r.repo.BlobAt(commit, origin)
	if err := cmp.Or(fileErr, err); err != nil {
		return nil, err
	}
	tracks, err := file.Tracks(last)
	older := history.TrackOf(tracks, track.Events[len(track.Events)-1].After.Name)
	if older == nil {
		return track, err
	}
	older, err = file.AcrossMoves(older)
	if err != nil {
		return nil, err
	}
	whole := &history.Track{Name: track.Name, Events: slices.Clone(track.Events)}
	for _, e := range older.Events {
		e.Path = cmp.Or(e.Path, origin)
		whole.Events = append(whole.Events, e)
	}
	return whole, nil
}

// lostBy returns the baseline from which a commit removed a requirement of the name that it added here, or "".
func (f *File) lostBy(arrival history.Event) (path string, err error) {
	own := slices.IndexFunc(f.edits, func(e *fileEdit) bool { return arrival.Commit != nil && e.commit.ID == arrival.Commit.ID })
	if own < 0 {
		return "", nil
	}
	var others []*fileEdit
	for i, other := range f.edits[own].sameCommit {
		if record := other.commit.Records[i]; source.IsSpec(record.Old) && len(record.Others) == 0 && other != f.edits[own] {
			others = append(others, other)
			other.request(f.repo)
		}
	}
	for _, other := range others {
		edits, err := other.request(f.repo)()
		if err != nil || slices.ContainsFunc(edits, func(e history.Edit) bool { return e.Before.Name == arrival.After.Name && !e.After.Exists() }) {
			return other.Old.Path, err
		}
	}
	return "", nil
}

// Versions returns the file as each of its commits left it, newest first.
func (f *File) Versions() (commits []*semantic.Commit, specs []*mdspec.Spec, err error) {
	var loaders []source.Loader
	for _, edit := range f.edits {
		commits, loaders = append(commits, source.CommitHeader(edit.commit)), append(loaders, f.repo.Side(edit.New))
	}
	specs, err = source.LoadAll(loaders...)
	return commits, specs, err
}

// HasBlob reports whether a blob is one of the file's versions.
func (f *File) HasBlob(id string) bool {
	return slices.ContainsFunc(f.edits, func(e *fileEdit) bool { return e.New.ID == id })
}

// SeenBy returns the file as the author of a commit saw it, or nil if there was none.
//
// That is the version in the commit's tree, less any edit that was authored after
// the commit: git rebase puts such edits into the tree, and keeps the author's date.
func (f *File) SeenBy(commit *semantic.Commit) (*mdspec.Spec, error) {
	id, err := f.repo.BlobID(git.Endpoint(commit.ID), f.path)
	for _, edit := range f.edits {
		if id == "" && err == nil && edit.Old.Path != edit.New.Path {
			id, err = f.repo.BlobID(git.Endpoint(commit.ID), edit.Old.Path)
		}
	}
	for _, edit := range f.edits {
		if edit.New.ID == id && edit.commit.Date.After(commit.Date) {
			if !edit.Old.Exists() {
				return nil, err
			}
			id = edit.Old.ID
		}
	}
	if id == "" {
		return nil, err
	}
	return f.repo.Blob(id, f.path)()
}
