// Package residence follows the host's and the device's copy of each array
// through the data directives of OpenMP or OpenACC.
//
// It goes through the trace of each function, from the callers down. For every
// piece of memory it knows whether that is on the device, which side holds
// values that the other lacks, and what is still queued. A fault needs to be
// there on every way: where branches disagree, or code is out of sight, the
// memory is unknown from then on. A loop is taken to run, and one that moves
// data is gone through twice, so that what one iteration leaves to the next is seen.
package residence

import (
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides the faults of each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "residence",
	Doc:        "follow data between the host and a device",
	Requires:   []*analysis.Analyzer{unit.Analyzer, calls.Analyzer, buildir.Analyzer},
	Run:        unit.ProvideAll(find),
	ResultType: reflect.TypeFor[unit.Results[[]Fault]](),
}

// Of returns the faults of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) []Fault { return unit.ResultOf[[]Fault](u, Analyzer) }

// Kind says what is wrong.
type Kind uint8

const (
	StaleOnHost    Kind = iota // the host reads what the device has changed at Cause
	NeverCopied                // likewise, and the device's copy has ended at Removed
	StaleOnDevice              // the device reads what the host has changed at Cause
	Unset                      // the device reads a copy that the Mapping gave no values
	ResultLost                 // what the device writes here ends at Removed
	UsedDeleted                // the device uses what was Removed
	PointerOnHost              // the Mapping copies a pointer, and the device follows it
	NotMapped                  // the device uses memory that only the host has, allocated at Cause
	NotPresent                 // a clause needs on the device what is not there, or was Removed
	UpdateDeleted              // an update is of what was Removed
	CopyPending                // the host uses memory that the copy queued at Cause may be at
	KernelPending              // memory is used that the kernel queued at Cause may be writing
	SectionTooLong             // a section reaches Element, but Cause allocates only Limit
	FreedMapping               // the device address of a mapping is freed as if it had been allocated
	OutsideSection             // the device reaches Element, which the Mapping lacks
	Deallocated                // a mapping is ended after its array was Removed from the host
)

// Fault is one place where data is not where the code takes it to be.
type Fault struct {
	Kind           Kind
	At             front.Node // the access, or the item of a clause
	Name           string     // of the array or variable
	Cause, Removed front.Pos
	Mapping        *Mapping
	Site           *symex.Site // the call that it happens in, if any

	// Tested is set if the code only asks which values the copy has, or goes by the answer.
	Tested bool
	// Held is set if the copy was there before the construct, whose clauses so copy nothing.
	Held bool
	// Writes is set if the access does, and ToDevice if the pending copy goes there.
	Writes, ToDevice bool
	Element, Limit   string
}

// Mapping is an item of a clause, or a variable that a construct maps unasked.
type Mapping struct {
	Directive *front.Directive // nil for a call of the library
	Clause    *front.Clause    // nil if it is implicit
	Item      front.Node

	span    span
	results int // the run's count of them when it began
	// needsPresence is set if the clause makes no copy, but finds one.
	needsPresence bool
}

// Elements spells the first and the last subscript that are mapped.
func (m *Mapping) Elements() (first, last string) { return m.span.first.String(), m.span.last.String() }

// program is what holds for the whole unit.
type program struct {
	*front.Unit
	model   front.Model
	calls   *calls.Graph
	lowered *buildir.Program

	// oneCopy is set if host and device share memory, or there are several
	// devices, so that nothing follows from what was or was not copied.
	oneCopy bool
	// trustsClauses is set if memory of which nothing is known is taken to be on the device where a clause needs it there.
	trustsClauses bool
	hasMappers    bool
	remaps        bool // the program attaches memory of its own to the host's

	active   map[*front.Func]bool // the functions that have to do with a device
	entering map[*front.Func]bool // those that leave data there
	visited  map[*front.Func]bool
	tests    map[*front.Func]map[*ir.Instr]test

	record   *recording // or nil
	borrowed int        // see mostBorrowed

	faults []Fault
	found  map[front.Pos]bool // by token, which the instances of a template share
}

func find(u *unit.Reading) []Fault { return followAll(u, nil) }

func followAll(u *unit.Reading, record *recording) []Fault {
	if u.Options.Directives == front.NoModel || u.Options.NotEnabled {
		return nil
	}
	p := &program{Unit: u.Unit, record: record, model: u.Options.Directives, calls: calls.Of(u), lowered: buildir.Of(u),
		active: map[*front.Func]bool{}, entering: map[*front.Func]bool{}, visited: map[*front.Func]bool{},
		tests: map[*front.Func]map[*ir.Instr]test{}, found: map[front.Pos]bool{}}
	if !p.survey() {
		return nil
	}
	for _, uncalled := range []bool{true, false} {
		for _, fn := range u.Funcs {
			if p.active[fn] && !p.visited[fn] && p.lowered.StandsForItself(fn) && (!uncalled || len(p.calls.To(fn)) == 0) {
				p.follow(fn, uncalled && fn.Kind != front.LambdaBody && fn.Class() == nil)
			}
		}
	}
	return p.faults
}

func movesData(d *front.Directive) bool {
	if d.Model == front.OpenMP {
		return strings.HasPrefix(d.Name, "target") || strings.HasSuffix(d.Name, "metadirective")
	}
	return d.Has("parallel", "serial", "kernels", "data", "enter data", "exit data", "update", "host_data")
}

// survey finds the functions that have to do with a device, if there are any.
func (p *program) survey() bool {
	var queue []*front.Func
	activate := func(fn *front.Func) {
		if !p.active[fn] {
			p.active[fn], queue = true, append(queue, fn)
		}
	}
	p.oneCopy = p.Options.UnifiedMemory
	devices, offloads := map[string]bool{}, false
	directives := p.Directives
	for _, other := range p.Beside {
		if other.Options.Directives == p.model {
			directives = slices.Concat(directives, other.Directives)
		}
	}
	for _, d := range directives {
		p.oneCopy = p.oneCopy || d.Name == "requires" && d.Clause("unified_shared_memory", "self_maps") != nil || d.Name == "set" && d.Clause("device_num") != nil
		p.hasMappers = p.hasMappers || d.Name == "declare mapper"
		if c := d.Clause("device"); c != nil && len(c.Args) > 0 {
			devices[p.Text(c.Args[0])] = true
		}
		if fn, ok := d.Parent.(*front.Func); ok && (movesData(d) || d.Name == "wait" || d.Name == "taskwait") {
			activate(fn)
			if offloads = offloads || movesData(d); strings.HasSuffix(d.Name, "enter data") {
				p.entering[fn] = true
			}
		}
	}
	if !offloads && !p.callsDataRoutine() {
		return false
	}
	p.oneCopy = p.oneCopy || len(devices) > 1
	p.trustsClauses = p.Options.Language == front.Fortran && !p.oneCopy && slices.ContainsFunc(directives, isUpdate)
	callers := map[*front.Func][]*front.Func{}
	for _, fn := range slices.Concat(p.Funcs, p.lowered.Borrowed()) {
		for _, site := range p.calls.From(fn) {
			callee := p.lowered.Definition(site.Callee)
			callers[callee] = append(callers[callee], fn)
			if ir.Meaning(site.Callee) == "on_device" || slices.ContainsFunc(dataWords, func(word string) bool { return ir.HasWord(site.Callee, word) }) {
				if activate(fn); ir.HasWord(site.Callee, "maps") {
					p.entering[fn] = true
				}
				p.oneCopy = p.oneCopy || p.choosesDevice(site)
				p.remaps = p.remaps || ir.HasWord(site.Callee, "adopts")
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, caller := range callers[queue[0]] {
			activate(caller)
		}
	}
	return true
}

// callsDataRoutine reports whether an OpenACC program moves data by calls, if not by directives.
func (p *program) callsDataRoutine() bool {
	return p.model == front.OpenACC && slices.ContainsFunc(p.Funcs, func(fn *front.Func) bool {
		return slices.ContainsFunc(p.calls.From(fn), func(site calls.Site) bool { return ir.HasWord(site.Callee, "maps") })
	})
}

var dataWords = []string{"maps", "unmaps", "updates", "waits", "remaps", "switches"}

// choosesDevice reports whether a call may choose a different device each time.
func (p *program) choosesDevice(site calls.Site) bool {
	_, _, args := calls.Operands(site.Expr)
	if !ir.HasWord(site.Callee, "switches") || len(args) == 0 || site.Callee.Params[0].Type.Kind != front.Int && site.Callee.Params[0].Name != "dev_num" {
		return false
	}
	_, constant := p.Int(args[0])
	return !constant
}

// largestPassive is the size in tokens up to which a function that has nothing to
// do with a device is followed. Of a larger one, only the summary is used.
const largestPassive = 300

// mostBorrowed is how many tokens of other units' functions are followed for one unit.
// Each driver of a large program leads into most of it, and those units are checked by themselves too.
const mostBorrowed = 40_000

// follow goes through the trace of one function. With alone, nothing in the unit calls it.
func (p *program) follow(fn *front.Func, alone bool) {
	trace := p.lowered.Trace(fn, symex.Options{Constructs: true, AllAccesses: true, Enters: func(c *symex.Callee) bool {
		body := c.Func.Body
		if body != nil && body.Pos().Tag() != 0 {
			if p.borrowed > mostBorrowed {
				return false
			}
			p.borrowed += body.End().Token() - body.Pos().Token()
		}
		return p.active[c.Func] || body == nil || c.Func.Type.Elem.Kind == front.Pointer || body.End().Token()-body.Pos().Token() <= largestPassive
	}})
	p.visited[fn] = true
	for inlined := range trace.Inlined {
		p.visited[inlined] = true
	}
	r := newRun(p, trace)
	if othersEnter := len(p.entering) > 1 || len(p.entering) == 1 && !p.entering[fn]; alone && !othersEnter {
		r.outside = supposedAbsent
	}
	r.events(trace.Events)
	if trace.Last != nil && !ir.IsMain(fn) && !r.oneCopy {
		r.state = r.stateAt(trace.Last)
		r.findLostResults()
	}
	r.draw()
}
