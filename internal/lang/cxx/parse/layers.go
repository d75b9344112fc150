package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// The models of Kokkos, SYCL and RAJA have no bodies that would lead to the code which their loops run.

// showsLayer reports whether a word shows a kernel, a team or a copy of such a library.
func (p *parser) showsLayer(at int) bool {
	switch p.tokens[at].Text {
	case "parallel_for", "parallel_reduce", "parallel_scan", "single_task", "forall", "team_barrier", "league_rank", "group_barrier", "deep_copy", "PerTeam",
		"thread_scratch", "create_mirror", "create_mirror_view":
		return true
	case layer.Portable: // on a lambda
		return at > 4 && p.kindAt(at-4) == token.RBracket
	}
	return at > 2 && p.tokens[at-2].Text == "RAJA" && p.kindAt(at+1) == token.Less || layer.IsLambdaMacro(p.tokens[at].Text)
}

// gatherKernel needs the call operators of what a library's loop is given, and what a lambda as written may call.
func (p *parser) gatherKernel(call *front.Call, in *front.Func, templated bool) {
	if templated && in != nil && call.Func == nil {
		for _, f := range p.candidatesOf(call, in) {
			if !f.Model && f.Templated && layer.IsMarked(f) {
				p.needFunc(f)
			}
		}
	} else if templated && call.Func != nil && layer.IsMarked(call.Func) {
		p.needFunc(call.Func)
	}
	if role, _ := layer.RoleOf(call); !role.RunsCode() {
		return
	}
	for _, arg := range call.Args {
		t := arg.Type()
		class, _ := p.templateOf(t)
		if t.Kind == front.Record && p.completeClass(t.Class) {
			class = t.Class
		}
		if class == nil || class.Model || class.Lambda != nil {
			continue
		}
		if b := p.lookupMember(class, "operator()", anyName); b != nil {
			for _, f := range b.funcs {
				p.needFunc(f)
			}
		}
	}
}

func (p *parser) templateOf(t *front.Type) (*front.Class, []*front.Type) {
	form, _ := t.Impl.(*dependent)
	if t.Kind != front.Dependent || form == nil || form.template == nil || form.template.primary == nil {
		return nil, nil
	}
	args := make([]*front.Type, len(form.args))
	for i, arg := range form.args {
		if arg.kind == typeArg {
			args[i] = arg.typ
		}
	}
	return form.template.primary.pattern, args
}

func (q questions) Template(t *front.Type) (class *front.Class, args []*front.Type) {
	return q.p.templateOf(t.NonReference())
}
