package cli

import (
	"errors"
	"flag"
	"hash/crc32"
	"path/filepath"
	"slices"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
	"github.com/hpcvet/hpcvet/internal/lang/load"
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

func (s *session) saveResults(results []*driver.Result, shard resultfile.Shard) (int, error) {
	settings := resultfile.Settings{Build: "hpcvet " + version(), Checks: project.Names(s.project.Checks), Possible: s.project.Possible, Strict: s.project.Strict}
	if err := resultfile.Write(s.save, &resultfile.Contents{Settings: settings, Shard: shard, Paths: s.Paths, Units: results}); err != nil {
		return 0, err
	}
	if s.depfile != "" {
		files := s.project.Inputs()
		for _, result := range results {
			files = append(files, result.Files...)
		}
		if err := textfile.Replace(s.depfile, resultfile.Depfile(s.save, files), 0o644); err != nil {
			return 0, err
		}
	}
	s.sayStats(results)
	if len(s.sayFailures(results)) > 0 {
		return statusFailed, nil
	}
	return statusClean, nil
}

// runLink reports on stored results as if one run had checked them all.
func runLink(env *Env, args []string) (int, error) {
	o := &options{}
	err := o.parse(env, args, func(f *flag.FlagSet) {
		o.configFlags(f)
		o.reportFlags(f)
	})
	if err != nil {
		return 0, err
	}
	if len(o.Paths) == 0 || len(o.Flags) > 0 {
		return 0, errors.New("link takes the files that -save wrote, and no compiler flags")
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
	return s.report(merged.Units)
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
			if len(line) > 0 {
				paths = append(paths, string(line))
			}
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("there are no results to link")
	}
	return paths, nil
}
