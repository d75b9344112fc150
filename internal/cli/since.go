package cli

import (
	"path/filepath"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// affected returns the units that the changes of -since bear on, and drops the
// link step's findings that have to do with none of them. The inputs of a unit take
// in the paths where a header was sought, and the files that its calls were followed into.
func (s *session) affected(units []*driver.Result, link *driver.Result, whole bool) []*driver.Result {
	isChanged := s.changeTest()
	units = slices.DeleteFunc(slices.Clone(units), func(unit *driver.Result) bool {
		touched := isChanged(unit.Path) || slices.ContainsFunc(unit.Files, isChanged) || unit.Inputs != nil && slices.ContainsFunc(unit.Inputs.Paths, isChanged)
		return !touched && unit.Variant != unreadVariant
	})
	read := filesRead(units)
	link.Findings = slices.DeleteFunc(link.Findings, func(f finding.Finding) bool {
		touched, inOneFile := false, true
		f.EachPosition(func(at *front.Position) {
			touched, inOneFile = touched || read[at.Path], inOneFile && at.Path == f.Path
		})
		// What a whole program lacks has no place in the file from which it was removed.
		return !touched && !(whole && inOneFile && len(s.changed) > 0)
	})
	s.unread = slices.DeleteFunc(s.unread, func(c coverage.Construct) bool { return !isChanged(c.Path) })
	return units
}

// changeTest returns the test of whether a file has changed, by whatever links a unit reaches it.
func (s *session) changeTest() func(path string) bool {
	folders, answers := map[string]string{}, map[string]bool{}
	return func(path string) bool {
		answer, known := answers[path]
		if known || len(s.changed) == 0 {
			return answer
		}
		dir, name := filepath.Split(s.project.Abs(path))
		if _, known := folders[dir]; !known {
			if folders[dir], _ = filepath.EvalSymlinks(dir); folders[dir] == "" {
				folders[dir] = dir
			}
		}
		named := filepath.Join(folders[dir], name)
		target, _ := filepath.EvalSymlinks(named)
		answers[path] = s.changed[named] || s.changed[target]
		return answers[path]
	}
}
