package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func (s *session) deltaCommand() *cli.Command {
	var writer rewrite.DeltaWriter
	return &cli.Command{
		Name: "delta", Usage: "turn a direct edit of baselines into a change, or add it to one", ArgsUsage: "<change> [<revisions>] [-- <paths>]",
		Description: "Writes the deltas that would make the edit, by default that of the worktree against HEAD, and\n" +
			"merges them with those that the change has. The exit status is 1 if there is a conflict, the deltas\n" +
			"cannot express all of the edit, or archive would refuse them.",
		Flags: []cli.Flag{
			boolFlag("restore", "put each baseline back, once its delta holds all of the edit", &writer.Restore),
			boolFlag("no-renames", "write a renamed requirement as removed and added", &s.noRenames),
		},
		Action: func(c *cli.Context) error {
			args, err := git.Syntax{}.Parse(c.Args().Slice())
			if err != nil {
				return err
			} else if len(args.Revisions) == 0 {
				return usage(c)
			}
			writer.Change, args.Revisions = args.Revisions[0], args.Revisions[1:]
			return s.writeDeltas(writer, args)
		},
	}
}

func (s *session) writeDeltas(writer rewrite.DeltaWriter, args git.Args) error {
	r := s.open("")
	args, err := r.Git.Separate(args)
	if err != nil {
		return err
	}
	switch len(args.Revisions) {
	case 0:
		args.Revisions = []string{"HEAD"}
	case 1: // against a branch's tip, the delta would undo what that has done since the fork
		if branch, err := r.Differ().FindBranch(args.Revisions[0]); err == nil {
			args.Revisions[0] = string(branch.Fork)
		}
	}
	diff, err := r.Diff(args.With("--no-renames")) // a delta cannot rename a file
	if err != nil {
		return err
	}
	writer.Differ = r.Differ()
	if writer.Old, _, err = r.Git.Endpoints(args); err != nil && r.Git.HasNoCommit() {
		var emptyTree string
		emptyTree, err = r.Git.EmptyTree()
		writer.Old = git.Endpoint(emptyTree)
	}
	if err != nil {
		return err
	}
	edits, err := writer.Write(diff)
	if err != nil {
		return err
	} else if len(edits) == 0 {
		return errors.New("no baseline says anything new, so there is no delta to write; for a committed edit, also name the branch that it is for")
	}
	done, left := describeDeltas(edits, writer.Restore)
	for _, line := range slices.Concat(done, left) {
		fmt.Fprintln(s, render.Escape(line))
	}
	return flaggedIf(len(left) > 0)
}

// describeDeltas says what was done, and what is left for the user to do.
func describeDeltas(edits []*rewrite.BaselineEdit, restore bool) (done, left []string) {
	for _, e := range edits {
		if e.Written {
			done = append(done, "wrote "+e.Path)
		}
		if e.Conflict != nil {
			for reason := range strings.SplitSeq(e.Conflict.Error(), "\n") {
				left = append(left, e.Path+": conflict: "+reason)
			}
		}
		for _, blocker := range e.Blockers {
			left = append(left, e.Path+": archive would refuse it: "+blocker.Message)
		}
		for _, edit := range describeEdits(e.Unsaid) {
			left = append(left, e.Baseline+": no delta can say that "+edit)
		}
		if e.Reordered {
			left = append(left, e.Baseline+": no delta can say that its requirements or sections are in another order")
		}
		switch {
		case e.Restored:
			done = append(done, "restored "+e.Baseline)
		case e.OtherVersion != "":
			left = append(left, e.Baseline+" is not restored, as the "+e.OtherVersion+" has another edit of it")
		case e.Written && restore:
			left = append(left, e.Baseline+" is not restored, as that would lose those edits; commit them on their own, or undo them")
		}
	}
	switch {
	case slices.ContainsFunc(edits, func(e *rewrite.BaselineEdit) bool { return e.Conflict != nil }):
		left = append(left, "Nothing was written. Make the conflicting edits in the delta itself, and take them out of the baseline.")
	case len(done) == 0:
		left = append(left, "Nothing was written.")
	case !restore && len(left) == 0:
		done = append(done, "To put the baselines back, run this again with --restore.")
	}
	return done, left
}

// describeEdits words each diff as a clause, down to the scenario where that is all that differs.
func describeEdits(diffs []semantic.PartDiff) []string {
	var clauses []string
	for _, d := range diffs {
		name := strings.TrimSpace(strings.ToLower(d.Part().Label) + " " + finding.Quote(cmp.Or(d.Part().Name, "the top of the file")))
		switch inner := describeEdits(d.Children); {
		case d.Op == semantic.Unchanged && d.Reordered:
			clauses = append(clauses, name+" is in another order")
		case d.Op == semantic.Unchanged:
		case d.Renamed:
			clauses = append(clauses, name+" is renamed from "+finding.Quote(d.Before.Name))
		case d.Op == semantic.Modified && !d.Reworded() && len(inner) > 0:
			for _, clause := range inner {
				clauses = append(clauses, clause+" in "+finding.Quote(d.Part().Name))
			}
		default:
			clauses = append(clauses, name+" is "+d.Op.String())
		}
	}
	return clauses
}
