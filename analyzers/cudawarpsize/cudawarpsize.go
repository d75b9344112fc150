// Package cudawarpsize finds HIP code that takes a warp to have 32 threads.
package cudawarpsize

import (
	_ "embed"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudawarpsize",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.DeviceSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	if u.Options.GPU != front.HIP || u.Options.WarpSize == 32 {
		return
	}
	for _, fn := range u.Funcs {
		if fn.Space != front.Host && !testsWarpSize(fn) && !madeFor32(fn) {
			checkWarpNumbers(u, fn)
		}
	}
	if !slices.ContainsFunc(u.Funcs, spansLanes) || slices.ContainsFunc(u.Funcs, asksRuntime) {
		return
	}
	for _, fn := range u.Funcs {
		if fn.Body != nil && fn.Space != front.Host && !testsWarpSize(fn) && !madeFor32(fn) {
			checkMasks(u, fn)
			checkLanes(u, fn)
		}
	}
	for _, kernel := range info.Kernels() {
		checkLadders(u, kernel)
	}
}

// groupsBy32 reports whether a function, or one that it calls, divides its threads
// into groups of 32 and not by warpSize. A ladder of 32 then works on either size.
func groupsBy32(u *unit.Reading, fn *front.Func, seen map[*front.Func]bool) bool {
	if fn == nil || seen[fn] {
		return false
	}
	seen[fn] = true
	groups, usesWarpSize := false, false
	front.InspectFunc(fn, func(n front.Node) bool {
		usesWarpSize = usesWarpSize || isWarpSize(n)
		if e, ok := n.(*front.Binary); ok && !groups {
			by, _ := u.Int(e.Y)
			groups = splitsBy32(e.Op, by) && isThreadIndex(e.X)
		}
		groups = groups || groupsBy32(u, front.Callee(n), seen)
		return true
	})
	return groups && !usesWarpSize
}

// splitsBy32 reports whether an operation gives the quotient or the remainder of a division by 32.
func splitsBy32(op front.Op, by int64) bool {
	switch op {
	case "/", "%":
		return by == 32
	case "&":
		return by == 31
	}
	return op == ">>" && by == 5
}

// rowsOf32 reports whether a block has, or may have, several rows of 32 threads.
// Each is then a group of its own.
func rowsOf32(s *threads.Setup) bool {
	return s.Block[1].N > 1 && (s.Block[0].N == 32 || s.Block[0].Quality > symex.Chosen)
}

func isWarpSize(n front.Node) bool {
	e, ok := n.(front.Expr)
	return ok && front.VarOf(e) != nil && front.VarOf(e).Model && front.VarOf(e).Name == "warpSize"
}

// spansLanes reports whether device code calls one of the library's functions on the lanes of a warp.
func spansLanes(fn *front.Func) (spans bool) {
	if fn.Space != front.Host {
		front.InspectFunc(fn, func(n front.Node) bool {
			if call, ok := n.(*front.Call); ok && call.Func != nil && call.Func.Model {
				spans = spans || ir.HasWord(call.Func, "warp") || call.Func.Name == "__activemask"
			}
			return !spans
		})
	}
	return spans
}

// asksRuntime reports whether host code asks the GPU for its warp size, and so
// can pick the kernels that fit.
func asksRuntime(fn *front.Func) (asks bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Member:
			asks = asks || n.Name == "warpSize" && n.Object != nil && n.Object.Declared().Model
		case *front.Ident:
			asks = asks || n.Name == "hipDeviceAttributeWarpSize"
		}
		return !asks
	})
	return asks
}

// testsWarpSize reports whether a function asks which size it has got.
func testsWarpSize(fn *front.Func) (tests bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		if e, ok := n.(*front.Binary); ok && (e.Op == "==" || e.Op == "!=") && (isWarpSize(e.X) || isWarpSize(e.Y) || comparesWithSize(e)) {
			tests = true
		}
		return !tests
	})
	return tests
}

// comparesWithSize reports whether e compares a constant, such as a template's parameter, with a size of warps.
func comparesWithSize(e *front.Binary) bool {
	size, _ := front.Unparen(e.Y).(*front.Literal)
	_, named := front.Unparen(e.X).(*front.Ident)
	v := front.VarOf(e.X)
	return size != nil && (size.Value.Int == 32 || size.Value.Int == 64) && named && (v == nil || v.Constexpr || !v.Automatic())
}

// madeFor32 reports whether fn is an instance that was given the number 32. Code that
// takes the size of a warp as a template's argument picks the instance that fits the GPU.
func madeFor32(fn *front.Func) bool {
	for object := front.Object(fn); object != nil; object = object.Declared().Parent {
		if slices.ContainsFunc(object.Declared().TemplateArgs, func(arg front.TemplateArg) bool { return arg.Type == nil && arg.Text == "32" }) {
			return true
		}
	}
	return false
}

// laneMask returns the call whose mask of lanes e is made from, or nil.
func laneMask(e front.Expr, depth int) *front.Call {
	switch e := front.Unparen(e).(type) {
	case *front.Call:
		if fn := e.Func; fn != nil && fn.Model && isWide(e.Type()) && givesLaneMask(fn.Name) {
			return e
		}
	case *front.Ident:
		if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil && isWide(v.Type) && depth < 4 {
			return laneMask(v.Init, depth+1)
		}
	case *front.Unary:
		if e.Op == "~" {
			return laneMask(e.X, depth)
		}
	case *front.Binary:
		// Masking with a literal picks a half on purpose.
		if _, literal := front.Unparen(e.Y).(*front.Literal); (e.Op == "&" || e.Op == "|" || e.Op == "^") && !literal {
			if call := laneMask(e.X, depth); call != nil {
				return call
			}
			return laneMask(e.Y, depth)
		}
	}
	return nil
}

func givesLaneMask(function string) bool {
	return strings.HasPrefix(function, "__ballot") || strings.HasPrefix(function, "__match_") || function == "__activemask"
}

func isWide(t *front.Type) bool   { return front.Long <= t.Kind && t.Kind <= front.ULongLong }
func isNarrow(t *front.Type) bool { return front.Char <= t.Kind && t.Kind <= front.UInt }

// checkMasks reports masks of lanes that are kept in 32 bits.
func checkMasks(u *unit.Reading, fn *front.Func) {
	stored := func(e front.Expr, to *front.Type) {
		if e == nil || !isNarrow(to) {
			return
		}
		if call := laneMask(e, 0); call != nil {
			u.Warnf(e.Pos(), "the result of %s has a bit for each of up to 64 lanes, but is cut down to '%s'", call.Func.Name, to.Unqualified())
		}
	}
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.DeclStmt:
			for _, v := range n.Vars {
				stored(v.Init, v.Type)
			}
		case *front.Binary:
			if n.Op.Assigns() {
				stored(n.Y, n.X.Type())
			}
			checkCombination(u, n)
		case *front.Cast:
			if laneMask(n.X, 0) != nil && !splitsMask(fn) {
				stored(n.X, n.Type())
			}
		case *front.Return:
			stored(n.X, fn.Type.Elem)
		case *front.Call:
			for i, arg := range n.Args {
				if n.Func != nil && i < len(n.Func.Params) {
					stored(arg, n.Func.Params[i].Type)
				}
			}
			if ir.HasWord(n.Func, "warp") && strings.HasSuffix(n.Func.Name, "_sync") && len(n.Args) > 0 {
				if mask, ok := u.Int(n.Args[0]); ok && mask == 1<<32-1 {
					u.Warnf(n.Args[0].Pos(), "the mask of %s names 32 lanes, but a warp has 64 on many AMD GPUs", n.Func.Name)
				}
			}
		}
		return true
	})
}

// checkCombination reports a mask of lanes that meets one made in 32 bits.
func checkCombination(u *unit.Reading, e *front.Binary) {
	mask, other := laneMask(e.X, 0), e.Y
	if mask == nil {
		mask, other = laneMask(e.Y, 0), e.X
	}
	if mask == nil || !isNarrow(other.Type()) {
		return
	}
	switch all, constant := u.Int(other); {
	case (e.Op == "==" || e.Op == "!=") && all == 1<<32-1:
		u.Warnf(other.Pos(), "this stands for all of 32 lanes, but the result of %s has a bit for each of up to 64", mask.Func.Name)
	case e.Op == "&" && !constant && shiftsLeft(other):
		u.Warnf(other.Pos(), "this mask is made in 32 bits, but the result of %s has a bit for each of up to 64 lanes", mask.Func.Name)
	}
}

func shiftsLeft(e front.Expr) (shifts bool) {
	if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil {
		e = v.Init
	}
	front.Inspect(e, func(n front.Node) bool {
		shift, ok := n.(*front.Binary)
		shifts = shifts || ok && shift.Op == "<<"
		return !shifts
	})
	return shifts
}

// widthArg returns the place of a shuffle's width among its arguments.
func widthArg(fn *front.Func) int {
	if strings.HasSuffix(fn.Name, "_sync") {
		return 3
	}
	return 2
}

// checkLanes reports a lane number taken modulo 32 in a function whose votes or
// shuffles count lanes through the whole warp.
func checkLanes(u *unit.Reading, fn *front.Func) {
	var lane *front.Binary
	var wide *front.Call
	usesWarpSize := false
	front.InspectFunc(fn, func(n front.Node) bool {
		usesWarpSize = usesWarpSize || isWarpSize(n)
		switch n := n.(type) {
		case *front.Binary:
			if lane == nil && (n.Op == "%" || n.Op == "&") && isThreadIndex(n.X) {
				if by, _ := u.Int(n.Y); n.Op == "%" && by == 32 || n.Op == "&" && by == 31 {
					lane = n
				}
			}
		case *front.Call:
			if wide == nil && ir.HasWord(n.Func, "warp") {
				name := strings.TrimSuffix(n.Func.Name, "_sync")
				whole := strings.HasPrefix(name, "__shfl") && len(n.Args) <= widthArg(n.Func)
				if name == "__ballot" || whole && (name == "__shfl" || usesWarpSize) {
					wide = n
				}
			}
		}
		return true
	})
	if lane != nil && wide != nil && !splitsMask(fn) {
		u.Warnf(lane.Pos(), "'%s' is the lane only in a warp of 32, but a warp has 64 threads on many AMD GPUs; use warpSize", u.Spelled(lane)).
			Notef(wide.Pos(), "%s numbers the lanes of the whole warp", wide.Func.Name)
	}
}

// checkWarpNumbers reports a warp's number that is counted in 32 threads and multiplied by warpSize.
func checkWarpNumbers(u *unit.Reading, fn *front.Func) {
	reported := false
	front.InspectFunc(fn, func(n front.Node) bool {
		product, ok := n.(*front.Binary)
		if !ok || product.Op != "*" || !isWarpSize(product.X) && !isWarpSize(product.Y) {
			return !reported
		}
		for _, factor := range [...]front.Expr{product.X, product.Y} {
			if v := front.VarOf(factor); v != nil && v.Kind == front.Local && v.Init != nil {
				factor = v.Init
			}
			warp, ok := front.Unparen(factor).(*front.Binary)
			if !ok || reported || !isThreadIndex(warp.X) {
				continue
			}
			if by, _ := u.Int(warp.Y); warp.Op == "/" && by == 32 || warp.Op == ">>" && by == 5 {
				u.Warnf(product.Pos(), "'%s' takes warps of 32 threads to be warpSize apart, which is 64 on many AMD GPUs", u.Spelled(product)).
					Notef(warp.Pos(), "the warps are counted here")
				reported = true
			}
		}
		return !reported
	})
}

// splitsMask reports whether a function shifts a mask down, as code does that
// treats each half of a warp as a group of its own.
func splitsMask(fn *front.Func) (splits bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		if e, ok := n.(*front.Binary); ok && e.Op == ">>" && laneMask(e.X, 0) != nil {
			splits = true
		}
		return !splits
	})
	return splits
}

func isThreadIndex(e front.Expr) bool {
	if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil {
		e = v.Init
	}
	found := false
	front.Inspect(e, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok && front.VarOf(name) != nil {
			found = found || front.VarOf(name).Model && name.Name == "threadIdx"
		}
		return !found
	})
	return found
}

// checkLadders reports a reduction or scan whose shuffles span the whole warp
// but whose steps go from 1 to 16 only.
func checkLadders(u *unit.Reading, kernel *threads.Kernel) {
	trace := kernel.Trace()
	isStep := func(e *symex.Event) bool {
		if e.Kind != symex.WarpSync || !ir.HasWord(e.Func, "warp") || !strings.HasPrefix(e.Func.Name, "__shfl_") || e.Func.Name == "__shfl_sync" {
			return false
		}
		width := widthArg(e.Func)
		return len(e.Args) == width || len(e.Args) > width && e.Args[width].Bare().Op == symex.WarpSize
	}
	wide := slices.IndexFunc(kernel.Setups(), func(s *threads.Setup) bool { return !s.Known || s.Count() > 32 })
	if wide < 0 || !slices.ContainsFunc(trace.Events, isStep) {
		return
	}
	m, plan := trace.Machine(&kernel.Setups()[wide].Scenario), trace.Plan(isStep)
	plan.Budget, plan.Iterations = 20_000, func(*symex.Loop, symex.Verdict) int { return 8 }
	var steps int64
	var widest *symex.Event
	plan.Visit = func(e *symex.Event) {
		if m.Holds(e.Guard, nil) == symex.Never {
			return
		}
		step := m.Eval(e.Args[widthArg(e.Func)-1])
		if step.Quality > symex.Chosen {
			step.N = 32 // a distance that is not known may be the one that a warp of 64 needs
		}
		if steps |= step.N; step.N == 16 && widest == nil {
			widest = e
		}
	}
	if m.Run(plan) && steps == 31 && widest != nil {
		level := unit.Warning
		saysSo := madeFor32(kernel.Func) || widest.Site != nil && madeFor32(widest.Site.Func)
		if saysSo || rowsOf32(kernel.Setups()[wide]) || groupsBy32(u, kernel.Func, map[*front.Func]bool{}) {
			level = unit.Strict
		}
		threads.NoteCalls(u.Reportf(level, widest.Node.Pos(), "these shuffles combine 32 lanes, but a warp has 64 on many AMD GPUs; use warpSize, or pass a width of 32"), widest)
	}
}
