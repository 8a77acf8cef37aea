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
	// Content is empty unless it was asked for, and the size is within the limit.
	Content string

	from         *Objects
	wantsContent bool
	done         chan struct{}
	err          error
}

// Objects starts the reader. It skips the content of blobs over limit bytes.
func (g Git) Objects(limit int) (*Objects, error) {
	p, err := g.command("cat-file", "--batch-command")
	if err != nil {
		return nil, err
	}
	stdin, stdout, err := p.startWithPipes()
	if err != nil {
		return nil, err
	}
	o := &Objects{limit: limit, process: p, stdin: stdin, requests: bufio.NewWriter(stdin), finished: make(chan struct{})}
	go o.receive(bufio.NewReaderSize(stdout, 32<<10))
	return o, nil
}

// Request asks for a blob by its id or as "revision:path". Nothing is sent before Flush or Wait.
func (o *Objects) Request(name string) *Object { return o.request("contents", name) }

// RequestInfo is Request without the content, which git then need not unpack.
func (o *Objects) RequestInfo(name string) *Object { return o.request("info", name) }

func (o *Objects) request(command, name string) *Object {
	object := &Object{from: o, wantsContent: command == "contents", done: make(chan struct{})}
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
		_, _ = o.requests.WriteString(command + " " + name + "\n") // if git has died, receive says why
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

// answerNext reads the answer to the oldest request, which stays in the queue if that fails.
func (o *Objects) answerNext(in *bufio.Reader) error {
	header, err := in.ReadString('\n')
	if err != nil {
		return errCutShort
	}
	o.queueing.Lock()
	waiting := o.queue
	o.queueing.Unlock()
	if len(waiting) == 0 {
		return errors.New("git cat-file answers what was not asked")
	}
	object := waiting[0]
	err = object.read(header, in, o.limit)
	if err != nil {
		return err
	}
	o.queueing.Lock()
	o.queue[0], o.queue = nil, o.queue[1:]
	o.queueing.Unlock()
	close(object.done)
	return nil
}

// read fills in an answer. Its header is "name missing", or else "id type size", which the content may follow.
func (object *Object) read(header string, in *bufio.Reader, limit int) error {
	if strings.HasSuffix(header, " missing\n") || strings.HasSuffix(header, " submodule\n") {
		object.Missing = true
		return nil
	}
	words := strings.Fields(header)
	size, err := strconv.ParseUint(header[strings.LastIndexByte(header, ' ')+1:len(header)-1], 10, 62)
	if err != nil || len(words) != 3 {
		return fmt.Errorf("cannot read git's output at %.60q", header)
	}
	object.ID, object.Type, object.Missing, object.Size = words[0], words[1], words[1] != "blob", int(size)
	if object.wantsContent {
		object.Content, err = readContent(in, object.Size, !object.Missing && object.Size <= limit)
	}
	return err
}

// readContent reads some bytes and the line break after them. It returns them only if they are wanted.
func readContent(in *bufio.Reader, size int, wanted bool) (string, error) {
	var content strings.Builder
	if wanted {
		content.Grow(size)
	}
	for left := size; left > 0; {
		chunk, err := in.Peek(min(left, max(in.Buffered(), 1)))
		if err != nil {
			return "", errCutShort
		}
		if wanted {
			content.Write(chunk)
		}
		n, _ := in.Discard(len(chunk))
		left -= n
	}
	if _, err := in.Discard(1); err != nil {
		return "", errCutShort
	}
	return content.String(), nil
}
