package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// Plan is the work of one run.
type Plan struct {
	Units    []load.Request // sorted by path, then by variant
	Problems []Problem      // what was asked for and cannot be checked
	// For holds the units that are checked only for the named headers that they may include, by path.
	For map[string][]string
	// LeftToIncluders lists the files of the folders that are no units, since others seem to include them.
	LeftToIncluders []string

	// Database is the compile database that the flags come from, if any.
	Database string
	Excluded int // files that the configuration excludes
	Unlisted int // source files in the folders that the database does not compile
}

// Problem is a path that cannot be checked.
type Problem struct {
	Path string
	Err  error
}

func (plan *Plan) fail(path string, err error) {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == path {
		err = pathError.Err
	}
	plan.Problems = append(plan.Problems, Problem{path, err})
}

// Units works out the units of the project's paths.
func (p *Project) Units() (*Plan, error) {
	db, err := p.database()
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	if db != nil && len(p.Paths) == 0 {
		p.addEntries(plan, db, func(string) bool { return true })
	}
	var headers []string
	for _, path := range p.Paths {
		path = p.Abs(path)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			plan.fail(path, err)
		case p.Config.Excludes(path):
			plan.Excluded++
		case db != nil && p.addListed(plan, db, path, info.IsDir()):
		case info.IsDir():
			p.addFolder(plan, path)
		default:
			plan.Units = append(plan.Units, p.unlisted(path, false))
			if load.KindOf(path) == load.Header {
				headers = append(headers, path)
			}
		}
	}
	p.addIncluders(plan, db, headers)
	slices.SortStableFunc(plan.Units, func(a, b load.Request) int { return cmp.Compare(a.Path, b.Path) })
	plan.Units = distinct(plan.Units)
	if err := p.checkMoved(); err != nil {
		return nil, err
	}
	return plan, nil
}

// distinct drops repeated units, and orders those of one file by their flags.
func distinct(units []load.Request) []load.Request {
	var kept []load.Request
	for len(units) > 0 {
		n := 1
		for n < len(units) && units[n].Path == units[0].Path {
			n++
		}
		same := units[:n]
		if n > 1 {
			for i := range same {
				flags := same[i].Flags
				flags.OptionFiles = nil // each target has its own, with the same contents
				same[i].Variant = fmt.Sprint(flags)
			}
			slices.SortStableFunc(same, func(a, b load.Request) int { return cmp.Compare(a.Variant, b.Variant) })
			same = slices.CompactFunc(same, func(a, b load.Request) bool { return a.Variant == b.Variant })
		}
		kept, units = append(kept, same...), units[n:]
	}
	return kept
}

// UnitFor returns the way to read one file on its own: by its first entry in
// the database, or else by what can be worked out.
func (p *Project) UnitFor(path string) (load.Request, error) {
	db, err := p.database()
	if err != nil {
		return load.Request{}, err
	}
	plan := &Plan{}
	if db != nil && p.addListed(plan, db, path, false) && len(plan.Units) > 0 {
		return plan.Units[0], nil
	} else if len(plan.Problems) > 0 {
		return load.Request{}, plan.Problems[0].Err
	}
	return p.unlisted(path, false), nil
}

// request completes the flags of a unit with the configuration's and the user's.
func (p *Project) request(path string, flags buildflags.Flags) load.Request {
	flags = flags.Clone()
	// Both lists have been read once without error.
	_ = flags.Add(p.Config.Flags, buildflags.Place{Dir: filepath.Dir(p.Config.Path)})
	_ = flags.Add(p.Flags, buildflags.Place{Dir: p.Dir})
	o := &flags.Options
	o.Possible, o.Strict = p.Possible, p.Strict
	o.OpenACCVersion = cmp.Or(p.OpenACCVersion, o.OpenACCVersion)
	request := load.Request{Path: path, Flags: flags, SpaceMacros: p.Config.SpaceMacros(), RealSystemHeaders: p.RealSystemHeaders}
	request.Choose(p.Compilers)
	p.LendHeaders(&request)
	return request
}

// unlisted returns the unit of a file that no database lists. Its headers are
// looked for in the tree around it.
func (p *Project) unlisted(path string, inFolder bool) load.Request {
	request := p.request(path, p.borrowedFlags(path))
	// A run on one file does not list the whole tree for what is likely a system header.
	if request.Search = load.SearchQuoted; inFolder {
		request.Search = load.SearchAll
	}
	p.LendHeaders(&request)
	return request
}

// LendHeaders sets the FindHeader of a request as its Search says, and its FindModule.
func (p *Project) LendHeaders(request *load.Request) {
	for i := range request.Beside {
		p.LendHeaders(&request.Beside[i].Request)
	}
	if dirs := request.Flags.IncludeDirs; request.IsFortran() {
		request.FindModule = func(name, user string) (string, *buildflags.Flags, bool) { return p.findModule(name, user, dirs) }
	}
	if path, search := request.Path, request.Search; search != load.NoSearch {
		request.FindHeader = func(name, includer string, angled bool) (string, bool) {
			return p.treeOf(filepath.Dir(path)).findHeader(name, includer, path, search == load.SearchAll || !angled)
		}
	}
}

// addFolder adds the source files below dir that no file there includes, and
// the headers that no file there names.
func (p *Project) addFolder(plan *Plan, dir string) {
	files := p.sourcesBelow(plan, dir)
	named, included := p.treeOf(dir).includes(files, p.Saw)
	for _, path := range files {
		header := load.KindOf(path) == load.Header
		if !included[path] && (!header || !named[filepath.Base(path)] && standsAlone(path)) {
			plan.Units = append(plan.Units, p.unlisted(path, true))
		} else {
			plan.LeftToIncluders = append(plan.LeftToIncluders, path)
		}
	}
}

// standsAlone reports whether a header's name promises whole declarations,
// rather than a fragment for the middle of another file.
func standsAlone(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	return strings.HasPrefix(ext, ".h") || ext == ".cuh"
}

// sourcesBelow lists the source files and headers below dir that are neither
// ignored nor excluded.
func (p *Project) sourcesBelow(plan *Plan, dir string) []string {
	var files []string
	for _, path := range p.treeOf(dir).walk(dir, plan.fail) {
		switch kind := load.KindOf(path); {
		case kind == load.NotSource:
		case p.Config.Excludes(path):
			plan.Excluded++
		default:
			files = append(files, path)
		}
	}
	return files
}
