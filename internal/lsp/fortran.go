package lsp

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

func (d *document) isFortran() bool {
	return load.IsFortran(d.path) || load.KindOf(d.path) != load.Source && languageNamed(d.language) == buildflags.Fortran
}

// fortranStatement returns the lines of the statement or directive that holds line n, up to that one, and the number of the first.
func (d *document) fortranStatement(n int) (lines []scan.Line, first int) {
	all := scan.Layout(d.path, string(d.text))
	n = min(n, len(all)-1)
	for first = n; first > 0 && all[first-1].Continued; {
		first--
	}
	return all[first : n+1], first
}

// fortranDirectiveUpTo returns the directive that an offset is in, from its "omp" or "acc" to there, in the tables' spelling.
func (d *document) fortranDirectiveUpTo(offset int) (text string, ok bool) {
	lines, _ := d.fortranStatement(d.lineOf(offset))
	last := lines[len(lines)-1]
	if lines[0].Sentinel < 0 || last.Sentinel < 0 || offset < last.Sentinel+len("!$omp") || last.Comment >= 0 && offset >= last.Comment {
		return "", false
	}
	text = string(d.text[lines[0].Sentinel+len("!$"):][:len("omp")])
	for _, l := range lines {
		end := min(l.End, offset)
		if l.Comment >= 0 {
			end = min(end, l.Comment-1)
		}
		if l.Sentinel >= 0 {
			text += " " + string(d.text[l.Sentinel+len("!$omp"):end])
		}
	}
	text = strings.ToLower(text)
	if name, clauses, found := strings.Cut(text, "("); found {
		return grammar.TableName(name, front.Fortran) + "(" + clauses, true
	}
	return grammar.TableName(text, front.Fortran), true
}
