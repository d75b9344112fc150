// Package cudacopy finds copies whose direction or size contradicts their pointers.
package cudacopy

import (
	_ "embed"
	"sync"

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
	Name:     "cudacopy",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

func check(u *unit.Reading, info *threads.Info) {
	registers := info.Registers()
	scaled := sync.OnceValue(func() map[*front.Var]bool { return scaledVars(u) })
	holders := sync.OnceValue(func() map[holder]*front.Call { return deviceHolders(u) })
	for _, trace := range info.Host() {
		sizes := newSizes(u, info, trace, scaled)
		for _, e := range trace.Events {
			if t := threads.TransferOf(e); t != nil {
				checkDirection(u, t, registers)
				if !checkHolders(u, t, holders) {
					checkNames(u, t)
				}
				checkSymbols(u, t)
				checkOperands(u, t)
				sizes.checkTransfer(t)
			} else if o := e.Result.Target(); e.Kind == symex.Call && o != nil && o.Bytes != nil {
				sizes.checkAllocation(e, o)
			}
		}
	}
}

func checkDirection(u *unit.Reading, t *threads.Transfer, registers bool) {
	if t.Direction == threads.Inferred {
		return
	}
	wrong := func(arg int, onDevice bool) *symex.Object {
		o := t.Arg(arg).Target()
		switch {
		case o == nil || t.Asked(o):
		case onDevice && o.Storage.Pageable() && !registers, !onDevice && o.Storage == ir.DeviceHeap:
			return o
		}
		return nil
	}
	to, from := wrong(t.To, t.Direction&threads.ToDevice != 0), wrong(t.From, t.Direction&threads.FromDevice != 0)
	says := t.Func.Name
	if kind := t.Written(t.Kind); kind != nil {
		says = u.Text(kind)
	}
	side := func(bit int64) string {
		if t.Direction&bit != 0 {
			return "device"
		}
		return "host"
	}
	var f *unit.Finding
	switch {
	case to != nil && from != nil:
		f = u.Warnf(threads.Operand(t.Event, t.Kind).Pos(), "%s contradicts both pointers: the copy goes from %s to %s", says, from, to)
	case to != nil:
		f = u.Warnf(threads.Operand(t.Event, t.To).Pos(), "%s needs a destination on the %s, but it points to %s", says, side(threads.ToDevice), to)
	case from != nil:
		f = u.Warnf(threads.Operand(t.Event, t.From).Pos(), "%s needs a source on the %s, but it points to %s", says, side(threads.FromDevice), from)
	default:
		return
	}
	for _, o := range [...]*symex.Object{to, from} {
		if o != nil {
			threads.NoteOrigin(f, o)
		}
	}
	threads.NoteCalls(f, t.Event)
}

// checkSymbols reports a __device__ or __constant__ variable given as a pointer,
// and a pointer given as a symbol.
func checkSymbols(u *unit.Reading, t *threads.Transfer) {
	if symbol := t.Symbol(); symbol >= 0 && u.Options.GPU == front.CUDA {
		if address, ok := t.Written(symbol).(*front.Unary); ok && address.Op == "&" && front.VarOf(address.X) != nil && front.VarOf(address.X).Memory >= front.DeviceMemory {
			u.Warnf(address.Pos(), "%s takes the variable itself, and not its address", t.Func.Name).
				Fix(unit.Safe, "remove the &", unit.Replace(address.Pos(), address.Pos(), ""))
		}
	}
	for _, arg := range [...]int{t.To, t.From} {
		if o := t.Arg(arg).Target(); o != nil && o.Storage == ir.DeviceStatic {
			f := u.Warnf(threads.Operand(t.Event, arg).Pos(), "the address of '%s' taken on the host is not its address on the device; copy to or from it as a symbol", o.Var.Name)
			threads.NoteCalls(threads.NoteOrigin(f, o), t.Event)
		}
	}
}

// checkOperands reports a vector given in place of its elements, and a fill whose
// value and size are in each other's place.
func checkOperands(u *unit.Reading, t *threads.Transfer) {
	for _, arg := range [...]int{t.To, t.From} {
		if class := pointee(t.Written(arg)).Class; class != nil && class.Model && class.Name == "vector" && len(class.TemplateArgs) > 1 {
			f := u.Warnf(t.Written(arg).Pos(), "'%s' points to the vector itself and not to its elements; use its data()", u.Spelled(t.Written(arg)))
			threads.NoteCalls(f, t.Event)
		}
	}
	if t.From >= 0 || t.Kind >= 0 {
		return
	}
	value, size := t.Written(1), t.Written(t.Bytes)
	if given := front.Written(value); given.Type().NonReference().IsFloat() && !t.Args[1].Is(0) && !(t.Args[1].Op == symex.Input && t.Site != nil) {
		if known := u.Eval(given); !known.Known || known.Float != 0 {
			threads.NoteCalls(u.Warnf(value.Pos(), "%s fills each byte with the same number, and cannot set elements to the floating value '%s'", t.Func.Name, u.Spelled(value)), t.Event)
		}
	}
	if _, literal := front.Unparen(size).(*front.Literal); literal && t.Args[t.Bytes].Is(0) && !t.Args[1].Is(0) {
		u.Warnf(size.Pos(), "%s fills no bytes: the value comes before the size", t.Func.Name).
			Fix(unit.Unsafe, "swap them", unit.Replace(value.Pos(), value.End(), u.Spelled(size)), unit.Replace(size.Pos(), size.End(), u.Spelled(value)))
	}
}
