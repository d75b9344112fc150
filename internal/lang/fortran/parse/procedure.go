package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

func isPrefix(word string) bool {
	switch word {
	case "recursive", "non_recursive", "pure", "impure", "simple", "elemental", "module", "attributes", "launch_bounds", "cluster_dims":
		return true
	}
	return false
}

// atHeading reports whether a statement is a subroutine or function statement. It does not move.
func (p *parser) atHeading(s statement) bool {
	if s.key == keyAssignment || s.key == keyEndOfFile || p.source.Statements[p.next].Kind != scan.Code {
		return false
	}
	i := int(p.source.Statements[p.next].First)
	if s.label != "" {
		i++
	}
	// One word that is not known may be a macro that nothing defines.
	for unknownWords := 0; p.tokens[i].Kind == scan.Name; i = scan.SkipParentheses(p.tokens, i) {
		word := p.tokens[i].Text
		switch i++; {
		case word == "subroutine":
			return p.tokens[i].Kind == scan.Name
		case word == "function":
			return p.tokens[i].Kind == scan.Name && (p.tokens[i+1].Kind == scan.LParen || p.tokens[i+1].Kind == scan.EOS)
		case isTypeKeyword(word) && p.tokens[i].Kind == scan.Star:
			if i++; p.tokens[i].Kind == scan.Integer {
				i++
			}
		case isPrefix(word), isTypeKeyword(word), word == "double", word == "precision":
		case word == "end" || unknownWords > 0 || !p.source.Preprocessed:
			return false
		default:
			unknownWords++
		}
	}
	return false
}

// heading is what the prefixes of a subroutine or function statement say.
type heading struct {
	function bool
	separate bool // its prefix is module
	typeAt   int  // the token at which the result's type is written, or 0
}

// procedure reads a subroutine, function or module procedure, up to and with its end statement.
func (p *parser) procedure(inInterface *interfaceContext) *front.Func {
	f := &front.Func{Type: functionType(unknown), Fortran: &front.FortranFunc{}, Defined: inInterface == nil}
	if inInterface != nil {
		f.Fortran.Attributes = front.InterfaceBody
	}
	p.toStart()
	span := p.whole()
	var declared *front.Func
	h := p.prefixes(f)
	if h.separate && p.tokens[p.at-1].Text != "subroutine" && !h.function {
		declared, _ = specific(p.lookup(p.word()).object, p.word()).(*front.Func)
	}
	f.Entity = p.entity(p.name())
	f.Decls = []front.Decl{{Span: span, Name: f.Pos, Definition: f.Defined, Written: f.Written}}
	p.unit.Funcs = append(p.unit.Funcs, f)
	if p.scope != nil {
		p.declareProcedure(f)
	}
	s := p.openScope(f)
	s.sealed = inInterface != nil && !h.separate
	p.placeProcedure(f)
	if h.separate && inInterface == nil && !p.is(scan.LParen) && strings.HasSuffix(p.tokens[p.at-2].Text, "procedure") {
		p.adopt(f, declared)
	} else {
		p.dummyArguments(f, h.function)
	}
	if s.names[f.Name] == nil {
		s.names[f.Name] = f
	}
	_, ok := p.finish()
	s.open = s.open || !ok
	p.unitBody(&body{fn: f, recovered: !ok}, func() {
		if result := f.Fortran.Result; h.typeAt != 0 && result != nil {
			p.at, p.failed = h.typeAt, false
			specified := p.specified
			p.specified = true
			stateOf(result).setType(p.typeSpec(inDeclaration))
			p.specified = specified
		}
	})
	completeType(f)
	return f
}

// completeType gives a procedure the type that the declarations of its result and arguments make.
func completeType(f *front.Func) {
	if f.Fortran.Result != nil {
		f.Type.Elem = f.Fortran.Result.Type
	} else if !f.Has(front.ImplicitInterface) {
		f.Type.Elem = front.Basic(front.Void)
	}
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
}

// prefixes reads up to the procedure's name.
func (p *parser) prefixes(f *front.Func) (h heading) {
	impure := false
	for p.is(scan.Name) {
		at := p.at
		word, _ := p.name()
		switch word {
		case "function", "subroutine", "procedure", "moduleprocedure":
			h.function, h.separate = word == "function", h.separate || word == "moduleprocedure"
			if f.Has(front.Elemental) && !impure {
				f.Fortran.Attributes |= front.Pure
			}
			return h
		case "module":
			h.separate = true
		case "recursive":
			f.Fortran.Attributes |= front.Recursive
		case "pure", "simple":
			f.Fortran.Attributes |= front.Pure
		case "elemental":
			f.Fortran.Attributes |= front.Elemental
		case "impure":
			impure = true
		case "attributes":
			f.Written = writtenSpace(p.tokens[p.at:scan.SkipParentheses(p.tokens, p.at)], f.Written)
		default:
			if isTypeKeyword(word) && h.typeAt == 0 || word == "double" {
				h.typeAt = at
			} else if !isPrefix(word) && !isTypeKeyword(word) && word != "precision" {
				f.Written = front.UnknownSpace
			}
			if p.accept(scan.Star) {
				p.accept(scan.Integer)
			}
		}
		p.skipParentheses()
	}
	return h
}

func writtenSpace(tokens []scan.Token, space front.Space) front.Space {
	for _, t := range tokens {
		switch {
		case t.Text == "global", t.Text == "grid_global":
			space = front.Kernel
		case t.Text == "device" && space == front.Host, t.Text == "host" && space == front.Device:
			space = front.HostDevice
		case t.Text == "device":
			space = front.Device
		case t.Text == "host":
			space = front.Host
		}
	}
	return space
}

// placeProcedure works out on which side of a CUDA Fortran program f runs.
func (p *parser) placeProcedure(f *front.Func) {
	if p.options.GPU == front.NoModel && f.Written == front.NoSpace {
		return
	}
	if f.Space = f.Written; f.Space == front.NoSpace {
		f.Space = front.Host
		if around := f.Func(); around != nil && f.Defined && (around.Space == front.Kernel || around.Space == front.Device) {
			f.Space = front.Device
		}
	}
	p.scope.onDevice = f.Space != front.Host
}

// declareProcedure makes a procedure known in the scope that contains it or its interface.
func (p *parser) declareProcedure(f *front.Func) {
	switch known := p.scope.names[f.Name].(type) {
	case *front.Generic:
		known.Impl = f
	case *front.Var:
		if v := stateOf(known); f.Has(front.InterfaceBody) {
			v.external, v.info.Interface = true, f
			v.setType(f.Type)
			return
		}
		p.scope.names[f.Name] = f
	default:
		p.scope.names[f.Name] = f
	}
}

// adopt gives a module procedure the arguments and the result of its interface, which may be nil.
func (p *parser) adopt(f, declared *front.Func) {
	if declared == nil {
		p.scope.open = true
		f.Fortran.Attributes |= front.ImplicitInterface
		return
	}
	f.Fortran.Attributes = declared.Fortran.Attributes &^ front.InterfaceBody
	f.Written, f.Space = declared.Written, declared.Space
	own := func(theirs *front.Var) *front.Var {
		v, like := p.declare(theirs.Name, f.Pos), stateOf(theirs)
		v.Kind, v.Type, v.elem, v.external = theirs.Kind, theirs.Type, theirs.Type.Element(), like.external
		v.info.Attributes, v.info.Interface = like.info.Attributes, like.info.Interface
		if v.shape = like.shape; v.shape != nil {
			v.retype(v.elem)
		}
		return &v.Var
	}
	for _, param := range declared.Params {
		f.Params = append(f.Params, own(param))
	}
	if declared.Fortran.Result != nil {
		f.Fortran.Result = own(declared.Fortran.Result)
	}
}

// dummyArguments = [ "(" [ name | "*" ] { "," ... } ")" ] { "result" "(" name ")" | "bind" "(" ... ")" }
func (p *parser) dummyArguments(f *front.Func, function bool) {
	if p.accept(scan.LParen) {
		for more := !p.is(scan.RParen); more; more = p.accept(scan.Comma) {
			name, pos := "", p.pos()
			if !p.accept(scan.Star) {
				name, _ = p.name()
			}
			v := p.declare(name, pos)
			v.Kind, f.Params = front.Param, append(f.Params, &v.Var)
		}
		p.expect(scan.RParen)
	}
	result, pos := f.Name, f.Pos
	for p.is(scan.Name) && p.peek(1).Kind == scan.LParen {
		word, _ := p.name()
		inside := p.tokens[p.at:scan.SkipParentheses(p.tokens, p.at)]
		if word == "result" {
			result, pos = p.peek(1).Text, p.posOf(p.at+1)
		} else if f.ExternC = word == "bind"; f.ExternC {
			f.Fortran.Attributes |= front.BindC
			f.Fortran.BindName = f.Name
			if i := slices.IndexFunc(inside, func(t scan.Token) bool { return t.Kind == scan.String }); i >= 0 {
				f.Fortran.BindName = strings.TrimSpace(unquote(inside[i].Text))
			}
		}
		p.skipParentheses()
	}
	if function {
		v := p.declare(result, pos)
		v.info.Attributes |= front.IsResult
		f.Fortran.Result = &v.Var
	}
}

// entry reads an entry statement in the first pass. It returns nil outside a procedure.
func (p *parser) entry() *front.Func {
	b := p.body
	if b == nil || b.fn == nil || !b.outlining {
		return nil
	}
	f := &front.Func{Entity: p.entity(p.name()), Type: functionType(unknown), Defined: true, Fortran: &front.FortranFunc{Attributes: front.EntryPoint}}
	f.Parent = b.fn.Parent
	p.dummyArguments(f, b.fn.Fortran.Result != nil)
	if !p.specified { // the rest have been settled
		for _, v := range p.scope.declared {
			p.settle(v, p.scope)
		}
		p.scope.declared = nil
	}
	for _, s := range []*scope{p.scope, p.scope.host} {
		if s != nil && s.names[f.Name] == nil {
			s.names[f.Name] = f
		}
	}
	if b.entries == nil {
		b.entries = map[int]*front.Func{}
	}
	b.entries[p.next] = f
	p.afterward = append(p.afterward, func() { completeType(f) })
	return f
}
