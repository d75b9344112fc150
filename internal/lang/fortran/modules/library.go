// Package modules reads the modules that Fortran units use, from their source.
// Each is read when a name is first looked for in it, and once in a process.
package modules

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/parse"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// Source is a file that defines a module, and the way to read it.
type Source struct {
	Path    string
	Config  *scan.Config
	Options front.Options
}

// Locator finds the source of the module that the file at user means by a name.
type Locator func(name, user string) (Source, bool)

// Library holds the files that have been read, for all workers. The zero value is ready.
type Library struct {
	mu      sync.Mutex
	entries map[entryKey]*entry
	serial  int
	epoch   int
}

// entryKey is all that the reading of a file depends on.
type entryKey struct {
	path, macros, includeDirs string
	form                      scan.Form
	lineLength                int
	model                     front.Model
	switches                  [4]bool
}

type entry struct {
	done   chan struct{}
	reader *worker // until it is done
	file   *parse.File
	texts  []*scan.File
	needs  map[*entry]bool // the files that were read for it
	// usesCUDA is set if it names CUDA Fortran's module.
	usesCUDA bool
	// What was looked for on the way: paths, and names of includes and modules with the file that asked.
	paths             []string
	includes, modules [][2]string
}

// worker is one goroutine's way through the library.
type worker struct{ waitsFor *entry }

// Revalidate forgets everything if a file's text has changed. It looks once in each epoch.
func (l *Library) Revalidate(epoch int, read func(path string) (string, error)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if epoch == l.epoch {
		return
	}
	l.epoch = epoch
	changed := func(f *scan.File) bool {
		text, err := read(f.Path)
		return err != nil || text != f.Text
	}
	for _, e := range l.entries {
		if e.reader != nil || e.file == nil || slices.ContainsFunc(e.texts, changed) {
			l.entries = nil
			return
		}
	}
}

// Finder serves one reading of one file.
type Finder struct {
	library *Library
	locate  Locator
	worker  *worker
	found   map[[2]string]*parse.Module
	needs   map[*entry]bool
}

// Finder returns a parse.Finder for one reading of a unit.
func (l *Library) Finder(locate Locator) *Finder { return l.finder(locate, &worker{}) }

func (l *Library) finder(locate Locator, w *worker) *Finder {
	return &Finder{library: l, locate: locate, worker: w, found: map[[2]string]*parse.Module{}, needs: map[*entry]bool{}}
}

// Module implements parse.Finder.
func (f *Finder) Module(name, user string) *parse.Module {
	key := [2]string{name, user}
	module, known := f.found[key]
	if known {
		return module
	}
	if source, ok := f.locate(name, user); ok {
		if e := f.open(source); e != nil {
			if f.needs[e] = true; e.file != nil {
				module = e.file.Modules[name]
			}
		}
	}
	f.found[key] = module
	return module
}

// open returns a file once it has been read. It returns nil if that would wait for the caller itself.
func (f *Finder) open(source Source) *entry {
	l, c := f.library, source.Config
	key := entryKey{source.Path, strings.Join(c.Macros, "\x00"), strings.Join(c.IncludeDirs, "\x00"), c.Form, c.LineLength, c.Model,
		[...]bool{c.OpenMP, c.OpenACC, c.CUDA, source.Options.FlagsKnown}}
	l.mu.Lock()
	e := l.entries[key]
	if e == nil {
		if l.entries == nil {
			l.entries = map[entryKey]*entry{}
		}
		e = &entry{done: make(chan struct{}), reader: f.worker}
		l.serial++
		l.entries[key] = e
		serial := l.serial
		l.mu.Unlock()
		f.read(e, source, serial)
		return e
	}
	for blocker := e; blocker != nil && blocker.reader != nil; blocker = blocker.reader.waitsFor {
		if blocker.reader == f.worker {
			l.mu.Unlock()
			return nil
		}
	}
	f.worker.waitsFor = e
	l.mu.Unlock()
	<-e.done
	l.mu.Lock()
	defer l.mu.Unlock()
	f.worker.waitsFor = nil
	return e
}

// read fills an entry. A file that cannot be read leaves its modules unknown; its own unit reports why.
func (f *Finder) read(e *entry, source Source, serial int) {
	defer func() {
		f.library.mu.Lock()
		e.reader = nil
		f.library.mu.Unlock()
		close(e.done)
	}()
	config := e.noting(*source.Config)
	config.OnlyDeclarations = true
	scanned, err := scan.Run(source.Path, config)
	if err != nil {
		return
	}
	e.usesCUDA = slices.ContainsFunc(scanned.Tokens, func(t scan.Token) bool { return t.Text == "cudafor" })
	inner := f.library.finder(f.locate, f.worker)
	file, err := parse.Interfaces(scanned, source.Options, inner, serial)
	e.modules = slices.SortedFunc(maps.Keys(inner.found), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	if e.texts, e.needs = scanned.Files, inner.needs; err != nil {
		return
	}
	scanned.Shrink()
	e.file = file
}

// noting returns a configuration that lists in e what is looked for.
func (e *entry) noting(c scan.Config) *scan.Config {
	read, find := c.Read, c.Find
	c.Read = func(path string) (string, error) {
		e.paths = append(e.paths, path)
		return read(path)
	}
	if find != nil {
		c.Find = func(name, includer string) (string, bool) {
			e.includes = append(e.includes, [2]string{name, includer})
			return find(name, includer)
		}
	}
	return &c
}

// used returns the files of the modules that the reading used, and of those that they use.
func (f *Finder) used() map[*entry]bool {
	seen := maps.Clone(f.needs)
	for work := slices.Collect(maps.Keys(seen)); len(work) > 0; work = work[1:] {
		for needed := range work[0].needs {
			if !seen[needed] {
				seen[needed], work = true, append(work, needed)
			}
		}
	}
	return seen
}

// UsesCUDA reports whether one of the modules that the reading used needs CUDA Fortran.
func (f *Finder) UsesCUDA() bool {
	for e := range f.used() {
		if e.usesCUDA {
			return true
		}
	}
	return false
}

// Files returns the paths of all that was read for the modules which the reading used.
func (f *Finder) Files() []string {
	paths := map[string]bool{}
	for e := range f.used() {
		for _, text := range e.texts {
			paths[text.Path] = true
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// Retrace looks again for all that those modules looked for, so that a unit
// can note its inputs although another has read the modules for it.
func (f *Finder) Retrace(c *scan.Config) {
	for e := range f.used() {
		for _, path := range e.paths {
			c.Read(path)
		}
		for _, include := range e.includes {
			if c.Find != nil {
				c.Find(include[0], include[1])
			}
		}
		for _, module := range e.modules {
			f.locate(module[0], module[1])
		}
	}
}
