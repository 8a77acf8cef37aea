package main

import (
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestInstallsThatRunAtOnceAreAllUndone(t *testing.T) {
	const parts = "--only=driver,difftool,attributes,hook,message"
	s := newSandbox(t)
	// "git config" keeps this section where it is, and so leaves ours alone.
	s.run("git", "config", "other.first", "1")
	state := func() string {
		return s.run("sh", "-c", "ls -A . .git .git/hooks; grep -v key .git/config")
	}
	before := state()

	var group errgroup.Group
	for range 6 {
		group.Go(s.command("git-specdiff", "install", parts).Run)
	}
	// Git does not wait for a lock, so a setting counts only if git says that it wrote it.
	var written []string
	for i := range 20 {
		key := fmt.Sprint("other.key", i)
		err := s.command("git", "config", key, "1").Run()
		if err == nil {
			written = append(written, key)
		}
	}
	err := group.Wait()
	if err != nil {
		t.Fatal(err)
	}

	s.run("git-specdiff", "uninstall")
	if after := state(); after != before {
		t.Errorf("after uninstall:\n%s\nwant:\n%s", after, before)
	}
	for _, key := range written {
		s.run("git", "config", key)
	}
}
