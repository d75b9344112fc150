package symex

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// compute works out an instruction that only makes a value.
func (x *executor) compute(in *ir.Instr) *Term {
	a := x.get(in.X)
	switch in.Op {
	case ir.Binary:
		return x.arithmetic(ir.Operator(in.N), in.Type, a, x.get(in.Y))
	case ir.Not:
		return x.not(x.truth(a))
	case ir.Truth:
		return x.truth(a)
	case ir.Wrap:
		return x.wrap(a, widthOf(in.Type))
	case ir.ToFloat:
		return x.intern(shape{Op: ToFloat, X: a})
	case ir.ToInt:
		return x.toInt(a)
	case ir.Pure:
		return x.pure(in)
	case ir.Extract:
		return x.noticed(x.field(a, in.Var))
	case ir.Insert:
		return x.with(a, in.Var, x.get(in.Y))
	case ir.Index:
		return x.position(ir.Position(in.N), a)
	case ir.OnDevice:
		return x.intern(shape{Op: Copy, X: a, Pointer: true})
	}
	switch {
	case x.Device || !x.Constructs && !in.Has(ir.Outside):
		return x.unknown()
	case in.Has(ir.Synced):
		return x.synced(in.Type, nil)
	}
	return x.input(nil, in.Type)
}

func (x *executor) synced(t *front.Type, of *Term) *Term {
	value := x.input(nil, t)
	value.Origin, value.Of, value.Deps = Synced, of, value.Deps|OnSync
	return value
}

func (x *executor) wrap(value *Term, w Width) *Term {
	switch {
	case value.Op == Const:
		return x.constant(w.wrap(value.N))
	case value.isBool(), value.Op >= ThreadIdx && value.Op <= WarpSize && w.Bits == 32:
		return value
	}
	return x.intern(shape{Op: Convert, Width: w, X: value})
}

func (x *executor) toInt(value *Term) *Term {
	switch value.Op {
	case ToFloat:
		return value.X
	case Ratio:
		return x.binary(Div, Width{}, value.X, value.Y)
	}
	return x.intern(shape{Op: ToInt, X: value})
}

var binaryOps = [...]Op{ir.Add: Add, ir.Sub: Sub, ir.Mul: Mul, ir.Div: Div, ir.Rem: Rem, ir.Shl: Shl, ir.Shr: Shr,
	ir.And: BitAnd, ir.Or: BitOr, ir.Xor: BitXor, ir.Less: Less, ir.Equal: Equal, ir.Max: Unknown}

func (x *executor) arithmetic(operator ir.Operator, t *front.Type, a, b *Term) *Term {
	op, w := binaryOps[operator], widthOf(t)
	switch {
	case t.IsFloat() && (op == Less || op == Equal):
		return x.intern(shape{Op: op, Width: Width{Float: true}, X: a, Y: b})
	case t.IsFloat() && (a.Op != ToFloat || b.Op != ToFloat || x.Device || x.Constructs):
		return x.mix(int64(operator)+1, a, b)
	case t.IsFloat() && op == Div: // grids are often sized in floating point
		return x.intern(shape{Op: Ratio, X: a.X, Y: b.X})
	case t.IsFloat():
		return x.intern(shape{Op: ToFloat, X: x.arithmetic(operator, front.Basic(front.LongLong), a.X, b.X)})
	case operator == ir.Min:
		return x.minimum(w, a, b)
	case operator == ir.Max:
		return x.maximum(w, a, b)
	case op == BitAnd && a.isBool() && b.isBool():
		return x.logical(And, a, b)
	case op == BitOr && a.isBool() && b.isBool():
		return x.logical(Or, a, b)
	}
	return x.binary(op, w, a, b)
}

func (x *executor) pure(in *ir.Instr) *Term {
	args := x.getAll(in.Args)
	if rounds := in.Name == "ceil" || in.Name == "floor"; rounds && args[0].Op == ToFloat {
		return args[0]
	} else if rounds && args[0].Op == Ratio && in.Name == "ceil" {
		return x.intern(shape{Op: ToFloat, X: x.quotientUp(args[0].X, args[0].Y)})
	} else if rounds && args[0].Op == Ratio {
		return x.intern(shape{Op: ToFloat, X: x.binary(Div, Width{}, args[0].X, args[0].Y)})
	}
	if x.Device || x.Constructs || in.Name == "" {
		return x.mix(nameHash(in.Name), args...)
	}
	if !in.Has(ir.Outside) {
		// An Input, unlike an Unknown, may be given a guessed number.
		return x.input(nil, in.Type)
	}
	key := shape{Op: Input, X: x.mix(nameHash(in.Name), args...)}
	if x.fields[key] == nil {
		x.fields[key] = x.parameter(nil, in.Type)
	}
	return x.fields[key]
}

func nameHash(name string) (hash int64) {
	for i := range len(name) {
		hash = scramble(hash, int64(name[i]))
	}
	return hash
}

// AsksForKey reports whether t is the answer to whether the container at addr has some key.
func (t *Term) AsksForKey(addr *Term) bool {
	return t.Op == Mix && t.Y == addr && t.X.Op == Mix && t.X.N == nameHash(ir.Contains)
}

func (x *executor) quotientUp(a, b *Term) *Term {
	sum := x.binary(Add, Width{}, a, x.binary(Sub, Width{}, b, x.constant(1)))
	return x.binary(Div, Width{}, sum, b)
}
