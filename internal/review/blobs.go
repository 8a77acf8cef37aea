package review

import (
	"errors"
	"fmt"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// generationSize is how many bytes of specs one generation of the cache holds.
const generationSize = 4 << 20

var errNoSuchBlob = errors.New("git does not have its content")

// blobs fetches and parses each blob once. In a history a blob is the old side
// of one commit and the new side of an earlier one, so it is kept for a while:
// in two generations, of which the older is dropped when the younger is full.
type blobs struct {
	git git.Git

	mu           sync.Mutex
	objects      *git.Objects
	err          error
	young, elder map[string]loader
	size         int
}

// start returns the reader of objects, which it starts if need be.
func (b *blobs) start() (*git.Objects, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.objects == nil && b.err == nil {
		b.objects, b.err = b.git.Objects(MaxSize)
	}
	return b.objects, b.err
}

func (b *blobs) flush() {
	if objects, err := b.start(); err == nil {
		objects.Flush()
	}
}

func (b *blobs) close() {
	b.mu.Lock()
	objects := b.objects
	b.objects, b.err = nil, errors.New("the review has ended")
	b.mu.Unlock()
	if objects != nil {
		objects.Close()
	}
}

// byID asks for a blob now, and returns a loader that waits for it.
func (b *blobs) byID(id string) loader {
	if load := b.cached(id); load != nil {
		return load
	}
	objects, err := b.start()
	if err != nil {
		return func() (*mdspec.Spec, error) { return nil, err }
	}
	return b.remember(id, objects.Request(id))
}

// byPath reads a file of a revision or the index. It returns nil if there is none.
func (b *blobs) byPath(at git.Endpoint, path string) (*mdspec.Spec, error) {
	id, err := b.idOf(at, path)
	if id == "" {
		return nil, err
	}
	return named(path, b.byID(id))()
}

// idOf returns the id of a file of a revision or the index, or "" if there is none. Its content is then at hand.
func (b *blobs) idOf(at git.Endpoint, path string) (string, error) {
	objects, err := b.start()
	if err != nil {
		return "", err
	}
	name := string(at) + ":" + path
	if at == git.Index {
		name = ":0:" + path
	}
	object := objects.Request(name)
	if err := object.Wait(); err != nil || object.Missing {
		return "", err
	}
	if b.cached(object.ID) == nil {
		b.remember(object.ID, object)
	}
	return object.ID, nil
}

// isCommit reports whether an end of a diff has a history, as a tree has not.
func (b *blobs) isCommit(at git.Endpoint) (bool, error) {
	objects, err := b.start()
	if err != nil {
		return false, err
	}
	object := objects.Request(string(at))
	err = object.Wait()
	return object.Type == "commit" || object.Type == "tag", err
}

func (b *blobs) cached(id string) loader {
	b.mu.Lock()
	defer b.mu.Unlock()
	if load := b.young[id]; load != nil {
		return load
	}
	return b.elder[id]
}

func (b *blobs) remember(id string, object *git.Object) loader {
	load := sync.OnceValues(func() (*mdspec.Spec, error) {
		switch err := object.Wait(); {
		case err != nil:
			return nil, err
		case object.Missing:
			return nil, errNoSuchBlob
		case object.Size > MaxSize:
			return nil, ErrTooLarge
		}
		b.grow(object.Size)
		return mdspec.Parse(object.Content), nil
	})
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.young == nil {
		b.young = map[string]loader{}
	}
	b.young[id] = load
	return load
}

func (b *blobs) grow(size int) {
	const overhead = 512 // so that many tiny blobs count too
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.size += size + overhead; b.size > generationSize {
		b.young, b.elder, b.size = nil, b.young, 0
	}
}

// named adds the path to a loader's error.
func named(path string, load loader) loader {
	return func() (*mdspec.Spec, error) {
		s, err := load()
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
		return s, nil
	}
}
