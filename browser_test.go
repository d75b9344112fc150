package hpcvet

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// browser is a headless Chromium with one tab, driven through the DevTools protocol on two pipes.
type browser struct {
	t       testing.TB
	to      *os.File
	from    *os.File
	replies *bufio.Reader
	session string
	calls   int
	// complaints holds the page's exceptions, what the browser logged of it, and the requests beside the page's own.
	complaints []string
}

type object = map[string]any

func startBrowser(t testing.TB) *browser {
	program, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs chromium on the PATH of a Unix system")
	}
	// Chromium's helpers may still write to the profile when it has ended, which would fail TempDir.
	profile, err := os.MkdirTemp("", "hpcvet-browser")
	must(t, err)
	commands, to, err := os.Pipe()
	must(t, err)
	from, answers, err := os.Pipe()
	must(t, err)
	command := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox") // or it does not start
	}
	command.ExtraFiles = []*os.File{commands, answers}
	must(t, command.Start())
	commands.Close()
	answers.Close()
	t.Cleanup(func() {
		to.Close() // which ends it
		defer time.AfterFunc(10*time.Second, func() { command.Process.Kill() }).Stop()
		command.Wait()
		from.Close()
		os.RemoveAll(profile)
	})
	b := &browser{t: t, to: to, from: from, replies: bufio.NewReader(from)}
	target := b.call("Target.createTarget", object{"url": "about:blank"})
	b.session = b.call("Target.attachToTarget", object{"targetId": target["targetId"], "flatten": true})["sessionId"].(string)
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{})
	}
	b.resize(1400, 900)
	t.Cleanup(func() {
		if len(b.complaints) > 0 {
			t.Errorf("the browser complains: %.2000q", b.complaints)
		}
	})
	return b
}

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

type message struct {
	ID             int
	Method         string
	Params, Result object
	Error          any
}

func (b *browser) await(wanted func(message) bool) message {
	b.t.Helper()
	for {
		b.from.SetReadDeadline(time.Now().Add(2 * time.Minute))
		data, err := b.replies.ReadBytes(0)
		must(b.t, err)
		var m message
		must(b.t, json.Unmarshal(data[:len(data)-1], &m))
		if m.Method == "Runtime.exceptionThrown" || m.Method == "Log.entryAdded" || m.Method == "Network.requestWillBeSent" && m.Params["type"] != "Document" {
			b.complaints = append(b.complaints, string(data))
		}
		if wanted(m) {
			return m
		}
	}
}

func (b *browser) send(method string, params object) {
	b.calls++
	request := object{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	data, _ := json.Marshal(request)
	_, err := b.to.Write(append(data, 0))
	must(b.t, err)
}

func (b *browser) call(method string, params object) object {
	b.t.Helper()
	b.send(method, params)
	reply := b.await(func(m message) bool { return m.ID == b.calls })
	if reply.Error != nil {
		b.t.Fatalf("%s: %v", method, reply.Error)
	}
	return reply.Result
}

// open loads a page afresh, from a file of its own.
func (b *browser) open(page []byte, hash string) {
	path := filepath.Join(b.t.TempDir(), "report.html")
	must(b.t, os.WriteFile(path, page, 0o644))
	b.send("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: path}).String() + hash})
	b.await(func(m message) bool { return m.Method == "Page.loadEventFired" })
}

// eval returns the value of an expression as text, once the page has handled its events.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	reply := b.call("Runtime.evaluate", object{"awaitPromise": true, "returnByValue": true,
		"expression": "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => String(" + expression + "))"})
	if reply["exceptionDetails"] != nil {
		b.t.Fatalf("%s: %v", expression, reply["exceptionDetails"])
	}
	return reply["result"].(object)["value"].(string)
}

// text returns what the elements of a selector show, with | between them.
func (b *browser) text(selector string) string {
	b.t.Helper()
	return b.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join('|')", selector))
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("document.querySelector(%q).click()", selector))
}

func (b *browser) press(keys ...string) {
	for _, key := range keys {
		event := object{"type": "keyDown", "key": key, "windowsVirtualKeyCode": map[string]int{"Tab": 9, "Enter": 13, "Escape": 27}[key]}
		if len(key) == 1 {
			event["text"] = key
		} else if key == "Enter" {
			event["text"] = "\r"
		}
		b.call("Input.dispatchKeyEvent", event)
		b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": key})
	}
}

func (b *browser) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}
