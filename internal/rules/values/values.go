// Package values words the faults that the copies pass finds, for the checks of both directive models.
package values

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/copies"
	"github.com/hpcvet/hpcvet/internal/rules/fixsafety"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Words are a model's own parts of the findings.
type Words struct {
	// CopiesIn reports whether a firstprivate clause on r would give its threads the value of v.
	CopiesIn func(r *regions.Region, v *front.Var) bool
	// Remedy returns the start of the clause that brings a value out of a copy, or "".
	Remedy func(copied sharing.Sharing, isCounter bool) string
}

// Report reports a fault of a private copy. The caller must require the regions and sharing passes.
func Report(u *unit.Reading, f copies.Fault, words Words) {
	r := regions.Of(u).Region(f.Directive)
	if r == nil || f.Directive.Malformed() {
		return // another unit's, which reports it
	}
	if f.Kind == copies.Lost {
		reportLost(u, f, r, words)
		return
	}
	copied, _ := sharing.Of(u).Copy(r, f.Var)
	var finding *unit.Finding
	if f.Kind == copies.Bypassed {
		finding = u.Warnf(f.At, "'%s' reads the '%s' from outside the construct, not the %s copy that is set here; pass it as an argument", f.Callee.Name, f.Var.Name, copied.Attribute).
			Notef(f.Read, "it is read here")
	} else if f.Kind == copies.Empty {
		finding = u.Warnf(f.At, "'%s' has no elements here: its %s copy starts empty, whatever it holds outside", f.Var.Name, copied.Attribute)
	} else {
		finding = u.Warnf(f.At, "'%s' is read before it is set: its %s copy does not start with the value from outside", f.Var.Name, copied.Attribute)
	}
	if copied.Item == nil {
		finding.Notef(r.Directive.NamePos, "it is private here %s %s", map[bool]string{false: "by", true: "as"}[copied.Reason == sharing.Predetermined], copied.Why)
		return
	}
	finding.Notef(copied.Item.Pos(), "it is made %s here", copied.Attribute)
	if c := copied.Clause; c.Name == "private" && len(c.Items) == 1 && (f.OnlyRead || f.Kind == copies.Empty) && words.CopiesIn(r, f.Var) {
		safe := f.Kind == copies.Unset && f.Var.Fortran == nil && fixsafety.Firstprivate(u.Unit, r.Directive, f.Var)
		finding.Fix(unit.Safety(safe), "copy the value in", unit.Replace(c.Pos(), c.Pos(), "firstprivate"))
	}
}

func reportLost(u *unit.Reading, f copies.Fault, r *regions.Region, words Words) {
	// Of a combined construct's copies, the outermost is the one that is lost.
	var copied sharing.Sharing
	for s := range sharing.Of(u).Outward(r, f.Var) {
		if s.Region == r && s.Attribute.Copies() {
			copied = s
		}
	}
	d := r.Directive
	finding := u.Warnf(f.At, "this sets only the '%s' construct's own copy of '%s'; the code after it still sees the old value", d.Name, f.Var.Name).
		Notef(f.Read, "'%s' is read here", f.Var.Name)
	if copied.Item != nil {
		finding.Notef(copied.Item.Pos(), "it is made %s here", copied.Attribute)
		return
	}
	finding.Notef(d.NamePos, "it is %s here: %s", copied.Attribute, copied.Why)
	if clause := words.Remedy(copied, r.Nest.Loop(f.Var) != nil); clause != "" && !d.Attribute {
		finding.Fix(unit.Unsafe, "keep the value", unit.InsertAfter(d.Header.Last, " "+clause+f.Var.Name+")"))
	}
}
