package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

func (p *Project) readDatabase() (*compdb.Database, error) {
	path := p.Database
	if path == "" && !p.NoDatabase && len(p.Flags) == 0 {
		path = p.findDatabase()
	}
	if path == "" {
		return nil, nil
	}
	if path = p.Abs(path); isDir(path) {
		path = filepath.Join(path, compdb.FileName)
	}
	db, err := compdb.Read(path, p.moves)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", path)
	}
	return db, err
}

// findDatabase looks in the first path's folder and those above it, and in
// their build folders.
func (p *Project) findDatabase() string {
	start := p.start()
	root := p.rootOf(start)
	for dir := start; ; dir = filepath.Dir(dir) {
		candidates := []string{dir, filepath.Join(dir, "build")}
		if dir == start || dir == root {
			candidates = append(candidates, buildFolders(dir, true)...)
		}
		for _, candidate := range candidates {
			if path := filepath.Join(candidate, compdb.FileName); isFile(path) {
				return path
			}
		}
		if dir == root {
			return ""
		}
	}
}

// buildFolders returns the folders in dir that are named for building, such as
// build-gpu and cmake-build-debug, and those in them, such as build/release.
func buildFolders(dir string, named bool) []string {
	var folders []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if entry.Type().IsRegular() || named && !strings.Contains(name, "build") && name != "out" {
			continue
		}
		folders = append(folders, filepath.Join(dir, entry.Name()))
		if named || name == "build" {
			folders = append(folders, buildFolders(folders[len(folders)-1], false)...)
		}
	}
	return folders
}

// addListed adds the database's entries at or below a path, and reports whether it has any.
func (p *Project) addListed(plan *Plan, db *compdb.Database, path string, folder bool) bool {
	// The build may know the files by their real paths, or by ones through a link.
	real, _ := filepath.EvalSymlinks(path)
	wanted := func(file string) bool { return within(file, path) || real != "" && within(file, real) }
	listsAny := func() bool {
		return slices.ContainsFunc(db.Entries, func(e compdb.Entry) bool { return wanted(e.File) })
	}
	if !listsAny() {
		wanted = func(file string) bool {
			if !folder && filepath.Base(file) != filepath.Base(path) {
				return false
			}
			file, err := filepath.EvalSymlinks(file)
			return err == nil && real != "" && within(file, real)
		}
	}
	if !listsAny() {
		if folder && p.Database != "" {
			plan.fail(path, fmt.Errorf("%s lists no file in this folder%s", db.Path, moveHint(db)))
		}
		return folder && p.Database != ""
	}
	p.addEntries(plan, db, wanted)
	if folder {
		listed := map[string]bool{}
		for _, entry := range db.Entries {
			file, _ := filepath.EvalSymlinks(entry.File)
			listed[entry.File], listed[file] = true, true
		}
		for _, file := range p.sourcesBelow(&Plan{}, path) {
			if load.KindOf(file) == load.Source && !listed[file] && !listed[real+file[len(path):]] {
				plan.Unlisted++
			}
		}
	}
	return true
}

func (p *Project) addEntries(plan *Plan, db *compdb.Database, wanted func(file string) bool) {
	plan.Database = db.Path
	for _, entry := range db.Entries {
		if !wanted(entry.File) {
			continue
		}
		kind := load.KindOf(entry.File)
		if p.Config.Excludes(entry.File) {
			plan.Excluded++
			continue
		}
		flags, err := db.Flags(entry)
		if flags.Fortran.Compiler && kind != load.Source && flags.Fortran.Form != buildflags.AnyForm {
			flags.Language = buildflags.Fortran
		}
		switch {
		case err != nil:
			plan.fail(entry.File, err)
		case flags.Language == buildflags.Foreign, flags.Language == buildflags.Undecided && kind == load.NotSource:
			// Assembly, resources and the like.
		case !isFile(entry.File):
			plan.fail(entry.File, errors.New("the database lists it, but there is no such file; if the build generates it, build first or exclude it"))
		default:
			plan.Units = append(plan.Units, p.request(entry.File, flags))
		}
	}
}

// checkMoved gives one error, rather than one for each unit, for a database
// that was written on another machine.
func (p *Project) checkMoved() error {
	db, _ := p.database()
	if db == nil || len(p.Paths) > 0 {
		return nil
	}
	if hint := moveHint(db); hint != "" {
		return fmt.Errorf("%s: none of its files is here%s", db.Path, hint)
	}
	return nil
}

func moveHint(db *compdb.Database) string {
	if len(db.Entries) == 0 || slices.ContainsFunc(db.Entries, func(e compdb.Entry) bool { return isFile(e.File) }) {
		return ""
	}
	return fmt.Sprintf(" (the first is %s); if it was written elsewhere, move it with -path-map OLD=NEW", db.Entries[0].File)
}

// borrowedFlags returns the search paths and macros of the database's entry
// that is nearest to a file which it does not list.
func (p *Project) borrowedFlags(path string) buildflags.Flags {
	db, _ := p.database()
	if db == nil {
		return buildflags.Flags{}
	}
	isGPU := func(file string) bool {
		return slices.Contains([]string{".cu", ".cuh", ".hip"}, strings.ToLower(filepath.Ext(file)))
	}
	best, bestScore := compdb.Entry{}, -1
	for _, entry := range db.Entries {
		score := 2 * sharedFolders(entry.File, path)
		if isGPU(entry.File) == isGPU(path) {
			score++
		}
		if score > bestScore && load.KindOf(entry.File) == load.Source && load.IsFortran(entry.File) == load.IsFortran(path) {
			best, bestScore = entry, score
		}
	}
	if bestScore < 0 || !isFile(best.File) {
		return buildflags.Flags{}
	}
	near, _ := db.Flags(best)
	return buildflags.Flags{
		QuoteDirs: near.QuoteDirs, IncludeDirs: near.IncludeDirs, SystemDirs: near.SystemDirs,
		Macros: near.Macros, OptionFiles: near.OptionFiles,
	}
}

// sharedFolders counts the folders that hold both paths.
func sharedFolders(a, b string) int {
	count := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if os.IsPathSeparator(a[i]) {
			count++
		}
	}
	return count
}
