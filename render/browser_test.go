package render_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// A browser is one tab of headless Chromium, driven through the DevTools protocol over a pair of pipes.
type browser struct {
	t       *testing.T
	in      *os.File
	out     *bufio.Reader
	session string
	calls   int
}

// findChromium skips the test if there is no browser, unless SPECDIFF_TEST_BROWSER is "required".
func findChromium(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err == nil && runtime.GOOS != "windows" { // which cannot pass the pipes
			return path
		}
	}
	if os.Getenv("SPECDIFF_TEST_BROWSER") == "required" {
		t.Fatal("chromium is not on PATH")
	}
	t.Skip("chromium is not on PATH")
	return ""
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openInBrowser starts a browser, and gives its tab the page.
func openInBrowser(t *testing.T, page string) *browser {
	t.Helper()
	program, dir := findChromium(t), t.TempDir()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + filepath.Join(dir, "profile"),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it refuses to start otherwise
	}
	commands, toBrowser, err := os.Pipe()
	must(t, err)
	fromBrowser, replies, err := os.Pipe()
	must(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	process := exec.CommandContext(ctx, program, args...)
	process.ExtraFiles, process.Stderr = []*os.File{commands, replies}, new(discard)
	process.WaitDelay = 10 * time.Second
	must(t, process.Start())
	must(t, commands.Close())
	must(t, replies.Close())
	t.Cleanup(func() {
		_ = toBrowser.Close() // this ends the browser
		_ = process.Wait()
		_ = fromBrowser.Close()
		cancel()
	})

	b := &browser{t: t, in: toBrowser, out: bufio.NewReader(fromBrowser)}
	target := b.call("Target.createTarget", `{"url": "about:blank"}`).TargetID
	b.session = b.call("Target.attachToTarget", fmt.Sprintf(`{"targetId": %q, "flatten": true}`, target)).SessionID
	b.open(page, "")
	return b
}

// open loads a page, at a fragment such as "#accounts" or at the top.
func (b *browser) open(page, fragment string) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), "page.html")
	must(b.t, os.WriteFile(file, []byte(page), 0o600))
	b.call("Page.navigate", fmt.Sprintf(`{"url": %q}`, "file://"+file+fragment))
	b.eval(`await new Promise(done => document.readyState == "complete" ? done() : addEventListener("load", done)); return ""`)
}

// press presses a key, given its name and its code.
func (b *browser) press(key string, code int) {
	b.t.Helper()
	for _, event := range []string{"keyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", fmt.Sprintf(`{"type": %q, "key": %q, "windowsVirtualKeyCode": %d}`, event, key, code))
	}
}

// discard is an output through a pipe, so that Wait also waits for the browser's own processes to let go of it.
type discard struct{}

func (*discard) Write(p []byte) (int, error) { return len(p), nil }

// A result has the fields of every reply that these tests read.
type result struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

func (b *browser) call(method, params string) result {
	b.t.Helper()
	b.calls++
	request, err := json.Marshal(struct {
		ID      int             `json:"id"`
		Session string          `json:"sessionId,omitempty"`
		Method  string          `json:"method"`
		Params  json.RawMessage `json:"params"`
	}{b.calls, b.session, method, json.RawMessage(params)})
	must(b.t, err)
	_, err = b.in.Write(append(request, 0))
	must(b.t, err)
	for {
		message, err := b.out.ReadBytes(0)
		must(b.t, err)
		var reply struct {
			ID     int
			Result result
			Error  json.RawMessage
		}
		must(b.t, json.Unmarshal(message[:len(message)-1], &reply))
		if reply.Error != nil || reply.Result.ExceptionDetails != nil {
			b.t.Fatalf("%s: %s", method, message)
		}
		if reply.ID == b.calls {
			return reply.Result
		}
	}
}

// eval runs the body of a JavaScript function that returns a string. It may use all(selector) for a list of elements.
func (b *browser) eval(body string) string {
	b.t.Helper()
	script, err := json.Marshal("(async all => {" + body + "})(selector => [...document.querySelectorAll(selector)])")
	must(b.t, err)
	return b.call("Runtime.evaluate", `{"awaitPromise": true, "expression": `+string(script)+`}`).Result.Value
}

func (b *browser) want(what, wanted, body string) {
	b.t.Helper()
	got := b.eval(body)
	if got != wanted {
		b.t.Errorf("%s: got %q, want %q", what, got, wanted)
	}
}

// emulate sets the width of the window, the medium ("screen" or "print") and forced colours ("active" or "none").
func (b *browser) emulate(width int, medium, forcedColours string) {
	b.t.Helper()
	b.call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`{"width": %d, "height": 600, "deviceScaleFactor": 1, "mobile": false}`, width))
	b.call("Emulation.setEmulatedMedia", fmt.Sprintf(`{"media": %q, "features": [{"name": "forced-colors", "value": %q}]}`, medium, forcedColours))
}
