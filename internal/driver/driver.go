// Package driver runs analyzers on translation units, and links their facts.
//
// Each unit is a synthetic package whose analyzers run in sequence. Nothing of
// a unit outlives its run but its findings, its counts and its facts.
package driver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/driver/host"
	"github.com/hpcvet/hpcvet/internal/driver/inputs"
	"github.com/hpcvet/hpcvet/internal/driver/link"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Driver runs a set of checks. Its methods may be called at the same time.
type Driver struct {
	// Cache holds lexed headers, and through its overlay any unsaved text.
	Cache *pp.Cache
	// NoRecover lets a panic through, for fuzzing and tests.
	NoRecover bool
	// KeepSkips makes results list each place that was not understood.
	KeepSkips bool
	// KeepInputs makes results list all that was looked at for them.
	KeepInputs bool
	// Alone says that a unit will have no others to be linked with, so that it needs no summary.
	Alone bool
	// Store, if set, is given each result for later runs.
	Store *cache.Cache

	checks []*analysis.Analyzer
	order  []*analysis.Analyzer // the checks and their passes, each after what it requires

	settings   func() string
	exhibitor  *analysis.Analyzer
	surveyOnce sync.Once
	surveyed   inputs.Survey
}

// New returns a driver for the checks, which must pass analysis.Validate.
func New(checks []*analysis.Analyzer) *Driver {
	d := &Driver{Cache: &pp.Cache{}, checks: checks}
	d.schedule(checks...)
	d.settings = sync.OnceValue(d.describeSettings)
	return d
}

func (d *Driver) schedule(analyzers ...*analysis.Analyzer) {
	for _, a := range analyzers {
		if a != unit.Analyzer && !slices.Contains(d.order, a) {
			d.schedule(a.Requires...)
			d.order = append(d.order, a)
		}
	}
}

// Exhibit makes results hold what the HTML page shows. Call it before any other
// method, with an analyzer whose result is a func() *exhibit.Set.
func (d *Driver) Exhibit(exhibitor *analysis.Analyzer) {
	d.exhibitor = exhibitor
	d.schedule(exhibitor)
}

// Result is all that is kept of a unit, or of the link step.
type Result struct {
	Path     string
	Variant  string            // as in the request
	Findings []finding.Finding // sorted
	Facts    []Fact
	Files    []string // every file that was read, the main one first
	Own      []string // those of them that hold the project's own source
	Guesses  []string // the macros and the like that were guessed, for want of flags
	Stats    Stats
	Exhibits *exhibit.Set // only if the driver was asked for them
	// For lists the headers for whose sake alone the unit was checked, if it was.
	For []string
	// Failures says why the unit was not checked, or not by every check.
	Failures []string

	// These serve the second round. Request is nil in the results of the link step and of older releases.
	Summary link.Summary
	Request *load.Request
	Inputs  *inputs.Inputs // only if the driver keeps them

	otherBuilds [][]string
}

// checkOnce loads one unit in one way and runs the checks on it.
func (d *Driver) checkOnce(ctx context.Context, request load.Request) *Result {
	result := &Result{Path: request.Path, Variant: request.Variant}
	var loaded *load.Unit
	err := d.protect(func() (err error) {
		loaded, err = load.Load(request, d.Cache)
		return err
	})
	if err != nil {
		result.fail(err)
		return result
	}
	defer loaded.Release()
	result.Guesses, result.otherBuilds = loaded.Guesses, loaded.OtherBuilds()
	result.Files = slices.Concat(loaded.Files, loaded.Modules, request.Flags.OptionFiles)
	result.Own = slices.DeleteFunc(loaded.Files, func(path string) bool {
		return path != request.Path && slices.ContainsFunc(request.Flags.SystemDirs, func(dir string) bool { return strings.HasPrefix(path, dir+string(filepath.Separator)) })
	})
	pkg := &host.Package{Readings: loaded.Readings, Possible: request.Flags.Options.Possible, Strict: request.Flags.Options.Strict}
	pkg.Urgent = request.Urgent && request.Beside == nil
	provided := d.analyze(ctx, d.order, pkg, nil, result, pp.Files{Cache: d.Cache, Note: request.Note})
	// The checks' questions may have parsed more, so this comes last.
	err = d.protect(func() error {
		if result.Stats = count(loaded.Readings, d.KeepSkips); request.Beside == nil && request.Build == nil && !d.Alone {
			result.Summary = link.Summarise(loaded.Readings)
		}
		if gather, ok := provided[d.exhibitor].(func() *exhibit.Set); ok {
			result.Exhibits = gather()
		}
		return nil
	})
	if err != nil {
		result.fail(err)
	}
	return result
}

// CheckEach checks the units, several at a time. It calls observe, from any
// goroutine, with nil when it begins a unit and with the result when it ends it.
func (d *Driver) CheckEach(ctx context.Context, requests []load.Request, jobs int, observe func(i int, result *Result)) {
	inParallel(len(requests), jobs, func(i int) {
		observe(i, nil)
		observe(i, d.Check(ctx, requests[i]))
	})
}

// inParallel calls do for each number below n, so many at a time.
func inParallel(n, jobs int, do func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var group sync.WaitGroup
	for range min(jobs, n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

// CheckAll checks the units, several at a time, and returns their results in the
// same order. It calls done, if set, after each, from any goroutine.
func (d *Driver) CheckAll(ctx context.Context, requests []load.Request, jobs int, done func(*Result)) []*Result {
	results := make([]*Result, len(requests))
	d.CheckEach(ctx, requests, jobs, func(i int, result *Result) {
		if results[i] = result; result != nil && len(requests) > 1 {
			result.Detach()
		}
		if result != nil && done != nil {
			done(result)
		}
	})
	return results
}

// LinkOptions describes the units that are linked.
type LinkOptions struct {
	Possible, Strict bool
	Whole            bool // they are a whole program
}

// Link runs the analyzers that deal in facts on one package without source
// that holds the facts of all units.
func (d *Driver) Link(ctx context.Context, units []*Result, options LinkOptions) *Result {
	var result *Result
	key, storable := d.linkKey(units, options)
	if storable {
		result = shelf.Get(d.Store, key)
	}
	if result == nil {
		result = &Result{Path: "the link step"}
		pkg := &host.Package{Linking: true, Possible: options.Possible, Strict: options.Strict, Whole: options.Whole}
		var readFiles atomic.Bool // as a check of the user's may
		d.analyze(ctx, d.linkOrder(), pkg, units, result, pp.Files{Cache: d.Cache, Note: func(string, pp.Digest) { readFiles.Store(true) }})
		if result.Facts = nil; storable && len(result.Failures) == 0 && !readFiles.Load() {
			shelf.Put(d.Store, key, result)
		}
	}
	doubtLinked(result.Findings, units)
	return result
}

// linkOrder returns the analyzers that can see a fact, and those they require.
func (d *Driver) linkOrder() []*analysis.Analyzer {
	needed := map[*analysis.Analyzer]bool{}
	for _, a := range d.order {
		needed[a] = len(a.FactTypes) > 0 || slices.ContainsFunc(a.Requires, func(r *analysis.Analyzer) bool { return needed[r] })
	}
	for _, a := range slices.Backward(d.order) {
		for _, required := range a.Requires {
			needed[required] = needed[required] || needed[a]
		}
	}
	return slices.DeleteFunc(slices.Clone(d.order), func(a *analysis.Analyzer) bool { return !needed[a] })
}

// Findings returns the findings of all results, sorted and each once.
func Findings(results ...*Result) []finding.Finding {
	var all []finding.Finding
	for _, result := range results {
		all = append(all, result.Findings...)
	}
	return finding.Sorted(all)
}

// protect runs f and turns a panic into an error.
func (d *Driver) protect(f func() error) (err error) {
	if !d.NoRecover {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("internal error: %v\n%s", p, panicSite(debug.Stack()))
			}
		}()
	}
	return f()
}

func (r *Result) fail(err error) {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == r.Path {
		err = pathError.Err
	}
	r.Failures = append(r.Failures, err.Error())
}
