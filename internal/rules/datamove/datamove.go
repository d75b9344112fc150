// Package datamove follows the host's and the device's copy of each array
// through the data directives of OpenMP or OpenACC.
//
// It runs each function in the abstract, from the callers down, looking into
// the callees that have to do with a device. For every piece of memory it knows
// whether that is on the device, which side holds values that the other lacks,
// and what is still queued. A finding needs the same fault on every path: where
// branches disagree, or code is out of sight, the memory is unknown from then on.
// A loop is taken to run, and one that moves data is run twice, so that what one
// iteration leaves to the next is seen.
package datamove

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/effects"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Requires lists the passes that Check needs.
var Requires = []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, access.Analyzer, calls.Analyzer, effects.Analyzer}

// Limits that keep the work linear in the size of the unit.
const (
	deepestCall     = 8
	deepestRepeat   = 3       // loops nested deeper than this are run once
	stepsPerUnit    = 400_000 // for calls that are looked into and loops that are repeated
	stepsPerRoot    = 300_000
	mostWritesKnown = 8
)

// program is what holds for the whole unit.
type program struct {
	*unit.Reading
	model   front.Model
	tree    *regions.Tree
	table   *sharing.Table
	effects *effects.Info
	calls   *calls.Graph

	// oneCopy is set if host and device share memory, or there are several
	// devices, so that nothing follows from what was or was not copied.
	oneCopy    bool
	hasMappers bool
	// Code is run again for each round of a loop and each call, so its accesses are kept.
	expressions map[front.Expr]*expression
	changes     map[front.Node][]access.Path
	inKernels   map[*front.Directive][]access.Access
	counted     map[front.Stmt]*countedLoop
	decisions   map[inRegion][]sharing.Sharing
	entering    map[*front.Func]bool // the functions that leave data on the device

	replaced func(*front.Func) bool // a variant may stand in for it

	activeFuncs map[*front.Func]bool
	activeNodes map[front.Node]bool
	visited     map[*front.Func]bool
	reported    map[int]bool // by token, which the instances of a template share
	spare       int
}

// Check reports the faults in the data movement of a reading of the model.
func Check(u *unit.Reading, model front.Model) {
	if u.Options.Directives != model || u.Options.NotEnabled {
		return
	}
	p := &program{Reading: u, model: model, tree: regions.Of(u), table: sharing.Of(u), effects: effects.Of(u), calls: calls.Of(u), spare: stepsPerUnit}
	if !p.survey() {
		return
	}
	for _, uncalled := range []bool{true, false} {
		for _, f := range u.Funcs {
			if p.activeFuncs[f] && !f.Templated && !p.visited[f] && (!uncalled || len(p.calls.To(f)) == 0) {
				p.runRoot(f, uncalled && f.Kind != front.LambdaBody)
			}
		}
	}
}

// survey finds the functions that have to do with a device, if there are any.
func (p *program) survey() bool {
	var queue []*front.Func
	activate := func(f *front.Func) {
		if !p.activeFuncs[f] {
			p.activeFuncs[f] = true
			queue = append(queue, f)
		}
	}
	p.activeFuncs, p.entering = map[*front.Func]bool{}, map[*front.Func]bool{}
	p.replaced = items.Variants(p.Unit)
	p.oneCopy = p.Options.UnifiedMemory
	devices, offloads := map[string]bool{}, false
	for _, d := range p.Directives {
		p.oneCopy = p.oneCopy || d.Name == "requires" && d.Clause("unified_shared_memory", "self_maps") != nil || d.Name == "set" && d.Clause("device_num") != nil
		p.hasMappers = p.hasMappers || d.Name == "declare mapper"
		if c := d.Clause("device"); c != nil && len(c.Args) > 0 {
			devices[p.Text(c.Args[0])] = true
		}
		if f, ok := d.Parent.(*front.Func); ok && (movesData(d) || waits(d)) {
			activate(f)
			offloads = offloads || movesData(d)
			if d.Name == "enter data" || d.Name == "target enter data" {
				p.entering[f] = true
			}
		}
	}
	if !offloads {
		return false
	}
	p.oneCopy = p.oneCopy || len(devices) > 1
	for _, f := range p.Funcs {
		for _, site := range p.calls.From(f) {
			if isRuntime(site.Callee) {
				activate(f)
				if routineOf(site.Callee).enters {
					p.entering[f] = true
				}
				p.oneCopy = p.oneCopy || switchesDevice(p.Unit, site)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, site := range p.calls.To(queue[0]) {
			activate(site.Caller)
		}
	}
	p.expressions, p.changes, p.counted = map[front.Expr]*expression{}, map[front.Node][]access.Path{}, map[front.Stmt]*countedLoop{}
	p.inKernels, p.decisions = map[*front.Directive][]access.Access{}, map[inRegion][]sharing.Sharing{}
	p.activeNodes, p.visited, p.reported = map[front.Node]bool{}, map[*front.Func]bool{}, map[int]bool{}
	return true
}

// active reports whether running n may move data, run a kernel or wait for one.
func (p *program) active(n front.Node) bool {
	found, known := p.activeNodes[n]
	if known || n == nil {
		return found
	}
	if d, ok := n.(*front.Directive); ok {
		found = movesData(d) || waits(d)
	} else if f := front.Callee(n); f != nil {
		found = p.activeFuncs[f] || isRuntime(f)
	}
	front.Children(n, func(child front.Node) { found = found || p.active(child) })
	if _, isStmt := n.(front.Stmt); isStmt {
		p.activeNodes[n] = found
	}
	return found
}

// run is the abstract execution of one function that the unit does not call.
type run struct {
	*program
	state
	root  *front.Func
	space affine.Space
	// outside is what is supposed about memory that the function is given.
	outside presence

	roots   map[*front.Var]*place
	statics []*place // those of roots that any function can reach
	frame   *frame
	region  *regions.Region // the innermost one around the code that is running
	kernel  *kernel         // nil on the host
	loops   []loop
	// guarded is set where a condition may keep an access from its loops' limits.
	guarded bool
	// optional is set where a condition may keep a kernel from an access altogether.
	optional bool
	// probing is set once the code has compared old values with a constant. It is
	// then finding out whether there are two copies, and may tell them apart on purpose.
	probing bool
	// results counts what the device has computed that may outlive a mapping.
	results int
	inLoops int // how many loops that move data are around the running code
	repeats int
	steps   int

	trail  []held // what the variables held before each change, while noting is positive
	noting int
	passes int // counts the searches of the trail
}

func (p *program) runRoot(f *front.Func, uncalled bool) {
	r := &run{program: p, state: newState(), root: f, roots: map[*front.Var]*place{}}
	if othersEnter := len(p.entering) > 1 || len(p.entering) == 1 && !p.entering[f]; uncalled && f.Class() == nil && !othersEnter {
		r.outside = supposedAbsent
	}
	first := &frame{fn: f, this: &place{origin: given, name: "this"}}
	r.enterFunc(first)
	if r.steps >= stepsPerRoot {
		p.CheckedInPart(f.Pos, "function too large to follow its data to the end")
	}
	if !r.dead && f.Name != "main" && !r.oneCopy {
		r.reportLostResults(first.returned)
	}
}

// warn reports a finding, unless its place has one already.
func (r *run) warn(level unit.Level, at front.Pos, format string, args ...any) *unit.Finding {
	if r.reported[at.Token()] || r.steps >= stepsPerRoot {
		level = unit.Silent
	}
	r.reported[at.Token()] = true
	f := r.Reportf(level, at, format, args...)
	if r.frame != nil && r.frame.call != nil {
		f.Notef(r.frame.call.Pos(), "in this call of '%s'", r.frame.fn.Name)
	}
	return f
}

// words picks the spelling of the reading's model.
func (p *program) words(openMP, openACC string) string {
	if p.model == front.OpenMP {
		return openMP
	}
	return openACC
}
