package parse

import "github.com/hpcvet/hpcvet/front"

// What threads run is followed even where no call was resolved or instantiated,
// so the bodies that such calls may lead to are read as they are written.

// reachable is a function that a region may call, through depth calls.
type reachable struct {
	f     *front.Func
	depth int
}

const (
	deepestCandidate = 4
	mostCandidates   = 8 // of one call
)

// gatherRegions looks for the candidates of the constructs in a function.
func (p *parser) gatherRegions(f *front.Func) {
	if p.options.GPU != front.NoModel || f.Body == nil || !p.hasNotable(f.Body.Pos().Token(), f.Body.End().Token()) {
		return
	}
	front.Inspect(f.Body, func(n front.Node) bool {
		d, isDirective := n.(*front.Directive)
		if isDirective && d.Body != nil {
			p.gatherCalls(d.Body, reachable{f, 0})
		}
		return !isDirective
	})
}

func (p *parser) gatherCandidate(c reachable) {
	if p.needFunc(c.f); c.depth < deepestCandidate && p.affords(c.f) {
		if p.needBody(c.f); c.f.Body != nil {
			p.gatherCalls(c.f.Body, c)
		}
	}
}

func (p *parser) gatherCalls(code front.Node, in reachable) {
	front.Inspect(code, func(n front.Node) bool {
		if call, ok := n.(*front.Call); ok {
			for _, f := range p.candidatesOf(call, in.f) {
				if info := funcOf(f); !info.candidate && !f.Model && !f.Implicit {
					info.candidate = true
					p.gathered.candidates = append(p.gathered.candidates, reachable{f, in.depth + 1})
				}
			}
		}
		return true
	})
}

// candidatesOf returns the functions that a call in a function may stand for, if they are few.
func (p *parser) candidatesOf(call *front.Call, in *front.Func) (all []*front.Func) {
	var name string
	switch callee := front.Unparen(call.Fun).(type) {
	case *front.Ident:
		if all = callee.Overloads; callee.Object == nil {
			name = callee.Name
		}
	case *front.Member:
		if _, onThis := callee.X.(*front.This); onThis && callee.Object == nil {
			name = callee.Name
		}
	}
	if call.Func != nil {
		return []*front.Func{call.Func}
	}
	if own := in.Class(); len(all) == 0 && name != "" && own != nil {
		for _, class := range p.unit.Classes {
			for _, method := range class.Methods {
				if method.Name == name && (class == own || own.Templated && class.Templated) {
					all = append(all, method)
				}
			}
		}
	}
	var fitting []*front.Func
	for _, f := range all {
		if n := len(call.Args); n == len(f.Params) || n < len(f.Params) && f.Params[n].Init != nil {
			fitting = append(fitting, f)
		}
	}
	if len(fitting) > mostCandidates {
		return nil
	}
	return fitting
}
