package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"
	"strings"
)

// Git gives a driver its files as they would be checked out, but a patch is of
// the files as they are stored. This file undoes the conversion of line endings.

// blobID returns the id of some content, in the object format of the id given.
func blobID(content, like string) string {
	h := sha1.New()
	if len(like) == 2*sha256.Size {
		h = sha256.New()
	}
	_, _ = io.WriteString(h, "blob "+strconv.Itoa(len(content))+"\x00"+content) // a hash takes anything
	return hex.EncodeToString(h.Sum(nil))
}

func withLF(content string) string { return strings.ReplaceAll(content, "\r\n", "\n") }

// unconverted returns a blob's content, given the file that git made of it.
func unconverted(s Side, content string) string {
	if !s.OnDisk() && strings.Contains(content, "\r\n") && blobID(withLF(content), s.ID) == s.ID {
		return withLF(content)
	}
	return content
}

// cleaned returns a worktree file's content as git would store it, and gives
// its side the id of that: patch(1) takes an id of zeros for a deletion. Git
// converts no file whose other version is stored with CRLF.
func (g Git) cleaned(s *Side, file, content, other string) string {
	if s.ID == "" || !s.OnDisk() || s.Mode == ModeSubmodule {
		return content
	}
	if strings.Contains(content, "\r\n") && !strings.Contains(other, "\r\n") {
		if id, err := g.line("hash-object", "--path="+s.Path, "--", file); err == nil && id == blobID(withLF(content), id) {
			content = withLF(content)
		}
	}
	s.ID = blobID(content, s.ID)
	return content
}
