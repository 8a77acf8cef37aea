package citation

import (
	"path"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file reads the paths of specs and changes in a line.

// A pathReference is the path of a baseline, a delta or a change, as a line has it.
type pathReference struct {
	start, end int
	// Location has no Capability for the path of a change's folder or proposal.
	mdspec.Location
	// baseline is "" where there is no Capability.
	baseline string
	anchor   string
}

func isPathRune(r rune) bool { return joins(r) || isOneOf(r, "/.-#") }

// mayHavePath reports whether a text has what the path of any spec or change has, or a link to a heading.
func mayHavePath(text string) bool {
	return strings.Contains(text, ".md") || strings.Contains(text, "specs/") || strings.Contains(text, "changes/") || strings.Contains(text, "](#")
}

// pathsIn returns the paths in a line of a file. A link to a heading of the same spec counts as that spec's path.
func (s *search) pathsIn(file, line string) []pathReference {
	if !mayHavePath(line) {
		return nil
	}
	var found []pathReference
	end := 0
	for token := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isPathRune(r) }) {
		start := end + strings.Index(line[end:], token)
		end = start + len(token)
		text, anchor, _ := strings.Cut(strings.TrimRight(token, "."), "#")
		if text == "" && anchor != "" && mdspec.IsSpec(file) && strings.HasSuffix(line[:start], "](") {
			text = file
		}
		if !strings.Contains(text, "/") || !mayHavePath(text) || isPlaceholder(line[end:]) {
			continue
		}
		url, inURL := urlBefore(line, end)
		if ref, ok := s.parsePath(file, text, inURL); ok {
			if inURL && !s.isOwnURL(url) {
				ref = pathReference{baseline: url} // a spec of another repository, which also owns the names that follow
			}
			ref.start, ref.end, ref.anchor = start, end, anchor
			found = append(found, ref)
		}
	}
	return found
}

// isPlaceholder reports whether the text after a path continues it, as in "specs/auth*" or "specs/auth/<name>". Closing markup does not.
func isPlaceholder(after string) bool {
	return isOneOf(chars.First(after), "*<{$") && !strings.HasPrefix(after, "**") && !strings.HasPrefix(after, "</")
}

// parsePath takes a path that is relative to a file, starts at a project's folder or ends a URL.
func (c *catalog) parsePath(file, text string, inURL bool) (ref pathReference, ok bool) {
	if joined := path.Join(path.Dir(file), text); text[0] == '.' && c.roots[mdspec.LocateWithin(joined).Root] && strings.Contains(joined, "openspec/") {
		text, file = joined, "" // it now starts at the top
	}
	for strings.HasPrefix(text, "../") || strings.HasPrefix(text, "./") {
		_, text, _ = strings.Cut(text, "/")
	}
	if root, known := c.baselines[text]; known && root == "" { // a spec outside any openspec folder
		return pathReference{baseline: text}, true
	}
	isSpecFile := path.Base(text) == "spec.md"
	if isSpecFile && (strings.HasPrefix(text, "specs/") || strings.HasPrefix(text, "changes/")) {
		text = "openspec/" + text
	}
	slash := strings.LastIndex("/"+text, "/openspec/specs/")
	if slash < 0 {
		slash = strings.LastIndex("/"+text, "/openspec/changes/")
	}
	if slash < 0 {
		return ref, false
	}
	prefix := text[:slash]
	if inURL { // it ends in a path from the top
		for file = ""; prefix != "" && !c.roots[prefix+"openspec"]; {
			_, prefix, _ = strings.Cut(prefix, "/")
		}
	}
	root := c.rootMeant(file, prefix)
	inside := path.Clean(text[slash:])
	if !isSpecFile {
		inside += "/spec.md"
	}
	ref.Location = mdspec.Locate(inside)
	ref.Root = root
	if ref.Misplaced {
		ref.Capability = ""
	} else {
		ref.baseline = ref.Baseline()
	}
	return ref, root != ""
}

// rootMeant returns the openspec folder that a file means by a path with some text before "openspec/", or "".
func (c *catalog) rootMeant(file, prefix string) string {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if root := path.Join(folder, prefix, "openspec"); c.roots[root] {
			return root
		}
		if folder == "." {
			return ""
		}
	}
}
