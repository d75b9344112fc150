package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// body is the statements of one program unit, which the second pass reads.
type body struct {
	scope  *scope
	fn     *front.Func // nil for a module, and for directives between units
	module *Module
	// Its statements are those from first to before end. The declarations end
	// before specified, and the executable statements start at executable.
	first, specified, executable, end int
	outlining                         bool // the first pass is in it
	between                           bool // it is only directives that stand between units
	recovered                         bool

	frames   []*frame
	labels   map[string]*front.Label
	jumps    []*front.Goto
	endLabel string // of the statement that has just ended one or more loops
	executes bool   // an executable statement or directive has been read
	entries  map[int]*front.Func
	// pairing holds the faults in the order of directives, which are given only if all else is clear.
	pairing []pairingFault
	unclear bool
}

// programUnits makes the first pass over a file.
func (p *parser) programUnits() {
	file := p.openScope(nil)
	file.implicit = &[26]*front.Type{}
	file.open = true // a directive between units may name any external procedure
	p.scope = nil
	for {
		switch s := p.begin(); {
		case s.key == keyEndOfFile:
			return
		case s.key == keyDirective && (p.word() == "routine" || !p.startsMainProgram()):
			p.strayDirective(file)
		case s.key == "include" || s.key == keyAdvice || s.key == keyTemplate:
			p.next++
		case p.atHeading(s):
			p.procedure(nil)
		case s.key == "module", s.key == "submodule", s.key == "blockdata":
			p.moduleUnit(s.key)
		default:
			p.mainProgram(s)
		}
	}
}

// startsMainProgram reports whether the directives from here on are the start of a program without a program statement.
func (p *parser) startsMainProgram() bool {
	defer func(next int) { p.next = next }(p.next)
	s := p.begin()
	for limit := p.next + 16; s.key == keyDirective && p.next < limit; s = p.begin() {
		p.next++
	}
	return s.key != keyEndOfFile && s.key != "module" && s.key != "submodule" && s.key != "program" && !p.atHeading(s)
}

// strayDirective leaves a directive that is in no unit's statements for the second pass.
func (p *parser) strayDirective(s *scope) {
	b := &body{scope: s, first: p.next, specified: p.next, executable: p.next + 1, end: p.next + 1, between: true}
	if p.body != nil {
		b.module = p.body.module
	}
	p.bodies = append(p.bodies, b)
	p.next++
}

func (p *parser) moduleUnit(key string) {
	ancestor, parent := "", ""
	if key == "submodule" && p.expect(scan.LParen) {
		ancestor, _ = p.name()
		if parent = ancestor; p.accept(scan.Colon) {
			name, _ := p.name()
			parent += ":" + name
		}
		p.expect(scan.RParen)
	}
	namespace := &front.Namespace{Entity: p.entity(p.word(), p.pos())}
	if parent != "" {
		namespace.Attrs = []*front.Attr{{Span: p.whole(), Name: key}}
	}
	p.accept(scan.Name)
	p.finish()
	module := &Module{File: p.file, scope: p.openScope(namespace)}
	module.scope.parent = parent
	p.unitBody(&body{module: module}, nil)
	if name := strings.TrimPrefix(ancestor+":"+namespace.Name, ":"); key != "blockdata" && p.file.Modules[name] == nil {
		p.file.Modules[name] = module
		delete(p.found, moduleKey{name: name, user: p.file})
	}
}

func (p *parser) mainProgram(s statement) {
	// A program without a name has the position before its first token.
	f := &front.Func{Entity: p.entity("", p.posOf(max(int(p.source.Statements[p.next].First)-1, 1))), Type: procedureType, Defined: true, Fortran: &front.FortranFunc{Attributes: front.MainProgram}}
	f.Decls = []front.Decl{{Span: p.whole(), Name: f.Pos, Definition: true}}
	if s.key == "program" {
		f.Name, f.Pos = p.name()
		p.skipParentheses()
		p.finish()
	}
	p.unit.Funcs = append(p.unit.Funcs, f)
	p.openScope(f)
	p.placeProcedure(f)
	start := p.next
	p.unitBody(&body{fn: f}, nil)
	if p.next == start && s.key != "program" { // an end statement of nothing
		p.recovered(front.Skip{Pos: s.first, Cause: "expected a program unit"})
		p.next++
	}
}

// unitBody reads a unit from after its heading to its end, and closes its scope.
// It calls declared, if that is not nil, after the last declaration.
func (p *parser) unitBody(b *body, declared func()) {
	p.enter()
	defer p.leave()
	outer, early := p.body, len(p.early)
	if outer != nil && b.module == nil {
		b.module = outer.module
	}
	b.scope, b.first, b.outlining = p.scope, p.next, true
	p.body, p.bodies = b, append(p.bodies, b)
	b.specified = p.specification()
	if b.executable = p.next; declared != nil {
		declared()
	}
	for _, v := range p.closeSpecification(b.scope, early) {
		if b.fn != nil && v.Kind != front.Param && v != b.fn.Fortran.Result {
			b.fn.Fortran.Locals = append(b.fn.Fortran.Locals, v)
			if space := b.fn.Space; (space == front.Kernel || space == front.Device) && p.fromModule(use{module: "cudadevice"}, b.scope, v.Name).object != nil {
				v.Fortran.Attributes |= front.HidesDeviceName
			}
		}
	}
	s := p.skipExecutable()
	if b.end = p.next; s.key == "contains" {
		p.next++
		s = p.containedProcedures()
	}
	// A procedure that lacks its end leaves the module's to the module.
	if ends := endsUnit(s.key) && s.key != keyEndOfFile && (b.fn == nil || outer == nil || s.key != "endmodule"); ends {
		p.next++
	} else {
		p.recovered(front.Skip{Pos: s.first, Cause: "expected the end of the program unit"})
	}
	b.outlining, p.body = false, outer
	p.closeScope()
}

// skipExecutable passes over statements up to the end of the executable part, which it returns.
func (p *parser) skipExecutable() statement {
	for nested := 0; ; p.next++ {
		if p.next < len(p.source.Statements) {
			// Most statements can be passed by their first token.
			switch first := &p.tokens[p.source.Statements[p.next].First]; first.Text {
			case "if", "do", "call", "else", "endif", "enddo":
				continue
			}
		}
		switch s := p.begin(); {
		case s.key == "interface", s.key == "abstractinterface", s.key == "type" && p.atTypeDefinition():
			nested++ // in a block construct
		case s.key == "endinterface" && nested == 0 && p.body.fn.Has(front.InterfaceBody):
			return s
		case s.key == "endinterface", s.key == "endtype":
			nested = max(nested-1, 0)
		case s.key == keyEndOfFile, nested == 0 && (endsUnit(s.key) || p.atHeading(s)):
			return s
		case s.key == "entry":
			p.entry()
		}
	}
}

// containedProcedures reads what follows contains, and returns the statement after that.
func (p *parser) containedProcedures() statement {
	for {
		switch s := p.begin(); {
		case p.atHeading(s) || s.key == "moduleprocedure" || s.key == "module" && p.word() == "procedure":
			p.procedure(nil)
		case s.key == keyDirective:
			p.strayDirective(p.scope)
		case endsUnit(s.key) && s.key != "contains":
			return s
		case s.key == "module" || s.key == "program":
			return s
		default:
			if p.scope.open = p.scope.open || s.key != keyAdvice; s.key == "include" || s.key == keyAdvice {
				p.next++
			} else {
				p.unknownProcedure(s)
			}
		}
	}
}

// unknownProcedure passes over text after contains that starts with no heading that can be read.
func (p *parser) unknownProcedure(s statement) {
	p.unit.Stats.Skipped = append(p.unit.Stats.Skipped, front.Skip{Pos: s.first, Cause: "syntax: expected a procedure"})
	p.unit.Stats.SkippedDeclarations++
	for p.next++; ; p.next++ {
		switch s := p.begin(); {
		case s.key == "endsubroutine", s.key == "endfunction":
			p.next++
			return
		case endsUnit(s.key) || p.atHeading(s):
			return
		}
	}
}

// interfaceBlock reads an interface block, up to and with its end statement.
func (p *parser) interfaceBlock() {
	var generic *front.Generic
	if pos := p.pos(); p.is(scan.Name) {
		generic = p.generic(p.genericName(), pos)
	}
	p.finish()
	for {
		switch s := p.begin(); {
		case p.atHeading(s):
			f := p.procedure(&interfaceContext{generic})
			if generic != nil {
				generic.Specifics = append(generic.Specifics, f)
			}
			continue
		case s.key == keyDirective:
			p.strayDirective(p.scope)
			continue
		case s.key == "endinterface":
			p.skipRest()
			p.finish()
			return
		case s.key == keyEndOfFile, s.key == "contains", s.key == "endmodule":
			p.recovered(front.Skip{Pos: s.first, Cause: "expected 'end interface'"})
			return
		case generic != nil && (s.key == "procedure" || s.key == "moduleprocedure" || s.key == "module" && p.acceptWord("procedure")):
			p.accept(scan.DoubleColon)
			p.specifics(generic)
		case s.key == "include", s.key == keyTemplate, s.key == keyAdvice:
			p.skipRest()
			p.scope.open = p.scope.open || generic == nil && s.key != keyAdvice
		default:
			p.fail(s.first, "expected an interface body")
		}
		p.finish()
	}
}

type interfaceContext struct{ generic *front.Generic }

// generic returns the generic name of this scope, and makes it if need be.
func (p *parser) generic(name string, pos front.Pos) *front.Generic {
	known := p.scope.names[name]
	generic, ok := known.(*front.Generic)
	if !ok {
		generic = &front.Generic{Entity: p.entity(name, pos), Type: classOf(known), Partial: true}
		if f, ok := known.(*front.Func); ok {
			generic.Impl = f
		}
		p.scope.names[name] = generic
	}
	return generic
}

func (p *parser) specifics(generic *front.Generic) {
	for more := true; more; more = p.accept(scan.Comma) {
		name, _ := p.name()
		p.later(name, func(object front.Object) {
			if f, ok := object.(*front.Func); ok {
				generic.Specifics = append(generic.Specifics, f)
			}
		})
	}
}

// genericStatement = [ "," access ] "::" generic "=>" name { "," name }
func (p *parser) genericStatement() {
	access := ""
	if p.accept(scan.Comma) {
		access, _ = p.name()
	}
	p.expect(scan.DoubleColon)
	pos, name := p.pos(), p.genericName()
	if access != "" {
		p.setAccess(name, access == "public")
	}
	p.expect(scan.Arrow)
	p.specifics(p.generic(name, pos))
}
