package main

import (
	"bufio"
	"os"
	"strings"
	"testing"
)

func TestALongSearchShowsProgress(t *testing.T) {
	s := newSandbox(t)
	s.write(specPath(0), newAuthor().spec(1).String())
	s.commit()
	s.write(specPath(0), "")
	s.wrapGit(`if [ "$1" = grep ]; then exec sleep 600; fi`)
	cmd := s.command("git-specdiff", "impact")
	terminal := bufio.NewReader(onTerminal(t, cmd))
	for line := ""; !strings.HasPrefix(line, "Searching files: 0 done"); {
		var err error
		if line, err = terminal.ReadString('\r'); err != nil {
			t.Fatalf("%q, %v", line, err)
		}
	}
	if _ = cmd.Process.Signal(os.Interrupt); finish(t, cmd) != 130 {
		t.Error(cmd.ProcessState)
	}
}
