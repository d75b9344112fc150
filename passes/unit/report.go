package unit

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
)

// Level is how certain and how serious a finding is.
type Level uint8

const (
	Silent  Level = iota // not reported, for rules that only some dialects have
	Strict               // advice, printed as a warning under -strict
	Warning              // it compiles, but is very likely wrong
	Error                // the chosen compiler rejects it
)

// Finding is a finding that is about to be reported. One in a system or model
// header or in doubtful text is dropped. One in a template's instance gets notes
// that lead to it, and is dropped if the template as written or an earlier
// instance has the same message at the same place.
type Finding struct{}

// Reportf reports a finding at pos.
func (u *Reading) Reportf(level Level, pos front.Pos, format string, args ...any) *Finding {
	return &Finding{}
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
// a foreign pragma or a place that a fact names. It is reported when Done is called.
func ReportAt(pass *analysis.Pass, level Level, at front.Position, format string, args ...any) *Finding {
	return &Finding{}
}

// Done reports a finding that ReportAt began.
func (f *Finding) Done() {}

// Notef adds a note at pos.
func (f *Finding) Notef(pos front.Pos, format string, args ...any) *Finding { return f }

// NoteAt adds a note at a place in any file.
func (f *Finding) NoteAt(at front.Position, format string, args ...any) *Finding { return f }

// Safety says whether -fix applies a fix.
type Safety bool

const (
	Safe   Safety = true  // the one certain edit
	Unsafe Safety = false // shown, but left to the user
)

// Fix adds a fix. It is dropped if an edit would fall inside a macro's expansion.
func (f *Finding) Fix(safety Safety, title string, edits ...Edit) *Finding { return f }

// Edit is one change to the source.
type Edit struct{}

// Replace replaces the tokens from first to last, both included.
func Replace(first, last front.Pos, text string) Edit { return Edit{} }

// InsertAfter inserts text directly after the token at pos.
func InsertAfter(pos front.Pos, text string) Edit { return Edit{} }

// InsertBefore inserts text directly before the token at pos.
func InsertBefore(pos front.Pos, text string) Edit { return Edit{} }

// ReplaceAt replaces length bytes at a place that is no token of a reading.
func ReplaceAt(at front.Position, length int, text string) Edit { return Edit{} }

// Linking reports whether the pass is the link step, or stands in for it: it
// sees the facts of several units, and should answer their open questions.
// Whole is set if those units are a whole program.
func Linking(pass *analysis.Pass) (linking, whole bool) { return false, false }
