package pp

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// macro is one definition. Most are never used, so it is parsed on first use.
type macro struct {
	definition   string // what follows the name
	file, offset int32  // of that text
	builtin      builtin
	doubtful     bool
	active       bool // its expansion is being read

	parsed, variadic bool
	params           int32
	body             []part
}

// part is one element of a replacement list.
type part struct {
	token.Token
	param     int32 // the index of a parameter, or literalPart or optionalPart
	length    int32 // of an optionalPart: how many parts after it are its contents
	stringify bool
	pasted    bool // it follows ##
	raw       bool // an operand of # or ##, which is not expanded first
}

const (
	literalPart  = -1
	optionalPart = -2 // __VA_OPT__
)

func (m *macro) takesArguments() bool { return strings.HasPrefix(m.definition, "(") }

func (p *preprocessor) parse(m *macro) {
	m.parsed = true
	buffer := p.buffer()
	eachToken(m.definition, func(t token.Token) {
		t.File, t.Offset = m.file, t.Offset+m.offset
		if len(buffer) < token.MaxTokens { // a flag's length has not been checked
			buffer = append(buffer, t)
		}
	})
	defer p.recycle(buffer)
	tokens := buffer
	var params map[string]int32
	if m.takesArguments() {
		params = map[string]int32{}
		i := 1
		for ; i < len(tokens) && tokens[i].Kind != token.RParen; i++ {
			name := tokens[i].Text
			if tokens[i].Kind == token.Ellipsis {
				if m.variadic = true; tokens[i-1].Kind == token.Ident { // GNU's args...
					continue
				}
				name = "__VA_ARGS__"
			} else if tokens[i].Kind != token.Ident {
				continue
			}
			params[name] = m.params
			m.params++
		}
		tokens = tokens[min(i+1, len(tokens)):]
	}
	m.body = m.appendParts(make([]part, 0, len(tokens)), tokens, params, m.variadic)
}

func (m *macro) appendParts(parts []part, tokens []token.Token, params map[string]int32, allowOptional bool) []part {
	previous, pasted := -1, false
	for i := 0; i < len(tokens); i++ {
		next := part{Token: tokens[i], param: literalPart, pasted: pasted, raw: pasted}
		if next.Kind == token.HashHash && previous >= 0 && i+1 < len(tokens) {
			parts[previous].raw, pasted = true, true
			continue
		}
		if next.Kind == token.Hash && i+1 < len(tokens) {
			if _, isParam := params[tokens[i+1].Text]; isParam || allowOptional && startsOptional(tokens[i+1:]) {
				next.stringify, next.raw = true, true
				i++
			}
		}
		previous, pasted = len(parts), false
		if index, isParam := params[tokens[i].Text]; isParam {
			next.param = index
		}
		parts = append(parts, next)
		if allowOptional && startsOptional(tokens[i:]) {
			end := i + 1 + closingParen(tokens[i+1:])
			parts = m.appendParts(parts, tokens[i+2:end], params, false)
			parts[previous].param, parts[previous].length = optionalPart, int32(len(parts)-previous-1)
			i = end
		}
	}
	return parts
}

func startsOptional(tokens []token.Token) bool {
	return tokens[0].Text == "__VA_OPT__" && len(tokens) > 1 && tokens[1].Kind == token.LParen
}

// closingParen returns the index of the match of the ( that tokens start with,
// or their number if there is none.
func closingParen(tokens []token.Token) int {
	depth := 0
	for i := range tokens {
		switch tokens[i].Kind {
		case token.LParen:
			depth++
		case token.RParen:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(tokens)
}

// invocation is one use of a macro.
type invocation struct {
	macro      *macro
	name       token.Token
	args       []argument
	noVariadic bool // not even an empty variable argument is written
}

type argument struct {
	raw, expanded []token.Token
	ready         bool // expanded is set
	owned         bool // it is a buffer of its own
}

// substitute appends the replacement of parts to out, and tells whether the last of them gave nothing.
func (p *preprocessor) substitute(out []token.Token, parts []part, call *invocation) (_ []token.Token, endsEmpty bool) {
	m := call.macro
	leftEmpty := true // the operand before a ## gave no tokens
	var space token.Flags
	for i := 0; i < len(parts); i++ {
		part, start, tailEmpty := &parts[i], len(out), false
		switch {
		case part.param == literalPart:
			out = append(out, part.Token)
		case part.param == optionalPart:
			if len(p.expandedArgument(call, m.params-1)) > 0 {
				out, tailEmpty = p.substitute(out, parts[i+1:][:part.length], call)
			}
			i += int(part.length)
		default:
			tokens := call.args[part.param].raw
			if !part.raw {
				tokens = p.expandedArgument(call, part.param)
			}
			p.spend(&call.name, len(tokens))
			out = append(out, tokens...)
		}
		if part.stringify {
			quoted := part.Token
			quoted.Kind, quoted.Text = token.String, stringify(out[start:])
			p.spend(&call.name, len(quoted.Text)/8)
			out = append(out[:start], quoted)
		}
		empty := len(out) == start
		if !part.pasted {
			space |= part.Flags & token.SpaceBefore
		}
		gnuComma := part.pasted && !leftEmpty && m.variadic && part.param == m.params-1 && !part.stringify &&
			out[start-1].Kind == token.Comma
		if !empty && !gnuComma {
			out[start].Flags = out[start].Flags&^token.SpaceBefore | space
			space = 0
		}
		switch {
		case gnuComma:
			if call.noVariadic || empty && p.options.Compiler == front.MSVC {
				out, leftEmpty = out[:start-1], true
			}
		case !part.pasted || leftEmpty:
			leftEmpty = empty
		case !empty:
			p.spend(&call.name, (len(out[start-1].Text)+len(out[start].Text))/8)
			if paste(&out[start-1], out[start]) {
				out = slices.Delete(out, start, start+1)
			}
		}
		leftEmpty = leftEmpty || tailEmpty && !empty && !part.stringify
	}
	return out, leftEmpty
}

// paste joins right to left, unless the two make no single token.
func paste(left *token.Token, right token.Token) bool {
	if left.Kind == pragmaLine || right.Kind == pragmaLine {
		return false
	}
	text := left.Text + right.Text
	kind, end := scan(text, 0)
	if end < len(text) {
		return false
	}
	left.Text, left.Kind, left.Flags = text, kind, left.Flags&^painted|right.Flags&token.Doubtful
	return true
}

func stringify(tokens []token.Token) string {
	out := append(make([]byte, 0, 64), '"')
	for i, t := range tokens {
		if i > 0 && t.Flags&token.SpaceBefore != 0 {
			out = append(out, ' ')
		}
		if t.Kind != token.String && t.Kind != token.Char && t.Kind != token.Invalid {
			out = append(out, t.Text...)
			continue
		}
		for _, c := range []byte(t.Text) {
			switch {
			case c == '\n':
				out = append(out, `\n`...)
			case c == '"' || c == '\\' && (t.Kind != token.Invalid || len(t.Text) > 1 || i+1 == len(tokens)):
				out = append(out, '\\', c)
			default:
				out = append(out, c)
			}
		}
	}
	return freeze(append(out, '"'))
}
