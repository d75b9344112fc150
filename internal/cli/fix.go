package cli

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// spareOthersFiles makes unsafe the fixes of headers outside the project, which others may share.
func (s *session) spareOthersFiles(o *outcome) {
	units := map[string]bool{}
	for _, unit := range o.units {
		units[unit.Path] = true
	}
	for _, f := range o.Findings {
		for i, fix := range f.Fixes {
			for _, edit := range fix.Edits {
				if fix.Safe && !units[edit.Path] && !s.project.Owns(edit.Path) {
					f.Fixes[i].Safe, o.spared = false, append(o.spared, edit.Path)
				}
			}
		}
	}
}

func (s *session) writeDiff(findings []finding.Finding) error {
	plan := fix.Choose(findings, !s.fix)
	for _, path := range slices.Sorted(maps.Keys(plan.Edits)) {
		before, after, err := s.edited(path, plan.Edits[path])
		if err != nil {
			return fmt.Errorf("%s: %w", s.name(path), err)
		}
		name := output.Plain(filepath.ToSlash(s.name(path)))
		if _, err := io.WriteString(s.Stdout, output.PlainLines(fix.Diff(name, name, before, after))); err != nil {
			return err
		}
	}
	if left := len(slices.DeleteFunc(plan.Mends, func(mended bool) bool { return mended })); left > 0 {
		s.advise("not in the diff: %s; run without -diff to see all", count(left, "finding"))
	}
	return nil
}

func (s *session) edited(path string, edits []finding.Edit) (before, after []byte, err error) {
	if before, err = s.sources.Text(path); err == nil {
		after, err = fix.Apply(before, edits)
	}
	return before, after, err
}

// maxFixRounds bounds the checking anew, which applies the fixes that overlapped others.
const maxFixRounds = 4

// checkAndFix applies the safe fixes, and reports on the code as it is afterwards.
func (s *session) checkAndFix(work *project.Plan) (int, error) {
	refused := false
	for round := 0; ; round++ {
		s.sources = &textfile.Set{}
		s.newDriver()
		o, err := s.conclude(s.carryOut(work))
		if err != nil {
			return 0, err
		}
		plan := fix.Choose(o.Findings, false)
		if len(plan.Edits) == 0 || round == maxFixRounds || refused {
			for _, path := range slices.Compact(slices.Sorted(slices.Values(o.spared))) {
				s.advise("%s: not fixed, since it is outside the project; name it to have it fixed", s.name(path))
			}
			status, err := s.present(o)
			if refused {
				status = statusFailed
			}
			return status, err
		}
		var written []os.FileInfo // a file may have several names
		for _, path := range slices.Sorted(maps.Keys(plan.Edits)) {
			info, _ := os.Stat(path)
			if slices.ContainsFunc(written, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			before, after, err := s.edited(path, plan.Edits[path])
			if err == nil {
				err = fix.Write(path, before, after)
			}
			if err != nil {
				refused = true
				s.sayf("%s: not fixed: %v", s.name(path), err)
				continue
			}
			written = append(written, info)
			s.advise("%s: made %s", s.name(path), count(len(plan.Edits[path]), "edit"))
		}
	}
}
