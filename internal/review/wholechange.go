package review

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file finds the reasons for which archive refuses a change whatever its deltas say.

// A changeFolder is one open change in a tree.
type changeFolder struct {
	tree     source.Tree
	root, id string
	// files has the path of each of its files from the change's folder.
	files []string
}

func readChangeFolder(tree source.Tree, root, id string) (changeFolder, error) {
	c := changeFolder{tree: tree, root: root, id: id}
	all, err := tree.ChangeFiles(root)
	prefix := c.path() + "/"
	first, _ := slices.BinarySearch(all, prefix)
	for _, file := range all[first:] {
		inside, ok := strings.CutPrefix(file, prefix)
		if !ok {
			break
		}
		c.files = append(c.files, inside)
	}
	return c, err
}

func (c changeFolder) path(names ...string) string {
	return path.Join(c.root, "changes", c.id, path.Join(names...))
}

func findingOn(file string, rule finding.Rule, fact, advice string) finding.Finding {
	f := rule.At(0, fact, advice)
	f.Path = file
	return f
}

// faults returns the blockers that any tree can show.
func (c changeFolder) faults() ([]finding.Finding, error) {
	if inner := c.wrappedChange(); inner != "" {
		return []finding.Finding{findingOn(c.path(inner), finding.InvalidChange,
			"archive takes "+c.id+" for a folder around this change, and refuses both", "move the change directly under "+c.root+"/changes")}, nil
	}
	settings, err := source.ReadChangeSettings(c.tree, c.root, c.id)
	switch {
	case settings.SkipSpecs && settings.Fault != "":
		return []finding.Finding{findingOn(settings.Path, finding.InvalidChange, "the file sets skip_specs, but "+settings.Fault, "fix that")}, err
	case settings.SkipSpecs && slices.ContainsFunc(c.files, isVisibleUnderSpecs):
		return []finding.Finding{findingOn(settings.Path, finding.InvalidChange, "skip_specs is set, but the change has files under specs/", "remove the one or the other")}, err
	}
	return nil, err
}

func isVisibleUnderSpecs(file string) bool {
	return strings.HasPrefix(file, "specs/") && !mdspec.IsHidden(file)
}

// wrappedChange returns the folder of a change inside this one, if this one has nothing of its own.
func (c changeFolder) wrappedChange() string {
	const deepest = 3
	hasOwnFile := slices.ContainsFunc(c.files, func(file string) bool {
		return file == ".openspec.yaml" || isVisibleUnderSpecs(file) || !strings.Contains(file, "/") && !mdspec.IsHidden(file)
	})
	if hasOwnFile {
		return ""
	}
	for _, file := range c.files {
		names := strings.Split(file, "/")
		for depth := 1; depth < len(names) && depth <= deepest && !mdspec.IsHidden(names[depth-1]); depth++ {
			rest := path.Join(names[depth:]...)
			if isVisibleUnderSpecs(rest) || slices.Contains([]string{".openspec.yaml", "proposal.md", "tasks.md", "design.md"}, rest) {
				return path.Join(names[:depth]...)
			}
		}
	}
	return ""
}

// faultsOnDisk returns what only the disk shows: links, and an archive folder that is taken today.
func (c changeFolder) faultsOnDisk(project *source.Project) []finding.Finding {
	var found []finding.Finding
	refuse := func(file, fact, advice string) {
		found = append(found, findingOn(file, finding.InvalidChange, fact, advice))
	}
	if destination := path.Join(c.root, "changes/archive", archivedName(c.id, time.Now())); project.HasFolder(destination) {
		refuse(c.path(), "archive would move the change to "+destination+", which exists", "rename one of them")
	}
	if project.IsLink(c.path()) {
		refuse(c.path(), "archive refuses a change that is a link", "move the folder here")
	}
	if project.LinksOutOf(c.path("specs"), c.path()) {
		refuse(c.path("specs"), "archive refuses a specs folder that is a link out of its change", "move the folder here")
	}
	for _, name := range c.files {
		file := c.path(name)
		if !isVisibleUnderSpecs(name) {
			continue
		}
		switch at := mdspec.Locate(file); {
		case at.Misplaced && project.HasFolder(file):
			found = append(found, findingOn(file, finding.UnreadByOpenSpec, "archive does not follow this link to a folder, and so ignores its deltas", "move the folder here"))
		case at.Misplaced:
		case project.IsBrokenLink(file):
			found = append(found, findingOn(file, finding.UnreadByOpenSpec, "this link leads nowhere, so archive ignores it", "fix it or remove it"))
		case project.LinksOutOf(file, c.path("specs")):
			refuse(file, "archive refuses a delta that is a link out of its change's specs folder", "move the file here")
		default:
			found = append(found, linkedBaselineFault(project, at.Baseline())...)
		}
	}
	return found
}

// linkedBaselineFault refuses a spec.md that is a link out of the specs, as OpenSpec does. Its folder may be such a link.
func linkedBaselineFault(project *source.Project, baseline string) []finding.Finding {
	if !project.LinksOutOf(baseline, project.Root+"/specs", path.Dir(baseline)) {
		return nil
	}
	return []finding.Finding{findingOn(baseline, finding.InvalidBaseline, "OpenSpec refuses a spec.md that is a link out of the specs folder", "link the capability's folder instead")}
}

// archivedName returns the name of the folder that archive moves a change to.
func archivedName(id string, today time.Time) string {
	const prefix = time.DateOnly + "-"
	_, err := time.Parse(prefix, id[:min(len(id), len(prefix))])
	if err == nil {
		return id
	}
	return today.Format(prefix) + id
}

// findChangeFaults gives the first new delta of each change the blockers of that change as a whole.
func (r *reportInProgress) findChangeFaults() error {
	if !r.checksPresentState() || r.judgesChanges {
		return nil
	}
	type changeID struct{ root, name string }
	seen := map[changeID]bool{}
	for _, f := range r.report.Files {
		id := changeID{f.Root, f.Change}
		if f.Kind != semantic.DeltaPreview || seen[id] {
			continue
		}
		seen[id] = true
		faults, err := r.changeFaults(f.Root, f.Change)
		if err != nil {
			return err
		}
		for _, fault := range faults {
			f.Block(fault)
		}
	}
	return nil
}

func (r *reportInProgress) changeFaults(root, id string) ([]finding.Finding, error) {
	tree, err := r.newTree()
	if err != nil {
		return nil, err
	}
	change, err := readChangeFolder(tree, root, id)
	if err != nil {
		return nil, err
	}
	return change.faults()
}
