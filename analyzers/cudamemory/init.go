package cudamemory

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkInitialisers(u *unit.Reading, info *targets.Info) {
	for _, v := range u.Vars {
		owner := v.Func()
		switch {
		case !v.Type.Element().NonReference().Known() || v.Extern && v.Init == nil:
		case v.Memory == front.SharedMemory:
			checkShared(u, v)
		case spaces.OnDevice(v):
			checkDevice(u, v, spaces.MemoryName(v.Memory))
		case v.Kind == front.Local && v.Static && v.Memory == front.OrdinaryMemory && owner != nil && !gpurule.IsClang(u):
			if info.Needed(owner)&front.DeviceSide != 0 && !gpurule.ImpliedByConstexpr(owner) {
				checkDevice(u, v, "static")
			}
		}
	}
}

// defaultConstruction returns the constructor that runs for v if v has no initialiser with a value.
func defaultConstruction(v *front.Var) (fn *front.Func, ok bool) {
	switch init := v.Init.(type) {
	case nil:
		return nil, true
	case *front.Construct:
		return init.Func, len(init.Args) == 0 && !init.T.IsScalar()
	case *front.InitList:
		return nil, len(init.Elems) == 0 && init.T.Element().Kind == front.Record
	}
	return nil, false
}

func checkShared(u *unit.Reading, v *front.Var) {
	constructor, isDefault := defaultConstruction(v)
	if !isDefault {
		u.Errorf(v.Pos, "__shared__ variable '%s' cannot have an initialiser: assign to it, then synchronise", v.Name)
		return
	}
	culprit := gpurule.NotEmpty(u, constructor)
	if culprit == nil {
		culprit = gpurule.NotEmpty(u, destructorOf(u, v))
	}
	if culprit != nil {
		u.Reportf(gpurule.Level(u, unit.Warning, unit.Error), v.Pos, "__shared__ variable '%s' needs %s that is not empty, which cannot be run for it",
			v.Name, kindOf(culprit)).Notef(culprit.Pos, "'%s' is not empty", gpurule.Name(culprit))
	}
}

func checkDevice(u *unit.Reading, v *front.Var, memory string) {
	if culprit := gpurule.NotEmpty(u, destructorOf(u, v)); culprit != nil && !v.Constexpr {
		u.Errorf(v.Pos, "%s variable '%s' needs a destructor that is not empty, which cannot be run on the device", memory, v.Name).
			Notef(culprit.Pos, "'%s' is not empty", gpurule.Name(culprit))
		return
	}
	if constructor, isDefault := defaultConstruction(v); isDefault && gpurule.NotEmpty(u, constructor) == nil {
		return
	}
	// An address that is constant for the host need not be so for the device.
	holdsAddress := v.Type.Kind == front.Pointer && spaces.OnDevice(v) && u.Options.Sides&front.DeviceSide != 0
	if v.Constexpr && !holdsAddress {
		return
	}
	init := v.Init
	if v.Type.IsReference() {
		init = &front.Unary{Typed: front.Typed{Span: front.Span{First: init.Pos(), Last: init.End()}, T: front.PointerTo(v.Type.Elem)}, Op: "&", X: init}
	}
	if obstacle := gpurule.Dynamic(u, init); obstacle != nil {
		finding := u.Errorf(definition(v), "the initialiser of %s variable '%s' must be constant on the device, but %s", memory, v.Name, obstacle.Why)
		if u.Locate(obstacle.Pos).Line != u.Locate(definition(v)).Line {
			finding.Notef(obstacle.Pos, "this part is not constant")
		}
	}
}

func destructorOf(u *unit.Reading, v *front.Var) *front.Func {
	if v.Type.Element().Kind != front.Record {
		return nil
	}
	return u.Special(v.Type, front.TheDestructor).Func
}

func kindOf(fn *front.Func) string {
	if fn.Kind == front.Destructor {
		return "a destructor"
	}
	return "a constructor"
}

// definition returns the place of v's name where it is defined.
func definition(v *front.Var) front.Pos {
	for _, decl := range v.Decls {
		if decl.Definition {
			return decl.Name
		}
	}
	return v.Pos
}
