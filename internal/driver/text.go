package driver

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Program is source text in memory, for tests, properties and fuzzing.
type Program struct {
	Files   map[string]string // text by file name; all but the headers are units
	Flags   []string          // compiler flags
	Options front.Options     // what hpcvet's own options would set: Possible, Strict, Compiler, OpenACCVersion
}

// memoryDir is the folder in which a Program's files appear to be.
func memoryDir() string {
	dir, _ := filepath.Abs("/hpcvet-memory")
	return dir
}

func (p Program) requests() ([]load.Request, *pp.Cache, error) {
	dir := memoryDir()
	flags := buildflags.Flags{Options: p.Options}
	if err := flags.Add(p.Flags, buildflags.Place{Dir: dir}); err != nil {
		return nil, nil, err
	}
	var requests []load.Request
	texts := map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		path := filepath.Join(dir, name)
		texts[path] = []byte(p.Files[name])
		if len(p.Files) == 1 || load.KindOf(name) != load.Header {
			requests = append(requests, load.Request{Path: path, Flags: flags})
		}
	}
	overlay := func(path string) ([]byte, bool) {
		text, ok := texts[path]
		return text, ok
	}
	cache := &pp.Cache{Overlay: overlay}
	for i := range requests {
		requests[i].FindModule = load.ModulesAmong(slices.Sorted(maps.Keys(texts)), cache)
	}
	return requests, cache, nil
}

// Readings loads the program's units without checking them.
func (p Program) Readings() ([]*front.Unit, error) {
	requests, cache, err := p.requests()
	var readings []*front.Unit
	for _, request := range requests {
		loaded, err := load.Load(request, cache)
		if err != nil {
			return nil, err
		}
		readings = append(readings, loaded.Readings...)
	}
	return readings, err
}

// Results checks the program's units without linking them, as for saving.
func (p Program) Results(checks ...*analysis.Analyzer) ([]*Result, error) {
	_, results, err := p.checkUnits(checks, true)
	return results, err
}

func (p Program) checkUnits(checks []*analysis.Analyzer, keepInputs bool) (*Driver, []*Result, error) {
	requests, cache, err := p.requests()
	if err != nil {
		return nil, nil, err
	}
	d := New(checks)
	d.Cache, d.NoRecover, d.KeepInputs = cache, true, keepInputs
	return d, d.CheckAll(context.Background(), requests, 1, nil), nil
}

// Check checks and links the program. Panics are not recovered. The findings
// have the names of Files for their paths.
func (p Program) Check(checks ...*analysis.Analyzer) ([]finding.Finding, error) {
	d, results, err := p.checkUnits(checks, false)
	if err != nil {
		return nil, err
	}
	results = d.CheckAgain(context.Background(), results, 1)
	results = append(results, d.Link(context.Background(), results, LinkOptions{Possible: p.Options.Possible, Strict: p.Options.Strict}))
	for _, result := range results {
		for _, failure := range result.Failures {
			err = errors.Join(err, errors.New(failure))
		}
	}
	findings := Findings(results...)
	for i := range findings {
		findings[i].EachPosition(func(at *front.Position) {
			if name, err := filepath.Rel(memoryDir(), at.Path); err == nil {
				at.Path = filepath.ToSlash(name)
			}
		})
	}
	return findings, err
}

// CheckText checks one file, whose name gives its language.
func CheckText(checks []*analysis.Analyzer, name, text string, flags ...string) ([]finding.Finding, error) {
	return Program{Files: map[string]string{name: text}, Flags: flags}.Check(checks...)
}
