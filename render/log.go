package render

import (
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Log writes the reports of many commits, each as soon as it is given.
type Log interface {
	Add(r *semantic.Report) error
	// Close ends the output. Its argument is the error that cut the log short, if any.
	Close(failure error) error
}

// NewLog returns a log in JSON if that is the format, and otherwise in text.
func NewLog(w io.Writer, f Format, o Options) Log {
	if f == JSON {
		return &jsonLog{w: w, detail: o.Detail}
	}
	text := newTextWriter(w, o)
	return textLog(func(r *semantic.Report) error {
		v := view.New(r, o.Detail)
		text.commit(v.Commit)
		text.proposals(v.Proposals, 4)
		text.body(v)
		return text.flush()
	})
}

// A textLog writes one commit. It has nothing to end.
type textLog func(*semantic.Report) error

func (l textLog) Add(r *semantic.Report) error { return l(r) }

func (textLog) Close(error) error { return nil }

// NewOnelineLog returns a log in text that has one line for each commit: its id and subject, its counts and its changes.
func NewOnelineLog(w io.Writer, o Options) Log {
	o.Width = 0
	t := newTerminal(w, o)
	return textLog(func(r *semantic.Report) error {
		line := view.NewLogLine(r)
		t.put(commitID, line.Short)
		t.put(plain, " ", line.Subject, onlyIf(len(line.Tallies) > 0, "  "))
		t.tallies(line.Tallies)
		t.line(aside, onlyIf(line.Changes != "", "  "), line.Changes)
		return t.flush()
	})
}

// A jsonLog is one JSON object. Its "ok" comes last, when that is known.
type jsonLog struct {
	w       io.Writer
	detail  Detail
	started bool
}

const logOpening = `{"commits": [`

func (l *jsonLog) Add(r *semantic.Report) error {
	lead := ","
	if !l.started {
		lead, l.started = logOpening+"\n", true
	}
	_, err := io.WriteString(l.w, lead)
	if err != nil {
		return err
	}
	document := NewDocument(r, l.detail)
	return writeJSON(l.w, commitJSON{document.Commit, convert(r.Proposals, newProposal), document.Specs})
}

type commitJSON struct {
	*Commit
	Changes []proposalJSON `json:"changes"`
	Specs   []Entry        `json:"specs"`
}

func (l *jsonLog) Close(failure error) error {
	lead := "],"
	if !l.started {
		lead = logOpening + lead
	}
	var outcome strings.Builder
	_ = WriteJSON(&outcome, NewOutcome(failure)) // a strings.Builder never fails
	_, err := io.WriteString(l.w, lead+strings.TrimPrefix(outcome.String(), "{"))
	return err
}
