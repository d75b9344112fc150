package cli

import (
	"cmp"
	"errors"
	"flag"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// takeShard keeps the units whose names hash to this shard, so that a unit stays
// in its shard when others come and go.
func (s *session) takeShard(units []load.Request) ([]load.Request, resultfile.Shard) {
	shard := resultfile.Shard{Index: s.shard, Count: s.shards}
	units = slices.DeleteFunc(units, func(unit load.Request) bool {
		shard.List = crc32.Update(shard.List, crc32.IEEETable, []byte(unit.Path+"\x00"+unit.Variant+"\x00"))
		name := filepath.Base(filepath.Dir(unit.Path)) + "/" + filepath.Base(unit.Path)
		return int(crc32.ChecksumIEEE([]byte(name))>>1)%s.shards != s.shard-1
	})
	return units, shard
}

func (s *session) saveResults(plan *project.Plan, shard resultfile.Shard) (int, error) {
	results := s.carryOut(plan)
	settings := resultfile.Settings{Build: "hpcvet " + version(), Checks: project.Names(s.project.Checks), Known: project.Names(s.Env.Checks),
		Possible: s.project.Possible, Strict: s.project.Strict}
	if err := resultfile.Write(s.save, &resultfile.Contents{Settings: settings, Shard: shard, Paths: s.Paths, Units: results, Unread: s.unread}); err != nil {
		return 0, err
	}
	if s.depfile != "" {
		files := s.project.Inputs()
		for _, result := range results {
			files = append(files, result.Files...)
			files = append(files, foldersSought(plan, result)...)
		}
		if err := textfile.Replace(s.depfile, resultfile.Depfile(s.save, files), 0o644); err != nil {
			return 0, err
		}
	}
	s.sayStats(results, s.constructs(results))
	if len(s.sayFailures(results)) > 0 {
		return statusFailed, nil
	}
	return statusClean, nil
}

// foldersSought returns the folders in which a unit's missing headers may appear. A
// build tool cannot wait for a file that is not there, but a new file changes its folder.
func foldersSought(plan *project.Plan, result *driver.Result) (folders []string) {
	for _, header := range result.Stats.Missing {
		var dirs []string
		if !header.System {
			dirs = append(dirs, filepath.Dir(header.Path))
		}
		for i := range plan.Units {
			if flags := &plan.Units[i].Flags; plan.Units[i].Path == result.Path {
				dirs = slices.Concat(dirs, flags.QuoteDirs, flags.IncludeDirs, flags.SystemDirs)
			}
		}
		for _, dir := range dirs {
			if filepath.IsAbs(header.Name) { // as a forced include is
				dir = ""
			}
			dir = filepath.Dir(filepath.Join(dir, header.Name))
			for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
				dir = filepath.Dir(dir)
			}
			folders = append(folders, dir)
		}
	}
	return folders
}

// runLink reports on stored results as if one run had checked them all.
func runLink(env *Env, args []string) (int, error) {
	o := &options{jobs: runtime.GOMAXPROCS(0)}
	err := o.parse(env, args, func(f *flag.FlagSet) {
		o.configFlags(f)
		o.reportFlags(f)
		f.BoolVar(&o.skips, "skips", false, "list on stderr each construct that was not checked in full")
	})
	if err != nil {
		return 0, err
	}
	if len(o.Paths) == 0 || len(o.Flags) > 0 {
		return 0, errors.New("link takes the files that -save wrote, and no compiler flags")
	}
	if err := cmp.Or(o.conflict(), o.guardOutputs()); err != nil {
		return 0, err
	}
	files, err := expandLists(o.Paths)
	if err != nil {
		return 0, err
	}
	merged, err := resultfile.Merge(files, project.Names(env.Checks))
	if err != nil {
		return 0, err
	}
	o.Paths, o.Enable = merged.Paths, merged.Settings.Checks
	s, err := newSession(env, o)
	if err != nil {
		return 0, err
	}
	s.project.Possible, s.project.Strict = merged.Settings.Possible, merged.Settings.Strict
	s.unread, s.fromFiles = merged.Unread, true
	s.newDriver()
	for _, unit := range merged.Units {
		if unit.Request != nil {
			s.project.LendHeaders(unit.Request)
		}
	}
	if s.format == output.HTML {
		s.addExhibits(merged.Units)
	}
	return s.report(merged.Units)
}

// dropChanged keeps a second round from mixing saved results with source that is no longer theirs.
func (s *session) dropChanged(round *driver.Round) {
	changed, first := map[*driver.Result]bool{}, ""
	dropped := round.Drop(func(unit *driver.Result) bool {
		if _, known := changed[unit]; !known {
			changed[unit] = !s.driver.Unchanged(unit)
		}
		if changed[unit] {
			first = cmp.Or(first, unit.Path)
		}
		return changed[unit]
	})
	if dropped > 0 {
		s.sayf("calls into other files are not followed for %s, since %s or a header of it is missing or has changed since -save", count(dropped, "unit"), s.name(first))
	}
}

// expandLists replaces each @FILE by the paths in it, one a line.
func expandLists(args []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		if len(arg) < 2 || arg[0] != '@' {
			paths = append(paths, arg)
			continue
		}
		text, err := textfile.Read(arg[1:])
		if err != nil {
			return nil, err
		}
		for _, line := range textfile.Lines(text) {
			if path := strings.TrimSpace(string(line)); path != "" {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("there are no results to link")
	}
	return paths, nil
}
