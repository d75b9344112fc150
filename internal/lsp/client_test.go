package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/lsp"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// badPragma stands in for the real checks, whose wording may change.
var badPragma = &analysis.Analyzer{
	Name:     "badpragma",
	Doc:      "report #pragma bad",
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run: unit.Each(func(u *unit.Reading) {
		for _, pragma := range u.Pragmas {
			if pragma.Text == "bad" {
				unit.ReportAt(u.Pass, unit.Error, pragma.Position, "bad pragma").NoteAt(u.Locate(pragma.Next).Position, "before this").
					Fix(unit.Safe, "make it good", unit.ReplaceAt(pragma.Position, len("#pragma bad"), "#pragma good")).Done()
			}
		}
	}),
}

// client is an editor on a scratch folder. It decodes with its own types, so
// that the tests see what is on the wire.
type client struct {
	testing.TB
	dir      string
	stream   frames
	messages chan message
	id       int
	// published has the latest diagnostics of each file, by its base name.
	published map[string][]diagnostic
}

type frames interface {
	ReadFrame(context.Context) ([]byte, int64, error)
	WriteFrame(context.Context, []byte) (int64, error)
}

type message struct {
	ID     *int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  struct{ Code int }
}

type span struct{ Start, End struct{ Line, Character int } }

func (s span) String() string {
	return fmt.Sprintf("%d:%d-%d:%d", s.Start.Line, s.Start.Character, s.End.Line, s.End.Character)
}

type diagnostic struct {
	Range              span
	Code, Message      string
	RelatedInformation []struct{ Location struct{ Range span } }
}

type object = map[string]any

// store is the cache of the servers that start from now on.
var store *cache.Cache

func start(t testing.TB, checks []*analysis.Analyzer, files ...string) *client {
	c := &client{TB: t, dir: t.TempDir(), messages: make(chan message, 1000), published: map[string][]diagnostic{}}
	c.write(".hpcvet.toml", "")
	for i := 0; i < len(files); i += 2 {
		c.write(files[i], files[i+1])
	}
	serverIn, out := io.Pipe()
	in, serverOut := io.Pipe()
	c.stream = jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{in, out}).(frames)
	done := make(chan error, 1)
	options := lsp.Options{Checks: checks, Store: store}
	go func() {
		done <- lsp.Serve(serverIn, serverOut, options)
		serverOut.Close()
	}()
	go func() {
		defer close(c.messages)
		for {
			var m message
			if frame, _, err := c.stream.ReadFrame(context.Background()); err != nil || json.Unmarshal(frame, &m) != nil {
				return
			}
			c.messages <- m
		}
	}()
	t.Cleanup(func() {
		c.call("shutdown", nil, nil)
		c.send(object{"method": "exit"})
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	c.call("initialize", object{"capabilities": object{}}, nil)
	return c
}

func (c *client) write(name, text string) {
	path := filepath.Join(c.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		c.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		c.Fatal(err)
	}
}

func (c *client) sendRaw(frame string) {
	if _, err := c.stream.WriteFrame(context.Background(), []byte(frame)); err != nil {
		c.Fatal(err)
	}
}

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	frame, _ := json.Marshal(m)
	c.sendRaw(string(frame))
}

// response waits for the next response, and notes the diagnostics that come before it.
func (c *client) response() message {
	for m := range c.messages {
		if m.Method == "" {
			return m
		}
		var params struct {
			URI         string
			Diagnostics []diagnostic
		}
		if m.Method == "textDocument/publishDiagnostics" && json.Unmarshal(m.Params, &params) == nil {
			c.published[filepath.Base(params.URI)] = params.Diagnostics
		}
	}
	c.Fatal("the server has gone")
	return message{}
}

// call returns the code of the error, or 0.
func (c *client) call(method string, params, result any) int {
	c.id++
	c.send(object{"id": c.id, "method": method, "params": params})
	m := c.response()
	if m.ID == nil || *m.ID != c.id {
		c.Fatalf("%s: the response is to another request: %+v", method, m)
	}
	if result != nil && m.Error.Code == 0 {
		if err := json.Unmarshal(m.Result, result); err != nil {
			c.Fatal(err)
		}
	}
	return m.Error.Code
}

func (c *client) document(name string) object {
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.dir, name)
	}
	return object{"uri": uri.File(name), "version": c.id}
}

func (c *client) notify(method, name string, params object) {
	if params["textDocument"] == nil {
		params["textDocument"] = c.document(name)
	}
	c.send(object{"method": "textDocument/" + method, "params": params})
}

func (c *client) open(name, text string) {
	item := c.document(name)
	item["text"], item["languageId"] = text, "cpp"
	c.notify("didOpen", name, object{"textDocument": item})
}

func at(line, character int) object { return object{"line": line, "character": character} }

func (c *client) edit(name string, start, end object, text string) {
	c.notify("didChange", name, object{"contentChanges": []object{{"range": object{"start": start, "end": end}, "text": text}}})
}

type action struct {
	Title string
	Edit  struct {
		Changes map[string][]struct {
			Range   span
			NewText string
		}
	}
}

func (c *client) actions(name string, line int) (actions []action) {
	c.call("textDocument/codeAction", object{"textDocument": c.document(name),
		"range": object{"start": at(line, 0), "end": at(line, 0)}, "context": object{"diagnostics": []any{}}}, &actions)
	return actions
}

func (c *client) apply(name string, a action) {
	for _, edits := range a.Edit.Changes {
		r := edits[0].Range
		c.edit(name, at(r.Start.Line, r.Start.Character), at(r.End.Line, r.End.Character), edits[0].NewText)
	}
}

// expect waits until the server has caught up, and compares a file's diagnostics.
func (c *client) expect(name, want string) {
	c.Helper()
	c.actions("none", 0)
	var got []string
	for _, d := range c.published[filepath.Base(name)] {
		text := fmt.Sprint(d.Range, " ", d.Code)
		for _, note := range d.RelatedInformation {
			text += fmt.Sprint(" ", note.Location.Range)
		}
		got = append(got, strings.TrimSpace(text))
	}
	if strings.Join(got, ", ") != want {
		c.Errorf("%s: got %q, want %q\n%+v", name, got, want, c.published[filepath.Base(name)])
	}
}

// ask opens text, and makes a request at its |.
func (c *client) ask(method, name, text string, result any) {
	before, after, _ := strings.Cut(text, "|")
	c.open(name, before+after)
	position := at(strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")-1)
	if code := c.call("textDocument/"+method, object{"textDocument": c.document(name), "position": position}, result); code != 0 {
		c.Fatalf("%s: error %d", method, code)
	}
}
