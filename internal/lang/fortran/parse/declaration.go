package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/models"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// specification reads statements up to the first executable one. It leaves the
// directives among them for the second pass, and returns the statement after
// the last declaration.
func (p *parser) specification() (end int) {
	outer := p.specified
	p.specified = true
	defer func() { p.specified = outer }()
	for end = p.next; ; {
		index, s := p.next, p.begin()
		switch {
		case s.key == keyDirective || s.key == "entry" && p.entry() != nil:
			p.next++
			continue
		case s.key == keyAssignment && p.atStatementFunction():
			p.statementFunction()
		case endsUnit(s.key) || isExecutable(s.key) || closesConstruct(s.key) || p.atHeading(s):
			return end
		case s.key == "format" || s.key == keyTemplate || s.key == "include":
			// These may as well be executable, so the second pass sees them too.
			p.scope.open = p.scope.open || s.key == keyTemplate || s.key == "include" && !p.includesModel()
			p.next++
			continue
		default:
			p.specificationStatement(s)
		}
		if p.skip[index] = int32(p.next); s.key != "data" && s.key != keyAdvice {
			end = p.next
		}
	}
}

// includesModel reads an include line whose file is missing, and reports whether a model stands in for it.
func (p *parser) includesModel() bool {
	module := scan.ModuleOfHeader(strings.Trim(p.tokens[p.at].Text, `'"`))
	if module != "" {
		p.scope.uses = append(p.scope.uses, use{module: module})
	}
	return module != ""
}

// specificationStatement reads and consumes one declaration, or a whole type definition or interface block.
func (p *parser) specificationStatement(s statement) {
	switch key := s.key; {
	case key == "type" && p.atTypeDefinition():
		p.typeDefinition()
		return
	case key == "interface", key == "abstractinterface":
		p.interfaceBlock()
		return
	case key == "enum", key == "enumerationtype":
		p.enumeration()
		return
	case isTypeKeyword(key) && p.shared && !p.mattersToCallers():
		p.skipRest()
	case isTypeKeyword(key):
		p.toStart()
		p.typeDeclaration()
	case key == "use":
		p.useStatement()
	case key == "import":
		p.importStatement()
	case key == "implicit":
		p.implicitStatement()
	case key == "public", key == "private":
		p.accessStatement(key == "public")
	case key == "parameter":
		p.parameterStatement()
	case key == "procedure":
		p.procedureDeclaration()
	case key == "generic":
		p.genericStatement()
	case key == "common":
		p.commonStatement()
	case key == "namelist":
		p.namelistStatement()
	case key == "equivalence":
		p.equivalenceStatement()
	case key == "data":
		p.dataStatement()
	case key == "pointer" && p.is(scan.LParen):
		p.crayPointers()
	case key == keyAdvice:
		p.advice()
	default:
		p.toStart()
		p.attributeStatement()
	}
	if _, ok := p.finish(); !ok {
		p.scope.open = true
	}
}

// mattersToCallers reports whether a type declaration may say something about
// the interface of its procedure. Only those are read in another file's module.
func (p *parser) mattersToCallers() bool {
	if _, inProcedure := p.scope.owner.(*front.Func); !inProcedure {
		return true
	}
	i, depth := p.at, 0
	for ; p.tokens[i].Kind != scan.EOS; i++ {
		switch t := &p.tokens[i]; {
		case t.Kind == scan.LParen:
			depth++
		case t.Kind == scan.RParen:
			depth--
		case depth == 0 && t.Kind == scan.Name && (t.Text == "parameter" || t.Text == "intent" || p.scope.names[t.Text] != nil):
			return true
		}
	}
	return false
}

// attributes is what a declaration says about each of its names.
type attributes struct {
	set                           front.Attribute
	shape                         *front.FortranType
	constant, external, intrinsic bool
	access                        string
}

var attributeWords = map[string]front.Attribute{
	"allocatable": front.Allocatable, "asynchronous": front.Asynchronous, "bind": front.BindC, "contiguous": front.Contiguous,
	"optional": front.Optional, "pointer": front.IsPointer, "protected": front.IsProtected, "save": front.Save, "static": front.Save,
	"target": front.Target, "value": front.ByValue, "volatile": front.IsVolatile, "codimension": front.Coarray,
	"kind": front.TypeParameter, "len": front.TypeParameter, "automatic": 0, "rank": 0,
	"device": front.CUDADevice, "constant": front.CUDAConstant, "shared": front.CUDAShared, "managed": front.CUDAManaged,
	"pinned": front.CUDAPinned, "texture": front.CUDATexture, "unified": front.CUDAUnified,
}

// attribute reads one attribute. In a statement of its own, its parentheses may belong to a name.
func (p *parser) attribute(a *attributes) {
	word, pos := p.name()
	switch word {
	case "parameter":
		a.constant = true
	case "external":
		a.external = true
	case "intrinsic":
		a.intrinsic = true
	case "public", "private":
		a.access = word
	case "dimension":
		if p.is(scan.LParen) {
			a.shape = p.arraySpec()
		}
	case "intent":
		for p.expect(scan.LParen); p.is(scan.Name); p.at++ {
			if p.word() != "out" {
				a.set |= front.IntentIn
			}
			if p.word() != "in" {
				a.set |= front.IntentOut
			}
		}
		p.expect(scan.RParen)
	case "attributes":
		for more := p.expect(scan.LParen); more; more = p.accept(scan.Comma) {
			word, _ := p.name()
			a.set |= attributeWords[word]
		}
		p.expect(scan.RParen)
	default:
		set, known := attributeWords[word]
		if a.set |= set; !known {
			p.fail(pos, "expected a statement or an attribute, found '%.40s'", word)
		}
		p.skipParentheses()
	}
}

// typeDeclaration = type { "," attribute } [ "::" ] entity { "," entity }
func (p *parser) typeDeclaration() {
	t := p.typeSpec(inDeclaration)
	var a attributes
	// Some compilers take "real(8), x, y".
	for p.accept(scan.Comma) && p.ahead(scan.DoubleColon) {
		if p.attribute(&a); p.failed { // perhaps a macro that nothing defines; the names still count
			p.recovered(p.cause)
			t = unknown
		}
	}
	p.accept(scan.DoubleColon)
	p.entities(t, &a)
}

// attributeStatement = attribute [ "::" ] entity { "," entity }
func (p *parser) attributeStatement() {
	var a attributes
	if p.attribute(&a); p.failed {
		return
	}
	if p.accept(scan.DoubleColon); p.is(scan.EOS) && a.set == front.Save {
		p.scope.saveAll = true
		return
	}
	p.entities(nil, &a)
}

// entities reads the names that a declaration is about. Its type may be nil.
func (p *parser) entities(t *front.Type, a *attributes) {
	for more := true; more; more = p.accept(scan.Comma) {
		if p.accept(scan.Slash) {
			block := p.commonBlock(p.name())
			block.Saved = block.Saved || a.set&front.Save != 0
			p.expect(scan.Slash)
			continue
		}
		name, pos := p.name()
		if a.access != "" {
			p.setAccess(name, a.access == "public")
		}
		// These two may be given to a variable of a host or a module, which stays what it is.
		if t == nil && a.set&(front.IsVolatile|front.Asynchronous) != 0 && p.lookup(name).settled() && p.scope.names[name] == nil {
			continue
		}
		if signature, ok := models.Intrinsic(name); ok && a.intrinsic {
			p.scope.names[name] = p.modelled(name, signature, nil)
			continue
		}
		v := p.declare(name, pos)
		v.info.Attributes |= a.set
		v.external, v.Constexpr = v.external || a.external || a.intrinsic, v.Constexpr || a.constant
		if t != nil && v.Kind != front.Param {
			v.Pos = pos
		}
		p.entityDetails(v, t, a.shape)
	}
}

// entityDetails = [ "(" bounds ")" ] [ "[" cobounds "]" ] [ "*" length ] [ initialisation ]
func (p *parser) entityDetails(v *variable, t *front.Type, shape *front.FortranType) {
	for range 2 { // old programs put the length first
		if p.is(scan.LParen) {
			shape = p.arraySpec()
		}
		if p.is(scan.LBracket) {
			v.info.Attributes |= front.Coarray
			p.skipParentheses()
		}
		if t != nil && p.accept(scan.Star) {
			if length := p.length(); t.Kind == front.Char {
				t = characterOf(bytesOf(t), length)
			} else if category := t.Category(); category == front.IntegerCategory || category == front.RealCategory {
				t = scalar(category, p.constant(length))
			}
		}
	}
	if shape != nil {
		v.shape = shape
	}
	if t != nil {
		v.setType(t)
	} else if shape != nil {
		v.setShape(shape)
	}
	switch {
	case p.accept(scan.Assign), p.accept(scan.Arrow):
		v.initialise(p.expr())
	case t != nil && p.accept(scan.Slash):
		v.info.Attributes |= front.Save
		p.skipDataValues()
	}
}

func (v *variable) initialise(value front.Expr) {
	if v.Init = value; v.Constexpr && v.shape == nil {
		v.value = converted(evaluate(value), v.Type)
	}
}

// parameterStatement = "(" name "=" expression { "," name "=" expression } ")"
func (p *parser) parameterStatement() {
	parenthesised := p.accept(scan.LParen)
	for more := true; more; more = p.accept(scan.Comma) {
		v := p.declare(p.name())
		v.Constexpr = true
		v.typeImplicitly(p.scope)
		p.expect(scan.Assign)
		v.initialise(p.expr())
	}
	if parenthesised {
		p.expect(scan.RParen)
	}
}

// procedureDeclaration = "(" [ interface | type ] ")" { "," attribute } [ "::" ] name [ "=>" target ] { "," ... }
func (p *parser) procedureDeclaration() {
	result, like := unknown, ""
	if p.expect(scan.LParen); isTypeKeyword(p.word()) || p.word() == "double" {
		result = p.typeSpec(inDeclaration)
	} else if p.is(scan.Name) {
		like, _ = p.name()
	}
	p.expect(scan.RParen)
	a := attributes{external: true}
	for p.accept(scan.Comma) {
		p.attribute(&a)
	}
	p.accept(scan.DoubleColon)
	known, _ := p.lookup(like).object.(*front.Func)
	if known != nil {
		result = known.Type.Elem
	}
	first := p.at
	p.entities(functionType(result), &a)
	for _, t := range p.tokens[first:p.at] {
		if v, ok := p.scope.names[t.Text].(*front.Var); ok && stateOf(v).external && v.Fortran.Interface == nil {
			v.Fortran.Interface = known
		}
	}
}

// advice reads a !dir$ line, of which only ignore_tkr matters.
func (p *parser) advice() {
	if p.acceptWord("ignore_tkr") {
		if p.is(scan.EOS) {
			p.scope.open = true
		}
		for ; !p.is(scan.EOS); p.at++ {
			if v, ok := p.scope.names[p.word()].(*front.Var); ok && v.Kind == front.Param {
				v.Fortran.Attributes |= front.IgnoresDevice
			} else if f, ok := p.scope.owner.(*front.Func); ok && p.is(scan.LParen) {
				for _, param := range f.Params {
					param.Fortran.Attributes |= front.IgnoresDevice
				}
			}
		}
	}
	p.skipRest()
}

// atStatementFunction reports whether "f(a, b) =" defines a function rather than assigns to an array.
func (p *parser) atStatementFunction() bool {
	if p.peek(1).Kind != scan.LParen || p.scope.construct {
		return false
	}
	i := p.at + 2
	for p.tokens[i].Kind == scan.Name || p.tokens[i].Kind == scan.Comma {
		i++
	}
	if p.tokens[i].Kind != scan.RParen || p.tokens[i+1].Kind != scan.Assign {
		return false
	}
	found := p.lookup(p.word())
	if v, ok := found.object.(*front.Var); ok {
		return v.Type.Kind != front.Array && v.Kind == front.Local && !p.scope.open && !v.Has(front.IsResult)
	}
	return found.object == nil && !found.unknown
}

func (p *parser) statementFunction() {
	name, pos := p.name()
	result := p.typeOfName(name)
	if v, ok := p.scope.names[name].(*front.Var); ok {
		stateOf(v).external = true
	}
	f := p.external(name, pos, result)
	f.Parent, f.Fortran.Attributes, f.Defined = p.scope.owner, front.StatementFunction, true
	p.openConstruct()
	for p.at++; p.is(scan.Name); p.accept(scan.Comma) {
		word, at := p.name()
		param := p.constructVariable(word, at, p.typeOfName(word))
		param.Kind, param.Parent = front.Param, f
		param.Fortran.Attributes = front.IntentIn
		f.Params = append(f.Params, param)
	}
	p.at += 2
	early := len(p.early)
	f.Fortran.Value = p.expr()
	p.closeScope()
	for _, id := range p.early[early:] {
		if id.Object == nil && !p.lookup(id.Name).unknown && p.scope.implicitType(id.Name) != nil {
			id.Object = &p.declare(id.Name, id.First).Var
		}
		if v, ok := id.Object.(*front.Var); ok && v.Parent == p.scope.owner {
			v.Fortran.Attributes |= front.InStatementFunction
		}
	}
	p.early = p.early[:early]
	if v, ok := p.scope.names[name].(*front.Var); ok {
		stateOf(v).function = f
	}
	p.scope.names[name] = f
	p.finish()
}

// typeOfName returns the type that a name has here as a scalar, declared or not.
func (p *parser) typeOfName(name string) *front.Type {
	found := p.lookup(name)
	if v, ok := found.object.(*front.Var); ok && v.Type.Element().Known() {
		return v.Type.Element()
	} else if name == "" || found.unknown {
		return unknown
	} else if t := p.scope.implicitType(name); t != nil {
		return t
	}
	return unknown
}
