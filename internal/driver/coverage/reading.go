package coverage

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// The causes that show in the tree. Front ends and passes name others.
const (
	unparsed        = "text that was not understood"
	unknownTypes    = "unknown types or names"
	unknownCallees  = "calls of unknown functions"
	indirectCalls   = "calls through pointers or virtual functions"
	uninstantiated  = "templates that nothing instantiates"
	tooManyInstance = "further instances of a much-used template"
)

// verdict is how well a piece of code was checked. The zero value says in full.
type verdict struct {
	coverage front.Coverage
	cause    string
}

func inPart(cause string) verdict { return verdict{front.CheckedInPart, cause} }

func (v verdict) or(other verdict) verdict {
	if other.coverage > v.coverage {
		return other
	}
	return v
}

// site is a construct in the tree.
type site struct {
	span front.Span
	kind front.ConstructKind
	name string
	code front.Node // what runs in parallel; nil if only a pass knows
}

type reading struct {
	*front.Unit
	gaps    []front.Gap // by token
	callees map[*front.Func]verdict
	reached map[int]bool // the tokens that begin a directive, a launch or a body
}

func ofReading(u *front.Unit) []Construct {
	all := Lost(u.Account.Lost)
	if len(u.Account.Written)+len(u.Account.Constructs)+len(u.Directives) == 0 && u.Options.GPU == front.NoModel {
		return all
	}
	r := &reading{Unit: u, gaps: slices.Clone(u.Account.Gaps), callees: map[*front.Func]verdict{}, reached: map[int]bool{}}
	for _, skip := range u.Stats.Skipped {
		if skip.Cause == "malformed directive" {
			continue // it has a finding of its own
		} else if strings.HasPrefix(skip.Cause, "syntax") {
			skip.Cause = unparsed
		}
		r.gaps = append(r.gaps, front.Gap{Pos: skip.Pos, Coverage: front.CheckedInPart, Cause: skip.Cause})
	}
	byToken := func(a, b front.Gap) int { return cmp.Compare(a.Pos.Token(), b.Pos.Token()) }
	slices.SortStableFunc(r.gaps, byToken)
	slices.SortStableFunc(u.Account.Gaps, byToken)
	for _, d := range u.Directives {
		r.reached[d.Pos().Token()] = true
	}
	for _, fn := range u.Funcs {
		if fn.Body != nil {
			all = append(all, r.ofFunc(fn)...)
		}
	}
	for _, declared := range u.Account.Constructs {
		all = r.add(all, site{span: declared.Span, kind: declared.Kind}, r.gapIn(declared.Span))
	}
	return append(all, r.unreached()...)
}

func (r *reading) add(all []Construct, s site, v verdict) []Construct {
	at := r.Locate(s.span.First)
	if at.Origin > front.ProjectHeader {
		return all
	}
	// The unit's text must not outlive it.
	return append(all, Construct{Position: at.Position, EndLine: r.Locate(s.span.Last).Line, Kind: s.kind, Name: strings.Clone(s.name),
		Coverage: v.coverage, Cause: v.cause, Unreached: v.cause == uninstantiated,
		Unknown: slices.Contains([]string{unparsed, unknownTypes, unknownCallees, front.DoubtfulText}, v.cause)})
}

func (r *reading) ofFunc(fn *front.Func) (all []Construct) {
	sites := r.sitesIn(fn)
	if len(sites) == 0 {
		return nil
	}
	// What a pass says of the function as a whole holds for each construct in it.
	whole := r.gapIn(front.Span{First: fn.Pos, Last: fn.Pos})
	for _, gap := range within(r.Account.Gaps, fn.Body.Span) {
		if !slices.ContainsFunc(sites, func(s site) bool { return s.span.Contains(gap.Pos) }) {
			whole = whole.or(verdict{gap.Coverage, gap.Cause})
		}
	}
	for _, s := range sites {
		v := r.ofCode(s.code).or(whole).or(r.gapIn(s.span))
		if fn.Templated {
			v = inPart(uninstantiated) // what depends on no parameter was checked
		}
		all = r.add(all, s, v)
	}
	return all
}

func (r *reading) sitesIn(fn *front.Func) (sites []site) {
	if r.reached[fn.Body.First.Token()] = true; fn.Space == front.Kernel || fn.Written == front.Kernel {
		sites = append(sites, site{fn.Body.Span, front.KernelConstruct, fn.Name, fn.Body})
	}
	var outer *front.Directive
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Directive:
			if isParallel(n) && (outer == nil || !outer.Contains(n.Pos())) {
				outer, sites = n, append(sites, site{n.Span, front.RegionConstruct, n.Name, n})
			}
		case *front.Call:
			if n.Launch == nil {
				break
			}
			r.reached[n.Launch.First.Token()] = true
			launch := site{span: front.Span{First: n.Launch.First, Last: n.End()}, kind: front.LaunchConstruct}
			if n.Func != nil {
				launch.name = n.Func.Name
			} else {
				launch.code = n
			}
			sites = append(sites, launch)
		}
		return true
	})
	return sites
}

func isParallel(d *front.Directive) bool {
	return d.Body != nil && d.Has("parallel", "teams", "target", "task", "taskloop", "simd", "for", "do", "sections", "workshare",
		"distribute", "loop", "kernels", "serial")
}

// gapIn returns the worst that was recorded in a span.
func (r *reading) gapIn(span front.Span) (v verdict) {
	for _, gap := range within(r.gaps, span) {
		v = v.or(verdict{gap.Coverage, gap.Cause})
	}
	return v
}

// within returns those of the sorted gaps that lie in a span.
func within(gaps []front.Gap, span front.Span) []front.Gap {
	gaps = gaps[sort.Search(len(gaps), func(i int) bool { return gaps[i].Pos.Token() >= span.First.Token() }):]
	return gaps[:sort.Search(len(gaps), func(i int) bool { return !span.Contains(gaps[i].Pos) })]
}

// ofCode looks for what is unknown in a piece of code, and in all that it calls.
func (r *reading) ofCode(code front.Node) (v verdict) {
	front.Inspect(code, func(n front.Node) bool {
		if v.coverage == front.Checked {
			v = r.ofNode(n)
		}
		return v.coverage == front.Checked
	})
	return v
}

func (r *reading) ofNode(n front.Node) verdict {
	switch n := n.(type) {
	case *front.BadStmt, *front.BadExpr:
		return inPart(unparsed)
	case *front.Ident:
		if _, isVariable := n.Object.(*front.Var); isVariable && n.Type().Kind == front.Unknown {
			return inPart(unknownTypes)
		}
	case *front.Member:
		if n.X.Type().Kind == front.Unknown {
			return inPart(unknownTypes)
		}
	case *front.Index:
		if n.Type().Kind == front.Unknown {
			return inPart(unknownTypes)
		}
	case *front.Binary:
		if n.Op.Assigns() && n.X.Type().Kind == front.Unknown {
			return inPart(unknownTypes)
		}
	case *front.Lambda:
		if n.Func != nil && !n.Func.Templated {
			return r.ofCallee(n.Func)
		}
	case *front.Call:
		if callees := r.Account.Callees[n]; len(callees) > 0 && !slices.Contains(callees, nil) {
			var v verdict
			for _, fn := range callees {
				v = v.or(r.ofCallee(fn))
			}
			return v
		}
		if n.Func == nil && isPointerOrDummy(n.Fun) || n.Func != nil && n.Func.Virtual && !n.Func.Model {
			return inPart(indirectCalls)
		} else if n.Func == nil {
			return inPart(unknownCallees)
		}
	}
	return r.ofCallee(front.Callee(n))
}

// isPointerOrDummy reports whether a callee is chosen at run time: by a pointer, or as one of Fortran's dummy procedures.
func isPointerOrDummy(callee front.Expr) bool {
	v := front.VarOf(callee)
	return front.Unparen(callee).Type().Kind == front.Pointer || v != nil && v.Fortran != nil && v.Type.Kind == front.Function
}

func (r *reading) ofCallee(fn *front.Func) verdict {
	if fn == nil || fn.Model || fn.Implicit || fn.Space == front.Kernel {
		return verdict{}
	}
	v, known := r.callees[fn]
	if known {
		return v
	}
	r.callees[fn] = verdict{} // a recursive call adds nothing
	if fn.Body != nil {
		v = r.ofCode(fn.Body).or(r.gapIn(fn.Body.Span))
	} else if fn.Pattern != nil && r.gapIn(front.Span{First: fn.Pos, Last: fn.Pos}).cause == tooManyInstance {
		v = inPart(tooManyInstance)
	}
	v.coverage = min(v.coverage, front.CheckedInPart)
	r.callees[fn] = v
	return v
}

// unreached accounts for the constructs among the tokens that neither the tree nor a pass has.
func (r *reading) unreached() (all []Construct) {
	var unreadTemplates map[int]bool // by the token after their declaration
	for _, written := range r.Account.Written {
		declared := slices.ContainsFunc(r.Account.Constructs, func(c front.DeclaredConstruct) bool {
			return c.Kind == written.Kind && c.Contains(written.Pos)
		})
		if declared || r.reached[written.Pos.Token()] {
			continue
		}
		if unreadTemplates == nil {
			unreadTemplates = map[int]bool{}
			for _, fn := range r.Funcs {
				for _, decl := range fn.Decls {
					unreadTemplates[decl.Last.Token()+1] = fn.Templated
				}
			}
		}
		c := Construct{Position: r.Locate(written.Pos).Position, Kind: written.Kind, Name: written.Library, Coverage: front.NotChecked, Unreached: true}
		switch {
		case written.Library != "":
			c.Cause = written.Library + " loops that could not be followed"
		case unreadTemplates[written.Pos.Token()]:
			c.Cause = uninstantiated
		default:
			c.Cause, c.Unknown = unparsed, true
		}
		all = append(all, c)
	}
	return all
}
