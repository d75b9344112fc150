package fuzz

import (
	"io/fs"
	"reflect"
	"strings"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/report/fix"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// fortranText turns down what is not text, and what could name a real file.
func fortranText(data []byte) (string, bool) {
	decoded, err := textfile.Decode(data)
	text := strings.TrimLeft(string(decoded), "\uFEFF")
	names := strings.Contains(strings.ToLower(text), "include") && strings.ContainsAny(text, `/\`)
	return text, err == nil && !names
}

// FuzzFortranScanner scans its input in both forms.
func FuzzFortranScanner(data []byte) int {
	text, ok := fortranText(data)
	if !ok {
		return 0
	}
	for _, form := range []scan.Form{scan.Free, scan.Fixed} {
		out, err := scan.Run("main", &scan.Config{Form: form, Model: front.OpenMP, OpenMP: true, CUDA: true, Read: func(path string) (string, error) {
			if path != "main" {
				return "", fs.ErrNotExist
			}
			return text, nil
		}})
		if pastLimit(err) {
			return 0
		}
		next := int32(1)
		for _, s := range out.Statements {
			hold(s.First == next && s.End > s.First && out.Tokens[s.End].Kind == scan.EOS, "the statement %+v does not follow token %d", s, next)
			for i := s.First; i < s.End; i++ {
				at := out.Locate(int(i))
				hold(out.Tokens[i].Kind != scan.EOS && out.Tokens[i].Text != "", "token %d is empty", i)
				hold(at.Line > 0 && at.Offset <= len(text), "token %d stands at %s", i, at.Position)
			}
			next = s.End + 1
		}
		hold(int(next) == len(out.Tokens), "%d tokens are in no statement", len(out.Tokens)-int(next))
	}
	lines := scan.Layout("main.f", text)
	hold(lines[len(lines)-1].End == len(text), "the lines end at %d of %d", lines[len(lines)-1].End, len(text))
	return 1
}

// FuzzFortran parses and checks its input in both forms, beside a second file that uses its module m.
func FuzzFortran(data []byte) int {
	text, ok := fortranText(data)
	if !ok {
		return 0
	}
	for _, flags := range [][]string{{"-ffree-form", "-cuda"}, {"-ffixed-form"}} {
		program := driver.Program{Flags: flags, Options: front.Options{Strict: true}, Files: map[string]string{
			"main.f90": text, "user.f90": "      use m\n!$omp parallel copyin(x)\n      call s(x)\n!$omp end parallel\n      end\n"}}
		readings, err := program.Readings()
		if pastLimit(err) {
			return 0
		}
		for _, u := range readings {
			hold(u.Stats.RecoveredBodies <= u.Stats.Bodies, "the counts are %+v", u.Stats)
			checkTree(u)
		}
		findings, err := program.Check(hpcvet.Checks()...)
		must(err)
		again, err := program.Check(hpcvet.Checks()...)
		hold(err == nil && reflect.DeepEqual(findings, again), "a second run differs: %v\n%v\n%v", err, findings, again)
		if edits := fix.Choose(findings, false).Edits["main.f90"]; len(edits) > 0 {
			_, err := fix.Apply([]byte(text), edits)
			must(err)
		}
	}
	return 1
}
