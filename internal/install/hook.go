package install

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// legacySuffix is on the name of a hook that the pre-commit framework has moved aside, and still runs.
const legacySuffix = ".legacy"

// hookSteps returns the steps that make a git hook run the program.
func (s *scope) hookSteps(h hook) []step {
	skip := func(reason string) []step {
		return []step{func() (plan, error) { return plan{remark: "skipped: " + reason}, nil }}
	}
	switch {
	case s.runsFromConfig(h):
		return nil
	case s.hooksDir == "":
		return skip("hooks belong to a repository; run git specdiff install --only=hook in each")
	case exists(s.hooksDir) && !isFolder(s.hooksDir):
		return skip("core.hooksPath turns hooks off")
	}
	steps := []step{s.planProgramPath}
	husky := s.findHusky()
	if husky.folder != "" {
		steps = append(steps, func() (plan, error) { return s.planHuskyScript(husky, h) })
	}
	// Until husky takes over, git runs the ordinary hook.
	if husky.state == huskyInactive {
		steps = append(steps, func() (plan, error) { return s.planHookFile(h) })
	}
	return steps
}

// runsFromConfig reports whether hook.<name>.command runs the program. Older git ignores that setting.
func (s *scope) runsFromConfig(h hook) bool {
	return slices.ContainsFunc(s.git.ConfiguredHooks(h.name), func(name string) bool {
		return callsProgram(s.config.Get("hook." + name + ".command"))
	})
}

func (s *scope) planProgramPath() (plan, error) {
	if s.program.nameIsEnough() {
		return plan{}, nil
	}
	return s.planSetting(setting{programKey, s.program.path})
}

// planHookFile plans the script that git runs. A hook that is already there
// runs first, since it may change what is staged, and its failure still stops
// the commit.
func (s *scope) planHookFile(h hook) (plan, error) {
	file, err := readFile(filepath.Join(s.hooksDir, h.name))
	if err != nil {
		return plan{}, err
	}
	if callsProgram(file.content) {
		return s.planHookUpgrade(file, h), nil
	}
	legacy, _ := readFile(file.name + legacySuffix) // the framework cannot run an unreadable one either
	if strings.Contains(file.content, preCommitFramework.signature) && callsProgram(legacy.content) {
		return s.planHookUpgrade(legacy, h), nil
	}
	if advice, managed := s.adviseOnManager(h, file.content); managed {
		return advice, nil
	}
	var e *edit
	switch {
	case !exists(file.name):
		e = file.append("#!/bin/sh\n" + h.script + "\n")
		e.summary = "write"
	case !isLink(file.name) && isExecutable(file.name) && acceptsShellLines(file.content):
		e = file.replace(strings.IndexByte(file.content, '\n')+1, "", h.beforeShellScript())
		e.summary = "add the summary to"
	case s.git.IsTracked(file.name):
		// "git commit -a" would commit our new script without the renamed one, and teammates would lose their check.
		return s.askUserToAdd(file, h, "is tracked, and is not a plain executable shell script"), nil
	case mayUseOwnName(file.content) || exists(file.name+renamedSuffix):
		return s.askUserToAdd(file, h, "may depend on its name"), nil
	default:
		e = file.renameAndCreate(h.afterRenamedHook())
		e.summary = "keep the old hook as " + h.name + renamedSuffix + ", and run it first from"
	}
	e.perm = 0o777
	return plan{edit: e}, nil
}

func (s *scope) askUserToAdd(file snapshot, h hook, reason string) plan {
	return plan{remark: "left alone: " + relative(s.top, file.name) + " " + reason + ". Have it run:\ngit specdiff " + h.args}
}

// planHookUpgrade replaces what an earlier release wrote, also in a script that
// a teammate committed. A call that the user wrote stays as it is.
func (s *scope) planHookUpgrade(file snapshot, h hook) plan {
	var e *edit
	if offset, call := h.firstReleaseCall(file.content); offset >= 0 {
		e = file.replace(offset, call, file.withLineEnds(h.script))
	} else if line := secondReleaseLookup().FindStringSubmatchIndex(file.content); line != nil && s.program.isCopy {
		old, margin := file.content[line[0]:line[1]], file.content[line[2]:line[3]]
		e = file.replace(line[0], old, file.withLineEnds(indent(hookLookup, margin)))
	} else {
		return plan{}
	}
	e.summary = "update"
	return plan{edit: e}
}

var secondReleaseLookup = lazyRegexp(`(?m)^( +)` + regexp.QuoteMeta(lookupOnPath))

// harmfulHookEdit returns the index of a recorded edit that the first release
// should not have made, or -1. It is undone, and the part is planned afresh.
func (s *scope) harmfulHookEdit(part Part) int {
	if !part.isHook() {
		return -1
	}
	h := hookOf[part]
	return slices.IndexFunc(s.record.Edits, func(e edit) bool {
		offset, _ := h.firstReleaseCall(e.Text)
		if offset < 0 {
			return false
		}
		file, _ := readFile(e.File) // undo could do nothing with an unreadable file
		usersScript, found := e.revertedContent(file.content)
		if !found {
			return false
		}
		tracked := s.git.IsTracked(e.File)
		renamedTrackedHook := e.Renamed && tracked && usersScript == "" && !s.git.IsTracked(e.File+renamedSuffix)
		brokePolyglot := strings.Contains(e.Text, selfCallVariable) && mayBePolyglot(usersScript)
		editedGeneratedHook := filepath.Dir(e.File) == s.hooksDir && s.findHusky().state == husky9
		runsTwice := !tracked && s.runsFromConfig(h)
		return renamedTrackedHook || brokePolyglot || editedGeneratedHook || runsTwice
	})
}
