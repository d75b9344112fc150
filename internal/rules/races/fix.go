package races

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/fixsafety"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// OfferReduction adds the fix that reduces the variable, where a clause can.
func (r *Race) OfferReduction(finding *unit.Finding) {
	if r.takesClause() && r.Var.Type.NonReference().Element().IsArithmetic() {
		unsafe := r.Var.Fortran != nil || slices.ContainsFunc(r.Owners, func(d *front.Directive) bool { return !fixsafety.Reduction(r.unit.Unit, d, r.Var, r.Operator) })
		r.addClause(finding, unit.Safety(!unsafe), "reduction("+r.Operator+":"+r.Var.Name+")")
	}
}

// OfferPrivate adds the fix that makes the variable private, where a clause can and no value is lost by it.
func (r *Race) OfferPrivate(finding *unit.Finding) {
	if r.takesClause() && r.Temporary {
		unsafe := r.Var.Fortran != nil || slices.ContainsFunc(r.Owners, func(d *front.Directive) bool { return !fixsafety.Private(r.unit.Unit, d, r.Var) })
		r.addClause(finding, unit.Safety(!unsafe), "private("+r.Var.Name+")")
	}
}

func (r *Race) takesClause() bool {
	// What makes a fix safe is known only of the unit's own code.
	isForeign := func(d *front.Directive) bool { return d != nil && d.Pos().Tag() != 0 }
	return r.Doubt == concurrent.Certain && len(r.Owners) > 0 && !slices.ContainsFunc(r.Owners, isForeign) && r.Var.Pos.Tag() == 0 && r.nameable()
}

// nameable reports whether a clause on the owners can list the variable.
func (r *Race) nameable() bool {
	return front.VarOf(baseOf(r.Write.Expr)) == r.Var && r.Var.Kind != front.StaticMember &&
		!slices.ContainsFunc(r.Owners, func(d *front.Directive) bool {
			return d == nil || d.Attribute || d.Name == ir.DoConcurrent || d.Contains(r.Var.Pos) || slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool {
				return c.Name != "map" && c.Name != "copy" && slices.ContainsFunc(c.Items, func(item front.Expr) bool { return sharing.Base(item) == r.Var })
			})
		})
}

func baseOf(e front.Expr) front.Expr {
	for {
		switch element := front.Unparen(e).(type) {
		case *front.Index:
			e = element.X
		case *front.ArrayRef:
			e = element.X
		default:
			return e
		}
	}
}

func (r *Race) addClause(finding *unit.Finding, safety unit.Safety, clause string) {
	var edits []unit.Edit
	for _, d := range r.Owners {
		if only := d.Clause("device_type"); only != nil {
			edits = append(edits, unit.InsertBefore(only.Pos(), clause+" "))
		} else {
			edits = append(edits, unit.InsertAfter(d.Header.End(), " "+clause))
		}
	}
	finding.Fix(safety, "add "+clause, edits...)
}
