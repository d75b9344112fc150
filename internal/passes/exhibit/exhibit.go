// Package exhibit holds, as plain data, what the HTML page shows of a unit
// besides its findings. Saved results and the cache hold it.
package exhibit

import "github.com/hpcvet/hpcvet/front"

// Set is all that is shown of one unit.
type Set struct {
	// Made is always set, so that an empty set is stored as one.
	Made      bool
	Tables    []Table
	Timelines []Timeline
}

// Table says how the variables of a region, a kernel or a launch are shared.
type Table struct {
	front.Position
	Title, Func string
	Rows        []Row
}

// Row is one variable of a table.
type Row struct{ Name, Sharing, Mapping, Use, Reason string }

// Timeline is what happens to the two copies of one array, from the start of a function.
type Timeline struct {
	front.Position // of the function
	Func, Array    string
	Steps          []Step
	// Omitted counts the steps that were left out.
	Omitted int
}

// Step is one event of a timeline, with the state that it leaves.
type Step struct {
	front.Position
	Action Action
	// Subject is the kernel or the host's buffer, where the code names one.
	Subject      string
	Host, Device State
	Mark         Mark
	// Sometimes is set if a condition decides whether it happens, and Queued if the host does not wait for it.
	Sometimes, Queued bool
	// Perhaps is set on a transfer that does nothing if code out of sight holds the device's copy.
	Perhaps bool
	// Call is where the timeline's function calls the one that holds the step, if that is another.
	Call front.Position
}

// Action is what a step does.
type Action string

const (
	HostReads     Action = "hostReads"
	HostWrites    Action = "hostWrites"
	HostUpdates   Action = "hostUpdates"
	KernelReads   Action = "kernelReads"
	KernelWrites  Action = "kernelWrites"
	KernelUpdates Action = "kernelUpdates"
	Allocates     Action = "allocates"
	Finds         Action = "finds" // the device has a copy from before the function
	Keeps         Action = "keeps" // a clause copies nothing, since another holds the copy
	Fills         Action = "fills" // the runtime writes the device's copy
	Frees         Action = "frees"
	ToDevice      Action = "toDevice"
	ToHost        Action = "toHost"
	Unseen        Action = "unseen" // code that is not followed may have changed either copy

	// These enclose the steps of a loop. Again stands between its first iteration and the later ones, if they differ.
	Loop    Action = "loop"
	Again   Action = "again"
	EndLoop Action = "endLoop"
)

// State is that of one copy.
type State string

const (
	Current State = "current"
	Stale   State = "stale" // the other copy has values that this one lacks
	Empty   State = "empty" // allocated, with no values
	Absent  State = "absent"
	Unknown State = "unknown"
)

// Mark singles a step out.
type Mark string

const (
	Fault    Mark = "fault"    // a check of data movement objects to it
	ReadsOld Mark = "readsOld" // it reads a stale copy, which no check objects to
	Unread   Mark = "unread"   // a kernel writes what nothing reads or copies back before it is freed
	Idle     Mark = "idle"     // a transfer whose target has those values already
	Resent   Mark = "resent"   // a transfer of values that the device had until its copy was deleted
)
