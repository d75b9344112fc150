package parse

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// After the declarations are read, gathering reads the bodies that matter and
// everything that they use in turn. It fills the unit's lists and counts.

type gathered struct {
	roots      []*front.Func      // explicitly instantiated
	outside    []*front.Directive // those that stand in no function
	parsed     map[*front.Directive]bool
	funcs      []*front.Func
	vars       []*front.Var
	used       []*front.Var
	budget     budget
	candidates []reachable
}

func (p *parser) listFunc(f *front.Func) {
	if info := funcOf(f); !info.listed && !f.Model && !f.Implicit {
		info.listed = true
		p.unit.Funcs = append(p.unit.Funcs, f)
	}
}

func (p *parser) listVar(v *front.Var) {
	if info := ownVarInfo(v); !info.listed && !v.Model {
		info.listed = true
		p.unit.Vars = append(p.unit.Vars, v)
	}
}

func (p *parser) needFunc(f *front.Func) {
	if f != nil && !funcOf(f).needed && (!f.Model || f.Implicit) {
		funcOf(f).needed = true
		p.gathered.funcs = append(p.gathered.funcs, f)
	}
}

func (p *parser) needVar(v *front.Var) {
	if info := ownVarInfo(v); !info.needed {
		info.needed = true
		p.gathered.vars = append(p.gathered.vars, v)
	}
}

// worthReading reports whether a function's body is read although nothing may use it.
func (p *parser) worthReading(f *front.Func) bool {
	from := funcOf(f).body
	switch {
	case p.source.Only != nil:
		return !f.Templated && p.source.Only[f.Name]
	case from == nil:
		return f.Body != nil || f.Defaulted
	case p.origin(from.at) == front.MainFile:
		return true
	case !f.Templated && (f.Written == front.Kernel || f.Written == front.Device && !f.Inline && !f.Static):
		return true
	}
	return p.hasNotable(from.at, p.after(from.at))
}

// worklist steps through a list that grows meanwhile.
type worklist struct {
	done  int
	count func() int
	step  func(i int)
}

func over[T any](list *[]T, step func(T)) *worklist {
	return &worklist{count: func() int { return len(*list) }, step: func(i int) { step((*list)[i]) }}
}

func (p *parser) gather() {
	g, u := &p.gathered, p.unit
	lists := []*worklist{
		over(&u.Funcs, func(f *front.Func) {
			if p.worthReading(f) {
				p.needFunc(f)
			}
		}),
		over(&u.Vars, func(v *front.Var) {
			if varOf(v).pendingInit == nil || v.Memory > front.UnknownMemory {
				p.needVar(v)
			}
		}),
		over(&g.roots, func(f *front.Func) {
			if !f.Templated && (p.source.Only == nil || p.source.Only[f.Name]) {
				f.Instantiated = true
				p.needFunc(f)
			}
		}),
		over(&g.outside, func(d *front.Directive) { p.gatherFrom(d, nil, d.Parent != nil && d.Parent.Declared().Templated) }),
		over(&u.Classes, p.gatherClass),
		over(&g.funcs, p.gatherFunc),
		over(&g.vars, p.gatherVar),
		over(&g.candidates, p.gatherCandidate),
	}
	for more := true; more; {
		more = false
		for _, list := range lists {
			for ; list.done < list.count(); list.done++ {
				list.step(list.done)
				more = true
			}
		}
	}
	p.sortLists()
}

func (p *parser) sortLists() {
	slices.SortStableFunc(p.unit.Directives, func(a, b *front.Directive) int {
		return cmp.Or(cmp.Compare(a.Pos().Instance(), b.Pos().Instance()), cmp.Compare(a.Pos(), b.Pos()))
	})
	for _, v := range p.gathered.used {
		slices.Sort(v.Uses)
		v.Uses = slices.Compact(v.Uses)
	}
}

func (p *parser) gatherClass(class *front.Class) {
	if class.Pos.Instance() != 0 || p.origin(class.Pos.Token()) != front.MainFile {
		return
	}
	for _, field := range class.Fields {
		if varOf(field).pendingInit != nil || field.Init != nil {
			p.needVar(field)
		}
	}
}

func (p *parser) gatherVar(v *front.Var) {
	if v.Model || v.Kind == front.Local {
		return
	}
	p.needInit(v)
	if v.Kind != front.Field && p.origin(v.Pos.Token()) <= front.ProjectHeader {
		p.listVar(v)
	}
	if v.Init != nil {
		p.gatherFrom(v.Init, nil, v.Templated)
	}
}

func (p *parser) gatherFunc(f *front.Func) {
	if !p.affords(f) {
		return
	}
	p.listFunc(f)
	p.needBody(f)
	p.gathered.budget.charge(f)
	p.instantiateDirectives(f)
	for _, param := range f.Params {
		if param.Init != nil {
			p.gatherFrom(param.Init, nil, f.Templated)
		}
	}
	for _, init := range f.Inits {
		p.gatherFrom(init, f, f.Templated)
	}
	if f.Body != nil {
		p.gatherFrom(f.Body, f, f.Templated)
		p.gatherRegions(f)
	}
	for _, part := range f.Parts {
		if !f.Templated {
			p.needFunc(part)
		}
	}
}

// gatherFrom notes what a tree uses. A template as written uses no function.
func (p *parser) gatherFrom(root front.Node, in *front.Func, templated bool) {
	need := func(object front.Object, at front.Pos) {
		switch object := object.(type) {
		case *front.Func:
			if object != nil && !templated {
				p.needFunc(object)
			}
		case *front.Var:
			if object.Kind != front.Field && !object.Automatic() {
				if object.Uses == nil {
					p.gathered.used = append(p.gathered.used, object)
				}
				object.Uses = append(object.Uses, at)
				p.needVar(object)
			}
		}
	}
	front.Inspect(root, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Ident:
			need(n.Object, n.Pos())
		case *front.Member:
			need(n.Object, n.NamePos)
		case *front.Call:
			need(n.Func, n.Pos())
			if p.unit.Layers != 0 {
				p.gatherKernel(n, in, templated)
			}
			if in != nil && !templated {
				p.countCall(n, in)
			}
		case *front.Construct:
			if need(n.Func, n.Pos()); !templated {
				p.needLifetime(n.Type().Element())
			}
		case *front.Delete:
			need(n.Destructor, n.Pos())
			need(n.Func, n.Pos())
		case *front.Lambda:
			p.needFunc(n.Func)
		case *front.RangeFor:
			for _, f := range n.Calls {
				need(f, n.Pos())
			}
		case *front.DeclStmt:
			for _, v := range n.Vars {
				if !v.Automatic() {
					p.listVar(v)
				}
			}
		case *front.Directive:
			p.listDirective(n)
		default:
			need(front.Callee(n), n.Pos())
		}
		return true
	})
}

// needLifetime needs what making an object of a class needs besides the constructor.
func (p *parser) needLifetime(t *front.Type) {
	if t.Kind != front.Record || !t.Class.Defined || classOf(t.Class).made {
		return
	}
	classOf(t.Class).made = true
	p.needFunc(p.special(t, front.TheDestructor).f)
	for _, method := range t.Class.Methods {
		if method.Virtual {
			p.needFunc(method)
		}
	}
}
