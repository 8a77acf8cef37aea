// Package source reads the specs of a revision, the index or the disk.
//
// A [Repo] is the way in. It gives a [Snapshot] for one end of a diff, the nearest
// [Project] on disk, and a [Pair] of versions for each spec that git lists as
// edited. [ReadFile] and [FolderPairs] need no repository.
//
// The package may read files and run git through package git. It parses what it
// reads, but compares nothing and writes nothing.
package source

import (
	"cmp"
	"path/filepath"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Repo reads specs as seen from one folder, which need not be in a repository.
// It starts git only when needed, and is safe for concurrent use. Its paths are
// slash-separated and start at the top of the worktree.
type Repo struct {
	// Git runs git in the folder.
	Git git.Git
	// Place tells where the folder is in its repository. It asks git once.
	Place func() (git.Place, error)
	// Config returns the settings of git, which are read once.
	Config func() (git.Config, error)

	dir string
	// skippedFiles lists the files of openspec folders that a sparse checkout leaves out. It asks git once.
	skippedFiles func() ([]string, error)
	blobs        blobCache
}

// Open returns a Repo for the folder dir, in which g runs git. Close it after use.
func Open(g git.Git, dir string) *Repo {
	r := &Repo{Git: g, Place: sync.OnceValues(g.Place), Config: sync.OnceValues(g.Config), dir: dir, blobs: blobCache{git: g}}
	r.skippedFiles = sync.OnceValues(func() ([]string, error) {
		config, err := r.Config()
		if err != nil || !git.IsTrue(config.Get("core.sparseCheckout")) {
			return nil, err
		}
		return g.SkippedFiles([]string{":(top,glob)**/openspec/**"})
	})
	return r
}

// Close ends the git process that reads blobs, if there is one.
func (r *Repo) Close() { r.blobs.close() }

// Prepare starts the git process that reads blobs without waiting for it, so that it starts while another git runs.
func (r *Repo) Prepare() { go r.blobs.flush() }

// BlobID returns the id of a file in a revision or the index, or "" if there is no such file.
func (r *Repo) BlobID(at git.Endpoint, path string) (string, error) {
	object, err := r.blobs.info(objectName(at, path))
	if err != nil || object.Missing {
		return "", err
	}
	return object.ID, nil
}

// BlobAt reads a file of a revision or the index, or returns nil if there is none. Unlike a Snapshot, it follows no link.
func (r *Repo) BlobAt(at git.Endpoint, path string) (*mdspec.Spec, error) {
	id, err := r.blobs.fetch(objectName(at, path))
	if id == "" {
		return nil, err
	}
	return r.Blob(id, path)()
}

// Blob asks git for a blob now, and returns a Loader that waits for it. The path is only for error messages.
func (r *Repo) Blob(id, path string) Loader { return withPathInError(path, r.blobs.byID(id)) }

// CommitID returns the id of the commit that a revision names, or "" if it names none, as a bare tree does not.
func (r *Repo) CommitID(at git.Endpoint) (string, error) {
	object, err := r.blobs.info(string(at))
	if err == nil && object.Type == "tag" {
		object, err = r.blobs.info(object.ID + "^{}")
	}
	if err != nil || object.Type != "commit" {
		return "", err
	}
	return object.ID, nil
}

// FileName returns the name by which to open a path of the worktree.
func (r *Repo) FileName(path string) (string, error) {
	place, err := r.Place()
	// filepath.Join would cancel ".." against the folder's name, which is wrong if the folder is a link.
	return filepath.FromSlash(cmp.Or(r.dir, ".") + "/" + place.Up + path), err
}
