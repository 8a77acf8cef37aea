// Package hooks is what runs during a commit: the summary that pre-commit prints,
// and the comments that prepare-commit-msg adds. It reads the index, and the only
// file of the repository that it writes is the commit message. Package install
// sets the hooks up.
package hooks

import (
	"io"
	"os"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// GuardedVariable is set in the environment by a caller that lets an ungated
// commit go on if the hook crashes, as the scripts that install writes do.
const GuardedVariable = "SPECDIFF_GUARDED"

// screenful is the most lines of a summary. It leaves room on a 24-line terminal for the command above and git's own lines below.
const screenful = 20

// pushedRange returns the commits that the pre-commit framework is checking in place of the index, or "".
func pushedRange() string {
	if from, to := os.Getenv("PRE_COMMIT_FROM_REF"), os.Getenv("PRE_COMMIT_TO_REF"); from != "" && to != "" {
		return from + "..." + to
	}
	return ""
}

// Pending reports on what is being committed. Git names that index in the
// environment, so "commit -a" and "commit <path>" need no care here.
func Pending(r *review.Reviewer) (*semantic.Report, error) {
	revisions := pushedRange()
	if revisions == "" {
		return r.Staged()
	}
	if err := git.CheckRevision(revisions); err != nil {
		return nil, err
	}
	return r.Diff(git.Args{Revisions: []string{revisions}})
}

// Summarise writes about a screen on a pending commit, or nothing if it has no spec.
func Summarise(w io.Writer, report *semantic.Report, o render.Options) error {
	more := "git specdiff --cached, or git specdiff show once committed"
	if revisions := pushedRange(); revisions != "" {
		more = "git specdiff " + revisions
	}
	return render.Digest(w, report, o, screenful, more)
}
