package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func (s *session) deltaCommand() *cli.Command {
	return &cli.Command{
		Name: "delta", Usage: "turn a direct edit of baselines into a change", ArgsUsage: "<change> [<revisions>] [-- <paths>]",
		Description: "Writes the deltas that would make the edit, by default that of the worktree against HEAD. It\n" +
			"overwrites no file and leaves the baselines alone. The exit status is 1 if the deltas cannot express all\n" +
			"of the edit, or archive would refuse them.",
		Flags: []cli.Flag{boolFlag("no-renames", "write a renamed requirement as removed and added", &s.noRenames)},
		Action: func(c *cli.Context) error {
			args, err := git.Syntax{}.Parse(c.Args().Slice())
			if err != nil {
				return err
			} else if len(args.Revisions) == 0 {
				return usage(c)
			}
			change := args.Revisions[0]
			args.Revisions = args.Revisions[1:]
			return s.writeDeltas(change, args)
		},
	}
}

func (s *session) writeDeltas(change string, args git.Args) error {
	r := s.open("")
	args, err := r.Git.Separate(args)
	if err != nil {
		return err
	}
	if len(args.Revisions) == 0 {
		args.Revisions = []string{"HEAD"}
	}
	diff, err := r.Diff(args.With("--no-renames")) // a delta cannot rename a file
	if err != nil {
		return err
	}
	old, _, err := r.Git.Endpoints(args)
	if err != nil {
		return err
	}
	deltas, err := rewrite.WriteDeltas(r.Repo(), change, diff, semantic.Options{NoRenames: s.noRenames})
	if err != nil {
		return err
	} else if len(deltas) == 0 {
		return errors.New("no baseline says anything new, so there is no delta to write")
	}
	if slices.Equal(args.Revisions, []string{"HEAD"}) {
		old = "HEAD"
	}
	place, _ := r.Repo().Place() // git has just answered
	return s.describeDeltas(deltas, old, place)
}

// describeDeltas says what was written, what no delta can say, and how to restore the baselines.
func (s *session) describeDeltas(deltas []rewrite.NewDelta, old git.Endpoint, here git.Place) error {
	say := func(text string) { fmt.Fprintln(s, render.Escape(text)) }
	var tracked, untracked []string
	var left []string
	for _, d := range deltas {
		for _, blocker := range d.Blockers {
			left = append(left, d.Path+": archive would refuse it: "+blocker.Message)
		}
		for _, edit := range describeEdits(d.Unsaid) {
			left = append(left, d.Baseline+": no delta can say that "+edit)
		}
		if d.Text == "" {
			continue
		}
		say("wrote " + d.Path)
		if path := shellWord(here.Up + d.Baseline); d.Untracked {
			untracked = append(untracked, path)
		} else {
			tracked = append(tracked, path)
		}
	}
	for _, line := range left {
		say(line)
	}
	if len(tracked)+len(untracked) > 0 && len(left) > 0 {
		say("To restore the baselines, which drops what no delta can say:")
	} else if len(tracked)+len(untracked) > 0 {
		say("To restore the baselines:")
	}
	if len(tracked) > 0 {
		say("  git --literal-pathspecs restore --source=" + string(old) + " --staged --worktree -- " + strings.Join(tracked, " "))
	}
	if len(untracked) > 0 {
		say("  git --literal-pathspecs clean -f -- " + strings.Join(untracked, " "))
	}
	return flaggedIf(len(left) > 0)
}

// describeEdits words each diff as a clause, down to the scenario where that is all that differs.
func describeEdits(diffs []semantic.PartDiff) []string {
	var clauses []string
	for _, d := range diffs {
		name := strings.TrimSpace(strings.ToLower(d.Part().Label) + " " + finding.Quote(cmp.Or(d.Part().Name, "the top of the file")))
		switch inner := describeEdits(d.Children); {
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

// shellWord quotes a word for a POSIX shell, if it needs that.
func shellWord(word string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./", r)
	}
	if !strings.ContainsFunc(word, special) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
