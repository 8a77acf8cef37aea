// Package install sets git up to call git-specdiff, and undoes that. It may edit
// git's config, an attributes file, hook scripts and the man page, and it keeps
// a record of each edit. It never reads or writes a spec.
package install

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// A Part is something that can be set up on its own.
type Part string

// The parts.
const (
	Driver     Part = "driver"
	Difftool   Part = "difftool"
	Attributes Part = "attributes"
	Hook       Part = "hook"
	Message    Part = "message"
	Man        Part = "man"
)

// PartNames lists the parts in the order in which they are set up.
func PartNames() []string {
	return []string{string(Driver), string(Difftool), string(Attributes), string(Hook), string(Message), string(Man)}
}

// ParseParts reads a list of parts, parted by commas.
func ParseParts(list string) ([]Part, error) {
	var parts []Part
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(PartNames(), name) {
			return nil, fmt.Errorf("%q is no part; use %s", name, strings.Join(PartNames(), ", "))
		}
		parts = append(parts, Part(name))
	}
	return parts, nil
}

// A Setup installs or uninstalls.
type Setup struct {
	Git    git.Git
	Global bool
	DryRun bool
	// Parts limits the work. With none, Install takes all but Message, and Uninstall all.
	Parts   []Part
	ManPage string
	// Say is given each line of the account of what is done.
	Say func(line string)
}

// An outcome is what planning a part gives: an edit, or else the reason why there is none.
type outcome struct {
	edit   *edit
	remark string
}

var alreadyThere = outcome{remark: "already set up"}

func (s Setup) say(part Part, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.Say(fmt.Sprintf("%-11s %s", part, line))
		part = ""
	}
}

// Install sets the parts up. What is there already, ours or another tool's, stays as it is.
func (s Setup) Install() error {
	at, err := s.locate()
	if err != nil {
		return err
	}
	if at.program, err = findProgram(); err != nil {
		return err
	}
	for _, name := range PartNames() {
		if part := Part(name); slices.Contains(s.Parts, part) || s.Parts == nil && part != Message {
			if err := s.install(at, part); err != nil && part == Man {
				s.say(part, "skipped: "+err.Error())
			} else if err != nil {
				return fmt.Errorf("setting up the %s: %w", part, err)
			}
		}
	}
	if at.program != programName {
		s.Say(programName + " is not on PATH, so git is told its full path. Put it on PATH to run it as \"git specdiff\".")
	}
	return nil
}

func (s Setup) install(at *site, part Part) error {
	planned, err := s.plan(at, part)
	if err != nil {
		return err
	} else if planned.edit == nil {
		s.say(part, planned.remark)
		return nil
	}
	e := planned.edit
	e.Part = part
	content, err := e.prepare()
	if err != nil || s.DryRun {
		if err == nil {
			s.say(part, "would "+e.summary+" "+relative(at.top, e.File))
		}
		return err
	}
	// The record comes first, so that no edit is ever without one.
	earlier := at.record.Edits
	at.record.Edits = append(slices.Clip(earlier), *e)
	if err := at.record.save(); err != nil {
		return err
	}
	if err := e.apply(content); err != nil {
		at.record.Edits = earlier
		return errors.Join(err, at.record.save())
	}
	s.say(part, e.summary+" "+relative(at.top, e.File))
	if (part == Hook || part == Message) && at.sharesHooks {
		s.say("", "core.hooksPath is your global one, so this runs in every repository")
	}
	return nil
}

func (s Setup) plan(at *site, part Part) (outcome, error) {
	switch part {
	case Driver:
		return at.planDriver(), nil
	case Difftool:
		return at.planDifftool(), nil
	case Attributes:
		return at.planAttributes()
	case Hook:
		return at.planHook("pre-commit", "hook")
	case Message:
		return at.planHook("prepare-commit-msg", `hook prepare-commit-msg "$@"`)
	default:
		return planManPage(s.ManPage)
	}
}

// Uninstall undoes what Install did, the last edit first.
func (s Setup) Uninstall() error {
	at, err := s.locate()
	if err != nil {
		return err
	}
	var failures []string
	edits, chosen := slices.Clone(at.record.Edits), 0
	for i, e := range slices.Backward(edits) {
		if s.Parts != nil && !slices.Contains(s.Parts, e.Part) {
			continue
		}
		file := relative(at.top, e.File)
		if chosen++; s.DryRun {
			s.say(e.Part, "would remove it from "+file)
		} else if err := e.undo(s.Git); err != nil {
			failures = append(failures, file+": "+err.Error())
		} else {
			s.say(e.Part, "removed from "+file)
			at.record.forget(i)
		}
	}
	if chosen == 0 {
		s.Say("install has done nothing here that could be undone")
		return nil
	}
	if err := at.record.save(); err != nil || failures == nil {
		return err
	}
	return errors.New("could not restore " + strings.Join(failures, "\n  "))
}
