package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The tests in this file run a git command with and without the driver. Less
// the summary, the output and the exit status must be the same to the byte.

// differentialHistory has two commits, and edits in the index and the worktree.
const differentialHistory = `
spec() {
	mkdir -p "$(dirname "$1")"
	printf '## Requirements\n### Requirement: %s\n' "$2" >"$1"
	for n in 1 2 3 4 5 6 7 8 9; do echo "It SHALL do step $n of $2."; done >>"$1"
	printf 'It SHALL wait %s minutes.\n#### Scenario: Usual\n- **WHEN** it is used\n- **THEN** it works\n' "$3" >>"$1"
}
printf 'spec.md diff=openspec\nident/* ident\nwide/* working-tree-encoding=UTF-16LE\ncrlf/* text eol=crlf\nrot/* filter=rot\n' >.gitattributes
git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'
converted() {
	for kind in ident wide crlf rot; do spec $kind/spec.md $kind $1; done
	echo '$Id$' >>ident/spec.md
	sed -i 's/$/\r/' crlf/spec.md
	sed -i 's/./&\x00/g; s/^/\x00/; 1s/^\x00//' wide/spec.md; printf '\0' >>wide/spec.md
}
spec specs/a/spec.md Alpha 15; spec specs/old/spec.md Moving 15; spec specs/space/spec.md Spaced 15; spec 'specs/go ne é/spec.md' Gone 1
spec blank/spec.md Blank 15; echo one >a.txt; converted 15
git add -A; git commit -qm First
spec specs/a/spec.md Alpha 30; git mv specs/old specs/new; spec specs/new/spec.md Moving 30; git rm -qr specs/go*
spec specs/copy/spec.md Alpha 16; echo two >a.txt; converted 30
git add -A; git commit -qm Second
echo stashed >>specs/a/spec.md; git stash -q
spec specs/a/spec.md Alpha 45; git add -A; spec specs/a/spec.md Alpha 60; chmod +x specs/copy/spec.md
sed -i 's/SHALL wait/SHALL  wait/' specs/space/spec.md; echo >>blank/spec.md; echo three >a.txt; converted 60
mv specs/new specs/newer; spec specs/fresh/spec.md Fresh 'a few'; git add -N specs/newer specs/fresh
spec loose/spec.md Alpha 99
git config alias.d 'diff -U1 --no-prefix'; git config alias.sh '!git diff -U0'
`

// An outcome is what a command printed, wherever that went, and how it ended.
type outcome struct {
	text, errors string
	status       int
}

// A destination is a shell command that sends the output of $GIT_COMMAND somewhere. A file is named $OUT.
type destination struct {
	name, script string
	onTerminal   bool
	// person reports that the output reaches a person, who gets the view.
	person bool
}

var (
	toPipe       = destination{name: "pipe", script: `eval "$GIT_COMMAND"`}
	destinations = []destination{
		toPipe,
		{name: "terminal", script: `GIT_PAGER=cat; eval "$GIT_COMMAND"`, onTerminal: true, person: true},
		{name: "pager", script: `eval "$GIT_COMMAND"`, onTerminal: true, person: true},
		{name: "file", script: `eval "$GIT_COMMAND" >"$OUT"`, onTerminal: true},
		{name: "--output", script: `eval "$GIT_COMMAND"`, onTerminal: true},
		{name: "file below a pager", script: `git -p -c 'alias.x=!eval "$GIT_COMMAND" >"$OUT"' x`, onTerminal: true},
		{name: "pipe below a pager", script: `git -p -c 'alias.x=!eval "$GIT_COMMAND" 2>&1 | cat >"$OUT"' x`, onTerminal: true},
	}
)

func withDriver(setting string) []string {
	key, value, _ := strings.Cut(setting, "=")
	return []string{"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=" + key, "GIT_CONFIG_VALUE_0=" + value}
}

// asInstalled returns an environment with the settings that install writes.
func asInstalled(t *testing.T) []string {
	s := newSandbox(t)
	s.run("git", "specdiff", "install", "--only=driver")
	return withDriver("include.path=" + filepath.Join(s.dir, ".git", "config"))
}

func (s *sandbox) send(t *testing.T, command string, to destination, env []string) outcome {
	file := filepath.Join(t.TempDir(), "out")
	if to.name == "--output" {
		options, paths, _ := strings.Cut(command, " -- ")
		command = options + ` --output="$OUT" -- ` + paths
	}
	cmd := s.command("sh", "-c", to.script)
	cmd.Env = slices.Concat(cmd.Env, env, []string{"GIT_COMMAND=" + command, "OUT=" + file, "GIT_PAGER=cat -", "GIT_OPTIONAL_LOCKS=0"})
	var o outcome
	if to.onTerminal {
		screen, _ := io.ReadAll(onTerminal(t, cmd)) // it ends in an error when the terminal closes
		_ = cmd.Wait()
		saved, _ := os.ReadFile(file)
		o.text, o.errors = string(saved), string(screen)+string(saved)
		if to.person {
			o.text = string(screen)
		}
	} else {
		var stderr strings.Builder
		cmd.Stderr = &stderr
		out, _ := cmd.Output()
		o.text, o.errors = string(out), stderr.String()
	}
	o.status = cmd.ProcessState.ExitCode()
	return o
}

var (
	summaryLine = regexp.MustCompile(`(?m)^(> )?#( .*)?\n`)
	hunkSummary = regexp.MustCompile(`(?m)^((> |\x1b\[36m)?@@ -\S+ \+\S+ @@).*`)
	refusal     = regexp.MustCompile(`git-specdiff: .*--no-ext-diff`)
)

func withoutHunkSummaries(patch string) string { return hunkSummary.ReplaceAllString(patch, "$1") }

// agree checks a command. If mayStop, git may instead fail with the line that names --no-ext-diff.
func (s *sandbox) agree(t *testing.T, command string, to destination, env []string, mayStop bool) (got outcome) {
	t.Helper()
	want, got := s.send(t, command, to, nil), s.send(t, command, to, env)
	switch stopped := len(refusal.FindAllString(got.errors, -1)) == 1 && got.status != 0; {
	case want.status > 1:
		t.Errorf("git itself fails: %s", want.errors)
	case stopped && mayStop:
	case stopped || got.status != want.status:
		t.Errorf("to a %s: exit status %d, want %d: %s", to.name, got.status, want.status, got.errors)
	case !to.person && withoutHunkSummaries(summaryLine.ReplaceAllString(got.text, "")) != withoutHunkSummaries(want.text):
		t.Errorf("to a %s, got:\n%s\nwant:\n%s", to.name, got.text, want.text)
	}
	return got
}

func differentialSandbox(t *testing.T) *sandbox {
	s := newSandbox(t)
	s.run("sh", "-ec", differentialHistory)
	return s
}

func eachInParallel(t *testing.T, commands string, check func(t *testing.T, command string)) {
	for command := range strings.SplitSeq(strings.TrimSpace(commands), "\n") {
		t.Run(strings.TrimSpace(command), func(t *testing.T) {
			t.Parallel()
			check(t, strings.TrimSpace(command))
		})
	}
}

func TestEveryDestinationGetsGitsAnswer(t *testing.T) {
	s := differentialSandbox(t)
	eachInParallel(t, `
		git diff -- specs/a a.txt
		git diff --cached --exit-code
		git diff -U0 --no-prefix HEAD~ HEAD -- specs/a
		git diff --src-prefix=x/ --dst-prefix y/ -R -- specs/a
		git diff --word-diff -- specs/a
		git diff -w -- specs/a specs/space
		git diff --color -- specs/a
		git -c color.ui=always diff -- specs/a
		git -c color.ui=always diff --no-color -- specs/a
		git -C specs diff --relative -- a
		git show --ext-diff -- specs/a
		git d -- specs/a`,
		func(t *testing.T, command string) {
			for _, to := range destinations {
				got := s.agree(t, command, to, asInstalled(t), to.name == "--output")
				asksForLines := regexp.MustCompile(`-U0|--word-diff|git d `).MatchString(command)
				hasPatch := regexp.MustCompile(`diff --git \S*spec\.md`).MatchString(got.text)
				if got.status <= 1 && !strings.Contains(got.text, "Requirement: Alpha") || to.person && hasPatch != asksForLines {
					t.Errorf("to a %s:\n%s", to.name, got.text)
				}
			}
		})
}

func TestAPipeGetsGitsPatch(t *testing.T) {
	s, installed := differentialSandbox(t), asInstalled(t)
	eachInParallel(t, `
		git diff
		git diff HEAD~ HEAD
		git diff -R HEAD~
		git diff -R HEAD~ HEAD -- specs
		git diff -C -C HEAD~ HEAD -- specs
		git diff -C -C HEAD~ -- specs/a specs/copy
		git diff -C -C -R HEAD HEAD~ -- specs
		git diff --no-renames -D HEAD~ HEAD -- specs
		git diff -B1/1 --no-renames -- specs/a
		git diff -pbU1 -Sminutes --stat -M HEAD~ HEAD -- specs
		git diff -I minutes -- specs
		git diff -W --patience --full-index --binary -- specs/a
		git diff --abbrev=12 --inter-hunk-context 9 --output-indicator-new '>' -- specs/a
		git diff --line-prefix '> ' HEAD~ HEAD -- specs
		git diff --color HEAD~ HEAD -- specs
		git diff --color-words -- specs/a
		git diff --word-diff=porcelain --word-diff-regex . -- specs/a
		git diff --raw -z --numstat -- specs
		git diff --quiet -- specs/a
		git diff --quiet -R -C -C HEAD~ -- specs
		git diff --quiet --output=/dev/null -- specs/a
		git diff --quiet --relative=specs/a/
		git diff --exit-code -- specs/copy
		git diff --exit-code --name-only -- specs/a
		git diff --exit-code --stat -- specs/a
		git diff --exit-code --ignore-blank-lines -- blank
		git diff --quiet --ignore-blank-lines -- blank
		git diff --ignore-blank-lines -- blank
		git diff -w --quiet -- specs/space
		git diff -w --exit-code -- specs/space
		git diff -w --name-only
		git diff -w --name-status --output=/dev/null
		git diff -w --stat -p -- specs
		git diff -w --raw -p -- specs
		git diff --check -- specs
		git diff --stat -p
		git -c diff.openspec.textconv=true diff --exit-code -- specs/a
		git stash show --ext-diff --exit-code -p
		git diff-files --ext-diff --quiet -- specs/a
		git request-pull -p HEAD~ . main
		yes n | git add -p specs/a
		cp -r specs/a loose "$HOME"; cd; git -c core.attributesFile="$OLDPWD/.gitattributes" diff --no-index a loose
		git diff --relative=specs/ HEAD~ -- specs
		git diff HEAD~:specs/a/spec.md HEAD:specs/new/spec.md
		git diff HEAD~:specs/a/spec.md loose/spec.md
		git diff HEAD~:specs/a/spec.md specs/copy/spec.md
		git diff --no-index --no-renames -R specs/a specs
		git diff HEAD~:specs HEAD:specs
		git diff --no-index specs/a/spec.md loose/spec.md
		git diff --no-index --unif=1 --no-pref -R specs/a loose
		git diff --no-index /dev/null loose/spec.md
		git -C specs diff --no-index a/spec.md ../loose/spec.md
		git -C specs --git-dir=../.git --work-tree=.. diff -- a
		git -C specs -c diff.relative=true diff HEAD~ -- a
		git --literal-pathspecs -c core.quotePath=false diff HEAD~ -- specs
		git -c diff.noprefix=true -c diff.context=1 -c diff.algorithm=histogram diff -- specs/a
		git -c diff.openspec.xfuncname=^It.*3 -c core.abbrev=9 diff -- specs/a
		git -c diff.openspec.textconv=rev diff -- specs/a
		git -c core.autocrlf=true -c core.fileMode=false diff HEAD~ -- specs
		git -c diff.mnemonicPrefix=true diff specs/a
		git -c diff.mnemonicPrefix=true -C specs diff -R HEAD a
		git -c diff.mnemonicPrefix=true diff --cached
		git -c diff.mnemonicPrefix=true diff HEAD~ HEAD -- specs/a
		git -c diff.noprefix=true -c color.ui=always diff-tree -p --ext-diff -M HEAD -- specs
		git -c diff.context=0 diff-index -p --ext-diff HEAD -- specs
		git diff-files -p --ext-diff -- specs
		git log -p --ext-diff -2 -i --invert-grep --grep -w --format=%s -- specs/a
		git log -p --ext-diff --follow -- specs/new/spec.md
		git stash show -p --ext-diff
		git sh -- specs/a
		GIT_DIFF_OPTS=-u1 git diff -- specs/a
		git difftool -y -x true -- specs/a >/dev/null
		PATH=/nowhere "$(command -v git)" diff -- a.txt specs/a`,
		func(t *testing.T, command string) {
			s.agree(t, command, toPipe, installed, false)
		})
}

func TestAPatchKeepsItsID(t *testing.T) {
	s := newSandbox(t)
	everyKindOfChange(s)
	s.run("git", "commit", "-qm", "Second")
	for _, minutes := range []string{"45", "60"} {
		s.write("added/spec.md", specWith("A", "It SHALL wait "+minutes+" minutes."))
		s.commit()
	}
	eachInParallel(t, `
		git diff HEAD~3 HEAD | git patch-id --stable
		git diff -U0 --binary HEAD~3 | git patch-id --verbatim
		git diff HEAD~ | git patch-id
		git log -p -2 --ext-diff | git patch-id
		git log -p -2 --ext-diff --format= | git patch-id`,
		func(t *testing.T, command string) {
			if got := s.agree(t, command, toPipe, withDriver("diff.external=git-specdiff"), false); got.text == "" {
				t.Error("there is no id")
			}
		})
}

func TestGitStopsWhereItsAnswerWouldBeWrong(t *testing.T) {
	s := differentialSandbox(t)
	eachInParallel(t, `
		git diff -w --exit-code -- specs/a
		git diff -b --quiet -- specs/a
		git diff -s --exit-code -I minutes -- specs/a/spec.md a.txt
		git -c diff.openspec.trustExitCode=false diff -w --exit-code -- specs/space
		git -c diff.openspec.trustExitCode=false diff --exit-code -- specs/a
		git -c diff.openspec.trustExitCode=false diff --quiet -- specs/a
		git diff -w --no-index specs/a/spec.md loose/spec.md
		git -c diff.openspec.trustExitCode=false diff --no-index specs/a/spec.md loose/spec.md
		git diff -R -C -C HEAD~
		git range-diff --ext-diff --creation-factor=999 HEAD~..HEAD HEAD..stash
		git log --graph -p --ext-diff -- specs/a
		git log --ext-diff -L3,12:specs/a/spec.md
		git format-patch --stdout --ext-diff -1
		git diff --no-index - loose/spec.md <specs/a/spec.md`,
		func(t *testing.T, command string) { s.agree(t, command, toPipe, asInstalled(t), true) })
}

func TestASubmoduleKeepsItsPath(t *testing.T) {
	s := newSandbox(t)
	s.run("git", "init", "-q", "sub")
	for _, folder := range []string{"sub", "."} {
		s.write(folder+"/.gitattributes", "spec.md diff=openspec\n")
		s.write(folder+"/spec.md", specWith("A", "It SHALL wait 15 minutes."))
		s.run("sh", "-ec", "cd "+folder+"; git add -A; git commit -qm First")
	}
	s.write("sub/spec.md", specWith("A", "It SHALL wait 30 minutes."))
	for _, env := range [][]string{asInstalled(t), {"GIT_EXTERNAL_DIFF=git-specdiff"}} {
		s.agree(t, "git diff", toPipe, env, false)
		got := s.agree(t, "git diff --submodule=diff", toPipe, env, false)
		if !strings.Contains(got.text, "# sub/spec.md") {
			t.Errorf("the summary does not name the submodule's file:\n%s", got.text)
		}
	}
}

func TestAConflictGetsGitsPatch(t *testing.T) {
	s := newSandbox(t)
	s.write(".gitattributes", "spec.md diff=openspec\n")
	for _, step := range [][2]string{{"15", "git branch side"}, {"30", "git switch -q side"}, {"45", "! git merge main"}} {
		s.write("spec.md", specWith("A", "It SHALL wait "+step[0]+" minutes."))
		s.commit()
		s.run("sh", "-c", step[1])
	}
	eachInParallel(t, `
		git diff
		git diff --cached
		git diff --cached --quiet
		git diff --cached --exit-code
		git diff --quiet
		git diff --theirs
		git diff HEAD`,
		func(t *testing.T, command string) { s.agree(t, command, toPipe, asInstalled(t), false) })
}

func TestEveryKindOfChangeGetsGitsPatch(t *testing.T) {
	s := newSandbox(t)
	s.run("sh", "-c", "rm -rf .git && git init -q --object-format=sha256")
	everyKindOfChange(s)
	s.run("sh", "-c", "git commit -qm Second && git reset -q HEAD~ && git add -AN")
	eachInParallel(t, `
		git diff --binary HEAD HEAD@{1}
		git diff`,
		func(t *testing.T, command string) {
			s.agree(t, command, toPipe, withDriver("diff.external=git-specdiff"), false)
		})
}

func TestThePagerIsRecognisedThroughAliasesAndWrappers(t *testing.T) {
	s := differentialSandbox(t)
	pager := destinations[2]
	for command, driver := range map[string]string{
		"git -p -c alias.x=diff x specs/a":     "",
		"git -c 'alias.x=!git diff' x specs/a": "",
		"git diff specs/a 2>/dev/null":         "",
		"git diff -- specs/a":                  "git specdiff",
		"git diff specs/a":                     `f() { git-specdiff "$@"; true; }; f`,
	} {
		env := asInstalled(t)
		if driver != "" {
			env = withDriver("diff.openspec.command=" + driver)
		}
		got := s.send(t, command, pager, env)
		if !strings.Contains(got.text, "\x1b[31;9m45") || strings.Contains(got.text, "diff --git") {
			t.Errorf("%s:\n%s", command, got.text)
		}
	}
}
