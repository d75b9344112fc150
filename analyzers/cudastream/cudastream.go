// Package cudastream finds work that is left on the default stream, in code that works on another.
package cudastream

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudastream",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.Each(front.HostSide, check),
}

// frame is one run of a function, together with the lambdas in it.
type frame struct {
	fn     *front.Func
	events []*symex.Event
	// given is the stream parameter of the function, or nil if it has none or the caller passes the default stream.
	given *front.Var
}

func check(u *unit.Reading, info *threads.Info) {
	reported := map[front.Node]bool{}
	for _, trace := range info.Host() {
		for _, f := range framesOf(trace) {
			f.check(u, reported)
		}
	}
	checkHabit(u, info, reported)
}

func framesOf(trace *symex.Trace) (frames []*frame) {
	bySite := map[*symex.Site]*frame{}
	for _, e := range trace.Events {
		if e.Kind != symex.Call && e.Kind != symex.Launch {
			continue
		}
		site := e.Site.Written()
		if bySite[site] == nil {
			f, args := &frame{fn: trace.Func}, trace.Params
			if site != nil {
				f.fn, args = site.Func, site.Args
			}
			for i, param := range f.fn.Params {
				if threads.IsStream(param.Type) && param.Name != "" && !args[i].Is(0) {
					f.given = param
				}
			}
			bySite[site], frames = f, append(frames, f)
		}
		bySite[site].events = append(bySite[site].events, e)
	}
	return frames
}

func (f *frame) check(u *unit.Reading, reported map[front.Node]bool) {
	// A stream from the caller may be one that does not wait for the default stream.
	var twin *symex.Event
	onStream := map[*symex.Term]bool{} // the memory that work on a named stream is given
	for _, e := range f.events {
		stream, named := threads.StreamOf(e)
		if name := symex.Runtime(e.Func); name == "DeviceSynchronize" || name == "StreamWaitEvent" || name == "StreamSynchronize" && e.Args[0].Op == symex.Const {
			return // the function orders its work itself
		}
		for _, arg := range e.Args {
			if named && stream.Op != symex.Const && arg.Base != nil {
				onStream[arg.Base] = true
			}
		}
		if named && twin == nil && stream.Op != symex.Const && ranges.IsFree(stream) {
			twin = e
		}
	}
	own := f.ownStream()
	for _, e := range f.events {
		stream, named := threads.StreamOf(e)
		if reported[e.Node] || named || stream == nil && !isQueued(e) {
			continue
		}
		var finding *unit.Finding
		switch {
		case stream != nil && twin != nil && (f.given != nil || slices.ContainsFunc(e.Args, func(arg *symex.Term) bool { return onStream[arg.Base] })):
			finding = u.Warnf(e.Node.Pos(), "%s goes to the default stream, while its function works on another", e.Func.Name).
				Notef(twin.Node.Pos(), "this names the stream")
		case stream != nil && f.given != nil && e.Kind == symex.Launch:
			finding = u.Warnf(e.Node.Pos(), "%s goes to the default stream, and not to '%s'", e.Func.Name, f.given.Name).
				Notef(f.given.Pos, "the function is given its stream here")
		case stream == nil && own != nil && !f.waitsAfter(e):
			finding = u.Warnf(e.Node.Pos(), "%s is queued on the default stream and does not wait, while its function is given '%s'; use %sAsync", e.Func.Name, own.Name, e.Func.Name).
				Notef(own.Pos, "the stream is declared here")
		default:
			continue
		}
		reported[e.Node] = true
		threads.NoteCalls(finding, e)
	}
}

// isQueued reports whether a call without a stream returns before it is done, as a fill or a copy within the device does.
func isQueued(e *symex.Event) bool {
	t := threads.TransferOf(e)
	return t != nil && !t.Async && t.Arg(t.Stream) == nil && (t.Direction == threads.ToDevice|threads.FromDevice || t.From < 0 && t.Kind < 0)
}

// ownStream returns the stream that a function is given: as a parameter, or as the one stream in a handle.
func (f *frame) ownStream() *front.Var {
	if f.given != nil {
		return f.given
	}
	for _, param := range f.fn.Params {
		if t := param.Type; t.Elem != nil && t.Elem.Class != nil && !t.Elem.Class.Model {
			streams := slices.DeleteFunc(slices.Clone(t.Elem.Class.Fields), func(field *front.Var) bool { return !threads.IsStream(field.Type) })
			if len(streams) == 1 {
				return streams[0]
			}
		}
	}
	return nil
}

// waitsAfter reports whether a later call of the function waits for the default stream.
func (f *frame) waitsAfter(e *symex.Event) bool {
	return slices.ContainsFunc(f.events, func(later *symex.Event) bool {
		t := threads.TransferOf(later)
		return later.Index > e.Index && later.Guard.Implies(e.Guard) && (t != nil && !t.Async && !isQueued(later) || symex.Runtime(later.Func) == "Free")
	})
}

// checkHabit reports the odd launch without a stream, in a unit whose launches nearly all name one.
func checkHabit(u *unit.Reading, info *threads.Info, reported map[front.Node]bool) {
	const habit = 5 // launches with a stream for each without
	with, without := map[front.Position]bool{}, map[string]bool{}
	var odd []*threads.Launch
	for _, launch := range info.Launches() {
		if stream, named := threads.StreamOf(launch.Event); named && stream.Op != symex.Const && stream.Op != symex.Address {
			with[u.Locate(launch.Node.Pos()).Position] = true
		} else if !named && !waitsLater(launch) {
			without[launch.Func.Name], odd = true, append(odd, launch)
		}
	}
	if len(with) < habit*len(without) || slices.ContainsFunc(info.Host(), makesBlockingStream) {
		return
	}
	for _, launch := range odd {
		if !reported[launch.Node] {
			reported[launch.Node] = true
			u.Reportf(unit.Possible, launch.Node.Pos(), "%s goes to the default stream, while nearly all other launches of this file name theirs", launch.Func.Name)
		}
	}
}

// makesBlockingStream reports whether the code has streams of its own that keep in order with the default one.
func makesBlockingStream(trace *symex.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool { return symex.Runtime(e.Func) == "StreamCreate" })
}

// waitsLater reports whether the host soon waits for the device, or at once calls a function out of sight that may.
func waitsLater(launch *threads.Launch) bool {
	return slices.ContainsFunc(launch.Following(), func(e *symex.Event) bool {
		return symex.Runtime(e.Func) == "DeviceSynchronize" || e.Kind == symex.Hidden && e.Index == launch.Index+1 && e.Instr.Func != nil
	})
}
