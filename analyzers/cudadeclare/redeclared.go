package cudadeclare

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkRedeclarations(u *unit.Reading, _ *targets.Info) {
	for _, fn := range u.Funcs {
		if fn.Space == front.UnknownSpace {
			continue
		}
		// An instance repeats the declarations of its template.
		for i := 1; i < len(fn.Decls) && fn.Pattern == nil; i++ {
			checkRedeclaration(u, fn, fn.Decls[0], fn.Decls[i])
		}
		if fn.Pattern != nil && fn.Pos.Instance() == 0 && len(fn.Decls) > 0 {
			checkSpecialization(u, fn)
		}
		for _, overridden := range fn.Overrides {
			checkOverride(u, fn, overridden)
		}
	}
	for _, v := range u.Vars {
		if v.Kind == front.Global && v.Memory != front.UnknownMemory {
			checkVariable(u, v)
		}
	}
}

func checkRedeclaration(u *unit.Reading, fn *front.Func, first, again front.Decl) {
	was, now := cmp.Or(first.Written, front.Host), cmp.Or(again.Written, front.Host)
	if was == now || was == front.UnknownSpace || now == front.UnknownSpace {
		return
	}
	var finding *unit.Finding
	name := gpurule.Name(fn)
	switch {
	case fn.Constexpr && (first.Written == front.NoSpace || again.Written == front.NoSpace), gpurule.InfersSpaces(u):
		return
	case was == front.Kernel || now == front.Kernel || gpurule.IsClang(u):
		finding = u.Errorf(again.Name, "'%s' is declared as %s here, but as %s before", name, kind(now), kind(was))
	case first.Definition && again.Definition:
		finding = u.Errorf(again.Name, "'%s' is defined again as %s, but nvcc does not overload on execution space", name, kind(now))
	case was != front.HostDevice:
		finding = u.Warnf(again.Name, "'%s' is declared as %s here, but as %s before, so nvcc makes it host-device", name, kind(now), kind(was))
	default:
		return
	}
	finding.Notef(first.Name, "the earlier declaration is here")
}

// checkSpecialization applies Clang's rule that an explicit specialization repeats its template's attributes.
func checkSpecialization(u *unit.Reading, fn *front.Func) {
	was, now := cmp.Or(fn.Pattern.Written, front.Host), cmp.Or(fn.Decls[0].Written, front.Host)
	if was != now && gpurule.IsClang(u) && fn.Pattern.Space != front.UnknownSpace && !u.Incomplete {
		u.Errorf(fn.Pos, "'%s' is specialized as %s, but its template is %s", gpurule.Name(fn), kind(now), kind(was)).
			Notef(fn.Pattern.Pos, "the template is declared here")
	}
}

func kind(space front.Space) string {
	if space == front.Kernel {
		return "a kernel"
	}
	return "a " + space.String() + " function"
}

func checkOverride(u *unit.Reading, fn, base *front.Func) {
	mine, theirs := spaces.SidesOf(fn.Space), spaces.SidesOf(base.Space)
	if mine == theirs || mine == 0 || theirs == 0 || base.Model || gpurule.InfersSpaces(u) {
		return
	}
	if gpurule.Generated(fn) || gpurule.Generated(base) || gpurule.ImpliedByConstexpr(fn) || gpurule.ImpliedByConstexpr(base) {
		return
	}
	level := unit.Error
	if gpurule.IsClang(u) || fn.Templated {
		if theirs&^mine == 0 {
			return // whatever calls the base can run the override
		}
		level = unit.Warning
	}
	u.Reportf(level, fn.Pos, "%s overrides %s, which has another execution space", gpurule.Describe(fn), gpurule.Describe(base)).
		Notef(base.Pos, "the overridden function is declared here")
}

func checkVariable(u *unit.Reading, v *front.Var) {
	for i := 1; i < len(v.Decls); i++ {
		if was, now := memoryOf(v.Decls[0]), memoryOf(v.Decls[i]); was != now {
			u.Warnf(v.Decls[i].Name, "'%s' is declared as a %s variable here, but as a %s variable before", v.Name, now, was).
				Notef(v.Decls[0].Name, "the earlier declaration is here")
		}
	}
}

func memoryOf(decl front.Decl) string {
	for _, name := range []string{"shared", "constant", "managed", "device"} {
		if gpurule.Attr(decl.Attrs, name) != nil {
			return "__" + name + "__"
		}
	}
	return "host"
}
