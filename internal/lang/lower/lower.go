// Package lower turns the tree of a function into the IR. It is the one place
// that knows what an expression does at run time: it settles references,
// conversions, operators, default arguments, constructors, destructors,
// captures, bindings, jumps, data sharing and the meaning of library calls.
package lower

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/slab"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// Program lowers the functions of one reading, each when it is first asked for.
type Program struct {
	unit     *front.Unit
	tree     *regions.Tree
	sharing  *sharing.Table
	funcs    map[*front.Func]*ir.Func
	replaced func(*front.Func) bool // a variant may stand in for it

	// fields stand for the members of unknown types, and states for what a library keeps to itself.
	fields, states map[string]*front.Var
	// sizeNames are the undeclared names that bound a shared array, and so are integer constants.
	sizeNames map[string]bool
	// offloaded holds the tokens that follow another model's compute constructs.
	offloaded  map[int]bool
	assignable []*front.Var            // those of fn, once havocAll has asked
	templates  map[string]*front.Class // by name; nil where several have one
	overriders map[*front.Func][]*front.Func
	mappers    front.Answer // whether the unit declares any

	fortranProgram

	// layers is set if the calls of Kokkos, SYCL and RAJA become constructs.
	layers *layer.Reader

	instrs slab.Of[ir.Instr]
	mores  slab.Of[ir.More]
	lists  slab.Of[*ir.Instr]
	small  [16]*ir.Instr
}

// NewProgram returns the program of a reading.
func NewProgram(u *front.Unit, tree *regions.Tree, table *sharing.Table) *Program {
	return &Program{unit: u, tree: tree, sharing: table, funcs: map[*front.Func]*ir.Func{}, replaced: items.Variants(u),
		fields: map[string]*front.Var{}, states: map[string]*front.Var{}, sizeNames: map[string]bool{}}
}

// HasBody reports whether fn can be lowered.
func (p *Program) HasBody(fn *front.Func) bool { return fn.Body != nil && !fn.Model }

// Lowered returns the IR of fn, or nil if it has no body here.
func (p *Program) Lowered(fn *front.Func) *ir.Func {
	if !p.HasBody(fn) {
		return nil
	}
	f := p.funcs[fn]
	if f == nil {
		l := &lowerer{Program: p, fn: fn, vars: map[*front.Var]*ir.Instr{}}
		body := l.collect(l.function)
		f = &ir.Func{Source: fn, Body: body, Hosted: p.hostedBy(fn), Results: int(l.results)}
		p.funcs[fn] = f
	}
	return f
}

// lowerer lowers one function.
type lowerer struct {
	*Program
	fn          *front.Func
	vars        map[*front.Var]*ir.Instr // the address of each variable in scope
	this        *ir.Instr
	fortran     *procedure              // nil in C and C++
	temporaries map[*ir.Instr]*ir.Instr // the value that each starts with

	code    []*ir.Instr // of all the lists that are being made, innermost last
	results int32
	// depth counts the parallel constructs around the code.
	depth int64
	// accessFlags go on every access, as in an atomic construct.
	accessFlags  ir.Flags
	statement    front.Expr // the expression whose value is not used
	wantsAddress front.Expr // the expression whose address was last asked for

	jumps
	destroying int                 // how deep in the members of members
	used       map[*front.Var]bool // see isUsed
	// divided holds the loops that a directive shares out, and onIteration what starts each of their iterations.
	divided     map[front.Stmt]bool
	onIteration func()
	device      *front.Directive // the OpenACC compute construct around the code
}

func (l *lowerer) function() {
	if l.fn.Fortran != nil {
		l.enterProcedure()
		return
	}
	l.this = l.constant(ir.Instr{Op: ir.This})
	if class := l.fn.Class(); class != nil && class.Lambda != nil {
		l.bindCaptures(class.Lambda)
		l.bindLocalAccessors(class.Lambda)
	}
	for i, param := range l.fn.Params {
		arg := l.constant(ir.Instr{Op: ir.Param, N: int64(i), Var: param, Type: param.Type})
		if param.Type.IsReference() {
			l.vars[param] = arg
		} else {
			l.put(l.declare(param), arg)
		}
	}
	for _, init := range l.fn.Inits {
		l.initialiseMember(init)
	}
	l.scoped(func() {
		if l.fn.Kind == front.Destructor {
			l.atScopeEnd(nil, func() { l.destroyParts(l.this, l.fn.Class(), l.fn.Body) })
		}
		l.stmt(l.fn.Body)
	})
}

var (
	unknownType = front.Basic(front.Unknown)
	intType     = front.Basic(front.Int)
	wideType    = front.Basic(front.LongLong)
	doubleType  = front.Basic(front.Double)
	voidType    = front.Basic(front.Void)
	anyPointer  = front.PointerTo(voidType)
)
