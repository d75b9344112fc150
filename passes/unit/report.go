package unit

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/host"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Level is how certain and how serious a finding is.
type Level uint8

const (
	Silent   Level = iota // not reported, for rules that only some dialects have
	Strict                // advice, printed as a warning under -strict
	Possible              // likely a bug, but it rests on data or sizes that the code does not show; a warning under -possible
	Warning               // it compiles, but is very likely wrong
	Error                 // the chosen compiler rejects it
)

func (l Level) shown(possible, strict bool) bool {
	return l >= Warning || l == Possible && (possible || strict) || l == Strict && strict
}

// Shows reports whether findings of a level are shown, so that a check can spare itself the search for others.
func (u *Reading) Shows(level Level) bool { return level.shown(u.Options.Possible, u.Options.Strict) }

// Finding is a finding that is about to be reported. One in a system or model
// header is dropped, and so is an error in doubtful text. One in a template's instance gets notes
// that lead to it, and is dropped if the template as written or an earlier
// instance has the same message at the same place.
type Finding struct {
	pass    *analysis.Pass // nil if the finding is dropped
	reading *Reading       // nil if ReportAt began it
	pos     front.Pos
	data    finding.Finding
}

func begin(pass *analysis.Pass, level Level, at front.Position, message string) *Finding {
	word := finding.Warning
	if level == Error {
		word = finding.Error
	}
	return &Finding{pass: pass, data: finding.Finding{Position: at, Level: word, Check: pass.Analyzer.Name, Message: message}}
}

// Reportf reports a finding at pos.
func (u *Reading) Reportf(level Level, pos front.Pos, format string, args ...any) *Finding {
	if !u.Shows(level) || pos == front.NoPos {
		return &Finding{}
	}
	at := u.Locate(pos)
	if at.Origin == front.SystemHeader || at.Origin == front.ModelHeader {
		return &Finding{}
	}
	// A bug is one of its branch, whichever the build chooses. An error has to hold either way.
	if at.Doubtful && (level == Error || at.Macro != "" || u.Options.Language == front.Fortran) {
		u.CheckedInPart(pos, front.DoubtfulText)
		return &Finding{}
	}
	if level == Error && u.ignoredByCompiler(pos) {
		level = Warning
	}
	f := begin(u.Pass, level, at.Position, fmt.Sprintf(format, args...))
	f.reading, f.pos = u, pos
	f.data.Length = cmp.Or(len(at.Macro), at.Length)
	u.pending = append(u.pending, f)
	return f
}

// ignoredByCompiler reports whether a fault at pos belongs to a directive model
// that the build leaves off, so that the compiler will not reject it.
func (u *Reading) ignoredByCompiler(pos front.Pos) bool {
	if !u.Options.NotEnabled || u.Options.GPU == front.NoModel {
		return u.Options.NotEnabled
	}
	return slices.ContainsFunc(u.Directives, func(d *front.Directive) bool { return d.Header.Contains(pos) })
}

// Errorf reports an error at pos.
func (u *Reading) Errorf(pos front.Pos, format string, args ...any) *Finding {
	return u.Reportf(Error, pos, format, args...)
}

// Warnf reports a warning at pos.
func (u *Reading) Warnf(pos front.Pos, format string, args ...any) *Finding {
	return u.Reportf(Warning, pos, format, args...)
}

// ReportAt reports a finding at a place that is no token of a reading, such as
// a foreign pragma or a place that a fact names. It is reported when Done is
// called. It belongs to no reading, so its notes and edits must be made with
// NoteAt, StepAt and ReplaceAt.
func ReportAt(pass *analysis.Pass, level Level, at front.Position, format string, args ...any) *Finding {
	if pkg := hostOf(pass); !level.shown(pkg.Possible, pkg.Strict) || at.Path == "" {
		return &Finding{}
	}
	return begin(pass, level, at, fmt.Sprintf(format, args...))
}

// Done reports a finding that ReportAt began.
func (f *Finding) Done() {
	if f.pass != nil && f.reading == nil {
		hostOf(f.pass).Report(f.pass, f.data)
		f.pass = nil
	}
}

// Notef adds a note at pos. A note in a model header is dropped.
func (f *Finding) Notef(pos front.Pos, format string, args ...any) *Finding {
	return f.note(f.place(pos), false, format, args...)
}

// NoteAt adds a note at a place in any file.
func (f *Finding) NoteAt(at front.Position, format string, args ...any) *Finding {
	return f.note(at, false, format, args...)
}

// Stepf adds a note that is one step of a call chain. Add the step nearest to
// the finding first. Formats that know call chains show the steps as one.
func (f *Finding) Stepf(pos front.Pos, format string, args ...any) *Finding {
	return f.note(f.place(pos), true, format, args...)
}

// StepAt is Stepf for a place in any file.
func (f *Finding) StepAt(at front.Position, format string, args ...any) *Finding {
	return f.note(at, true, format, args...)
}

// Recurs says that the last step is the cause, where one edit mends the finding
// for every caller. Findings with one cause are shown as one, and a comment there ignores them all.
func (f *Finding) Recurs() *Finding {
	if last := len(f.data.Notes) - 1; last >= 0 && f.data.Notes[last].Step {
		f.data.Notes[last].Cause = true
	}
	return f
}

// place returns the position of a token that a user can open, or the zero one.
func (f *Finding) place(pos front.Pos) front.Position {
	if f.reading == nil || pos == front.NoPos {
		return front.Position{}
	}
	if at := f.reading.Locate(pos); at.Origin != front.ModelHeader {
		return at.Position
	}
	return front.Position{}
}

func (f *Finding) note(at front.Position, step bool, format string, args ...any) *Finding {
	if f.pass != nil && at.Path != "" {
		f.data.Notes = append(f.data.Notes, finding.Note{Position: at, Message: fmt.Sprintf(format, args...), Step: step})
	}
	return f
}

// flush reports the reading's findings, each once.
func (u *Reading) flush(pkg *host.Package) {
	if len(u.pending) == 0 {
		return
	}
	slices.SortStableFunc(u.pending, func(a, b *Finding) int {
		return cmp.Or(finding.Compare(a.data, b.data), cmp.Compare(a.data.Level, b.data.Level),
			cmp.Compare(a.pos.Instance(), b.pos.Instance()))
	})
	for i, f := range u.pending {
		if i == 0 || finding.Compare(u.pending[i-1].data, f.data) != 0 {
			f.noteContext()
			pkg.Report(u.Pass, f.data)
		}
	}
	u.pending = nil
}

// maxInstanceNotes bounds the notes of a finding in a recursive template.
const maxInstanceNotes = 8

// noteContext adds the macro and the instantiations that produced the code.
func (f *Finding) noteContext() {
	u := f.reading
	at := u.Locate(f.pos)
	inDefinition := at.Spelling.Path != at.Path && at.Spelling.Offset != at.Offset || at.Spelling.Offset < at.Offset
	// Macros of the command line and of model headers have no file to point at.
	if at.Macro != "" && inDefinition && filepath.IsAbs(at.Spelling.Path) {
		f.NoteAt(at.Spelling, "the expansion of '%s' takes it from here", at.Macro)
	} else if at.Macro != "" && at.Spelling.Path == at.Path && at.Spelling.Line > at.Line {
		f.NoteAt(at.Spelling, "it is written here, in an argument of '%s'", at.Macro)
		f.data.Notes[len(f.data.Notes)-1].Written = true
	}
	if f.pos.Instance() == 0 {
		return
	}
	hasChain := slices.ContainsFunc(f.data.Notes, func(n finding.Note) bool { return n.Step })
	way := u.Instantiations(f.pos)
	for i, step := range way {
		if i < maxInstanceNotes-1 || i == len(way)-1 {
			f.note(f.place(step.At), !hasChain, "in '%s', which is instantiated here", step.Name)
		}
	}
}
