package git

import (
	"bufio"
	"errors"
	"reflect"
	"strings"
	"testing"
)

const (
	rawSample = ":100644 100755 a1 b2 R090\x00old name\x00new\nname\x00" +
		":000000 100644 00 00 U\x00c\x00:100644 100644 c3 00 M\x00c\x00" +
		"::100644 100644 100644 d4 e5 f6 MM\x00m\x00"
	logSample = "\x01abc\x00A\x00a@example.com\x002026-01-02T03:04:05Z\x00subject\x00\n" + rawSample
)

func reader(text string) *bufio.Reader { return bufio.NewReader(strings.NewReader(text)) }

func TestReadChanges(t *testing.T) {
	got, err := readRecords(reader(rawSample))
	want := []Record{
		{Old: Side{"old name", "100644", "a1"}, New: Side{"new\nname", "100755", "b2"}},
		{Old: Side{"c", "100644", "c3"}, New: Side{"c", "100644", "00"}, Unmerged: true},
		{Old: Side{"m", "100644", "d4"}, Others: []Side{{"m", "100644", "e5"}}, New: Side{"m", "100644", "f6"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOutputCutShortIsAnError(t *testing.T) {
	if _, err := readRecords(reader(rawSample[:30])); !errors.Is(err, errCutShort) {
		t.Errorf("diff: %v", err)
	}
	if err := readLog(reader(logSample[:20]), func(*Commit) error { return nil }); !errors.Is(err, errCutShort) {
		t.Errorf("log: %v", err)
	}
	if _, err := readContent(reader("short"), 10, true); !errors.Is(err, errCutShort) {
		t.Errorf("cat-file: %v", err)
	}
}

func FuzzOutput(f *testing.F) {
	f.Add(rawSample)
	f.Add(logSample)
	f.Add("a1 blob 3\nabc\nHEAD:x missing\n")
	f.Fuzz(func(t *testing.T, output string) {
		const limit = 64
		if _, err := readRecords(reader(output)); err == nil && output != "" && !strings.HasSuffix(output, "\x00") {
			t.Fatal("an unfinished diff was accepted")
		}
		_ = readLog(reader(output), func(c *Commit) error {
			if !strings.Contains(output, commitMark+c.ID) {
				t.Fatalf("commit %q is invented", c.ID)
			}
			return nil
		})
		o := Object{wantsContent: true}
		header, rest, _ := strings.Cut(output, "\n")
		if err := o.read(header+"\n", reader(rest), limit); err == nil && !o.Missing && o.Size <= limit && len(o.Content) != o.Size {
			t.Fatalf("%d bytes of %d", len(o.Content), o.Size)
		}
	})
}
