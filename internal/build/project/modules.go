package project

import (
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
	chosen  sync.Map // [2]string of a module and its user's folder, to the path or ""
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

func (x *moduleIndex) named(s *shelf, module string) []string {
	return slices.DeleteFunc(slices.Clone(s.byStem[stem(module)]), func(path string) bool { return !slices.Contains(x.definedIn(path), module) })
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
	x, key := &p.modules, [2]string{name, filepath.Dir(user)}
	chosen, known := x.chosen.Load(key)
	if !known {
		// Of two that are equally near and differ, the wrong one would be worse than none.
		path, _ := nearest(p.moduleCandidates(name, user), user)
		chosen, _ = x.chosen.LoadOrStore(key, path)
	}
	path := chosen.(string)
	for _, dir := range includeDirs {
		if path == "" {
			path, _ = nearest(x.named(x.folder(dir), name), user)
		}
	}
	if entry, ok := x.listed()[path]; ok {
		db, _ := p.database()
		if flags, err := db.Flags(entry); err == nil {
			return path, new(p.request(path, flags).Flags), true
		}
	}
	return path, nil, path != ""
}

// moduleCandidates looks among the files that the database compiles, then beside the user, then in the tree.
func (p *Project) moduleCandidates(name, user string) []string {
	x := &p.modules
	anywhere := func(s *shelf) []string {
		if named := x.named(s, name); len(named) > 0 {
			return named
		}
		return slices.Clone(s.byModule()[name])
	}
	compiled := x.shelf("database", func() (files []string) {
		for path := range x.listed() {
			files = append(files, path)
		}
		return files
	})
	if found := anywhere(compiled); len(found) > 0 {
		return found
	}
	dir := filepath.Dir(user)
	if found := x.named(x.folder(dir), name); len(found) > 0 {
		return found
	}
	t := p.treeOf(dir)
	whole := x.shelf("tree "+t.root, func() (files []string) {
		for _, paths := range t.byName() {
			files = append(files, paths...)
		}
		return files
	})
	// A file of that name far away may be another program's, so one nearby counts whatever its name.
	found := x.named(whole, name)
	if len(found) == 0 || t.root != dir && sharedFolders(found[0], user) <= sharedFolders(t.root+string(filepath.Separator), user) {
		if beside := anywhere(x.folder(dir)); len(beside) > 0 {
			return beside
		}
	}
	return anywhere(whole)
}
