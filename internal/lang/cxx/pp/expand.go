package pp

// Expansion keeps a stack of frames, each the replacement of one invocation,
// above the file. A macro is active while its frame is on the stack, and its
// name, if read during that time, is painted and never expands again. An
// argument or a directive's line is expanded above a barrier frame, which gives
// EOF at its end instead of uncovering what lies below.

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

const painted = token.FirstPrivateFlag

// pragmaLine is the kind of a token that stands for a whole #pragma until it is
// emitted, so that it can pass through a macro's arguments.
const pragmaLine = token.PragmaEnd

type frame struct {
	tokens  []token.Token
	next    int
	macro   *macro
	barrier bool // its tokens belong to whoever pushed it
}

func (p *preprocessor) buffer() []token.Token {
	if n := len(p.spare); n > 0 {
		b := p.spare[n-1]
		p.spare = p.spare[:n-1]
		return b
	}
	return make([]token.Token, 0, 32)
}

func (p *preprocessor) recycle(b []token.Token) { p.spare = append(p.spare, b[:0]) }

// topFrame drops the frames that have been read, and returns the one to read next, if any.
func (p *preprocessor) topFrame() *frame {
	for n := len(p.frames); n > 0; n-- {
		f := &p.frames[n-1]
		if f.next < len(f.tokens) || f.barrier {
			return f
		}
		if f.macro != nil {
			f.macro.active = false
		}
		p.recycle(f.tokens)
		p.frames = p.frames[:n-1]
	}
	return nil
}

// read returns the next token without expanding it.
func (p *preprocessor) read() token.Token {
	f := p.topFrame()
	if f == nil {
		return p.readFile()
	}
	if f.next == len(f.tokens) {
		return token.Token{}
	}
	f.next++
	return f.tokens[f.next-1]
}

// peek returns the kind of the next token, but does not look past a directive or a file's end.
func (p *preprocessor) peek() token.Kind {
	if f := p.topFrame(); f != nil {
		if f.next < len(f.tokens) {
			return f.tokens[f.next].Kind
		}
	} else if p.index < len(p.source.lexemes) {
		return p.source.lexemes[p.index].kind
	}
	return token.EOF
}

// unread puts back tokens in a buffer, which it takes over.
func (p *preprocessor) unread(tokens []token.Token) {
	p.frames = append(p.frames, frame{tokens: tokens})
}

// next returns the next token after expansion.
func (p *preprocessor) next() token.Token {
	var carried token.Flags // from the names that were replaced
	for {
		t := p.read()
		t.Flags |= carried
		if t.Kind != token.Ident || t.Flags&painted != 0 {
			return t
		}
		if p.condition != nil && t.Text == "defined" {
			return p.definedOperator(t)
		}
		s := p.lookup(t.Text)
		if s.side {
			p.noteSideMacro(s, true)
		}
		m := s.macro
		switch {
		case m == nil:
			return t
		case m.active:
			t.Flags |= painted
			return t
		case m.builtin != notBuiltin:
			return p.expandBuiltin(m.builtin, t)
		case m.takesArguments() && p.peek() != token.LParen:
			return t
		}
		if m.doubtful {
			t.Flags |= token.Doubtful
		}
		if !p.invoke(m, t) {
			t.Flags |= painted
			return t
		}
		carried = t.Flags
	}
}

// expansionAt returns the outermost invocation that name is in, or starts.
func (p *preprocessor) expansionAt(name token.Token) int32 {
	if name.Expansion != 0 {
		return name.Expansion
	}
	p.stepsAtInvocation = p.steps
	p.spend(&name, 8) // the record stays
	p.expansions = append(p.expansions, expansion{name.Text, name.File, name.Offset})
	return int32(len(p.expansions) - 1)
}

// invoke pushes the replacement of a macro. If its arguments do not fit, it
// leaves them to be read as ordinary text and returns false.
func (p *preprocessor) invoke(m *macro, name token.Token) bool {
	if !m.parsed {
		p.parse(m)
	}
	call := invocation{macro: m, name: name}
	var few [4]argument
	var written []token.Token
	var owned bool
	if m.takesArguments() {
		var closed bool
		written, owned, closed = p.parenthesized(&name)
		if closed {
			call.args, call.noVariadic, closed = splitArguments(few[:0], m, written[1:len(written)-1])
		}
		if !closed {
			if owned {
				p.unread(written)
			} else {
				p.frames[len(p.frames)-1].next -= len(written)
			}
			return false
		}
	}
	id := p.expansionAt(name)
	call.name.Expansion = id
	for i := range written {
		written[i].Expansion = id
	}
	p.spend(&call.name, len(m.body)+1)
	out, _ := p.substitute(p.buffer(), m.body, &call)
	doubt := name.Flags & token.Doubtful
	for i := range out {
		t := &out[i]
		t.Expansion, t.Flags = id, t.Flags&^token.LineStart|doubt
	}
	if len(out) > 0 {
		out[0].Flags &^= token.SpaceBefore
	}
	for i := range call.args {
		if call.args[i].owned {
			p.recycle(call.args[i].expanded)
		}
	}
	if owned {
		p.recycle(written)
	}
	m.active = true
	p.frames = append(p.frames, frame{tokens: out, macro: m})
	return true
}

// parenthesized reads from the ( that comes next to its match, without
// expanding. The tokens are a new buffer if owned, else part of the top frame.
func (p *preprocessor) parenthesized(name *token.Token) (tokens []token.Token, owned, closed bool) {
	if f := p.topFrame(); f != nil {
		rest := f.tokens[f.next:]
		end := closingParen(rest)
		p.spend(name, end)
		if end < len(rest) || f.barrier {
			tokens = rest[:min(end+1, len(rest))]
			f.next += len(tokens)
			return tokens, false, end < len(rest)
		}
	}
	defer func(floor int) { p.floor = floor }(p.floor)
	p.floor = len(p.includers)
	tokens = p.buffer()
	for depth := 0; ; {
		t := p.read()
		switch t.Kind {
		case token.EOF:
			return tokens, true, false
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		case token.Ident:
			if len(p.frames) > 0 {
				if m := p.lookup(t.Text).macro; m != nil && m.active {
					t.Flags |= painted
				}
			}
		}
		if p.spend(name, 1); len(tokens) == token.MaxTokens {
			p.exceed(*name, "the number of tokens in a macro's arguments", token.MaxTokens)
		}
		if tokens = append(tokens, t); depth == 0 {
			return tokens, true, true
		}
	}
}

func splitArguments(args []argument, m *macro, tokens []token.Token) (_ []argument, noVariadic, ok bool) {
	params := int(m.params)
	if params == 0 {
		return nil, false, len(tokens) == 0
	}
	start, depth := 0, 0
	for i := range tokens {
		switch tokens[i].Kind {
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		case token.Comma:
			if depth == 0 && len(args) < params-1 {
				args, start = append(args, argument{raw: tokens[start:i]}), i+1
			} else if depth == 0 && !m.variadic {
				return nil, false, false
			}
		}
	}
	args = append(args, argument{raw: tokens[start:]})
	if m.variadic && len(args) == params-1 {
		return append(args, argument{}), true, true
	}
	return args, len(tokens) == 0, len(args) == params
}

func (p *preprocessor) expandedArgument(call *invocation, index int32) []token.Token {
	arg := &call.args[index]
	if !arg.ready {
		arg.ready, arg.expanded = true, arg.raw
		if slices.ContainsFunc(arg.raw, p.mayExpand) {
			arg.expanded, arg.owned = p.expandAll(arg.raw), true
		}
	}
	return arg.expanded
}

func (p *preprocessor) mayExpand(t token.Token) bool {
	return t.Kind == token.Ident && t.Flags&painted == 0 && p.lookup(t.Text).macro != nil
}

// expandAll expands tokens apart from what follows them, into a new buffer.
func (p *preprocessor) expandAll(tokens []token.Token) []token.Token {
	out := p.buffer()
	if len(tokens) == 0 {
		return out
	}
	if p.nesting++; p.nesting > token.MaxMacroNesting {
		p.exceed(tokens[0], "the nesting of macro invocations", token.MaxMacroNesting)
	}
	p.frames = append(p.frames, frame{tokens: tokens, barrier: true})
	for t := p.next(); t.Kind != token.EOF; t = p.next() {
		if len(out) == token.MaxTokens {
			p.exceed(t, "the number of tokens", token.MaxTokens)
		}
		out = append(out, t)
	}
	p.frames = p.frames[:len(p.frames)-1]
	p.nesting--
	return out
}

// expandLine expands lexemes of the current file into a new buffer.
func (p *preprocessor) expandLine(line []lexeme) []token.Token {
	tokens := p.tokensOf(p.file, line)
	defer p.recycle(tokens)
	return p.expandAll(tokens)
}

// tokensOf converts lexemes of a file into a new buffer.
func (p *preprocessor) tokensOf(file int32, line []lexeme) []token.Token {
	tokens, s := p.buffer(), p.files[file].source
	for _, l := range line {
		tokens = append(tokens, s.token(l, file))
	}
	return tokens
}
