// Package parse reads scanned Fortran into the tree of package front, with
// names resolved and expressions typed.
//
// A file is read in two passes. The first (units.go) reads the headings and the
// specification parts of all program units, and only notes where their
// executable parts are. The second (block.go) reads those, when every procedure
// that they may call is known. For a module that another file uses, the second
// pass reads only the declarative directives.
//
// A statement that cannot be read costs that statement.
package parse

import (
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/slab"
)

// Finder finds the modules of other files.
type Finder interface {
	// Module returns the module that the file at user means by a name, or nil.
	// A submodule's name is "ancestor:name".
	Module(name, user string) *Module
}

// File is the modules of one file. It does not change, so units share it.
type File struct {
	Modules map[string]*Module
	source  *scan.Output
	serial  int
}

// Module is a module or submodule.
type Module struct {
	File  *File
	scope *scope
	// directives are its own declarative ones, and those of its procedures.
	directives []*front.Directive
}

// foreign is added to the token numbers of a File, so that its positions lie in no span of a unit.
const foreign = 1 << 30

type parser struct {
	source  *scan.Output
	tokens  []scan.Token
	options *front.Options
	finder  Finder
	file    *File
	unit    *front.Unit
	shared  bool // only the interfaces are read, for other units

	next   int // the statement to read
	at     int // the token to read
	failed bool
	cause  front.Skip // of the statement's first failure
	depth  int
	skip   []int32 // for a statement that the first pass read, the one after its construct

	scope  *scope
	bodies []*body
	body   *body
	// early holds the names of a specification part, whose declarations may follow them.
	early        []*front.Ident
	specified    bool // a specification part is being read
	constructing bool // an array constructor is being read
	directive    *front.Directive
	afterward    []func() // what waits for the end of the first pass

	found    map[moduleKey]*Module
	touched  map[*Module]bool
	files    map[int]*File
	exported map[export]meaning
	models   map[string]*front.Func
	arrays   map[valueType]*front.Type
	leftOut  map[*scan.Output]map[string]bool // the words of lines that a guess left out
	operands []front.Expr                     // a stack for lists

	idents    slab.Of[front.Ident]
	literals  slab.Of[front.Literal]
	binaries  slab.Of[front.Binary]
	refs      slab.Of[front.ArrayRef]
	members   slab.Of[front.Member]
	assigns   slab.Of[front.Assign]
	variables slab.Of[variable]
	lists     slab.Of[front.Expr]
}

func newParser(source *scan.Output, options *front.Options, finder Finder, serial int) *parser {
	return &parser{source: source, tokens: source.Tokens, options: options, finder: finder,
		file: &File{Modules: map[string]*Module{}, source: source, serial: serial}, shared: serial != 0,
		unit: &front.Unit{Path: source.Files[0].Path, Options: *options, Incomplete: source.Incomplete, Missing: source.Missing},
		skip: make([]int32, len(source.Statements)), found: map[moduleKey]*Module{}, touched: map[*Module]bool{}, files: map[int]*File{},
		exported: map[export]meaning{}, models: map[string]*front.Func{}, arrays: map[valueType]*front.Type{}}
}

// Unit reads a whole file. It fails only with a *token.LimitError.
func Unit(source *scan.Output, options front.Options, finder Finder) (*front.Unit, error) {
	options.FixedForm = source.Fixed
	p := newParser(source, &options, finder, 0)
	if err := p.run(); err != nil {
		return nil, err
	}
	p.finishUnit()
	return p.unit, nil
}

// Interfaces reads what a file's modules show to their users. The serial number
// must be above 0, and differ from that of every other File.
func Interfaces(source *scan.Output, options front.Options, finder Finder, serial int) (*File, error) {
	p := newParser(source, &options, finder, serial)
	return p.file, p.run()
}

func (p *parser) run() (err error) {
	defer token.CatchLimit(&err)
	p.programUnits()
	for _, finish := range p.afterward {
		finish()
	}
	for _, b := range p.bodies {
		p.readBody(b)
	}
	return nil
}

func (p *parser) posOf(index int) front.Pos {
	if p.shared {
		return front.MakePos(index+foreign, p.file.serial)
	}
	return front.MakePos(index, 0).Tagged(p.file.source.Tag)
}

func (p *parser) pos() front.Pos  { return p.posOf(p.at) }
func (p *parser) prev() front.Pos { return p.posOf(p.at - 1) }

// from returns the span from a position to the last token read.
func (p *parser) from(first front.Pos) front.Span {
	return front.Span{First: first, Last: max(first, p.prev())}
}

func (p *parser) kind() scan.Kind        { return p.tokens[p.at].Kind }
func (p *parser) is(kind scan.Kind) bool { return p.tokens[p.at].Kind == kind }

// peek returns the token n places ahead, or the statement's end.
func (p *parser) peek(n int) *scan.Token {
	i := p.at
	for ; n > 0 && p.tokens[i].Kind != scan.EOS; n-- {
		i++
	}
	return &p.tokens[i]
}

// word returns the current token if it is a name, or else "".
func (p *parser) word() string {
	if t := &p.tokens[p.at]; t.Kind == scan.Name {
		return t.Text
	}
	return ""
}

func (p *parser) advance() {
	if !p.is(scan.EOS) {
		p.at++
	}
}

func (p *parser) accept(kind scan.Kind) bool {
	if !p.is(kind) {
		return false
	}
	p.at++
	return true
}

func (p *parser) acceptWord(word string) bool { return p.word() == word && p.accept(scan.Name) }

var spelled = map[scan.Kind]string{scan.LParen: "'('", scan.RParen: "')'", scan.RBracket: "the end of the brackets", scan.Comma: "','",
	scan.Colon: "':'", scan.DoubleColon: "'::'", scan.Assign: "'='", scan.Arrow: "'=>'", scan.Slash: "'/'", scan.RChevrons: "'>>>'"}

func (p *parser) expect(kind scan.Kind) bool {
	if p.accept(kind) {
		return true
	}
	p.expected(spelled[kind])
	return false
}

// name reads a name. It returns "" if there is none.
func (p *parser) name() (string, front.Pos) {
	word, pos := p.word(), p.pos()
	if !p.accept(scan.Name) {
		p.expected("a name")
	}
	return word, pos
}

func (p *parser) expectEnd() {
	if !p.is(scan.EOS) {
		p.expected("the end of the statement")
	}
}

func (p *parser) skipParentheses() { p.at = scan.SkipParentheses(p.tokens, p.at) }

// ahead reports whether a token of the kind comes, outside parentheses, before those around it close.
func (p *parser) ahead(kind scan.Kind) bool {
	for i := p.at; ; i = max(i+1, scan.SkipParentheses(p.tokens, i)) {
		switch p.tokens[i].Kind {
		case kind:
			return true
		case scan.EOS, scan.RParen, scan.RBracket:
			return false
		}
	}
}

func (p *parser) expected(what string) {
	if p.failed {
		return
	}
	if p.is(scan.EOS) {
		p.fail(p.prev(), "expected %s, found the end of the line", what)
	} else {
		p.fail(p.pos(), "expected %s, found '%.40s'", what, p.tokens[p.at].Text)
	}
}

// fail records why the statement cannot be read. In a directive, that is a fault.
func (p *parser) fail(pos front.Pos, format string, args ...any) {
	if p.failed {
		return
	}
	p.failed, p.cause = true, front.Skip{Pos: pos, Cause: fmt.Sprintf(format, args...)}
	if p.directive != nil {
		p.directive.Faults = append(p.directive.Faults, front.Fault{Pos: pos, Message: p.cause.Cause})
	}
}

// misuse records an error of meaning, which matters only in a directive.
func (p *parser) misuse(pos front.Pos, format string, args ...any) {
	if p.directive != nil && !p.failed {
		p.directive.Faults = append(p.directive.Faults, front.Fault{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}

// recovered counts a place that was not understood.
func (p *parser) recovered(skip front.Skip) {
	skip.Cause, _, _ = strings.Cut("syntax: "+skip.Cause, ", found")
	p.unit.Stats.Skipped = append(p.unit.Stats.Skipped, skip)
	if p.body != nil {
		p.body.recovered = true
	}
	p.failed = false
}

// enter guards the depth of recursion. Each call is paired with one of leave.
func (p *parser) enter() {
	if p.depth++; p.depth > token.MaxNesting {
		p.exceed("the depth of nesting", token.MaxNesting)
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) exceed(what string, limit int) {
	panic(&token.LimitError{At: p.source.Locate(p.at).Position, What: what, Limit: limit})
}

// list returns the operands from mark on, and takes them off the stack.
func (p *parser) list(mark int) []front.Expr {
	if mark == len(p.operands) {
		return nil
	}
	list := p.lists.Make(len(p.operands) - mark)
	copy(list, p.operands[mark:])
	p.operands = p.operands[:mark]
	return list
}

func (p *parser) push(e front.Expr) { p.operands = append(p.operands, e) }
