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
	// Ignored reports that archive passes over the misplaced file. By the path alone, it is set only where that holds for any content.
	Ignored bool
}

// IsSpec reports whether a slash-separated path names a spec: a file called
// spec.md, or Markdown under a specs folder inside an openspec folder. A template is none.
func IsSpec(file string) bool {
	if path.Base(file) == "spec.md" {
		return !IsTemplate(file)
	}
	_, inside, _ := strings.Cut("/"+file, "/openspec/")
	return IsMarkdown(file) && strings.Contains("/"+inside, "/specs/")
}

// IsTemplate reports whether a path is that of a schema's template, schemas/<name>/templates/<file>.
func IsTemplate(file string) bool {
	folder := path.Dir(file)
	return path.Base(folder) == "templates" && path.Base(path.Dir(path.Dir(folder))) == "schemas" && Locate(file).Root == ""
}

// IsBaseline reports whether OpenSpec lists a path as the spec of a capability.
func IsBaseline(file string) bool {
	l := Locate(file)
	return l.Root != "" && l.Change == "" && strings.HasSuffix(file, "/specs/"+l.Capability+"/spec.md") && !IsHidden(l.Capability)
}

// IsHidden reports whether a name in a path starts with a dot. OpenSpec passes over such files and folders.
func IsHidden(file string) bool { return strings.Contains("/"+file, "/.") }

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

// LocateWithin is Locate for a path that may be a folder, such as that of a change. Only Root, Change and Archived are meaningful.
func LocateWithin(path string) Location { return Locate(path + "/spec.md") }

func locateDelta(root string, names []string) Location {
	l := Location{Root: root, Change: names[0]}
	if l.Change == "archive" && len(names) > 2 {
		names = names[1:]
		l.Change, l.Archived = withoutDate(names[0]), true
	}
	names = names[1:]
	// A specs folder further down belongs to a change that someone has put inside this one.
	specs := slices.Index(names[:len(names)-1], "specs")
	names = names[specs+1:]
	name := names[len(names)-1]
	l.Capability = capability(names)
	l.Ignored = specs != 0 || IsHidden(strings.Join(names, "/")) || !strings.EqualFold(path.Ext(name), ".md")
	l.Misplaced = l.Ignored || len(names) < 2 || name != "spec.md"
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

// Delta returns the path of the change's delta for the capability, as it is while the change is open.
func (l Location) Delta() string {
	return path.Join(l.Root, "changes", l.Change, "specs", l.Capability, "spec.md")
}
