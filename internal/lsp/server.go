// Package lsp is the language server.
//
// Two goroutines share the work. The reader takes in messages and applies edits
// at once (server.go). The worker checks what has changed and then answers the
// requests that waited (workspace.go), so an answer is never about older text
// than the request. An edit cancels the check that is running.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
)

// Options are what the command line gives to the server.
type Options struct {
	Store    *cache.Cache // may be nil
	Checks   []*analysis.Analyzer
	Settings project.Settings // without paths
	Version  string
}

// ErrNoShutdown says that the client left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// The error codes that LSP adds to JSON-RPC's.
const (
	notInitialized   jsonrpc2.Code = -32002
	requestCancelled jsonrpc2.Code = -32800
)

// frames is the part of the library's stream that leaves decoding to us, so
// that a malformed message need not end the connection.
type frames interface {
	ReadFrame(context.Context) ([]byte, int64, error)
	WriteFrame(context.Context, []byte) (int64, error)
}

type server struct {
	Options
	stream                frames
	columns               encoding
	initialized, shutDown bool

	mu        sync.Mutex
	wake      sync.Cond
	documents map[string]*document // by path
	pending   work
	cancel    context.CancelFunc // of the running check
	closed    bool
}

// work is what has come in since the worker last looked.
type work struct {
	edited []string // paths, the latest last
	// rescan is set when files that are not open may have changed.
	rescan   bool
	requests []request
}

type request struct {
	id     jsonrpc2.ID
	answer func(*workspace) (any, error)
}

// Serve speaks the protocol until the client leaves.
func Serve(in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, documents: map[string]*document{}, cancel: func() {}}
	s.wake.L = &s.mu
	s.stream = jsonrpc2.NewHeaderStream(struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}).(frames)
	var worker sync.WaitGroup
	worker.Go(s.work)
	err := s.read()
	s.change(func() { s.closed = true })
	worker.Wait()
	if err == nil && !s.shutDown {
		return ErrNoShutdown
	}
	return err
}

func (s *server) read() error {
	for {
		frame, _, err := s.stream.ReadFrame(context.Background())
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, jsonrpc2.ErrInvalidHeader):
			s.reply(jsonrpc2.ID{}, nil, jsonrpc2.NewError(jsonrpc2.ParseError, "the message has no valid Content-Length header"))
			continue
		case err != nil:
			return fmt.Errorf("reading from the editor: %w", err)
		}
		message, err := jsonrpc2.DecodeMessage(frame)
		if err != nil {
			code := jsonrpc2.InvalidRequest
			if !json.Valid(frame) {
				code = jsonrpc2.ParseError
			}
			s.reply(jsonrpc2.ID{}, nil, jsonrpc2.Errorf(code, "malformed message: %v", err))
		}
		switch m := message.(type) {
		case *jsonrpc2.Call:
			if err := s.call(m); err != nil {
				s.reply(m.ID(), nil, err)
			}
		case *jsonrpc2.Notification:
			if m.Method() == "exit" {
				return nil
			}
			if err := s.notice(m); err != nil {
				s.notify("window/logMessage", &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: m.Method() + ": " + err.Error()})
			}
		}
	}
}

// decode reads a message's parameters, which last only until the next is read.
func decode[T any](raw []byte) (*T, error) {
	params := new(T)
	if err := protocol.Unmarshal(slices.Clone(raw), params); err != nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "malformed parameters: %v", err)
	}
	return params, nil
}

func (s *server) call(m *jsonrpc2.Call) error {
	switch method := m.Method(); {
	case method == "initialize" && !s.initialized:
		return s.initialize(m)
	case !s.initialized:
		return jsonrpc2.NewError(notInitialized, "initialize must come first")
	case s.shutDown || method == "initialize":
		return jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "%s comes too late", method)
	case method == "shutdown":
		s.shutDown = true
		s.enqueue(request{m.ID(), func(*workspace) (any, error) { return nil, nil }})
		return nil
	case method == "textDocument/hover":
		return later(s, m, (*workspace).hover)
	case method == "textDocument/completion":
		return later(s, m, (*workspace).complete)
	case method == "textDocument/codeAction":
		return later(s, m, (*workspace).actions)
	}
	return jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "%s is not supported", m.Method())
}

// later leaves a request to the worker.
func later[T any](s *server, m *jsonrpc2.Call, answer func(*workspace, *T) (any, error)) error {
	params, err := decode[T](m.Params())
	if err == nil {
		s.enqueue(request{m.ID(), func(w *workspace) (any, error) { return answer(w, params) }})
	}
	return err
}

func (s *server) enqueue(r request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending.requests = append(s.pending.requests, r)
	s.wake.Signal()
}

func (s *server) initialize(m *jsonrpc2.Call) error {
	// Only what is used is decoded, so that no capability of a newer client is an error.
	params, err := decode[struct {
		Capabilities struct {
			General struct {
				PositionEncodings []protocol.PositionEncodingKind `json:"positionEncodings"`
			} `json:"general"`
		} `json:"capabilities"`
	}](m.Params())
	if err != nil {
		return err
	}
	s.initialized, s.columns = true, chooseEncoding(params.Capabilities.General.PositionEncodings)
	s.reply(m.ID(), &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "hpcvet", Version: protocol.NewOptional(s.Version)},
		Capabilities: protocol.ServerCapabilities{
			PositionEncoding: protocol.PositionEncodingKind(s.columns),
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true)},
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{" ", "("}},
			HoverProvider:      protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{quickFix, fixAll}},
		},
	}, nil)
	return nil
}

func (s *server) notice(m *jsonrpc2.Notification) error {
	if !s.initialized {
		return nil
	}
	switch m.Method() {
	case "textDocument/didOpen":
		return now(m, s.open)
	case "textDocument/didChange":
		return now(m, s.edit)
	case "textDocument/didClose":
		return now(m, s.close)
	case "$/cancelRequest":
		return now(m, s.cancelRequest)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles", "workspace/didChangeConfiguration":
		s.change(func() { s.pending.rescan = true })
	}
	return nil
}

func now[T any](m *jsonrpc2.Notification, handle func(*T) error) error {
	params, err := decode[T](m.Params())
	if err != nil {
		return err
	}
	return handle(params)
}

// change applies something that makes the running check stale.
func (s *server) change(apply func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply()
	s.cancel()
	s.wake.Signal()
}

// replace sets the document at a path, or removes it if d is nil.
func (s *server) replace(path string, d *document) {
	s.change(func() {
		s.pending.rescan = s.pending.rescan || (d == nil) != (s.documents[path] == nil)
		if s.documents[path] = d; d == nil {
			delete(s.documents, path)
		}
		s.pending.edited = append(slices.DeleteFunc(s.pending.edited, func(other string) bool { return other == path }), path)
	})
}

func (s *server) open(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return errors.New("the document has no URI")
	}
	path := pathOf(item.URI)
	s.replace(path, newDocument(item.URI, path, item.Version, []byte(item.Text), string(item.LanguageID)))
	return nil
}

func (s *server) edit(params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	d := s.documents[path] // only this goroutine writes the map
	if d == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		text := d.text
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			text = []byte(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			start, end := d.offset(change.Range.Start, s.columns), d.offset(change.Range.End, s.columns)
			text = slices.Concat(text[:start], []byte(change.Text), text[max(start, end):])
		}
		d = newDocument(d.uri, path, params.TextDocument.Version, text, d.language)
	}
	s.replace(path, d)
	return nil
}

func (s *server) close(params *protocol.DidCloseTextDocumentParams) error {
	s.replace(pathOf(params.TextDocument.URI), nil)
	return nil
}

func (s *server) cancelRequest(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch value := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(value))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(value))
	}
	s.mu.Lock()
	waiting := len(s.pending.requests)
	s.pending.requests = slices.DeleteFunc(s.pending.requests, func(r request) bool { return r.id == id })
	removed := len(s.pending.requests) < waiting
	s.mu.Unlock()
	if removed {
		s.reply(id, nil, jsonrpc2.NewError(requestCancelled, "the request was cancelled"))
	}
	return nil
}

// work is the worker's loop.
func (s *server) work() {
	w := newWorkspace(s)
	for {
		s.mu.Lock()
		for !s.closed && len(s.pending.edited) == 0 && !s.pending.rescan && len(s.pending.requests) == 0 && !w.behind {
			s.wake.Wait()
		}
		ctx, cancel := context.WithCancel(context.Background())
		todo, closed := s.pending, s.closed
		w.documents, s.cancel = maps.Clone(s.documents), cancel
		s.pending = work{}
		s.mu.Unlock()

		// Requests are about this very text, so no edit may cancel its check.
		if len(todo.requests) > 0 {
			ctx = context.Background()
		} else if closed {
			cancel()
			return
		}
		w.update(ctx, todo)
		for _, r := range todo.requests {
			result, err := w.answer(r)
			s.reply(r.id, result, err)
		}
		cancel()
	}
}

// A write fails only if the client is gone, which the reader finds out too.
func (s *server) write(frame []byte) { _, _ = s.stream.WriteFrame(context.Background(), frame) }

func (s *server) reply(id jsonrpc2.ID, result any, err error) {
	encoded := []byte("null")
	if err == nil && result != nil {
		encoded, err = protocol.Marshal(result)
	}
	s.write(jsonrpc2.AppendResponse(nil, id, encoded, err))
}

func (s *server) notify(method string, params any) {
	if encoded, err := protocol.Marshal(params); err == nil {
		s.write(jsonrpc2.AppendNotification(nil, method, encoded))
	}
}
