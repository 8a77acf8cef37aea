// Package install sets git up to call git-specdiff, and undoes that. It may edit
// git's config, an attributes file, hook scripts and the man page, and keep a
// copy of the program (copy.go). It never reads or writes a spec.
//
// Installing a part runs its steps (part.go). A step plans an edit of one file
// (edit.go), which is added to the record (record.go) and then made. An upgrade
// is one more edit, which replaces text. Uninstalling undoes the recorded edits,
// newest first (undo.go).
package install

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// A Setup holds the options of one install or uninstall.
type Setup struct {
	Git    git.Git
	Global bool
	DryRun bool
	// Parts limits the work. If it is nil, Install takes the usual parts, and Uninstall takes all.
	Parts   []Part
	ManPage string
	// Say receives each line of progress.
	Say func(line string)
}

// say reports on a part. Further lines of text are indented below the first.
func (s Setup) say(part Part, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		s.Say(fmt.Sprintf("%-11s %s", part, line))
		part = ""
	}
}

// Install sets the parts up, and upgrades what an earlier install wrote. It leaves other tools' settings alone.
func (s Setup) Install() error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding this program: %w", err)
	}
	return s.inScope(func(scope *scope) error {
		say, silent := s.Say, true
		s.Say = func(line string) { say(line); silent = false }
		scope.program, err = scope.findProgram(self)
		if err == nil && scope.program.isCopy {
			err = s.updateCopy(scope, self)
		}
		if err != nil {
			return err
		}
		for _, part := range allParts {
			wanted := slices.Contains(s.Parts, part) || s.Parts == nil && part.isDefaultFor(scope.program)
			if !wanted {
				continue
			}
			err := s.installPart(scope, part)
			if err != nil && part == Man {
				s.say(part, "skipped: "+err.Error()) // its folder often belongs to root
			} else if err != nil {
				return fmt.Errorf("setting up the %s: %w", part, err)
			}
		}
		if silent {
			s.Say(programName + " is already set up")
		}
		return nil
	})
}

func (s Setup) installPart(scope *scope, part Part) error {
	harmful := scope.harmfulHookEdit(part)
	if harmful >= 0 {
		err := s.undoEdits(scope, []int{harmful})
		if err != nil || s.DryRun {
			return err // a dry run cannot plan on top of an undo that it has not made
		}
	}
	upToDate := harmful < 0
	for _, step := range scope.steps(part, s.ManPage) {
		done, err := s.runStep(scope, part, step)
		switch {
		case err != nil:
			return err
		case done.edit != nil:
			s.report(scope, part, done.edit.summary, done.edit.File)
		case done.remark != "":
			s.say(part, done.remark)
		}
		upToDate = upToDate && done == plan{}
	}
	if upToDate && !scope.program.isCopy { // every "npm install" would print these lines
		s.say(part, "already set up")
	}
	return nil
}

// runStep plans an edit and makes it. If another program has changed the file in between, it plans again.
func (s Setup) runStep(scope *scope, part Part, step step) (plan, error) {
	const attempts = 20
	for range attempts {
		planned, err := step()
		if err != nil || planned.edit == nil {
			return planned, err
		}
		planned.edit.Part = part
		if !s.DryRun {
			err = scope.record.apply(planned.edit)
		}
		if !errors.Is(err, errFileChanged) {
			scope.config = append(scope.config, planned.edit.gitSettings()...)
			return planned, err
		}
	}
	return plan{}, errFileChanged
}

// report says what was done to a file.
func (s Setup) report(scope *scope, part Part, action, file string) {
	text := action + " " + relative(scope.top, file)
	if s.DryRun {
		text = "would " + text
	}
	if scope.usesGlobalHooks && relative(scope.hooksDir, file) != file {
		text += "\ncore.hooksPath is your global one, so this runs in every repository"
	}
	s.say(part, text)
}

// Uninstall undoes what Install did.
func (s Setup) Uninstall() error {
	return s.inScope(func(scope *scope) error {
		chosen := s.editsToUndo(scope.record.Edits)
		if len(chosen) == 0 {
			s.Say("install has done nothing here that could be undone")
		}
		return errors.Join(s.undoEdits(scope, chosen), s.removeCopy(scope))
	})
}

// editsToUndo returns the indexes of the edits that belong to the chosen parts.
func (s Setup) editsToUndo(edits []edit) []int {
	isChosen := func(part Part) bool { return s.Parts == nil || slices.Contains(s.Parts, part) }
	// Both hooks read specdiff.program, so it goes with the last of them.
	aHookStays := slices.ContainsFunc(edits, func(e edit) bool { return e.Part.isHook() && !isChosen(e.Part) && !e.sets(programKey) })
	lastHookGoes := !aHookStays && (isChosen(Hook) || isChosen(Message))
	var indexes []int
	for i, e := range edits {
		if e.sets(programKey) && lastHookGoes || !e.sets(programKey) && isChosen(e.Part) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// undoEdits undoes some of the record's edits, newest first, and goes on after a failure.
func (s Setup) undoEdits(scope *scope, indexes []int) error {
	type partInFile struct {
		part Part
		file string
	}
	reported, failed := map[partInFile]bool{}, map[partInFile]bool{}
	var failures []string
	verb := "removed from "
	if s.DryRun {
		verb = "would remove it from "
	}
	for _, i := range slices.Backward(indexes) {
		e := scope.record.Edits[i]
		place := partInFile{e.Part, relative(scope.top, e.File)}
		if failed[place] {
			continue // an upgrade that is still in the file hides the edits before it
		}
		var err error
		if !s.DryRun {
			err = scope.record.undo(i, s.Git)
		}
		if err != nil {
			failed[place] = true
			failures = append(failures, place.file+": "+err.Error())
		} else if !reported[place] {
			reported[place] = true
			s.say(e.Part, verb+place.file+scope.remarkIfCommitted(e))
		}
	}
	if failures != nil {
		return errors.New("could not restore " + strings.Join(failures, "\n  "))
	}
	return nil
}

// remarkIfCommitted warns that an edit which is being undone is one that the team shares.
func (s *scope) remarkIfCommitted(e edit) string {
	path := relative(s.top, e.File)
	if s.top == "" || path == e.File {
		return ""
	}
	committed, _ := s.git.In(s.top).CheckedOut("HEAD:"+path, path) // most files are in no commit
	if _, found := e.revertedContent(committed); !found {
		return ""
	}
	return "\nthose lines are committed; to keep them for your team, run git restore " + path
}
