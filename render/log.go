package render

import (
	"io"
	"strings"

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
	return &textView{terminal: newTerminal(w, o), detail: o.Detail}
}

func (v *textView) Add(r *semantic.Report) error {
	v.report(r)
	return v.flush()
}

func (*textView) Close(error) error { return nil }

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
	if _, err := io.WriteString(l.w, lead); err != nil {
		return err
	}
	return WriteJSON(l.w, commitJSON{newCommit(r.Commit), NewDocument(r, l.detail).Specs})
}

type commitJSON struct {
	*Commit
	Specs []Entry `json:"specs"`
}

func (l *jsonLog) Close(failure error) error {
	lead := "],"
	if !l.started {
		lead = logOpening + lead
	}
	var outcome strings.Builder
	_ = WriteJSON(&outcome, NewOutcome(failure)) // a builder takes anything
	_, err := io.WriteString(l.w, lead+strings.TrimPrefix(outcome.String(), "{"))
	return err
}
