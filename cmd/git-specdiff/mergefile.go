package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/driver"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

func (s *session) mergeFileCommand() *cli.Command {
	var m rewrite.FileMerge
	var labels repeatedValue
	var toStdout, quiet bool
	var markerSize, path string
	favor := func(name, usage string, favor merge.Favor) cli.Flag {
		return switchFlag(name, usage, func() { m.Markers.Favor = favor })
	}
	style := func(name, usage, style string) cli.Flag { return switchFlag(name, usage, func() { m.Style = style }) }
	return &cli.Command{
		Name: "merge-file", Usage: "merge three versions of a spec by requirement", ArgsUsage: "<ours> <base> <theirs>",
		Description: "Writes the result to <ours>, as git merge-file does, and is also the merge driver. When in doubt\n" +
			"it falls back to git's merge by lines. The exit status is 0 for a clean merge and 1 for conflicts.",
		Flags: []cli.Flag{
			repeatedFlag("L", "use this `label` in conflict markers; up to three times, for ours, base and theirs", &labels),
			boolFlag("stdout", "print the result, and leave <ours> as it is", &toStdout, "p"),
			boolFlag("quiet", "do not name what was merged or is in conflict", &quiet, "q"),
			stringFlag("marker-size", "make conflict markers this many `characters` long", &markerSize),
			stringFlag("path", "call the file by this `path` in messages", &path),
			style("diff3", "show the base's version in conflicts", "diff3"),
			style("zdiff3", "the same; by lines, it also trims what the sides share", "zdiff3"),
			style("no-diff3", "do not show it, whatever merge.conflictStyle says", "merge"),
			favor("ours", "settle conflicts with our version", merge.FavorOurs),
			favor("theirs", "settle conflicts with their version", merge.FavorTheirs),
			favor("union", "settle conflicts with both versions", merge.FavorBoth),
		},
		Action: func(c *cli.Context) error {
			files, err := operands(c, 3, 3)
			if err != nil {
				return err
			}
			m.Git, m.Ours, m.Base, m.Theirs = git.In(s.ctx, ""), files[0], files[1], files[2]
			if err := setMarkers(&m.Markers, markerSize, labels, files); err != nil {
				return err
			}
			if driver.IsMergeFile(m.Ours) {
				m.DriverPath = path
			}
			merged, err := m.Merge()
			if err == nil && toStdout {
				_, err = io.WriteString(s, merged.Content)
			} else if err == nil {
				// Once the file is replaced, a failure would make the driver's script merge it a second time.
				signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
				err = m.Save(merged.Content)
			}
			if err != nil {
				return err
			}
			if !quiet && !concernsVirtualBase(m, merged) {
				describeMerge(s.stderr, cmp.Or(path, m.Ours), merged)
			}
			return flaggedIf(!merged.Clean)
		},
	}
}

// concernsVirtualBase reports whether describeMerge would speak only of the base that git makes
// from several merge bases. Git says nothing of it, since its conflicts are not the user's to resolve.
func concernsVirtualBase(m rewrite.FileMerge, merged rewrite.Merged) bool {
	if m.DriverPath == "" {
		return false
	}
	if merged.Clean && merged.Doubt != nil { // markers in a virtual base are a reason to merge by lines
		if base, _ := os.ReadFile(m.Base); merge.HasMarkers(string(base)) {
			return true
		}
	}
	usual := merged.Clean && m.Markers.Size == merge.DefaultMarkerSize // most merges need not ask git
	return !usual && driver.StageOfMerge(m.Git, m.DriverPath, m.Markers.Size) == driver.MergeOfBases
}

// setMarkers takes the size and the labels of conflict markers from the flags. A label defaults to the name of its file.
func setMarkers(m *merge.Markers, size string, labels, files []string) (err error) {
	const longest = 1000
	if size != "" {
		m.Size, err = strconv.Atoi(size)
		if err != nil || m.Size < 1 || m.Size > longest {
			return fmt.Errorf("--marker-size needs a number from 1 to %d", longest)
		}
	}
	if len(labels) > len(files) {
		return errors.New("-L may be given three times at most")
	}
	names := slices.Concat(labels, files[len(labels):])
	for i, placeholder := range []string{"%X", "%S", "%Y"} {
		if names[i] == "" || names[i] == placeholder { // git before 2.44 does not fill these in
			names[i] = []string{"ours", "base", "theirs"}[i]
		}
	}
	m.OursLabel, m.BaseLabel, m.TheirsLabel = names[0], names[1], names[2]
	return nil
}

// describeMerge writes a line for each part that was merged or is in conflict.
func describeMerge(w io.Writer, path string, merged rewrite.Merged) {
	say := func(text string) { fmt.Fprintln(w, render.Escape(path+": "+text)) }
	if merged.Doubt != nil {
		say("merged by lines, since " + merged.Doubt.Error())
	}
	for _, outcome := range merged.Outcomes {
		name := finding.Quote(cmp.Or(outcome.Part.Name, "the top of the file"))
		switch {
		case outcome.Conflict == "":
			say("merged " + name)
		case merged.Clean:
			say("settled " + name + " as asked: " + outcome.Conflict)
		default:
			say("conflict in " + name + ": " + outcome.Conflict)
		}
	}
}

func flaggedIf(flagged bool) error {
	if flagged {
		return errFlagged
	}
	return nil
}
