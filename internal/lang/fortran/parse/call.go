package parse

import (
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/models"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// subroutineCall reads the launch and the arguments of a call statement.
func (p *parser) subroutineCall(x front.Expr) front.Expr {
	launch := p.launch()
	var args []front.Expr
	if p.is(scan.LParen) {
		args = p.arguments()
	}
	var object front.Object
	switch x := x.(type) {
	case *front.Ident:
		object = x.Object
	case *front.Member:
		object = x.Object
	}
	call, ok := p.call(x, object, args).(*front.Call)
	if !ok {
		call = &front.Call{Typed: p.typed(x.Pos(), unknown), Fun: x, Args: args}
	}
	call.Launch, call.T = launch, front.Basic(front.Void)
	return call
}

// launch = [ "<<<" value { "," value } ">>>" ], where a value may be *, a list, or stream=s.
func (p *parser) launch() *front.Launch {
	first := p.pos()
	if !p.accept(scan.LChevrons) {
		return nil
	}
	launch := &front.Launch{}
	for more := !p.is(scan.RChevrons); more; more = p.accept(scan.Comma) {
		start, after := p.pos(), p.tokens[scan.SkipParentheses(p.tokens, p.at)].Kind
		if p.is(scan.LParen) && (after == scan.Comma || after == scan.RChevrons) {
			sizes := p.arguments()
			launch.Args = append(launch.Args, &front.Opaque{Typed: p.typed(start, unknown), Operands: sizes})
		} else {
			launch.Args = append(launch.Args, p.argument())
		}
	}
	p.expect(scan.RChevrons)
	launch.Span = p.from(first)
	return launch
}

// call makes a call of what x names, or a structure constructor. The object may be nil.
func (p *parser) call(x front.Expr, object front.Object, args []front.Expr) front.Expr {
	call := &front.Call{Typed: p.typed(x.Pos(), unknown), Fun: x, Args: args}
	var like *front.Func // what tells the interface
	switch object := object.(type) {
	case *front.Func:
		call.Func = object
	case *front.Var:
		if like = object.Fortran.Interface; object.Type.Kind == front.Function {
			call.T = object.Type.Elem
		}
	case *front.Class:
		return &front.Constructed{Typed: p.typed(x.Pos(), typeOf(object).plain), Elems: args}
	case *front.Generic:
		var ruledOut bool
		if call.Func, ruledOut = choose(object.Specifics, args); ruledOut && object.Type != nil {
			return &front.Constructed{Typed: p.typed(x.Pos(), typeOf(object.Type).plain), Elems: args}
		} else if signature, ok := models.Intrinsic(object.Name); ok && ruledOut {
			call.Func = p.modelled(object.Name, signature, nil)
		}
	case *front.Binding:
		call.Func, like = bound(call, object)
	}
	if p.unit.Stats.Calls++; call.Func != nil {
		p.unit.Stats.ResolvedCalls++
		like = call.Func
	}
	if like != nil {
		call.T = p.resultType(like, args)
		call.IsLValue = like.Fortran.Result.Has(front.IsPointer)
	}
	return call
}

// bound resolves a type-bound call. The callee is nil for a procedure pointer.
func bound(call *front.Call, binding *front.Binding) (callee, like *front.Func) {
	selected := call.Fun.(*front.Member)
	for _, candidate := range binding.Specifics {
		if overriding, ok := member(selected.X.Type().Element().Class, candidate.Name).(*front.Binding); ok {
			candidate = overriding
		}
		selected.Object, call.Func = candidate, candidate.Func
		if candidate.Func != nil && fits(candidate.Func, call.Actuals()) == front.Yes {
			binding = candidate
			break
		}
	}
	if selected.Object = binding; binding.Pointer || binding.Func == nil {
		return nil, binding.Func
	} else if !selected.X.Type().Element().Fortran.Polymorphic {
		return binding.Func, binding.Func
	}
	virtual := *binding.Func
	virtual.Virtual, virtual.Body, virtual.Defined = true, nil, false
	return &virtual, &virtual
}

// choose returns the specific procedure that takes the arguments, and whether none can.
func choose(specifics []*front.Func, args []front.Expr) (chosen *front.Func, ruledOut bool) {
	possible := 0
	for _, f := range specifics {
		switch fits(f, (&front.Call{Func: f, Args: args}).Actuals()) {
		case front.Yes:
			if !f.Has(front.Elemental) {
				return f, false
			}
			chosen = f
		case front.Maybe:
			possible++
		}
	}
	if possible > 0 {
		return nil, false
	}
	return chosen, chosen == nil
}

// fits compares actual arguments with dummy ones by type, kind, rank and CUDA's attributes.
func fits(f *front.Func, actuals []front.Expr) front.Answer {
	if f.Has(front.ImplicitInterface) {
		return front.Maybe
	} else if len(actuals) > len(f.Params) {
		return front.No
	}
	answer := front.Yes
	for i, param := range f.Params {
		if actuals[i] == nil {
			if !param.Has(front.Optional) {
				return front.No
			}
			continue
		}
		switch compatible(param.Type, actuals[i].Type(), f.Has(front.Elemental)) {
		case front.No:
			return front.No
		case front.Maybe:
			answer = front.Maybe
		}
		if param.Has(front.CUDADevice) != front.BaseVar(actuals[i]).Has(front.CUDADevice) {
			answer = front.Maybe
		}
	}
	return answer
}

func compatible(dummy, actual *front.Type, elemental bool) front.Answer {
	d, a := dummy.Element(), actual.Element()
	switch {
	case !d.Known() || !a.Known():
		return front.Maybe
	case !elemental && !dummy.HasForm(front.AssumedRank) && dummy.Rank() != actual.Rank():
		return front.No
	case d.Kind == front.Void:
		return front.Yes
	case d.Category() != a.Category():
		return front.No
	case d.Kind == front.Function, a.Kind == front.Void:
		return front.Maybe
	case d.Kind == front.Record:
		for class, depth := a.Class, 0; class != nil && depth < 1000; class, depth = parentType(class), depth+1 {
			if (class == d.Class || !d.Class.Defined && class.Name == d.Class.Name) && (depth == 0 || d.Fortran.Polymorphic) {
				return front.Yes
			} else if !class.Defined || !d.Class.Defined || class.Name == d.Class.Name && class != d.Class {
				return front.Maybe
			}
		}
		return front.No
	case bytesOf(d) == 0 || bytesOf(a) == 0:
		return front.Maybe
	case bytesOf(d) != bytesOf(a):
		return front.No
	}
	return front.Yes
}

// defined resolves a defined operator or assignment, by its generic name.
func (p *parser) defined(name string, operands ...front.Expr) (*front.Type, *front.Func) {
	var specifics []*front.Func
	if generic, ok := p.lookup(name).object.(*front.Generic); ok {
		specifics = slices.Clone(generic.Specifics)
	}
	for _, operand := range operands {
		if t := operand.Type().Element(); t.Kind == front.Record {
			if binding, ok := member(t.Class, name).(*front.Binding); ok {
				for _, candidate := range binding.Specifics {
					if candidate.Func != nil {
						specifics = append(specifics, candidate.Func)
					}
				}
			}
		}
	}
	if f, _ := choose(specifics, operands); f != nil {
		return p.resultType(f, operands), f
	}
	return unknown, nil
}

func (p *parser) resultType(f *front.Func, args []front.Expr) *front.Type {
	t := f.Type.Elem
	if signature, ok := f.Impl.(models.Signature); ok {
		t = p.modelledResult(f, signature, args)
	}
	rank := t.Rank()
	if f.Has(front.Elemental) {
		for _, arg := range args {
			rank = max(rank, arg.Type().Rank())
		}
	}
	if t.Kind == front.Void && t.Fortran == nil {
		return unknown
	}
	return p.ranked(t, rank)
}

// modelled returns an intrinsic procedure, or one of the module that a model stands in for.
func (p *parser) modelled(name string, signature models.Signature, module front.Object) *front.Func {
	if f := p.models[name]; f != nil {
		return f
	}
	f := &front.Func{Entity: front.Entity{Name: name, Parent: module, Model: true, Impl: signature}, Type: procedureType, Fortran: &front.FortranFunc{}}
	if module == nil {
		f.Fortran.Attributes = front.Intrinsic
	}
	if signature.Elemental {
		f.Fortran.Attributes |= front.Elemental | front.Pure
	} else if module == nil && signature.Result != "subroutine" {
		f.Fortran.Attributes |= front.Pure
	}
	if signature.Result == "subroutine" {
		f.Type = functionType(front.Basic(front.Void))
	}
	if signature.Device {
		f.Space, f.Written = front.Device, front.Device
	}
	for _, word := range signature.Words {
		name, arg, _ := strings.Cut(word, "=")
		f.Attrs = append(f.Attrs, &front.Attr{Name: "hpcvet::" + name, Args: []front.Expr{&front.Literal{Typed: front.Typed{T: characterType}, Kind: front.StringLiteral, Text: arg}}})
	}
	for _, param := range signature.Params {
		v := p.newVariable(param.Name, front.NoPos)
		v.Kind, v.Parent, v.info.Attributes = front.Param, f, front.Optional
		if param.In {
			v.info.Attributes |= front.IntentIn
		}
		if param.Out {
			v.info.Attributes |= front.IntentOut
		}
		f.Params = append(f.Params, &v.Var)
	}
	p.models[name] = f
	return f
}

var namedTypes = map[string]*front.Type{
	"integer": integerType, "integer8": scalar(front.IntegerCategory, 8), "real": realType, "double": scalar(front.RealCategory, 8),
	"complex": scalar(front.ComplexCategory, 4), "doublecomplex": scalar(front.ComplexCategory, 8), "logical": logicalType, "character": characterType,
}

// argumentAt returns the argument that has the keyword or stands at the position, or nil.
func argumentAt(args []front.Expr, keyword string, position int) front.Expr {
	for i, arg := range args {
		if named, ok := arg.(*front.KeywordArg); ok && named.Name == keyword {
			return named.X
		} else if !ok && i == position {
			return arg
		}
	}
	return nil
}

// modelledResult applies the rules that the intrinsics in models/tables.txtar explain.
func (p *parser) modelledResult(f *front.Func, signature models.Signature, args []front.Expr) *front.Type {
	rule, named, _ := strings.Cut(signature.Result, " ")
	if t := namedTypes[rule]; t != nil {
		if kind := argumentAt(args, "kind", -1); kind != nil {
			return scalar(t.Category(), p.constant(kind))
		}
		return t
	}
	first := unknown
	if arg := argumentAt(args, "", 0); arg != nil {
		first = arg.Type()
	}
	t := first.Element()
	if namedTypes[named] != nil {
		t = namedTypes[named]
	}
	dim := argumentAt(args, "dim", 1)
	switch rule {
	case "same":
		return first
	case "scalar":
		return t
	case "magnitude":
		if t.Kind == front.Complex {
			return t.Elem
		}
		return t
	case "convert":
		position := 1 + int(truth(t.Kind == front.Complex))
		if kind := argumentAt(args, "kind", position); kind != nil {
			return scalar(t.Category(), p.constant(kind))
		} else if t == realType && first.Category() == front.ComplexCategory {
			return first.Element().Elem
		}
		return t
	case "reduce":
		if dim != nil && dim.Type().Category() == front.IntegerCategory {
			return p.ranked(t, first.Rank()-1)
		}
		return t
	case "bounds":
		return p.ranked(integerType, int(truth(dim == nil)))
	case "vector":
		return p.ranked(t, 1)
	case "type":
		if class := classOf(p.fromModule(use{module: f.Parent.Declared().Name}, p.scope, named).object); class != nil {
			return typeOf(class).plain
		}
	}
	return unknown
}

var (
	modelModules sync.Map // *models.Module to func() *Module
	// Serial numbers from here up are those of models.
	modelSerials = 1 << 31
	modelLock    sync.Mutex
)

// modelModule reads a model, once in a process.
func modelModule(model *models.Module) *Module {
	read, known := modelModules.Load(model)
	if !known {
		read, _ = modelModules.LoadOrStore(model, sync.OnceValue(func() *Module {
			modelLock.Lock()
			modelSerials++
			serial := modelSerials
			modelLock.Unlock()
			// The models are tested to be read without an error.
			source, _ := scan.Run(model.Name, &scan.Config{Form: scan.Free, Read: func(string) (string, error) { return model.Source, nil }})
			source.Files[0].Origin = front.ModelHeader
			file, _ := Interfaces(source, front.Options{Language: front.Fortran}, nil, serial)
			file.Modules[model.Name].scope.model = model
			return file.Modules[model.Name]
		}))
	}
	return read.(func() *Module)()
}
