package git

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// WithTrees makes a temporary tree of each list of files, and returns a Git that can read them, and their ids.
// The repository stays untouched. likeID is any id of its object format.
//
// The trees are written here, as loose objects, because "git mktree" makes the diff driver a third slower.
func (g Git) WithTrees(likeID string, trees ...[]Side) (_ Git, ids []string, remove func(), err error) {
	folder, err := os.MkdirTemp("", "git-specdiff-")
	if err != nil {
		return g, nil, func() {}, err
	}
	w := &treeWriter{folder: folder, hash: sha1.New(), made: []string{folder}}
	if len(likeID) == 2*sha256.Size {
		w.hash = sha256.New()
	}
	w.zip, _ = zlib.NewWriterLevel(nil, zlib.NoCompression) // it fails only for a bad level
	for _, files := range trees {
		ids = append(ids, w.writeTree(files))
	}
	const variable = "GIT_ALTERNATE_OBJECT_DIRECTORIES"
	g = g.withEnv(variable + "=" + quotePath(folder) + string(os.PathListSeparator) + os.Getenv(variable))
	return g, ids, w.remove, w.err
}

// A treeWriter writes tree objects into a folder, and remembers its errors.
type treeWriter struct {
	folder string
	hash   hash.Hash
	zip    *zlib.Writer
	// made lists the folders and files in the order of their making.
	made []string
	err  error
}

// writeTree writes a tree that has just these files, and returns its id.
func (w *treeWriter) writeTree(files []Side) string {
	const folderMode = "40000"
	entries, folders := map[string]Side{}, map[string][]Side{}
	for _, file := range files {
		if name, below, inFolder := strings.Cut(file.Path, "/"); inFolder {
			folders[name] = append(folders[name], Side{Path: below, Mode: file.Mode, ID: file.ID})
		} else {
			entries[name] = file
		}
	}
	for name, below := range folders {
		entries[name+"/"] = Side{Path: name, Mode: folderMode, ID: w.writeTree(below)} // git sorts a folder as if it ended in "/"
	}
	var tree []byte
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[key]
		tree = append(tree, entry.Mode+" "+entry.Path+"\x00"...)
		tree, _ = hex.AppendDecode(tree, []byte(entry.ID)) // git rejects the tree if an id is bad
	}
	return w.writeObject(append([]byte("tree "+strconv.Itoa(len(tree))+"\x00"), tree...))
}

// writeObject saves an object in zlib's format under its id, which it returns.
func (w *treeWriter) writeObject(object []byte) string {
	var zipped bytes.Buffer
	w.hash.Reset()
	w.zip.Reset(&zipped)
	_, _ = io.MultiWriter(w.hash, w.zip).Write(object) // writing to memory cannot fail
	_ = w.zip.Close()
	id := hex.EncodeToString(w.hash.Sum(nil))
	file := filepath.Join(w.folder, id[:2], id[2:])
	_ = os.Mkdir(filepath.Dir(file), 0o700) // it may exist; if it does not, the next line fails
	w.err = errors.Join(w.err, os.WriteFile(file, zipped.Bytes(), 0o600))
	w.made = append(w.made, filepath.Dir(file), file)
	return id
}

// remove deletes all that was written. Unlike os.RemoveAll, it need not read the folders.
func (w *treeWriter) remove() {
	for _, name := range slices.Backward(w.made) {
		_ = os.Remove(name) // a folder with two objects is listed twice
	}
}
