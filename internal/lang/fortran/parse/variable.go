package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// variable is a variable with what its declarations have said so far.
type variable struct {
	front.Var
	info     front.FortranVar
	elem     *front.Type // nil until a declaration gives it
	shape    *front.FortranType
	value    front.Value // of a named constant
	external bool
	// function is what it turned out to be when it was called.
	function *front.Func
}

func stateOf(v *front.Var) *variable { return v.Impl.(*variable) }

func (p *parser) entity(name string, pos front.Pos) front.Entity {
	e := front.Entity{Name: name, Pos: pos, Model: p.source.Files[0].Origin == front.ModelHeader}
	if p.scope != nil {
		e.Parent = p.scope.owner
	}
	return e
}

func (p *parser) newVariable(name string, pos front.Pos) *variable {
	v := p.variables.New()
	v.Entity, v.Type = p.entity(name, pos), unknown
	v.Impl, v.Fortran = v, &v.info
	switch v.Parent.(type) {
	case *front.Func:
		v.Kind = front.Local
	case *front.Class:
		v.Kind = front.Field
	}
	return v
}

// declare returns the variable that the current scope has by that name, and makes it if need be.
func (p *parser) declare(name string, pos front.Pos) *variable {
	s := p.scope
	if known, ok := s.names[name].(*front.Var); ok {
		return stateOf(known)
	}
	v := p.newVariable(name, pos)
	v.info.Block = s.block
	if name != "" && s.names[name] == nil {
		s.names[name], s.declared = &v.Var, append(s.declared, v)
	}
	return v
}

func (v *variable) setType(elem *front.Type) {
	v.elem = elem
	v.retype(elem)
}

func (v *variable) setShape(shape *front.FortranType) {
	v.shape = shape
	v.retype(v.Type.Element())
}

func (v *variable) retype(elem *front.Type) {
	if v.Type = elem; v.shape != nil {
		v.Type = arrayOf(elem, v.shape)
	}
}

// typeImplicitly gives a variable the type of its first letter, if no declaration has given it one.
func (v *variable) typeImplicitly(s *scope) {
	if v.elem != nil || v.Name == "" {
		return
	}
	if t := s.implicitType(v.Name); t != nil && !s.open {
		v.retype(t)
	}
}

// settle completes a variable at the end of its specification part.
func (p *parser) settle(v *variable, s *scope) {
	if v.elem == nil && !v.external {
		v.typeImplicitly(s)
		v.info.Attributes |= front.ImplicitlyTyped
	}
	if v.Type.HasForm(front.AssumedShape) && v.Has(front.Allocatable|front.IsPointer) {
		v.setShape(&front.FortranType{Form: front.DeferredShape, Dims: v.shape.Dims})
	} else if v.Type.HasForm(front.AssumedSize) && v.Constexpr {
		v.setShape(&front.FortranType{Form: front.ValueShape, Dims: v.shape.Dims})
	} else if v.Type.HasForm(front.ExplicitShape) {
		v.Type.Len = elements(v.shape.Dims)
	}
	if v.external && v.Type.Kind != front.Function {
		v.Type = functionType(v.Type)
	}
	savable := v.Kind == front.Local && !v.Constexpr && !v.Has(front.IsResult) && v.Type.Len != front.VariableLength
	if savable && (s.saveAll || v.Init != nil) && v.info.CrayPointer == nil {
		v.info.Attributes |= front.Save
	}
	v.Static = v.Kind == front.Local && v.Has(front.Save)
	switch {
	case v.Has(front.CUDADevice):
		v.Memory = front.DeviceMemory
	case v.Has(front.CUDAConstant):
		v.Memory = front.ConstantMemory
	case v.Has(front.CUDAShared):
		v.Memory = front.SharedMemory
	case v.Has(front.CUDAManaged):
		v.Memory = front.ManagedMemory
	}
}

// elements returns the size of an array with explicit bounds, as front.Type.Len has it.
func elements(dims []front.Dim) int64 {
	count := int64(1)
	for _, dim := range dims {
		lower, upper := integer(1), evaluate(dim.Upper)
		if dim.Lower != nil {
			lower = evaluate(dim.Lower)
		}
		extent := max(upper.Int-lower.Int+1, 0)
		switch {
		case lower.Constant == front.No || upper.Constant == front.No:
			return front.VariableLength
		case !lower.Known || !upper.Known || count < 0 || extent > 1<<31 || count > 1<<31:
			count = front.UnknownLength
		default:
			count *= extent
		}
	}
	return count
}

// closeSpecification completes the variables of a scope, and mends the names
// that were used before they were declared. It returns the variables.
func (p *parser) closeSpecification(s *scope, early int) (vars []*front.Var) {
	for _, id := range p.early[early:] {
		if v, ok := s.names[id.Name].(*front.Var); ok {
			id.Object = v
		}
	}
	for _, v := range s.declared {
		p.settle(v, s)
		if v.external && v.Kind != front.Param && !v.Has(front.IsPointer|front.IsResult) {
			s.names[v.Name] = p.asFunction(v)
		} else {
			vars = append(vars, &v.Var)
		}
	}
	for _, id := range p.early[early:] {
		if v, ok := id.Object.(*front.Var); ok {
			id.T = v.Type
		}
	}
	p.early, s.declared = p.early[:early], nil
	shareStorage(vars)
	for _, v := range vars {
		if v.Kind == front.Global || v.Static {
			p.unit.Vars = append(p.unit.Vars, v)
		}
	}
	return vars
}

// shareStorage makes static what an equivalence ties to a static variable.
func shareStorage(vars []*front.Var) {
	work := slices.DeleteFunc(slices.Clone(vars), func(v *front.Var) bool { return v.Fortran.Equivalences == nil || v.Automatic() })
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		for _, set := range v.Fortran.Equivalences {
			for _, object := range set {
				if other := front.BaseVar(object); other != nil && other.Kind == front.Local && !other.Static && other.Parent == v.Parent {
					other.Static, work = true, append(work, other)
				}
			}
		}
	}
}

// asFunction returns the external procedure that was declared like a variable.
func (p *parser) asFunction(v *variable) *front.Func {
	if v.function != nil {
		return v.function
	}
	result := v.Type
	if result.Kind == front.Function {
		result = result.Elem
	}
	f := p.external(v.Name, v.Pos, result)
	if like := v.info.Interface; like != nil {
		f.Type, f.Params, f.Space, f.Written = like.Type, like.Params, like.Space, like.Written
		f.Fortran = &front.FortranFunc{Attributes: like.Fortran.Attributes&^front.BindC | front.InterfaceBody, Result: like.Fortran.Result}
	}
	if p.owns(v.Pos) {
		v.function = f
	}
	return f
}

// owns reports whether what is declared at pos belongs to this reading, which may change it.
func (p *parser) owns(pos front.Pos) bool { return pos.Instance() == p.file.serial }

// external returns a procedure of which only the name and perhaps the result are known.
func (p *parser) external(name string, pos front.Pos, result *front.Type) *front.Func {
	return &front.Func{Entity: front.Entity{Name: name, Pos: pos}, Type: functionType(result),
		Fortran: &front.FortranFunc{Attributes: front.ImplicitInterface}}
}

// declareImplicitly makes a variable of a name that no statement declares. It
// returns nil under implicit none.
func (p *parser) declareImplicitly(name string, pos front.Pos) *front.Var {
	s := p.scope.unitScope()
	t := s.implicitType(name)
	if t == nil {
		return nil
	}
	if s.owner != nil { // its first use may be in a construct, which does not make it local to that
		pos = s.owner.Declared().Pos
	}
	v := p.newVariable(name, pos)
	v.Parent, v.Type = s.owner, t
	v.info.Attributes = front.ImplicitlyTyped | front.Undeclared
	s.names[name] = &v.Var
	if f, ok := s.owner.(*front.Func); ok {
		v.Kind, v.Static = front.Local, s.saveAll
		f.Fortran.Locals = append(f.Fortran.Locals, &v.Var)
	}
	return &v.Var
}

// constructVariable declares a counter or an associate name in the current construct.
func (p *parser) constructVariable(name string, pos front.Pos, t *front.Type) *front.Var {
	v := p.newVariable(name, pos)
	v.Kind, v.Type, v.elem = front.Local, t, t.Element()
	p.scope.names[name] = &v.Var
	return &v.Var
}
