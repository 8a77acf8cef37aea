package git

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"hash"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// WithTrees makes a temporary tree of each list of files, and returns a Git that can read them, and their ids.
// The repository stays untouched. likeID is any id of its object format.
func (g Git) WithTrees(likeID string, trees ...[]Side) (_ Git, ids []string, remove func(), err error) {
	pack := newTreePack(likeID)
	for _, files := range trees {
		ids = append(ids, pack.add(files))
	}
	folder, err := os.MkdirTemp("", "git-specdiff-")
	if err != nil {
		return g, nil, func() {}, err
	}
	variable, err := pack.save(folder)
	return g.withEnv(variable), ids, func() { _ = os.RemoveAll(folder) }, err
}

// A treePack is a set of tree objects that git is to read beside the repository's own, saved
// as a pack (see gitformat-pack). With a loose object for each tree the diff driver
// takes about a tenth longer, and with "git mktree" a third.
type treePack struct {
	newHash func() hash.Hash
	// trees holds each tree's content, by its id in binary.
	trees map[string][]byte
}

// newTreePack makes a pack in the object format of the id given.
func newTreePack(likeID string) treePack {
	p := treePack{newHash: sha1.New, trees: map[string][]byte{}}
	if len(likeID) == 2*sha256.Size {
		p.newHash = sha256.New
	}
	return p
}

func (p treePack) sum(data []byte) []byte {
	h := p.newHash()
	_, _ = h.Write(data) // a hash takes anything
	return h.Sum(nil)
}

// add makes a tree that has just these files, and returns its id.
func (p treePack) add(files []Side) string {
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
		entries[name+"/"] = Side{Path: name, Mode: folderMode, ID: p.add(below)} // git sorts a folder as if it ended in "/"
	}
	var tree []byte
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[key]
		tree = append(tree, entry.Mode+" "+entry.Path+"\x00"...)
		tree, _ = hex.AppendDecode(tree, []byte(entry.ID)) // git rejects the tree if an id is bad
	}
	id := p.sum(append([]byte("tree "+strconv.Itoa(len(tree))+"\x00"), tree...))
	p.trees[string(id)] = tree
	return hex.EncodeToString(id)
}

// save writes the pack into a folder, and returns the environment variable that shows it to git.
func (p treePack) save(folder string) (string, error) {
	const variable = "GIT_ALTERNATE_OBJECT_DIRECTORIES"
	pack, index := p.encode()
	name := filepath.Join(folder, "pack", "trees")
	err := errors.Join(
		os.Mkdir(filepath.Dir(name), 0o700),
		os.WriteFile(name+".pack", pack, 0o600),
		os.WriteFile(name+".idx", index, 0o600),
	)
	return variable + "=" + quotePath(folder) + string(os.PathListSeparator) + os.Getenv(variable), err
}

// encode returns a pack file and its index, both of version 2.
func (p treePack) encode() (pack, index []byte) {
	put := binary.BigEndian.AppendUint32
	ids := slices.Sorted(maps.Keys(p.trees))
	pack = put(put([]byte("PACK"), 2), uint32(len(ids)))
	var checksums, offsets []byte
	zip, _ := zlib.NewWriterLevel(nil, zlib.NoCompression) // it fails only for a bad level
	for _, id := range ids {
		entry := packEntry(p.trees[id], zip)
		checksums, offsets = put(checksums, crc32.ChecksumIEEE(entry)), put(offsets, uint32(len(pack)))
		pack = append(pack, entry...)
	}
	packSum := p.sum(pack)

	index = put([]byte("\xfftOc"), 2)
	count := 0 // of the ids whose first byte is at most this one
	for firstByte := range 256 {
		for count < len(ids) && int(ids[count][0]) <= firstByte {
			count++
		}
		index = put(index, uint32(count))
	}
	index = slices.Concat(index, []byte(strings.Join(ids, "")), checksums, offsets, packSum)
	return append(pack, packSum...), append(index, p.sum(index)...)
}

// packEntry returns a tree's type and size, and then its content in zlib's format.
func packEntry(tree []byte, zip *zlib.Writer) []byte {
	const treeType, sizeGoesOn = 2 << 4, 0x80
	header := binary.AppendUvarint([]byte{sizeGoesOn | treeType | byte(len(tree)&0xF)}, uint64(len(tree)>>4))
	entry := bytes.NewBuffer(header)
	zip.Reset(entry)
	_, _ = zip.Write(tree) // writing to memory cannot fail
	_ = zip.Close()
	return entry.Bytes()
}
