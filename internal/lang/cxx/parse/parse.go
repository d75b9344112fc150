// Package parse parses and resolves a preprocessed unit.
//
// C++ cannot be parsed without knowing what names mean, so parsing and
// resolving are one pass: each grammar function returns typed nodes. Three
// ideas keep it small.
//
// Whatever can wait is skipped and remembered as a site: a token index and a
// scope. Function bodies, model declarations and templates are all read by
// replaying their site. To instantiate a template is to replay it in a scope
// that binds its parameters, so there is no second, tree-rewriting resolver,
// and a substitution has failed if its replay counted an error.
//
// A syntax error makes the cursor yield EOF until a recovery point mends it, so
// every loop ends and no caller checks for failure.
//
// Building an expression changes nothing outside it. What a unit uses is
// gathered afterwards from the finished trees, so any parse can be thrown away.
package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/consteval"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/slab"
)

type parser struct {
	context
	source  *pp.Output
	unit    *front.Unit
	options *front.Options
	cxx     bool
	gpu     bool

	tokens  []token.Token
	end     int     // the unit's EOF; model declarations follow it
	closers []int32 // for each opening bracket or directive, where it closes
	notable []int32 // where directives and launches stand

	global       *scope
	evaluator    consteval.Evaluator
	instances    []instance
	replays      int // how many are in progress
	expanded     int // counts the elements of all pack expansions
	classes      int // how many there are
	nesting      int
	failedTries  map[attempt]bool
	loadedModels map[int]bool
	skippedNames map[string]bool // words in text that was not understood
	skippedAt    map[int]bool
	asWritten    map[int]*front.Func // by the token of the name
	explicitArgs map[*front.Ident][]templateArg
	resolutions  map[resolution]choice
	candidates   []candidate
	conversions  []conversion
	openRegions  []*front.Directive // begin directives that wait for their end
	forced       []forcedRange
	unchecked    []int // the tokens of #pragma nv_exec_check_disable
	gathered     gathered

	// The most numerous objects are allocated in blocks.
	idents   slab.Of[front.Ident]
	binaries slab.Of[front.Binary]
	literals slab.Of[front.Literal]
	vars     slab.Of[front.Var]
	bindings slab.Of[binding]
	scopes   slab.Of[scope]
}

// context is the part of the parser's state that a replay sets aside.
type context struct {
	at      int
	kind    token.Kind // of the current token; EOF while broken
	broken  bool
	failure failure
	peeked  *name

	instance     int
	scope        *scope
	templated    bool // inside a template as written
	externC      bool
	access       front.Access
	body         *bodyState
	caller       *front.Func // whose execution space ranks overloads
	inventing    *header     // takes the template parameters that auto declares
	initialising *front.Var
	declared     declaredNames

	closing  closing
	sections bool // array sections are allowed
	// mayInitialise is set in parentheses that are tried as parameters, which the name of a value rules out.
	mayInitialise bool
	directive     *front.Directive
	callee        overloadSet // of the name or member that was just parsed
	packs         packState

	errors int // ordinary errors, which fail a substitution
	doubts int // things that could not be worked out
}

// site is a place from which parsing can be taken up again.
type site struct {
	at        int
	instance  int
	scope     *scope
	templated bool
}

// Unit parses and resolves a unit. It fails only with a *token.LimitError.
func Unit(source *pp.Output, options front.Options) (unit *front.Unit, err error) {
	p := newParser(source, options)
	defer token.CatchLimit(&err)
	p.matchBrackets(0)
	p.seek(1)
	for p.kind != token.EOF {
		p.declarations()
		if p.kind == token.RBrace {
			p.skipped(p.at, "unmatched }")
			p.next()
		}
	}
	p.gather()
	return p.unit, nil
}

func newParser(source *pp.Output, options front.Options) *parser {
	p := &parser{
		source: source, tokens: source.Tokens, end: len(source.Tokens) - 1,
		cxx: options.Language == front.CXX, gpu: options.GPU != front.NoModel,
		global:      &scope{kind: namespaceScope},
		instances:   make([]instance, 1, 16),
		resolutions: map[resolution]choice{},
		failedTries: map[attempt]bool{}, loadedModels: map[int]bool{}, skippedNames: map[string]bool{},
		skippedAt: map[int]bool{}, asWritten: map[int]*front.Func{}, explicitArgs: map[*front.Ident][]templateArg{},
	}
	p.unit = &front.Unit{
		Path: source.Files[0], Options: options, Source: source, Questions: questions{p},
		Pragmas: source.Pragmas, MacroTests: source.MacroTests, IfGroups: source.IfGroups, Missing: source.Missing,
		Account:    front.Account{Lost: source.Lost, Written: source.WrittenConstructs()},
		Incomplete: source.Incomplete, SideDependent: source.SideDependent, GPURuntime: source.Models.GPURuntime(), Layers: source.Models.Layers(),
	}
	p.options = &p.unit.Options
	p.scope = p.global
	p.evaluator = consteval.Evaluator{Env: evaluationEnv{p}, Language: options.Language, Platform: options.Platform, Pragmas: source.Pragmas}
	if p.cxx {
		p.declareBuiltinTemplates()
	}
	return p
}

func (p *parser) exceed(at int, what string, limit int) {
	panic(&token.LimitError{At: p.source.Locate(front.MakePos(at, 0)).Position, What: what, Limit: limit})
}

// nest guards a recursive rule; unnest leaves it.
func (p *parser) nest() {
	if p.nesting++; p.nesting > token.MaxNesting {
		p.exceed(p.at, "nesting depth", token.MaxNesting)
	}
}

func (p *parser) unnest() { p.nesting-- }

// chain guards a loop that makes the text from first on the left operand of
// another operator, since the tree gets deeper with each.
func (p *parser) chain(first int) {
	if p.at-first > token.MaxOperand {
		p.exceed(p.at, "the number of tokens in an operand", token.MaxOperand)
	}
}

// bounded guards the making of a function type, whose parameters may each be as large again.
func (p *parser) bounded(t *front.Type) *front.Type {
	room := token.MaxTypeParts
	var count func(*front.Type)
	count = func(part *front.Type) {
		for ; part != nil; part = part.Elem {
			if room--; room < 0 {
				p.exceed(p.at, "the number of parts of a function type", token.MaxTypeParts)
			}
			for _, param := range part.Params {
				count(param)
			}
		}
	}
	count(t)
	return t
}

func (p *parser) here() site {
	return site{at: p.at, instance: p.instance, scope: p.scope, templated: p.templated}
}

// replay runs parse at another site. It answers No if that met an ordinary
// error, and Maybe if it met something unknown.
func (p *parser) replay(from site, parse func()) front.Answer {
	if p.replays++; p.replays > 4*token.MaxTemplateDepth {
		p.exceed(from.at, "template depth", token.MaxTemplateDepth)
	}
	saved, nesting := p.context, p.nesting
	p.context, p.nesting = context{instance: from.instance, scope: from.scope, templated: from.templated}, 0
	p.seek(from.at)
	parse()
	outcome := p.outcomeSince(mark{})
	p.context, p.nesting = saved, nesting
	p.replays--
	return outcome
}

// both combines two answers that must each be Yes.
func both(a, b front.Answer) front.Answer {
	if a == front.No || b == front.Yes {
		return a
	}
	return b
}

func answer(yes bool) front.Answer {
	if yes {
		return front.Yes
	}
	return front.No
}

func (p *parser) inModel() bool { return p.at > p.end }

func (p *parser) origin(at int) front.Origin {
	if at > p.end {
		return front.ModelHeader
	}
	return p.source.Origin(at)
}

// inProject reports whether the current token is the project's own text, as written.
func (p *parser) inProject() bool { return p.instance == 0 && p.origin(p.at) <= front.ProjectHeader }
