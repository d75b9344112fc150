// Package sharing provides the data attribute of each variable in each OpenMP
// or OpenACC region, its mapping on constructs that run on a device, and what
// declarative directives say about variables and functions.
package sharing

import (
	"iter"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides the Table of each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "sharing",
	Doc:        "work out the data attributes of variables in OpenMP and OpenACC regions",
	Requires:   []*analysis.Analyzer{unit.Analyzer, regions.Analyzer},
	Run:        unit.ProvideIn(build, front.C, front.CXX, front.Fortran),
	ResultType: reflect.TypeFor[unit.Results[*Table]](),
}

// Of returns the table of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Table { return unit.ResultOf[*Table](u, Analyzer) }

// Attribute says what a variable's name means inside a construct.
type Attribute uint8

const (
	Unknown       Attribute = iota // it depends on the caller, or on a type that is not known
	Unlisted                       // default(none) or defaultmap(none) asks for a clause, and there is none
	Shared                         // the variable outside the construct
	Mapped                         // the device's copy of it, or of the part that Item names
	DevicePointer                  // it already is, or holds, a device address
	Threadprivate
	Private
	Firstprivate
	Lastprivate
	FirstLastprivate
	Linear
	Reduction
)

func (a Attribute) String() string {
	return [...]string{"unknown", "unlisted", "shared", "mapped", "device address", "threadprivate", "private",
		"firstprivate", "lastprivate", "firstprivate and lastprivate", "linear", "reduction"}[a]
}

// Copies reports whether each thread, task, lane or gang has its own variable.
func (a Attribute) Copies() bool { return a >= Threadprivate }

// Reason is the kind of rule that gave a variable its attribute.
type Reason uint8

const (
	Implicit      Reason = iota // by default, or by a default or defaultmap clause
	Explicit                    // a clause lists it
	Predetermined               // by where it is declared, or as a loop's counter
)

func (r Reason) String() string { return [...]string{"implicit", "explicit", "predetermined"}[r] }

// Sharing is what one construct decides about one variable.
type Sharing struct {
	Attribute Attribute
	Reason    Reason
	Why       string // the rule, as a phrase for people: "the counter of the loop"
	// Region and Leaf name the construct that decides. Region is nil where the
	// variable's declaration does, outside all regions of the function.
	Region *regions.Region
	Leaf   string
	// Clause lists the variable, or is the default or defaultmap clause that
	// covers it. It may be nil, and in OpenACC may belong to a data construct or
	// declare directive around the region.
	Clause *front.Clause
	Item   front.Expr // the first list item, which may be a part of the variable
	// Local is set for a variable that is declared inside the region's body.
	Local bool
	// In and Out tell whether a Mapped variable is copied to the device on entry
	// and back on exit, if it is not on the device yet. An implicitly mapped
	// pointer has neither: it finds what it points to only if that is there.
	In, Out bool
}

// Table answers questions about the variables of one reading. It works lazily,
// so ask it only while holding the reading.
type Table struct {
	tree     *regions.Tree
	declared map[front.Object][]Declaration
	listed   map[*front.Directive]map[*front.Var][]listing
	uses     map[*regions.Region][]Use
	counters map[*regions.Region]map[*front.Var]bool // of Fortran's sequential loops
}

func build(u *unit.Reading) *Table {
	t := &Table{tree: regions.Of(u)}
	if len(u.Directives)+len(u.Imported) > 0 {
		t.declared = declarations(u.Unit)
		t.listed = map[*front.Directive]map[*front.Var][]listing{}
		t.uses = map[*regions.Region][]Use{}
	}
	return t
}

// In returns what v means in the body of r: the first decision of Outward. So a
// scalar in "target parallel" is Shared; OnDevice tells how it got there.
func (t *Table) In(r *regions.Region, v *front.Var) (first Sharing) {
	for first = range t.Outward(r, v) {
		break
	}
	return first
}

// Outward yields the decisions about v that hold in the body of r, leaf by leaf
// from the innermost. Constructs that decide nothing, such as a critical
// section, are left out. The last decision is that of v's declaration. r may be nil.
func (t *Table) Outward(r *regions.Region, v *front.Var) iter.Seq[Sharing] {
	return func(yield func(Sharing) bool) {
		leaves := 0
		if r != nil {
			leaves = len(r.Directive.Leaves)
		}
		t.outward(r, leaves, v, yield)
	}
}

// outward starts at the leaf of r before the given one.
func (t *Table) outward(r *regions.Region, before int, v *front.Var, yield func(Sharing) bool) {
	if v.ThreadLocal || t.Threadprivate(v) != nil {
		yield(Sharing{Attribute: Threadprivate, Reason: Predetermined, Why: "each thread has its own"})
		return
	}
	if v.Fortran != nil && v.Fortran.CrayPointer != nil && v.Fortran.CrayPointer.Fortran.CrayPointer == nil {
		v = v.Fortran.CrayPointer // a pointee goes with its pointer
	}
	for at := range r.Outward() {
		if at != r {
			before = len(at.Directive.Leaves)
		}
		if declaredIn(at, v) && before > 0 {
			yield(local(at, v))
			return
		}
		for leaf := before - 1; leaf >= 0; leaf-- {
			if s, ok := t.decide(at, leaf, v); ok && !yield(s) {
				return
			}
		}
	}
	yield(outside(r, v))
}

// Copy returns the innermost decision that gives the body of r a private copy
// of v, if there is one.
func (t *Table) Copy(r *regions.Region, v *front.Var) (Sharing, bool) {
	for s := range t.Outward(r, v) {
		if s.Attribute.Copies() {
			return s, true
		}
	}
	return Sharing{}, false
}

// OnLeaf returns what one leaf of r decides about a variable from outside r. It
// reports false if r has no such leaf, or the leaf leaves v as it finds it.
func (t *Table) OnLeaf(r *regions.Region, leaf string, v *front.Var) (Sharing, bool) {
	for i, name := range r.Directive.Leaves {
		if name != leaf {
			continue
		}
		if v.ThreadLocal || t.Threadprivate(v) != nil {
			return t.In(r, v), true
		}
		return t.decide(r, i, v)
	}
	return Sharing{}, false
}

// OnDevice returns how a variable from outside r gets to the device. It reports
// false unless r is a target construct or an OpenACC compute construct.
func (t *Table) OnDevice(r *regions.Region, v *front.Var) (Sharing, bool) {
	if !Offloads(r.Directive) {
		return Sharing{}, false
	}
	return t.OnLeaf(r, r.Directive.Leaves[0], v)
}

// Offloads reports whether the body of d runs on a device.
func Offloads(d *front.Directive) bool {
	if d.Model == front.OpenACC {
		return d.Has("parallel", "serial", "kernels")
	}
	return d.Has("target")
}

func (t *Table) decide(r *regions.Region, leaf int, v *front.Var) (s Sharing, ok bool) {
	if r.Directive.Model == front.OpenACC {
		s, ok = t.decideOpenACC(r, r.Directive.Leaves[leaf], v)
	} else {
		s, ok = t.decideOpenMP(r, leaf, v)
	}
	s.Region, s.Leaf = r, r.Directive.Leaves[leaf]
	return s, ok
}

func declaredIn(r *regions.Region, v *front.Var) bool {
	body := r.Directive.Body
	return body != nil && (v.Kind == front.Local || v.Kind == front.Param) &&
		front.Span{First: body.Pos(), Last: body.End()}.Contains(v.Pos)
}

// local decides about a variable that r's body declares.
func local(r *regions.Region, v *front.Var) Sharing {
	leaves := r.Directive.Leaves
	s := Sharing{Attribute: Private, Reason: Predetermined, Why: "declared inside the region",
		Region: r, Leaf: leaves[len(leaves)-1], Local: true}
	switch {
	case r.Nest.Loop(v) != nil:
		s.Why = whyCounter
	case isAssociateName(v):
		s.Attribute, s.Why = Shared, whyAssociated
	case !v.Automatic():
		s.Attribute, s.Why = Shared, "static, although declared inside the region"
	}
	return s
}

func outside(r *regions.Region, v *front.Var) Sharing {
	switch {
	case v.Kind == front.Field:
		return Sharing{Why: "a member of an object that the caller chooses"}
	case !v.Automatic():
		return Sharing{Attribute: Shared, Reason: Predetermined, Why: "it has static storage"}
	case v.Fortran != nil && v.Kind == front.Param && !v.Has(front.ByValue):
		return Sharing{Why: "a dummy argument, which may be shared"}
	case isAssociateName(v):
		return Sharing{Why: whyAssociated}
	case v.Fortran != nil && r != nil && v.Func() != r.Func:
		return Sharing{Why: "a variable of the host procedure"}
	case v.Type.IsReference():
		return Sharing{Why: "a reference to an object that may be shared"}
	case r != nil && r.Func.Kind == front.LambdaBody && v.Func() != r.Func:
		return Sharing{Why: "captured by the lambda"}
	}
	return Sharing{Attribute: Private, Reason: Predetermined, Why: "a local variable of the function"}
}

const whyCounter = "the counter of the loop"
