package lower

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
)

// Kokkos, SYCL and RAJA. Their calls are lowered from the tree by their roles, and not
// through their declarations, since most of their users are templates as written.

// WithLayers makes the program lower the calls of these libraries as constructs.
func (p *Program) WithLayers(reader *layer.Reader) *Program {
	p.layers = reader
	return p
}

// layerExpr lowers an expression that has a role, and returns nil for others.
func (l *lowerer) layerExpr(e front.Expr) (result *ir.Instr, isAddress bool) {
	switch e.(type) {
	case *front.Call, *front.Index, *front.Binary, *front.Unary, *front.Cast:
	default:
		return nil, false
	}
	use := l.layers.UseOf(e)
	switch {
	case use.Role == "":
		if call, ok := e.(*front.Call); ok && l.looksLikeElement(call) {
			return l.viewElement(call.Fun, call.Args, e.Type()), true
		} else if ok && l.looksLikeTrait(call) {
			return l.pure(l.unit.Text(call), e.Type()), false
		} else if index, ok := e.(*front.Index); ok && !index.X.Type().Known() && l.isPosition(index.X) {
			return l.policyCall(layer.Use{Role: "coordinate", Node: e, Object: index.X, Args: []front.Expr{index.Index}}), false
		}
		return nil, false
	case use.Role.RunsCode():
		return l.layerLoop(use), false
	case use.Role == layer.Element && use.Object != nil:
		return l.viewElement(use.Object, use.Args, e.Type()), true
	case use.Role == "row":
		return l.accessorRow(use)
	}
	for _, lower := range [...]func(*lowerer, layer.Use) *ir.Instr{(*lowerer).teamCall, (*lowerer).viewCall, (*lowerer).queueCall, (*lowerer).policyCall} {
		if result = lower(l, use); result != nil {
			return result, false
		}
	}
	return nil, false
}

// layerObject returns the value that a library's constructor makes, or nil.
func (l *lowerer) layerObject(e *front.Construct, t *front.Type) *ir.Instr {
	use, kind := l.layers.UseOf(e), l.layers.RoleOfType(t)
	switch {
	case len(e.Args) == 0 && kind != "queue":
	case len(e.Args) == 1 && l.layers.IsNumber(t):
		return l.quietly(e.Args[0])
	case len(e.Args) == 1 && !t.Known() && kind == "" && e.Args[0].Type().IsArithmetic():
		return l.value(e.Args[0]) // const scalar_t zero(0);
	case e.Func != nil && use.Role == "":
		if kind.IsNestedRange() {
			return l.emptyRecord()
		}
	case len(e.Args) > 0 && l.isScratch(e.Args[0]):
		return l.scratchView(e, t)
	case kind == layer.View && use.Role != "wrap":
		return l.newView(e, t)
	case kind == layer.Dual:
		return l.newDual(e, t)
	case use.Role == "wrap":
		return l.insert(l.emptyRecord(), ir.Elements, l.dataOf(e.Args[0]))
	case use.Role == "refer":
		return l.insert(l.emptyRecord(), ir.Elements, l.address(e.Args[0]))
	case use.Role == "access":
		return l.accessor(e, t)
	case use.Role == "make queue":
		return l.newQueue(e)
	case use.Role == "point":
		return l.record(layer.Coordinates, l.coordinates(e.Args...))
	case kind == "range" || kind == "box" || kind == layer.Teams || kind == "groups":
		return l.newPolicy(kind, e.Args)
	}
	return nil
}

// note lets the checks see a step of a library.
func (l *lowerer) note(role layer.Role, at front.Node, args ...*ir.Instr) *ir.Instr {
	l.emit(ir.Instr{Op: ir.Library, Node: at, More: l.more(ir.More{Name: string(role), Args: args})})
	return l.integer(0)
}

func (l *lowerer) record(fields []*front.Var, values []*ir.Instr) *ir.Instr {
	return l.withFields(l.emptyRecord(), fields, values)
}

func (l *lowerer) withFields(record *ir.Instr, fields []*front.Var, values []*ir.Instr) *ir.Instr {
	for i, value := range values[:min(len(values), len(fields))] {
		record = l.insert(record, fields[i], value)
	}
	return record
}

func (l *lowerer) values(args []front.Expr) (values []*ir.Instr) {
	for _, arg := range args {
		values = append(values, l.value(arg))
	}
	return values
}

// handle returns the value of a library's object, whose own bytes no check is about.
func (l *lowerer) handle(e front.Expr) *ir.Instr {
	if t := e.Type(); t.Kind == front.Pointer && l.layers.RoleOfType(t.Elem) != "" {
		return l.get(l.quietly(e), t.Elem)
	}
	return l.quietly(e)
}

// common returns a value that all threads of a team get alike.
func (l *lowerer) common(at front.Node, t *front.Type) *ir.Instr {
	return l.pure(fmt.Sprint(at.Pos()), t, l.inGroup(ir.BlockRank, l.integer(ir.WholeGrid)))
}

// subGroupSize is what a sub-group is taken to have. Devices have from 8 to 64 work-items in one.
const subGroupSize = 32

// meet emits a point that a group's threads reach together.
func (l *lowerer) meet(use layer.Use, size int64) {
	fn := &front.Func{Entity: front.Entity{Name: use.Name()}, Type: &front.Type{Kind: front.Function, Elem: voidType}}
	l.emit(ir.Instr{Op: ir.Barrier, X: l.integer(size), Node: use.Node, More: l.more(ir.More{Func: fn, Name: string(use.Role)})})
}

// sizeOfGroup returns the size of the group that a call is about, or 0.
func (l *lowerer) sizeOfGroup(use layer.Use) int64 {
	group := use.Object
	if group == nil && len(use.Args) > 0 {
		group = use.Args[0]
	}
	switch {
	case group == nil:
	case l.layers.RoleOfValue(group) == "sub-group":
		return subGroupSize
	case use.Object != nil || l.layers.RoleOfValue(group) == "group":
		return ir.WholeBlock
	}
	return 0
}

var axisRoles = map[layer.Role]ir.Position{"local id": ir.ThreadIndex, "group id": ir.BlockIndex, "local range": ir.BlockSize, "group range": ir.GridSize}

// subGroupRoles holds what the methods mean that a sub-group of a dependent type shares with a work-group.
var subGroupRoles = map[layer.Role]layer.Role{"local id": "lane", "group id": "sub-group rank", "local range": "lanes", layer.TeamRank: "lane"}

// teamCall lowers what a thread asks of its team or work-group.
func (l *lowerer) teamCall(use layer.Use) *ir.Instr {
	t := use.Node.Type()
	rank := func() *ir.Instr { return l.inGroup(ir.GroupRank, l.integer(ir.WholeBlock)) }
	asResult := func(value *ir.Instr) *ir.Instr {
		if t.Kind == front.Record || !t.Known() && l.isPosition(use.Node) {
			return l.insert(l.emptyRecord(), layer.Coordinates[0], value)
		}
		return value
	}
	role := use.Role
	if own, differs := subGroupRoles[role]; differs && use.Object != nil && l.layers.RoleOfValue(use.Object) == "sub-group" {
		role = own
	}
	switch role {
	case layer.LeagueRank:
		l.note(layer.LeagueRank, use.Node)
		return l.inGroup(ir.BlockRank, l.integer(ir.WholeGrid))
	case layer.TeamRank:
		l.note(layer.TeamRank, use.Node)
		return rank()
	case "global rank":
		return l.inGroup(ir.GroupRank, l.integer(ir.WholeGrid))
	case "group size":
		return l.inGroup(ir.GroupSize, l.integer(ir.WholeBlock))
	case "size":
		return asResult(l.named(use.Name(), ir.Outside))
	case "lanes":
		return asResult(l.integer(subGroupSize))
	case "lane":
		return asResult(l.lane(l.integer(subGroupSize)))
	case "sub-group rank":
		return asResult(l.binary(ir.Div, wideType, rank(), l.integer(subGroupSize)))
	case "leader":
		if l.sizeOfGroup(use) == subGroupSize {
			return l.binary(ir.Equal, wideType, l.lane(l.integer(subGroupSize)), l.integer(0))
		}
		return l.binary(ir.Equal, wideType, rank(), l.integer(0))
	case "local id", "group id", "local range", "group range", "global id", "global range":
		return l.alongAxes(use)
	case layer.Barrier:
		l.meet(use, l.sizeOfGroup(use))
		return l.integer(0)
	case layer.Carve:
		return l.carve(use)
	case layer.Collective, layer.Exchange:
		return l.collective(use)
	}
	return nil
}

func (l *lowerer) collective(use layer.Use) *ir.Instr {
	size := l.sizeOfGroup(use)
	for _, arg := range use.Args {
		// A method of Kokkos leaves its result in an argument.
		if value, isAddress := l.run(arg); isAddress && use.Object != nil && !arg.Type().IsConst() {
			l.havoc(value, arg)
		} else if isAddress {
			l.load(value, arg.Type(), arg)
		}
	}
	if l.meet(use, size); use.Role == layer.Exchange || size != ir.WholeBlock || use.Object != nil {
		return l.unknown(use.Node.Type())
	}
	return l.common(use.Node, use.Node.Type())
}

// alongAxes lowers a position in an nd_range, whose last dimension is the one that changes fastest.
func (l *lowerer) alongAxes(use layer.Use) *ir.Instr {
	if use.Object == nil || l.unit.Layers&front.SYCL == 0 {
		return nil
	}
	dimensions, known := layer.Number(use.Object.Type(), 0)
	if !use.Object.Type().Known() {
		// Which dimension changes fastest is not known, so any order will do that keeps them apart.
		dimensions, known = 3, true
	}
	if !known || dimensions < 1 || dimensions > 3 {
		return l.unknown(use.Node.Type())
	}
	along := func(dimension int64) *ir.Instr {
		axis := dimensions - 1 - dimension
		if !use.Object.Type().Known() {
			axis = dimension
		}
		// The executor learns which axes are in use as they are taken out of a record.
		at := func(p ir.Position) *ir.Instr {
			return l.extract(l.insert(l.emptyRecord(), layer.Coordinates[0], l.position(p+ir.Position(axis))), layer.Coordinates[0])
		}
		switch use.Role {
		case "global id":
			return l.binary(ir.Add, wideType, l.binary(ir.Mul, wideType, at(ir.BlockIndex), at(ir.BlockSize)), at(ir.ThreadIndex))
		case "global range":
			return l.binary(ir.Mul, wideType, at(ir.GridSize), at(ir.BlockSize))
		}
		return at(axisRoles[use.Role])
	}
	if len(use.Args) == 0 {
		if !use.Object.Type().Known() {
			return l.unknown(use.Node.Type())
		}
		var all []*ir.Instr
		for dimension := range dimensions {
			all = append(all, along(dimension))
		}
		return l.record(layer.Coordinates, all)
	}
	if dimension, known := l.unit.Int(use.Args[0]); known && dimension >= 0 && dimension < dimensions {
		return along(dimension)
	}
	return l.unknown(use.Node.Type())
}

// coordinates returns the numbers of a braced list or a point, or else the arguments themselves.
func (l *lowerer) coordinates(args ...front.Expr) (values []*ir.Instr) {
	if len(args) != 1 {
		return l.values(args)
	}
	switch e := front.Unparen(args[0]).(type) {
	case *front.InitList:
		return l.coordinates(e.Elems...)
	case *front.Construct:
		if role, _ := layer.RoleOf(e); role == "point" || e.Implicit {
			return l.coordinates(e.Args...)
		}
	}
	value := l.value(args[0])
	if args[0].Type().Kind != front.Record || l.layers.IsNumber(args[0].Type()) {
		return []*ir.Instr{value}
	}
	n, known := layer.Number(args[0].Type(), 0)
	if !known || n < 0 || n > layer.MostRanks {
		n = layer.MostRanks
	}
	for _, field := range layer.Coordinates[:n] {
		values = append(values, l.extract(value, field))
	}
	return values
}

// newPolicy returns the bounds of a loop. An execution space may come first.
func (l *lowerer) newPolicy(kind layer.Role, args []front.Expr) *ir.Instr {
	if len(args) == 1 && l.layers.RoleOfType(args[0].Type()) == kind {
		return l.handle(args[0])
	}
	if len(args) > 2 && !args[0].Type().IsArithmetic() && kind != "box" || len(args) > 0 && l.layers.RoleOfType(args[0].Type()) == "queue" {
		args = args[1:]
	}
	switch {
	case len(args) < 2:
		return l.outside(unknownType)
	case kind == layer.Teams:
		policy := l.record(layer.ScratchBytes, []*ir.Instr{l.integer(0), l.integer(0)})
		return l.withFields(policy, []*front.Var{layer.Ends[0], layer.TeamSize}, l.values(args[:2]))
	}
	// Of an nd_range, these are the global and the local size.
	return l.withFields(l.record(layer.Begins, l.coordinates(args[0])), layer.Ends, l.coordinates(args[1]))
}

// policyCall lowers what makes or changes policies, points and sizes.
func (l *lowerer) policyCall(use layer.Use) *ir.Instr {
	switch use.Role {
	case "same":
		if use.Object != nil {
			return l.handle(use.Object)
		}
		return l.handle(use.Args[0])
	case "own scratch":
		return l.outside(use.Node.Type())
	case "ask", "scratch":
		operands := l.values(use.Args)
		if use.Object != nil {
			operands = append(operands, l.handle(use.Object))
		}
		return l.pure(use.Name(), use.Node.Type(), operands...)
	case "coordinate":
		dimension, known := int64(0), true
		if len(use.Args) > 0 {
			dimension, known = l.unit.Int(use.Args[0])
		}
		if !known || dimension < 0 || dimension >= layer.MostRanks {
			return l.unknown(wideType)
		}
		return l.extract(l.handle(use.Object), layer.Coordinates[dimension])
	case "plus", "minus":
		return l.binary(map[layer.Role]ir.Operator{"plus": ir.Add, "minus": ir.Sub}[use.Role], wideType, l.handle(use.Object), l.quietly(use.Args[0]))
	case "product":
		x, y := l.coordinates(use.Args[0]), l.coordinates(use.Args[1])
		for i := range min(len(x), len(y)) {
			x[i] = l.binary(ir.Mul, wideType, x[i], y[i])
		}
		return l.record(layer.Coordinates, x)
	case "segments":
		box := l.emptyRecord()
		for i, segment := range l.values(use.Args[:min(len(use.Args), layer.MostRanks)]) {
			box = l.insert(l.insert(box, layer.Begins[i], l.extract(segment, layer.Begins[0])), layer.Ends[i], l.extract(segment, layer.Ends[0]))
		}
		return box
	case layer.ThreadRange, layer.TeamVectorRange, layer.VectorRange:
		if len(use.Args) < 2 {
			return nil
		}
		bounds := slices.Insert(l.values(use.Args[1:]), 0, l.integer(0))
		return l.record([]*front.Var{layer.Begins[0], layer.Ends[0]}, bounds[len(bounds)-2:])
	case layer.PerTeam, layer.PerThread:
		return l.record(layer.Ends, l.values(use.Args))
	case "set scratch":
		return l.setScratch(use)
	}
	return nil
}

func (l *lowerer) setScratch(use layer.Use) *ir.Instr {
	if use.Object == nil || len(use.Args) < 2 {
		return nil
	}
	addr := l.address(use.Object)
	policy := l.get(addr, use.Object.Type())
	level, known := l.unit.Int(use.Args[0])
	for i, field := range layer.ScratchBytes {
		switch {
		case known && level != int64(i):
		case known && len(use.Args) == 2 && l.layers.RoleOfValue(use.Args[1]) == layer.PerTeam:
			policy = l.insert(policy, field, l.extract(l.value(use.Args[1]), layer.Ends[0]))
		default:
			policy = l.insert(policy, field, l.outside(wideType))
		}
	}
	l.put(addr, policy)
	return policy
}

// bodyInSight returns the template as written for an instance past the budget, as a project's par_for soon is.
func (l *lowerer) bodyInSight(fn *front.Func) *front.Func {
	if pattern := fn.Pattern; l.layers != nil && fn.Body == nil && !fn.Model && pattern != nil && pattern.Body != nil && len(pattern.Params) == len(fn.Params) {
		return pattern
	}
	return fn
}

// looksLikeTrait reports whether a call that is not resolved gives a constant: Traits<T>::zero().
func (l *lowerer) looksLikeTrait(call *front.Call) bool {
	name, isName := call.Fun.(*front.Ident)
	return isName && name.Qualified && call.Func == nil && len(call.Args) == 0 && call.Type().Kind == front.Dependent && front.Expr(call) != l.statement
}

// isPosition reports whether an expression asks a group for an id or a range.
func (l *lowerer) isPosition(e front.Expr) bool {
	use := l.layers.UseOf(e)
	_, asks := axisRoles[use.Role]
	return (asks || use.Role == "global id" || use.Role == "lanes") && len(use.Args) == 0
}
