package front

import (
	"slices"
	"strings"
)

// Linkage is what a reading has to do with the functions of other units. In its
// first round it asks for those that it lacks. If other units define some, it is
// read a second time with those units beside it.
type Linkage struct {
	// Asked holds the functions without a body here that a pass would have looked into.
	Asked map[*Func]Interest
	// Beside holds readings of other units. The positions of Beside[i] have the tag
	// i+1, and this reading's Source and Questions serve their nodes too.
	Beside []*Unit
	// Elsewhere holds the definitions in those readings that suit this one, by their link keys.
	Elsewhere map[string]*Func
	// BesideIsCut is set if its calls lead to more units than are read.
	BesideIsCut bool
}

// Interest is a set of things that a function may do, with all that it calls. Its body is worth reading if it does any.
type Interest uint8

// Saved results hold these values.
const (
	IfOffloads  Interest = 1 << iota // it has directives or calls that put data or work on a device
	IfUsesGPU                        // it launches a kernel, or allocates, copies or frees a GPU's memory
	IfKeepsData                      // it leaves data on a device when it returns
	IfDirects                        // it has any directive
	// Always is for a kernel, a call that runs beside other code, and one that is given a device's data.
	Always Interest = 0xff
)

// Ask notes that a pass would have looked into fn, whose body is not in sight.
func (u *Unit) Ask(fn *Func, interest Interest) {
	if fn == nil || fn.Model || fn.Body != nil {
		return
	}
	if u.Asked == nil {
		u.Asked = map[*Func]Interest{}
	}
	u.Asked[fn] |= interest
}

// Home returns the reading that holds a position: this one, or one beside it.
func (u *Unit) Home(p Pos) *Unit {
	if tag := p.Tag(); tag > 0 && tag <= len(u.Beside) {
		return u.Beside[tag-1]
	}
	return u
}

// CanUse reports whether a function with a body in a reading beside u was read as u needs
// it: with the directives of u's model in sight, and for the sides that u stands for.
func (u *Unit) CanUse(fn *Func) bool {
	home := u.Home(fn.Body.Pos())
	own, other := &u.Options, &home.Options
	if own.Directives != NoModel && other.Directives != own.Directives && (home.directs(fn) || home.passesOver(own.Directives)) {
		return false
	}
	side := HostSide
	if own.Sides == DeviceSide || own.Sides == BothSides && (fn.Space == Kernel || fn.Space == Device) {
		side = DeviceSide
	}
	return other.GPU == NoModel || other.Sides&side != 0
}

// directs reports whether the body of one of u's functions has a directive.
func (u *Unit) directs(fn *Func) bool {
	body := Span{First: fn.Body.Pos(), Last: fn.Body.End()}
	return slices.ContainsFunc(u.Directives, func(d *Directive) bool { return d.Parent == fn || body.Contains(d.Pos()) })
}

// passesOver reports whether u has pragmas of a model that it did not read. They may be what protects an access.
func (u *Unit) passesOver(model Model) bool {
	word := "omp"
	if model == OpenACC {
		word = "acc"
	}
	return slices.ContainsFunc(u.Pragmas, func(p Pragma) bool {
		start := p.Text[:min(len(p.Text), len("!$")+len(word))]
		return strings.HasPrefix(start, word) || strings.HasSuffix(strings.ToLower(start), "$"+word)
	})
}
