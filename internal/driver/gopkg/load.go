// Package gopkg loads the C, C++, CUDA and HIP source of a Go package for the
// stock analysis drivers, and turns findings into their diagnostics.
//
// No driver lists .cu or .hip files, and go vet lists no C files either, so
// the package's folder is read.
package gopkg

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/driver/host"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// Load reads the source that belongs to the package of a pass.
func Load(pass *analysis.Pass) (*host.Package, error) {
	dir, goFiles := sourceFolder(pass)
	pkg := &host.Package{Linking: true, Report: (&reporter{dir: dir}).report}
	if dir == "" || isStandard(pass, dir) {
		return pkg, nil
	}
	requests, preambles, err := units(dir, goFiles)
	if err != nil {
		return nil, err
	}
	cache := &pp.Cache{Overlay: func(path string) ([]byte, bool) {
		text, ok := preambles[path]
		return text, ok
	}}
	for _, request := range requests {
		unit, loadErr := loadUnit(request, cache)
		if loadErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", request.Path, loadErr))
			continue
		}
		pkg.Readings = append(pkg.Readings, unit.Readings...)
	}
	if err != nil {
		// Returning the error would stop every check on the package and its importers.
		fmt.Fprintf(os.Stderr, "hpcvet: not checked: %v\n", err)
	}
	pkg.Locks = make([]sync.Mutex, len(pkg.Readings))
	return pkg, nil
}

func loadUnit(request load.Request, cache *pp.Cache) (unit *load.Unit, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("internal error: %v", p)
		}
	}()
	return load.Load(request, cache)
}

// sourceFolder returns the folder of the package and its Go files as the user
// wrote them. An external test package has none: it shares another's folder.
func sourceFolder(pass *analysis.Pass) (dir string, goFiles []string) {
	for _, file := range pass.Files {
		// Line directives lead from cgo's rewritten files back to the originals.
		path := pass.Fset.Position(file.Package).Filename
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(filepath.Base(path), "_") {
			continue
		}
		if path, err := filepath.Abs(path); err == nil {
			dir, goFiles = filepath.Dir(path), append(goFiles, path)
		}
	}
	return dir, goFiles
}

// isStandard reports whether the package belongs to Go's standard library.
func isStandard(pass *analysis.Pass, dir string) bool {
	src, ok := strings.CutSuffix(filepath.ToSlash(dir), "/"+pass.Pkg.Path())
	if !ok {
		return false
	}
	_, err := os.Stat(filepath.Join(src, "runtime", "cgo"))
	return err == nil
}

// units lists the translation units of a folder, with the text of those that
// are cgo preambles.
func units(dir string, goFiles []string) ([]load.Request, map[string][]byte, error) {
	var requests []load.Request
	preambles := map[string][]byte{}
	var lines cgoLines
	for _, path := range goFiles {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		if preamble := Preamble(text); preamble != nil {
			if err := lines.take(preamble, dir); err != nil {
				return nil, nil, fmt.Errorf("%s: %w", path, err)
			}
			preambles[path] = preamble
			requests = append(requests, load.Request{Path: path})
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && load.KindOf(name) == load.Source && name[0] != '.' && name[0] != '_' {
			requests = append(requests, load.Request{Path: filepath.Join(dir, name)})
		}
	}
	for i := range requests {
		request := &requests[i]
		args := lines.cxx
		if preambles[request.Path] != nil || filepath.Ext(request.Path) == ".c" {
			args, request.Flags.Language = lines.c, buildflags.C
		}
		request.Flags.IncludeDirs = []string{dir}
		if err := request.Flags.Add(args, buildflags.Place{Dir: dir}); err != nil {
			return nil, nil, fmt.Errorf("%s: in a #cgo line: %w", dir, err)
		}
	}
	return requests, preambles, nil
}
