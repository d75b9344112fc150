package lsp

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// maxIncluderTries bounds the units that are read in search of one that includes a header.
const maxIncluderTries = 8

// workspace is the worker's state. It keeps only what the open documents need.
type workspace struct {
	server    *server
	documents map[string]*document // a copy of the server's
	cache     *pp.Cache
	homes     map[string]*home // by the path of a document
	reports   map[string]report
	rechecks  []recheck
	behind    bool // a check was cancelled
}

// home is the unit in which one or more documents are checked.
type home struct {
	project *project.Project
	stamp   string // of the project
	request load.Request
	result  *driver.Result // nil until it has been checked
	stale   bool
	err     error // why there is no unit

	previewed []finding.Finding // by the check that is running
	disproved map[claim]bool
}

func (h *home) reads(path string) bool {
	return h.request.Path == path || h.result != nil && slices.Contains(h.result.Files, path)
}

func newWorkspace(s *server) *workspace {
	w := &workspace{server: s, homes: map[string]*home{}, reports: map[string]report{}}
	w.cache = &pp.Cache{Overlay: w.overlay}
	return w
}

func (w *workspace) overlay(path string) ([]byte, bool) {
	if d := w.documents[path]; d != nil {
		return d.text, true
	}
	return nil, false
}

// update checks what the changes have made stale, the latest edit first, and publishes the findings.
func (w *workspace) update(ctx context.Context, changes work) {
	if len(changes.edited) == 0 && !changes.rescan && !w.behind {
		return
	}
	changed := append(w.cache.Refresh(), changes.edited...)
	maps.DeleteFunc(w.homes, func(path string, _ *home) bool { return w.documents[path] == nil })
	for _, h := range w.homes {
		// A file that has appeared may be the header that a unit lacks.
		lacks := h.result == nil || len(h.result.Stats.Missing)+len(h.result.Failures) > 0
		h.stale = h.stale || slices.ContainsFunc(changed, h.reads) || changes.rescan && lacks
	}
	if changes.rescan {
		w.dropOutdatedHomes()
	}
	order := slices.Concat(slices.Sorted(maps.Keys(w.documents)), changes.edited)
	slices.Reverse(order)
	published := false
	for _, path := range order {
		if w.behind = ctx.Err() != nil; w.behind {
			return
		}
		if w.documents[path] == nil {
			continue
		}
		if w.homes[path] == nil {
			w.homes[path], published = w.findHome(path), false
		}
		if h := w.homes[path]; h.stale && h.err == nil {
			w.preview(ctx, w.documents[path], h)
			result := w.check(ctx, h)
			if w.behind = ctx.Err() != nil; w.behind {
				return
			}
			result.Detach()
			h.result, h.stale, published = result, false, true
			h.review()
			w.publish()
		}
	}
	followed := w.followCalls(ctx)
	if w.behind = ctx.Err() != nil; followed || !published {
		w.publish()
	}
}

// check checks a whole unit. The cache serves the first time only: it would fill up with the text of each keystroke.
func (w *workspace) check(ctx context.Context, h *home) *driver.Result {
	d := w.driver(h.project.Checks)
	if h.result == nil {
		d.Store = w.server.Store
		if result := d.Remembered(h.request); result != nil {
			return result
		}
	}
	if h.request.IsFortran() { // the server keeps modules that it has read, which a new file may hide
		d.Store = nil
	}
	return d.Check(ctx, h.request)
}

func (w *workspace) driver(checks []*analysis.Analyzer) *driver.Driver {
	d := driver.New(checks)
	d.Cache = w.cache
	return d
}

// dropOutdatedHomes forgets the homes whose configuration has changed, and those
// of headers that have no includer, or no longer the same.
func (w *workspace) dropOutdatedHomes() {
	maps.DeleteFunc(w.homes, func(path string, h *home) bool {
		p, err := w.openProject(path)
		return err != nil || h.err != nil || p.Stamp() != h.stamp ||
			load.KindOf(path) == load.Header && (h.request.Path == path || h.result != nil && !h.reads(path))
	})
}

func (w *workspace) openProject(path string) (*project.Project, error) {
	settings := w.server.Settings
	settings.Paths = []string{path}
	return project.Open(settings, w.server.Checks)
}

func (w *workspace) findHome(path string) *home {
	p, err := w.openProject(path)
	if err != nil {
		return &home{err: err}
	}
	h := &home{project: p, stamp: p.Stamp(), stale: true, disproved: map[claim]bool{}}
	others := w.distinctHomes()
	for _, other := range others {
		if other.stamp == h.stamp {
			h.project = other.project // it has read the database already
		}
	}
	if load.KindOf(path) == load.Header {
		if i := slices.IndexFunc(others, func(other *home) bool { return other.request.Path != path && other.reads(path) }); i >= 0 {
			return others[i]
		}
		path = w.includerOf(h.project, path)
	}
	if i := slices.IndexFunc(others, func(other *home) bool { return other.request.Path == path && other.stamp == h.stamp }); i >= 0 {
		others[i].stale = true
		return others[i]
	}
	h.request, h.err = h.project.UnitFor(path)
	h.request.Urgent = true
	if d := w.documents[path]; d != nil && load.KindOf(path) == load.NotSource && h.request.Flags.Language == buildflags.Undecided {
		h.request.Flags.Language = languageNamed(d.language)
	}
	return h
}

// languageNamed understands the language identifiers of the common editors.
func languageNamed(id string) buildflags.Language {
	switch id {
	case "c":
		return buildflags.C
	case "cpp", "c++":
		return buildflags.CXX
	case "cuda", "cuda-cpp":
		return buildflags.CUDA
	case "hip":
		return buildflags.HIP
	case "fortran", "f90", "FortranFreeForm", "FortranFixedForm":
		return buildflags.Fortran
	}
	return buildflags.Undecided
}

// includerOf returns a source file that includes a header, or else the header.
func (w *workspace) includerOf(p *project.Project, header string) string {
	tries := 0
	for path := range p.Includers(header) {
		if request, err := p.UnitFor(path); err == nil && slices.Contains(w.driver(nil).Check(context.Background(), request).Files, header) {
			return path
		}
		if tries++; tries == maxIncluderTries {
			break
		}
	}
	return header
}

// distinctHomes returns each home that has a unit once, in a fixed order.
func (w *workspace) distinctHomes() []*home {
	var homes []*home
	for _, path := range slices.Sorted(maps.Keys(w.homes)) {
		if h := w.homes[path]; h.err == nil && !slices.Contains(homes, h) {
			homes = append(homes, h)
		}
	}
	return homes
}

// inspect reads a document's unit again and visits each reading, with the
// results of the passes. Trees are not kept between requests: they are large,
// and quick to make.
func (w *workspace) inspect(d *document, visit func(*unit.Reading), passes ...*analysis.Analyzer) {
	if h := w.homes[d.path]; h != nil && h.err == nil {
		w.driver([]*analysis.Analyzer{{
			Name:     "inspect",
			Requires: append([]*analysis.Analyzer{unit.Analyzer}, passes...),
			Run:      unit.EachIn(visit, front.C, front.CXX, front.Fortran),
		}}).Check(context.Background(), h.request)
	}
}

// answer keeps a fault in one request from ending the session.
func (w *workspace) answer(r request) (result any, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, fmt.Sprint("internal error: ", failure))
		}
	}()
	return r.answer(w)
}
