package front

import "slices"

// Coverage says how much of a parallel construct was checked.
type Coverage uint8

// Saved results hold these values. Among a construct's gaps the greatest counts.
const (
	Checked Coverage = iota
	CheckedInPart
	NotChecked
	SwitchedOff // in a branch that the given macros leave out
)

func (c Coverage) String() string {
	return [...]string{"checked", "checked in part", "not checked", "switched off"}[min(c, SwitchedOff)]
}

// ConstructKind is a kind of parallel construct.
type ConstructKind string

const (
	RegionConstruct ConstructKind = "region" // an outermost directive with its block or loop
	KernelConstruct ConstructKind = "kernel"
	LaunchConstruct ConstructKind = "launch"
	LoopConstruct   ConstructKind = "loop" // a parallel loop of a library or of the language
)

// Account is what a reading's front end and passes say of their own coverage.
// The driver finds the regions, kernels and launches in the tree, and takes
// each for checked unless a gap touches it.
type Account struct {
	// Callees holds what each call through a pointer reaches. A nil stands for a function that is not known.
	Callees    map[Node][]*Func
	Gaps       []Gap
	Constructs []DeclaredConstruct
	Lost       []LostConstruct
	// Written lists what looks like a construct among the tokens. One that is
	// neither in the tree nor declared counts as not checked.
	Written []WrittenConstruct
}

// Gap is a place where checking stopped short.
type Gap struct {
	Pos      Pos
	Coverage Coverage
	Cause    string
}

// DeclaredConstruct is a construct that a front end or a pass recognised.
type DeclaredConstruct struct {
	Span
	Kind ConstructKind
}

// WrittenConstruct is a token that shows a construct.
type WrittenConstruct struct {
	Pos     Pos
	Kind    ConstructKind
	Library string // of a library's loop
}

// LostConstruct is a construct in the raw text that never became tokens.
type LostConstruct struct {
	Position
	Kind     ConstructKind
	Coverage Coverage
	Cause    string
}

// CheckedInPart records that a budget, a cap or something unknown cut the work short.
//
// The gap counts against the construct that holds pos. If none does, it counts
// against the constructs of the function whose name or body is at pos. So for
// work that was cut in a callee, give a position in the construct itself.
//
// The cause is a short noun phrase, such as "calls nested too deep". Constructs
// are tallied by it, so it holds no line number.
func (u *Unit) CheckedInPart(pos Pos, cause string) { u.Account.add(Gap{pos, CheckedInPart, cause}) }

// NotChecked is CheckedInPart for a construct that was not analysed at all.
func (u *Unit) NotChecked(pos Pos, cause string) { u.Account.add(Gap{pos, NotChecked, cause}) }

// add leaves out a gap that a walk meets again and again, and one in another unit, which has its own account.
func (a *Account) add(gap Gap) {
	if n := len(a.Gaps); gap.Pos.Tag() == 0 && (n == 0 || a.Gaps[n-1] != gap) {
		a.Gaps = append(a.Gaps, gap)
	}
}

// Followed records the function that a call or launch through a pointer was found to reach, or nil if it was not.
func (u *Unit) Followed(call Node, fn *Func) {
	a := &u.Account
	if call.Pos().Tag() != 0 || slices.Contains(a.Callees[call], fn) {
		return
	}
	if a.Callees == nil {
		a.Callees = map[Node][]*Func{}
	}
	a.Callees[call] = append(a.Callees[call], fn)
}

// Declare makes a construct known that is no directive, kernel or launch, such
// as a library's loop whose body a pass follows. It counts as checked.
func (u *Unit) Declare(kind ConstructKind, span Span) {
	u.Account.Constructs = append(u.Account.Constructs, DeclaredConstruct{span, kind})
}

// Lose records a construct that has no token, and so was not checked. The
// coverage is NotChecked or SwitchedOff.
func (u *Unit) Lose(kind ConstructKind, at Position, coverage Coverage, cause string) {
	u.Account.Lost = append(u.Account.Lost, LostConstruct{at, kind, coverage, cause})
}
