package lower

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// fortranProgram is what the procedures of a Fortran reading share.
type fortranProgram struct {
	externals map[string]*front.Func // the external procedures that the file defines
	commons   map[string]*front.Var  // the first member of a common block that was met at each place
	storage   map[*front.Var]*front.Var
	mentions  map[*front.Func]*mentions
	hosted    map[*front.Func][]*front.Var
}

// procedure is what the lowering of one Fortran procedure adds to a lowerer.
type procedure struct {
	// bounds holds the values that the bounds of arrays had on entry.
	bounds map[front.Expr]*ir.Instr
	shapes map[*front.Var]*front.Type // see shapeOf
	// ends and cycles hold where exit and cycle statements go.
	ends, cycles map[front.Stmt]*target
	// at numbers the element that an operation on arrays has come to, in each dimension and from 0.
	at       []*ir.Instr
	counters []*front.Var  // of the do loops around the code
	leftOut  []front.Pos   // see leftOutDirectives
	inlining []*front.Func // the statement functions around the code
	// originals holds the variables that internal procedures use, which are never a construct's private copies.
	originals map[*front.Var]*ir.Instr
}

// mentions lists what the body of a procedure names, in order of first use.
type mentions struct {
	vars  []*front.Var
	inner []*front.Func // the internal procedures
}

func (p *Program) mentionsOf(fn *front.Func) *mentions {
	if m := p.mentions[fn]; m != nil {
		return m
	}
	m, seen := &mentions{}, map[front.Object]bool{}
	var visit func(front.Node) bool
	note := func(object front.Object) {
		if object == nil || seen[object] {
			return
		}
		switch seen[object] = true; o := object.(type) {
		case *front.Var:
			m.vars = append(m.vars, o)
		case *front.Namelist:
			for _, member := range o.Members {
				visit(&front.Ident{Object: member})
			}
		case *front.Func:
			if o.Has(front.StatementFunction) {
				front.Inspect(o.Fortran.Value, visit)
			} else if o.Func() != nil && o.Body != nil {
				m.inner = append(m.inner, o)
			}
		}
	}
	visit = func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok {
			note(name.Object)
		} else if call, ok := n.(*front.Call); ok && call.Func != nil {
			note(call.Func)
		}
		return true
	}
	front.Inspect(fn.Body, visit)
	if p.mentions == nil {
		p.mentions = map[*front.Func]*mentions{}
	}
	p.mentions[fn] = m
	return m
}

// hostedBy returns the automatic variables of its host that an internal procedure uses, itself or through its siblings.
func (p *Program) hostedBy(fn *front.Func) []*front.Var {
	if fn == nil || fn.Fortran == nil || fn.Func() == nil || fn.Body == nil {
		return nil
	}
	vars, known := p.hosted[fn]
	if known {
		return vars
	}
	seen := map[*front.Var]bool{}
	for reached, i := []*front.Func{fn}, 0; i < len(reached); i++ {
		m := p.mentionsOf(reached[i])
		for _, v := range m.vars {
			if v.Func() == fn.Func() && isAutomaticData(v) && !seen[v] {
				seen[v], vars = true, append(vars, v)
			}
		}
		for _, sibling := range m.inner {
			if !slices.Contains(reached, sibling) {
				reached = append(reached, sibling)
			}
		}
	}
	if p.hosted == nil {
		p.hosted = map[*front.Func][]*front.Var{}
	}
	p.hosted[fn] = vars
	return vars
}

func isAutomaticData(v *front.Var) bool {
	isProcedure := v.Type.Kind == front.Function && !v.Has(front.IsPointer)
	return v.Fortran != nil && v.Automatic() && !v.Constexpr && !isProcedure && v.Fortran.CrayPointer == nil
}

// enterProcedure lowers a Fortran procedure, or a main program.
func (l *lowerer) enterProcedure() {
	l.fortran = &procedure{bounds: map[front.Expr]*ir.Instr{}, ends: map[front.Stmt]*target{}, cycles: map[front.Stmt]*target{}}
	for i, param := range l.fn.Params {
		arg := l.constant(ir.Instr{Op: ir.Param, N: int64(i), Var: param, Type: ir.PassedAs(param)})
		if arg.Type.IsReference() {
			l.vars[param] = arg
		} else {
			l.put(l.declare(param), arg)
		}
	}
	for i, v := range l.hostedBy(l.fn) {
		l.vars[v] = l.constant(ir.Instr{Op: ir.Param, N: int64(len(l.fn.Params) + i), Var: v, Type: ir.ReferenceTo(v)})
	}
	m := l.mentionsOf(l.fn)
	used := slices.Clone(m.vars)
	for _, inner := range m.inner {
		used = append(used, l.hostedBy(inner)...)
	}
	if result := l.fn.Fortran.Result; result != nil {
		used = append(used, result)
	}
	l.declareLocals(slices.DeleteFunc(used, func(v *front.Var) bool {
		return v.Fortran == nil || v.Func() != l.fn || v.Fortran.Block != nil || v.Fortran.Selector != nil || v.Has(front.ConstructEntity)
	}))
	l.fortran.originals = map[*front.Var]*ir.Instr{}
	for _, inner := range m.inner {
		for _, v := range l.hostedBy(inner) {
			l.fortran.originals[v] = l.vars[v]
		}
	}
	l.fortran.leftOut = l.leftOutDirectives()
	l.stmt(l.fn.Body)
	l.passLeftOut(l.fn.Body.End().Step(1))
	if l.fn.Fortran.Result != nil {
		l.leaveProcedure(l.fn.Body)
	}
}

func (l *lowerer) leaveProcedure(at front.Node) {
	var value *ir.Instr
	switch result := l.fn.Fortran.Result; {
	case result == nil:
	case l.vars[result] == nil || ir.TypeOf(result).Kind == front.Array:
		value = l.unknown(result.Type.Element())
	default:
		value = l.get(l.vars[result], ir.TypeOf(result))
	}
	l.endScopes(0, nil)
	l.emit(ir.Instr{Op: ir.Return, X: value, Node: at})
}

// declareLocals begins the variables of a procedure or a block.
func (l *lowerer) declareLocals(vars []*front.Var) {
	var resident []ir.Item
	for _, v := range vars {
		if same := l.storageOf(v); v.Kind == front.Local && isAutomaticData(v) && l.vars[v] == nil {
			if l.vars[same] == nil {
				l.declare(same)
			}
			l.vars[v] = l.vars[same]
		}
	}
	for _, v := range vars {
		l.noteBounds(v)
		// A main program runs once, so its saved variables still have their initial values.
		if value := l.unit.Eval(v.Init); l.fn.Has(front.MainProgram) && v.Static && value.Known && v.Type.IsArithmetic() && !v.Has(front.IsPointer) {
			l.put(l.variable(v), l.convert(l.known(value), v.Init.Type(), v.Type))
		}
		if v.Automatic() && l.vars[v] != nil && l.sharing.DeviceDeclaration(v) != nil {
			resident = append(resident, ir.Item{Addr: l.quietData(l.vars[v], v), Node: front.Span{First: v.Pos, Last: v.Pos}, Does: ir.Untracked})
		}
	}
	if resident != nil {
		l.emit(ir.Instr{Op: ir.Forget, Node: l.fn.Body, More: l.more(ir.More{Items: resident})})
	}
}

// noteBounds works out the bounds of an array that are no constants. Only a GPU's addresses need the upper ones.
func (l *lowerer) noteBounds(v *front.Var) {
	if v.Type.Rank() == 0 {
		return
	}
	for _, dim := range v.Type.Fortran.Dims {
		for i, bound := range [...]front.Expr{dim.Lower, dim.Upper} {
			if bound != nil && (i == 0 || l.isDeviceCode()) && l.fortran.bounds[bound] == nil && !l.unit.Eval(bound).Known {
				l.fortran.bounds[bound] = l.quietly(bound)
			}
		}
	}
}

func (l *lowerer) isDeviceCode() bool {
	return l.fn.Space == front.Kernel || l.fn.Space == front.Device || l.fn.Space == front.HostDevice
}

// storageOf returns the variable that stands for all the names of one piece of storage:
// a place in a common block, or the variables of one type that an equivalence joins.
func (p *Program) storageOf(v *front.Var) *front.Var {
	if v.Fortran == nil || v.Fortran.Common == nil && v.Fortran.Equivalences == nil {
		return v
	}
	if p.storage == nil {
		p.storage, p.commons = map[*front.Var]*front.Var{}, map[string]*front.Var{}
	}
	if p.storage[v] != nil {
		return p.storage[v]
	}
	if p.storage[v] = v; v.Fortran.Common != nil {
		key := linkname.Storage(p.unit, v)
		if p.commons[key] == nil {
			p.commons[key] = v
		}
		p.storage[v] = p.commons[key]
		return p.storage[v]
	}
	set := v.Fortran.Equivalences[0]
	isAlike := func(e front.Expr) bool {
		other := front.VarOf(e)
		return other != nil && other.Type.Rank() == v.Type.Rank() && other.Type.Element().Kind == v.Type.Element().Kind
	}
	if !slices.ContainsFunc(set, func(e front.Expr) bool { return !isAlike(e) }) {
		inCommon := slices.IndexFunc(set, func(e front.Expr) bool { return front.VarOf(e).Fortran.Common != nil })
		p.storage[v] = p.storageOf(front.VarOf(set[max(inCommon, 0)]))
	}
	return p.storage[v]
}

// definitionOf returns the procedure of this file that an external name stands for, or else fn.
func (p *Program) definitionOf(fn *front.Func) *front.Func {
	if !fn.Has(front.ImplicitInterface|front.InterfaceBody) || fn.Body != nil || fn.Virtual {
		return fn
	}
	if p.externals == nil {
		p.externals = map[string]*front.Func{}
		for _, defined := range p.unit.Funcs {
			if defined.Body != nil && !defined.Has(front.MainProgram) && defined.Parent == nil {
				p.externals[defined.Name] = defined
			}
		}
	}
	if defined := p.externals[fn.Name]; defined != nil && (fn.Has(front.ImplicitInterface) || len(defined.Params) == len(fn.Params)) {
		return defined
	}
	return fn
}

// leftOutDirectives returns the places in a procedure where a conditional, for want of a
// macro, has left out directives that may move data. They are in order.
func (l *lowerer) leftOutDirectives() (places []front.Pos) {
	sentinel := map[front.Model]string{front.OpenACC: "$acc ", front.OpenMP: "$omp target"}[l.unit.Options.Directives]
	if sentinel == "" || len(l.unit.IfGroups) == 0 || !l.unit.LeftOut(sentinel[1:4]) {
		return nil
	}
	for _, group := range l.unit.IfGroups {
		inside := l.fn.Body.Pos() <= group.Chosen.First && group.Chosen.Last <= l.fn.Body.End()
		if inside && slices.ContainsFunc(group.Skipped, func(text string) bool { return strings.Contains(strings.ToLower(text), sentinel) }) {
			places = append(places, group.Chosen.First)
		}
	}
	slices.Sort(places)
	return places
}

// passLeftOut gives up on the device's data if such directives stand before a position.
func (l *lowerer) passLeftOut(at front.Pos) {
	n := 0
	for n < len(l.fortran.leftOut) && l.fortran.leftOut[n] <= at {
		n++
	}
	if n > 0 && l.depth == 0 {
		l.fortran.leftOut = l.fortran.leftOut[n:]
		l.emit(ir.Instr{Op: ir.Forget, Node: l.fn.Body})
	}
}

// fortranItem completes the item of a data clause. Bounds are not followed, so a section stands for its array.
func (l *lowerer) fortranItem(d *front.Directive, c *front.Clause, item ir.Item) ir.Item {
	written := item.Node.(front.Expr)
	if ref, ok := written.(*front.ArrayRef); ok && ref.Type().Kind == front.Array {
		written = ref.X
	}
	item.Addr = l.address(written)
	isUpdate := d.Name == "update" || d.Name == "target update"
	switch {
	case sharing.Base(written) == nil || !written.Type().Element().Known() || d.Model == front.OpenMP && ir.OwnsMemory(written.Type()):
		item.Does |= ir.Untracked // OpenMP maps allocatable components with their object
	case c.Name == "attach" || c.Name == "detach":
		item.Does |= ir.OnlyPointer
	case !isUpdate && selectsElement(item.Node.(front.Expr)):
		item.Does |= ir.Unsure
	}
	return item
}

// onlyBounds reports whether code uses a variable only in the heads of do loops
// and the bounds of sections, which compilers may work out on the host.
func onlyBounds(code front.Node, v *front.Var) bool {
	elsewhere := false
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.LoopControl, *front.Triplet:
			return false
		case front.Expr:
			elsewhere = elsewhere || front.VarOf(n) == v
		}
		return !elsewhere
	})
	return !elsewhere
}

// selectsElement reports whether a designator has a subscript that is no range.
func selectsElement(e front.Expr) bool {
	switch e := e.(type) {
	case *front.Member:
		return selectsElement(e.X)
	case *front.ArrayRef:
		return slices.ContainsFunc(e.Subscripts, func(s front.Expr) bool { return !isRange(s) }) || selectsElement(e.X)
	}
	return false
}
