package lsp

import (
	"context"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// advice is the level of what the command line says on stderr.
const advice finding.Level = "advice"

// report is what the last whole check has published for one file.
type report struct {
	uri       uri.URI
	document  *document // nil if the file is not open
	findings  []finding.Finding
	previewed bool // other findings have been published since
}

// publish sends the findings of each file for which they or the text have changed.
func (w *workspace) publish() {
	byPath := map[string][]finding.Finding{}
	for _, f := range finding.Sorted(w.findings()) {
		byPath[f.Path] = append(byPath[f.Path], f)
	}
	paths := slices.Concat(slices.Collect(maps.Keys(byPath)), slices.Collect(maps.Keys(w.documents)), slices.Collect(maps.Keys(w.reports)))
	slices.Sort(paths)
	texts := w.texts()
	for _, path := range slices.Compact(paths) {
		old, known := w.reports[path]
		next := report{uri: old.uri, findings: byPath[path]}
		d := w.documents[path]
		if d != nil {
			if h := w.homes[path]; h == nil || h.stale && h.err == nil {
				continue // its turn comes
			}
			next.uri, next.document = d.uri, d
		} else if !known {
			next.uri = uri.File(path)
		}
		if w.reports[path] = next; d == nil && len(next.findings) == 0 {
			delete(w.reports, path)
		}
		if !known || old.previewed || old.document != next.document || !reflect.DeepEqual(old.findings, next.findings) {
			w.send(next.uri, d, next.findings, texts)
		}
	}
}

// send publishes the findings of a file. d is nil if that is not open.
func (w *workspace) send(name uri.URI, d *document, findings []finding.Finding, texts texts) {
	params := &protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}}
	if d != nil {
		params.Version = protocol.NewOptional(d.version)
	}
	for _, f := range findings {
		params.Diagnostics = append(params.Diagnostics, texts.diagnostic(f))
	}
	w.server.notify("textDocument/publishDiagnostics", params)
}

// findings links the open units of each project, and sifts as the command line does.
func (w *workspace) findings() []finding.Finding {
	var all []finding.Finding
	for _, open := range w.programs() {
		p, first, results := open.project, open.units[0].Path, w.withRechecks(open)
		var own []string
		for _, result := range results {
			if len(result.Failures) == 0 {
				own = append(own, result.Own...)
			}
		}
		link := w.driver(p.Checks).Link(context.Background(), results, driver.LinkOptions{Possible: p.Possible, Strict: p.Strict})
		slices.Sort(own)
		sifted, err := p.Sift(driver.Findings(append(results, link)...), slices.Compact(own), &textfile.Set{Overlay: w.overlay})
		if all = append(all, sifted.Findings...); err != nil {
			link.Failures = append(link.Failures, err.Error())
		}
		for _, failure := range link.Failures {
			all = append(all, unchecked(first, failure))
		}
	}
	for path, h := range w.homes {
		all = append(all, h.troubles(path)...)
	}
	return all
}

// troubles tells why a document may have fewer findings than it should.
func (h *home) troubles(path string) []finding.Finding {
	if h.err != nil {
		return []finding.Finding{unchecked(path, h.err.Error())}
	}
	if h.result == nil || h.project.Config.Excludes(path) {
		return nil
	}
	var all []finding.Finding
	for _, failure := range h.result.Failures {
		all = append(all, unchecked(path, failure))
	}
	for _, missing := range h.result.Stats.Missing {
		if missing.System || !h.result.Stats.Incomplete {
			continue
		}
		at := missing.Position
		if at.Path != path {
			at = front.Position{Path: path, Line: 1, Column: 1}
		}
		all = append(all, finding.Finding{Position: at, Length: 1, Level: advice, Message: fmt.Sprintf(
			"%q was not found, so some checks are silent; give its folder with -I in the flags of .hpcvet.toml", missing.Name)})
	}
	return all
}

func unchecked(path, cause string) finding.Finding {
	return finding.Finding{Position: front.Position{Path: path, Line: 1, Column: 1}, Level: finding.Warning, Message: "not fully checked: " + cause}
}

// texts converts places in any file, open or not. It reads each file once.
type texts struct {
	documents map[string]*document
	columns   encoding
}

func (w *workspace) texts() texts { return texts{maps.Clone(w.documents), w.server.columns} }

func (t texts) of(path string) *document {
	if t.documents[path] == nil {
		var text []byte // a #line can name a file that is not here, or is no file
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			text, _ = textfile.Read(path)
		}
		t.documents[path] = newDocument(uri.File(path), path, 0, text, "")
	}
	return t.documents[path]
}

func (t texts) diagnostic(f finding.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    t.of(f.Path).highlight(f.Position, f.Length, t.columns),
		Severity: protocol.DiagnosticSeverityWarning,
		Source:   protocol.NewOptional("hpcvet"),
		Message:  protocol.String(f.Message),
	}
	switch f.Level {
	case finding.Error:
		d.Severity = protocol.DiagnosticSeverityError
	case advice:
		d.Severity = protocol.DiagnosticSeverityInformation
	}
	if f.Check != "" {
		d.Code = protocol.String(f.Check)
	}
	for _, note := range f.Notes {
		file := t.of(note.Path)
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: file.uri, Range: file.highlight(note.Position, 0, t.columns)},
			Message:  note.Message,
		})
	}
	return d
}
