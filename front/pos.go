package front

import "fmt"

// Pos names one token of a unit, in one template instantiation. Positions of
// a unit compare with < in translation order. Ask the unit for the place.
type Pos uint64

// NoPos is the position of what is written nowhere.
const NoPos Pos = 0

// MakePos returns the position of a token, counted from 1, in an
// instantiation; instance 0 is the text as written.
func MakePos(token, instance int) Pos { return Pos(token)<<32 | Pos(instance) }

// Token returns the index of the token, which all instantiations share.
func (p Pos) Token() int { return int(p >> 32) }

// Instance returns the number of the instantiation, or 0 outside one.
func (p Pos) Instance() int { return int(p & (1<<tagShift - 1)) }

const (
	tagShift = 24
	// MaxTag is the number of readings that can stand beside one.
	MaxTag = 1<<(32-tagShift) - 1
)

// Tag returns 0 for a position of the unit itself, and else the number of the
// reading of another unit that it lies in. See Unit.Beside.
func (p Pos) Tag() int { return int(uint32(p) >> tagShift) }

// Tagged returns a position without a tag as one of the reading with that number.
func (p Pos) Tagged(tag int) Pos { return p | Pos(tag)<<tagShift }

// Step returns the position n tokens on, or back if n is negative.
func (p Pos) Step(n int) Pos { return p + Pos(n)<<32 }

// Written returns the position in the text as written, which all instantiations share.
func (p Pos) Written() Pos { return p - Pos(p.Instance()) }

// Span is the extent of a node. Both ends are inside it.
type Span struct{ First, Last Pos }

// Pos returns the position of the first token.
func (s Span) Pos() Pos { return s.First }

// End returns the position of the last token.
func (s Span) End() Pos { return s.Last }

// Contains reports whether the token at p lies in the span.
func (s Span) Contains(p Pos) bool {
	return s.First.Token() <= p.Token() && p.Token() <= s.Last.Token() && p.Tag() == s.First.Tag()
}

// Position is a place in a file. Line and Column count from 1, Column and
// Offset in bytes of the text as UTF-8.
type Position struct {
	Path                 string
	Line, Column, Offset int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.Path, p.Line, p.Column) }

// Origin says what kind of text a token comes from.
type Origin uint8

const (
	MainFile      Origin = iota // the file that is being checked
	ProjectHeader               // a header beside the source or on -I
	SystemHeader                // a header on -isystem; findings in it are hidden
	ModelHeader                 // one of hpcvet's stand-ins for a library header
)

// Location is all that is known about the place of a token.
type Location struct {
	Position          // where a finding stands: the outermost macro invocation
	Spelling Position // where the characters are written
	Length   int      // of the token at Spelling, in bytes
	Macro    string   // the outermost macro that produced it, if any
	Origin   Origin
	// Doubtful marks text chosen by a macro that a missing header may define.
	Doubtful bool
}

// DoubtfulText is the cause of a gap where a finding was dropped because its place is Doubtful.
const DoubtfulText = "an #if on a macro that a missing header may define"

// Instantiation is one step of the way that led to a template's instance.
type Instantiation struct {
	Name string // such as "sum<float>"
	At   Pos    // the use that asked for it
}
