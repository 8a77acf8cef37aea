package source

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file finds the openspec folders that a command is about.

// rootMarks are the entries of which an openspec folder needs one to be a project's root.
var rootMarks = []string{"specs", "changes", "config.yaml", "config.yml"}

// Project opens the nearest project or, if there is none, the only one below the Repo's folder. Close it after use.
func (r *Repo) Project() (*Project, error) {
	projects, err := r.NearestProjects()
	if err != nil {
		return nil, err
	}
	if len(projects) == 1 {
		return projects[0], nil
	}
	defer projects.Close()
	return nil, fmt.Errorf("there are several openspec folders (%s); run this in the project that you mean", strings.Join(projects.roots(), ", "))
}

// Projects is a list of open projects.
type Projects []*Project

// Close closes each project.
func (all Projects) Close() {
	for _, p := range all {
		p.Close()
	}
}

func (all Projects) roots() []string {
	roots := make([]string, len(all))
	for i, p := range all {
		roots[i] = p.Root
	}
	return roots
}

// NearestProjects opens the project that the Repo's folder is in or, if there is none, all those below it.
func (r *Repo) NearestProjects() (Projects, error) {
	nearest, err := r.nearestRoot()
	if err != nil {
		return nil, err
	}
	if nearest.dir == "" {
		return r.AllProjects(nil)
	}
	return r.openProjects([]root{nearest})
}

// AllProjects opens the project that the Repo's folder is in, and all those below it that git
// does not ignore. Given pathspecs, it opens only the projects that have a file among them.
func (r *Repo) AllProjects(pathspecs []string) (Projects, error) {
	nearest, err := r.nearestRoot()
	if err != nil {
		return nil, err
	}
	var roots []root
	_, noGit := r.Place()
	if noGit == nil {
		roots, err = r.listedRoots(pathspecs)
	} else if len(pathspecs) > 0 {
		err = noGit
	}
	if err != nil {
		return nil, err
	}
	listed := slices.ContainsFunc(roots, func(other root) bool { return other.path == nearest.path })
	if nearest.dir != "" && !listed && len(pathspecs) == 0 {
		roots = slices.Insert(roots, 0, nearest)
	}
	if len(roots) == 0 && len(pathspecs) > 0 {
		return nil, errors.New("no openspec folder is among those paths")
	} else if len(roots) == 0 {
		here, _ := filepath.Abs(r.dir) // nearestRoot has done this
		return nil, fmt.Errorf("no openspec folder with specs, changes or a config.yaml in %s or above it", here)
	}
	return r.openProjects(roots)
}

// A root is an openspec folder that has been found.
type root struct {
	// dir is the name of the folder that holds it.
	dir   string
	path  string
	noGit error
}

// nearestRoot looks in the Repo's folder and above it. It returns the zero root if there is none.
func (r *Repo) nearestRoot() (root, error) {
	dir, err := realName(cmp.Or(r.dir, "."))
	if err != nil {
		return root{}, fmt.Errorf("finding the project: %w", err)
	}
	climbed := 0
	for ; !holdsRoot(dir); dir, climbed = filepath.Dir(dir), climbed+1 {
		if dir == filepath.Dir(dir) {
			return root{}, nil
		}
	}
	found := root{dir: dir, path: "openspec"}
	place, err := r.Place()
	if names := strings.SplitAfter(place.Prefix, "/"); err != nil {
		found.noGit = err
	} else if climbed >= len(names) {
		found.noGit = errors.New("the openspec folder is outside the repository")
	} else {
		found.path = strings.Join(names[:len(names)-1-climbed], "") + "openspec"
	}
	return found, nil
}

func holdsRoot(dir string) bool {
	return slices.ContainsFunc(rootMarks, func(mark string) bool {
		_, err := os.Stat(filepath.Join(dir, "openspec", mark))
		return err == nil
	})
}

// listedRoots returns the roots of the files that git lists for some pathspecs, or below the Repo's folder.
func (r *Repo) listedRoots(pathspecs []string) ([]root, error) {
	files, listErr := r.Git.WorktreeFiles(pathspecs, "**/openspec/changes/archive/")
	top, err := r.FileName("")
	if err == nil {
		top, err = realName(top)
	}
	skipped, skippedErr := r.skippedFiles()
	if err := cmp.Or(listErr, err, skippedErr); err != nil {
		return nil, err
	}
	var roots []root
	seen := map[string]bool{}
	for _, file := range files {
		holder, ok := rootHolder(file)
		if !ok || seen[holder] {
			continue
		}
		seen[holder] = true
		found := root{dir: filepath.Join(top, holder), path: holder + "openspec"}
		if holdsRoot(found.dir) || slices.ContainsFunc(skipped, func(file string) bool { return strings.HasPrefix(file, found.path+"/") }) {
			roots = append(roots, found)
		}
	}
	slices.SortFunc(roots, func(a, b root) int { return strings.Compare(a.path, b.path) })
	return roots, nil
}

// rootHolder returns the start of a file's path, up to the openspec folder that the file marks as a root.
// A file that is itself called openspec may be a link to such a folder.
func rootHolder(file string) (string, bool) {
	if !strings.Contains(file, "openspec") {
		return "", false
	}
	names := strings.Split(file, "/")
	for i, name := range names {
		if name == "openspec" && (i+1 == len(names) || slices.Contains(rootMarks, names[i+1])) {
			return strings.Join(append(names[:i], ""), "/"), true
		}
	}
	return "", false
}

func (r *Repo) openProjects(roots []root) (Projects, error) {
	var projects Projects
	for _, found := range roots {
		p, err := r.openProject(found)
		if err != nil {
			projects.Close()
			return nil, err
		}
		projects = append(projects, p)
	}
	return projects, nil
}
