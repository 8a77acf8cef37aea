package git

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// Objects reads any number of blobs through one git cat-file. Requests do not
// wait for their answers, so git unpacks the next blobs while the caller works
// on the last. It is safe for concurrent use.
type Objects struct {
	limit    int
	process  *process
	stdin    io.WriteCloser
	finished chan struct{}

	writing  sync.Mutex
	requests *bufio.Writer

	queueing sync.Mutex
	queue    []*Object
	err      error // why no more answers will come
}

// An Object is the answer to one request. Its fields are set once Wait has returned.
type Object struct {
	ID, Type string
	// Missing reports that the name is no blob's.
	Missing bool
	Size    int
	// Content is empty if the size is over the limit.
	Content string

	from *Objects
	done chan struct{}
	err  error
}

// Objects starts the reader. It skips the content of blobs over limit bytes.
func (g Git) Objects(limit int) (*Objects, error) {
	p, err := g.command("cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	if err = errors.Join(inErr, outErr); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, p.explain(err)
	}
	o := &Objects{limit: limit, process: p, stdin: stdin, requests: bufio.NewWriter(stdin), finished: make(chan struct{})}
	go o.receive(bufio.NewReaderSize(stdout, 32<<10))
	return o, nil
}

// Request asks for a blob by its id or as "revision:path". Nothing is sent before Flush or Wait.
func (o *Objects) Request(name string) *Object {
	object := &Object{from: o, done: make(chan struct{})}
	o.writing.Lock()
	defer o.writing.Unlock()
	o.queueing.Lock()
	if object.err = o.err; strings.ContainsAny(name, "\r\n") {
		object.err = fmt.Errorf("cannot ask git for %q, which has a line break", name)
	}
	refused := object.err != nil
	if !refused {
		o.queue = append(o.queue, object)
	}
	o.queueing.Unlock()
	if refused {
		close(object.done)
	} else {
		_, _ = o.requests.WriteString(name + "\n") // if git has died, receive says why
	}
	return object
}

// Flush sends the requests made so far.
func (o *Objects) Flush() {
	o.writing.Lock()
	defer o.writing.Unlock()
	_ = o.requests.Flush() // if git has died, receive says why
}

// Wait blocks until the object has been read.
func (object *Object) Wait() error {
	select {
	case <-object.done:
	default:
		object.from.Flush()
		<-object.done
	}
	return object.err
}

// Close ends git, and with it any request that is still open.
func (o *Objects) Close() {
	_ = o.process.cmd.Process.Kill() // it has nothing to save, and may have ended already
	_ = o.stdin.Close()
	<-o.finished
}

func (o *Objects) receive(in *bufio.Reader) {
	defer close(o.finished)
	err := o.answerNext(in)
	for err == nil {
		err = o.answerNext(in)
	}
	if !errors.Is(err, errCutShort) {
		_ = o.process.cmd.Process.Kill()
		_ = o.process.cmd.Wait()
	} else {
		err = cmp.Or(o.process.explain(o.process.cmd.Wait()), err)
	}
	o.queueing.Lock()
	defer o.queueing.Unlock()
	for _, object := range o.queue {
		object.err = err
		close(object.done)
	}
	o.queue, o.err = nil, err
}

func (o *Objects) answerNext(in *bufio.Reader) error {
	answer, err := readObject(in, o.limit)
	o.queueing.Lock()
	defer o.queueing.Unlock()
	if err != nil || len(o.queue) == 0 {
		return cmp.Or(err, errors.New("git cat-file answers what was not asked"))
	}
	object := o.queue[0]
	o.queue[0], o.queue = nil, o.queue[1:]
	object.ID, object.Type, object.Missing, object.Size, object.Content = answer.ID, answer.Type, answer.Missing, answer.Size, answer.Content
	close(object.done)
	return nil
}

// readObject reads one answer: "id type size", the content and a line break, or "name missing".
func readObject(in *bufio.Reader, limit int) (Object, error) {
	header, err := in.ReadString('\n')
	if err != nil {
		return Object{}, errCutShort
	}
	if strings.HasSuffix(header, " missing\n") || strings.HasSuffix(header, " submodule\n") {
		return Object{Missing: true}, nil
	}
	words := strings.Fields(header)
	size, err := strconv.ParseUint(header[strings.LastIndexByte(header, ' ')+1:len(header)-1], 10, 62)
	if err != nil || len(words) != 3 {
		return Object{}, fmt.Errorf("cannot read git's output at %.60q", header)
	}
	object := Object{ID: words[0], Type: words[1], Missing: words[1] != "blob", Size: int(size)}
	var content strings.Builder
	wanted := !object.Missing && object.Size <= limit
	if wanted {
		content.Grow(object.Size)
	}
	for left := object.Size; left > 0; {
		chunk, err := in.Peek(min(left, max(in.Buffered(), 1)))
		if err != nil {
			return Object{}, errCutShort
		}
		if wanted {
			content.Write(chunk)
		}
		n, _ := in.Discard(len(chunk))
		left -= n
	}
	if _, err := in.Discard(1); err != nil {
		return Object{}, errCutShort
	}
	object.Content = content.String()
	return object, nil
}
