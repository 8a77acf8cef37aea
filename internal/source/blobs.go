package source

import (
	"errors"
	"fmt"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// generationSize is how many bytes of specs one generation of the cache holds.
const generationSize = 4 << 20

var errNoSuchBlob = errors.New("git does not have its content")

// A blobCache fetches and parses each blob once. In a history, a blob is the old side
// of one commit and the new side of an earlier one, so it is worth keeping for a while.
// There are two generations: when the recent one is full, the older one is dropped.
type blobCache struct {
	git git.Git
	// infos and ids keep the answers of info and of fetch.
	infos parallel.OnceByKey[string, *git.Object]
	ids   parallel.OnceByKey[string, string]

	mu            sync.Mutex
	objects       *git.Objects
	err           error
	recent, older map[string]Loader
	size          int
}

// start returns the reader of objects, which it starts if need be.
func (b *blobCache) start() (*git.Objects, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.objects == nil && b.err == nil {
		b.objects, b.err = b.git.Objects(maxSize)
	}
	return b.objects, b.err
}

// flush sends the requests made so far. A failure is reported to whoever waits for a blob.
func (b *blobCache) flush() {
	objects, err := b.start()
	if err == nil {
		objects.Flush()
	}
}

func (b *blobCache) close() {
	b.mu.Lock()
	objects := b.objects
	b.objects, b.err = nil, errors.New("the repository has been closed")
	b.mu.Unlock()
	if objects != nil {
		objects.Close()
	}
}

// byID asks for a blob now, and returns a Loader that waits for it.
func (b *blobCache) byID(id string) Loader {
	if load := b.cached(id); load != nil {
		return load
	}
	objects, err := b.start()
	if err != nil {
		return func() (*mdspec.Spec, error) { return nil, err }
	}
	return b.remember(id, objects.Request(id))
}

// objectName returns git's name for a file of a revision or the index.
func objectName(at git.Endpoint, path string) string {
	if at == git.Index {
		return ":0:" + path
	}
	return string(at) + ":" + path
}

// info asks git once what a name stands for, without its content.
func (b *blobCache) info(name string) (*git.Object, error) {
	return b.infos.Get(name, func(name string) (*git.Object, error) {
		objects, err := b.start()
		if err != nil {
			return nil, err
		}
		object := objects.RequestInfo(name)
		return object, object.Wait()
	})
}

// fetch asks git once for the blob that a name stands for, and caches it. It returns its id, or "" if there is none.
func (b *blobCache) fetch(name string) (string, error) {
	return b.ids.Get(name, func(name string) (string, error) {
		objects, err := b.start()
		if err != nil {
			return "", err
		}
		object := objects.Request(name)
		err = object.Wait()
		if err != nil || object.Missing {
			return "", err
		}
		if b.cached(object.ID) == nil {
			b.remember(object.ID, object)
		}
		return object.ID, nil
	})
}

func (b *blobCache) cached(id string) Loader {
	b.mu.Lock()
	defer b.mu.Unlock()
	if load := b.recent[id]; load != nil {
		return load
	}
	return b.older[id]
}

func (b *blobCache) remember(id string, object *git.Object) Loader {
	load := sync.OnceValues(func() (*mdspec.Spec, error) {
		err := object.Wait()
		switch {
		case err != nil:
			return nil, err
		case object.Missing:
			return nil, errNoSuchBlob
		case object.Size > maxSize:
			return nil, ErrTooLarge
		}
		b.grow(object.Size)
		return mdspec.Parse(object.Content), nil
	})
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.recent == nil {
		b.recent = map[string]Loader{}
	}
	b.recent[id] = load
	return load
}

// grow counts a parsed blob, and starts a new generation if the recent one is full.
func (b *blobCache) grow(size int) {
	const overhead = 512 // so that many tiny blobs count too
	b.mu.Lock()
	defer b.mu.Unlock()
	b.size += size + overhead
	if b.size > generationSize {
		b.recent, b.older, b.size = nil, b.recent, 0
	}
}

// withPathInError adds the path to a Loader's error.
func withPathInError(path string, load Loader) Loader {
	return func() (*mdspec.Spec, error) {
		s, err := load()
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
		return s, nil
	}
}
