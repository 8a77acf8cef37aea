package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// origin says what a report compares, for the top of an HTML page.
// It leaves out what git cannot tell, as outside a repository.
func (s *session) origin(report *semantic.Report) render.Origin {
	if s.fileNames != nil {
		return render.Origin{Before: s.fileNames[0], After: s.fileNames[1]}
	}
	var o render.Origin
	g := s.reviewer.Git
	top, err := g.Top()
	if err == nil {
		o.Repository = filepath.Base(top)
	}
	switch {
	case report.Commit != nil:
		o.Before, o.After = s.sideName(git.Endpoint(report.Commit.ID+"^")), report.Commit.Short()
	case s.diffArgs != nil:
		o.Revisions, o.Before, o.After = s.diffSides(*s.diffArgs)
	case s.command == "check":
		o.Revisions = s.sideName(git.Worktree)
	case slices.ContainsFunc(report.Files, func(f *semantic.File) bool { return f.Kind == semantic.DeltaPreview }):
		o.Revisions, o.Before, o.After = s.sideName(git.Worktree), "the baselines", "once archived"
	case s.command == "spec":
		o.Before, o.After = s.sideName("HEAD"), s.sideName(git.Worktree)
	}
	return o
}

func (s *session) diffSides(args git.Args) (revisions, before, after string) {
	args, err := s.reviewer.Git.Separate(args)
	if err != nil {
		return "", "", ""
	}
	old, fresh, err := s.reviewer.Git.Endpoints(args)
	if err != nil {
		return "", "", ""
	}
	return strings.Join(args.Revisions, " "), s.sideName(old), s.sideName(fresh)
}

// sideName returns a commit's short id, or words such as "the worktree at 1a2b3c4d". It is "" for a commit that does not exist.
func (s *session) sideName(side git.Endpoint) string {
	id := ""
	ids, _, err := s.reviewer.Git.Resolve([]string{string(side.Tip())})
	if err == nil && len(ids) > 0 {
		id = (&semantic.Commit{ID: ids[0]}).Short()
	}
	switch side {
	case git.Index:
		return strings.TrimSuffix("the index at "+id, " at ")
	case git.Worktree:
		return strings.TrimSuffix("the worktree at "+id, " at ")
	}
	return id
}
