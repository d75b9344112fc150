package project

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/modules"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// moduleIndex knows which Fortran files define which modules. It reads no more
// files than it must: first those that are named after the module.
type moduleIndex struct {
	defined sync.Map // path to func() []string
	shelves sync.Map // a shelf's name to func() *shelf
	chosen  sync.Map // a module, its user's folder and the include path, to the path or ""
	listed  func() map[string]compdb.Entry
}

// shelf is a set of Fortran files in which a module may be.
type shelf struct {
	byStem   map[string][]string // by their names in lower case, without suffix
	byModule func() map[string][]string
}

// stem drops what projects add to a module's name to make that of its file, or the other way round.
func stem(name string) string {
	name = strings.ToLower(name[strings.IndexByte(name, ':')+1:])
	for _, affix := range []string{"module_", "mod_", "mo_", "m_"} {
		name = strings.TrimPrefix(name, affix)
	}
	for _, affix := range []string{"_module", "_mod", "_m"} {
		name = strings.TrimSuffix(name, affix)
	}
	return name
}

func (x *moduleIndex) definedIn(path string) []string {
	read, known := x.defined.Load(path)
	if !known {
		read, _ = x.defined.LoadOrStore(path, sync.OnceValue(func() []string {
			text, _ := textfile.Read(path)
			return modules.Defined(text)
		}))
	}
	return read.(func() []string)()
}

func (x *moduleIndex) shelf(name string, list func() []string) *shelf {
	made, known := x.shelves.Load(name)
	if !known {
		made, _ = x.shelves.LoadOrStore(name, sync.OnceValue(func() *shelf {
			files := slices.DeleteFunc(list(), func(path string) bool { return !load.IsFortran(path) })
			slices.Sort(files)
			s := &shelf{byStem: map[string][]string{}, byModule: sync.OnceValue(func() map[string][]string { return x.readAll(files) })}
			for _, path := range files {
				key := stem(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
				s.byStem[key] = append(s.byStem[key], path)
			}
			return s
		}))
	}
	return made.(func() *shelf)()
}

func (x *moduleIndex) readAll(files []string) map[string][]string {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(files); i += workers {
				x.definedIn(files[i])
			}
		})
	}
	group.Wait()
	byModule := map[string][]string{}
	for _, path := range files {
		for _, name := range x.definedIn(path) {
			byModule[name] = append(byModule[name], path)
		}
	}
	return byModule
}

// defines reports whether a file defines a module. That mostly shows in its first lines.
func (x *moduleIndex) defines(path, module string) bool {
	if !isFile(path) {
		return false
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		var head [2048]byte
		n, _ := file.Read(head[:])
		if lines := head[:bytes.LastIndexByte(head[:n], '\n')+1]; slices.Contains(modules.Defined(lines), module) {
			return true
		}
	}
	return slices.Contains(x.definedIn(path), module)
}

// named returns the files that define a module and are named after it, perhaps without its project's prefix.
func (x *moduleIndex) named(s *shelf, module string) []string {
	_, unprefixed, _ := strings.Cut(module, "_")
	files := s.byStem[stem(module)]
	if stem(unprefixed) != stem(module) {
		files = slices.Concat(files, s.byStem[stem(unprefixed)])
	}
	return slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !x.defines(path, module) })
}

func (x *moduleIndex) anywhere(s *shelf, module string) []string {
	if named := x.named(s, module); len(named) > 0 {
		return named
	}
	return slices.Clone(s.byModule()[module])
}

func (x *moduleIndex) folder(dir string) *shelf {
	return x.shelf("folder "+dir, func() (files []string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if path := filepath.Join(dir, entry.Name()); entry.Type().IsRegular() || isFile(path) {
				files = append(files, path)
			}
		}
		return files
	})
}

// listedFortran returns the first entry of each Fortran file in the database.
func (p *Project) listedFortran() map[string]compdb.Entry {
	listed := map[string]compdb.Entry{}
	if db, _ := p.database(); db != nil {
		for _, entry := range slices.Backward(db.Entries) {
			if load.IsFortran(entry.File) {
				listed[entry.File] = entry
			}
		}
	}
	return listed
}

// findModule returns the file that defines a module for the file at user, and
// that file's own flags if the database has them.
func (p *Project) findModule(name, user string, includeDirs []string) (string, *buildflags.Flags, bool) {
	x, key := &p.modules, [3]string{name, filepath.Dir(user), strings.Join(includeDirs, "\x00")}
	chosen, known := x.chosen.Load(key)
	if !known {
		// Of two that are equally near and differ, the wrong one would be worse than none.
		path, _ := nearest(p.moduleCandidates(name, user, includeDirs), user)
		chosen, _ = x.chosen.LoadOrStore(key, path)
	}
	path := chosen.(string)
	if entry, ok := x.listed()[path]; ok {
		db, _ := p.database()
		if flags, err := db.Flags(entry); err == nil {
			return path, new(p.request(path, flags).Flags), true
		}
	}
	return path, nil, path != ""
}

// moduleCandidates looks among the files that the database compiles, then
// beside the user, on the include path, and in the tree.
func (p *Project) moduleCandidates(name, user string, includeDirs []string) []string {
	x := &p.modules
	compiled := x.shelf("database", func() []string { return slices.Collect(maps.Keys(x.listed())) })
	if found := x.anywhere(compiled, name); len(found) > 0 {
		return found
	}
	dir := filepath.Dir(user)
	if twin := filepath.Join(dir, name+filepath.Ext(user)); !strings.Contains(name, ":") && x.defines(twin, name) {
		return []string{twin}
	}
	for _, folder := range append([]string{dir}, includeDirs...) {
		if found := x.named(x.folder(folder), name); len(found) > 0 {
			return found
		}
	}
	t := p.treeOf(dir)
	whole := x.shelf("tree "+t.root, func() []string { return slices.Concat(slices.Collect(maps.Values(t.byName()))...) })
	// A file of that name that shares only the root may be another program's, so one beside the user counts whatever its name.
	found, _ := nearest(x.named(whole, name), user)
	if found == "" || sharedFolders(found, user) <= sharedFolders(t.root+string(filepath.Separator), user) {
		if beside := x.anywhere(x.folder(dir), name); len(beside) > 0 {
			return beside
		}
	}
	return x.anywhere(whole, name)
}
