package mdspec

import (
	"path"
	"slices"
	"strings"
)

// A Location is what a file's path says about it.
type Location struct {
	// Root is the path of the openspec folder, or "" for a file outside any.
	Root string
	// Capability names the spec, such as "billing/refunds".
	Capability string
	// Change is the id of the change that holds the file, or "" for a baseline.
	Change string
	// Archived reports that the change is under changes/archive.
	Archived bool
	// Misplaced reports that the file is in a change, but not where archive looks.
	Misplaced bool
}

// IsSpec reports whether a slash-separated path names a spec: a file called
// spec.md, or Markdown under a specs folder inside an openspec folder.
func IsSpec(file string) bool {
	if path.Base(file) == "spec.md" {
		return true
	}
	_, inside, _ := strings.Cut("/"+file, "/openspec/")
	return IsMarkdown(file) && strings.Contains("/"+inside, "/specs/")
}

// IsMarkdown reports whether a path has a Markdown file's ending.
func IsMarkdown(file string) bool {
	ext := path.Ext(file)
	return strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}

// Locate reads a slash-separated path.
func Locate(file string) Location {
	names := strings.Split(file, "/")
	for i := 0; i+2 < len(names); i++ {
		if names[i] != "openspec" {
			continue
		}
		root, inside := strings.Join(names[:i+1], "/"), names[i+2:]
		if names[i+1] == "specs" {
			return Location{Root: root, Capability: capability(inside)}
		}
		if names[i+1] == "changes" && len(inside) > 1 {
			return locateDelta(root, inside)
		}
	}
	return Location{Capability: capability(names[max(len(names)-2, 0):])}
}

func locateDelta(root string, names []string) Location {
	l := Location{Root: root, Change: names[0]}
	if l.Change == "archive" && len(names) > 2 {
		names = names[1:]
		l.Change, l.Archived = withoutDate(names[0]), true
	}
	names = names[1:]
	inSpecs := len(names) > 1 && names[0] == "specs"
	if inSpecs {
		names = names[1:]
	}
	hidden := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, ".") })
	l.Capability = capability(names)
	l.Misplaced = !inSpecs || hidden || len(names) < 2 || names[len(names)-1] != "spec.md"
	return l
}

func capability(names []string) string {
	if len(names) > 1 {
		return strings.Join(names[:len(names)-1], "/")
	}
	return strings.TrimSuffix(names[0], path.Ext(names[0]))
}

// withoutDate cuts the "2006-01-02-" that archive puts before an id.
func withoutDate(folder string) string {
	const n = len("2006-01-02-")
	if len(folder) > n && folder[4] == '-' && folder[n-1] == '-' && strings.Trim(folder[:n], "0123456789-") == "" {
		return folder[n:]
	}
	return folder
}

// Baseline returns the path of the capability's baseline spec.
func (l Location) Baseline() string { return path.Join(l.Root, "specs", l.Capability, "spec.md") }
