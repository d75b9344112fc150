package project

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// maxIncluderSearch bounds the files that Includers reads.
const maxIncluderSearch = 5000

// Includers yields the source files that may include a header, directly or
// through others, the nearest first. It goes by the last name in each #include,
// so the caller must confirm them.
func (p *Project) Includers(header string) iter.Seq[string] {
	return p.includers([]string{header}, maxIncluderSearch)
}

// includers is Includers for several headers. It reads at most limit files, or all if that is negative.
func (p *Project) includers(headers []string, limit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		namedBy := map[string][]string{} // a last name to the files that include it
		read, yielded := map[string]bool{}, map[string]bool{}
		var dirs []string
		for _, header := range headers {
			above := p.treeOf(filepath.Dir(header)).foldersAbove(header)
			if limit < 0 { // the order does not matter, and the root holds all
				above = above[len(above)-1:]
			}
			dirs = append(dirs, slices.DeleteFunc(above, func(dir string) bool { return slices.Contains(dirs, dir) })...)
		}
		for _, dir := range dirs {
			for _, path := range p.treeOf(dir).walk(dir, func(string, error) {}) {
				if read[path] || len(read) == limit {
					continue
				}
				read[path] = true
				text, _ := textfile.Read(path)
				for _, name := range load.Includes(text) {
					name = filepath.Base(strings.ReplaceAll(name, `\`, "/"))
					namedBy[name] = append(namedBy[name], path)
				}
			}
			reached := map[string]bool{}
			for queue := slices.Clone(headers); len(queue) > 0; queue = queue[1:] {
				for _, path := range namedBy[filepath.Base(queue[0])] {
					if reached[path] {
						continue
					}
					reached[path], queue = true, append(queue, path)
					if load.KindOf(path) == load.Source && !yielded[path] && !p.Config.Excludes(path) {
						if yielded[path] = true; !yield(path) {
							return
						}
					}
				}
			}
			if len(read) == limit {
				return
			}
		}
	}
}

// addIncluders adds the units that may include the headers. Only those give a
// header its macros, and instantiate its templates.
func (p *Project) addIncluders(plan *Plan, db *compdb.Database, headers []string) {
	if len(headers) == 0 {
		return
	}
	plan.For = map[string][]string{}
	asked := map[string]bool{}
	for _, unit := range plan.Units {
		asked[unit.Path] = true
	}
	for path := range p.includers(headers, -1) {
		listed := &Plan{}
		if db == nil {
			listed.Units = []load.Request{p.unlisted(path, true)}
		} else if p.addListed(listed, db, path, false) {
			plan.Database = db.Path
		}
		for _, unit := range listed.Units {
			if !asked[unit.Path] {
				plan.Units, plan.For[unit.Path] = append(plan.Units, unit), headers
			}
		}
	}
}

// Stamp names the configuration, database and baseline that the project uses,
// as they are now, without reading the database. Projects that were opened with
// the same options and have the same stamp can stand in for each other.
func (p *Project) Stamp() string {
	database := p.Database
	if database == "" && !p.NoDatabase {
		database = p.findDatabase()
	}
	if database != "" && isDir(p.Abs(database)) {
		database = filepath.Join(database, compdb.FileName)
	}
	stamp := p.rootOf(p.start())
	for _, path := range slices.DeleteFunc([]string{p.Config.Path, database, p.Baseline}, func(path string) bool { return path == "" }) {
		if info, err := os.Stat(p.Abs(path)); err == nil {
			stamp += fmt.Sprintln("", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}
