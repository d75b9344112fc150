package pp

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// cursor is a place in one inclusion of a file.
type cursor struct {
	source    *source
	file      int32
	index     int         // of the next lexeme
	doubt     token.Flags // Doubtful or nothing, for the text here
	groupBase int         // how many conditionals were open at the #include
	nextDir   int         // where in the search path #include_next starts
}

// readFile returns the next token of the files, and obeys directives on the way.
func (p *preprocessor) readFile() token.Token {
	for {
		if p.index == len(p.source.lexemes) {
			for len(p.groups) > p.groupBase {
				p.closeGroup()
			}
			if len(p.includers) == p.floor {
				return token.Token{}
			}
			p.cursor, p.includers = p.includers[len(p.includers)-1], p.includers[:len(p.includers)-1]
			continue
		}
		l := p.source.lexemes[p.index]
		if l.kind != token.DirectiveStart {
			p.index++
			t := p.source.token(l, p.file)
			t.Flags |= p.doubt
			return t
		}
		d := &p.source.directives[l.length]
		p.index = int(d.end)
		hash := p.hashOf(d)
		p.spend(&hash, 4+int(d.end-d.hash))
		if d.kind == pragmaDirective {
			hash.Kind = pragmaLine
			return hash
		}
		if p.obey(int(l.length), hash); d.kind == embedDirective {
			return p.read()
		}
	}
}

func (p *preprocessor) hashOf(d *directive) token.Token {
	l := p.source.lexemes[d.hash]
	return token.Token{Kind: token.Hash, Flags: l.flags | p.doubt, File: p.file, Offset: l.offset}
}

func (p *preprocessor) obey(index int, hash token.Token) {
	d := &p.source.directives[index]
	switch d.kind {
	case defineDirective:
		if !p.source.isLeftToBuild(d) {
			p.define(d)
		}
	case undefDirective:
		if operands := p.source.operands(d); len(operands) > 0 && !p.source.isLeftToBuild(d) {
			p.undefine(p.source.spell(operands[0]))
		}
	case includeDirective, includeNextDirective, importDirective:
		p.include(d, hash)
	case embedDirective:
		p.embed(d, hash)
	case lineDirective:
		p.markLine(d, p.source.operands(d))
	case markerDirective:
		p.markLine(d, p.source.lexemes[d.hash+1:d.end])
	case ifDirective, ifdefDirective, ifndefDirective:
		p.openGroup(index)
	case elifDirective, elifdefDirective, elifndefDirective, elseDirective:
		p.leaveGroup(index)
	case endifDirective:
		p.closeGroup()
	}
}

// markLine obeys #line.
func (p *preprocessor) markLine(d *directive, operands []lexeme) {
	tokens := p.expandLine(operands)
	defer p.recycle(tokens)
	if len(tokens) == 0 {
		return
	}
	line, err := strconv.ParseInt(tokens[0].Text, 10, 32)
	end := p.source.lexemes[d.end-1].offset
	f := &p.files[p.file]
	if err != nil || line < 1 || len(f.marks) > 0 && f.marks[len(f.marks)-1].offset > end { // or the file is read again
		return
	}
	mark := lineMark{end + 1, p.position(p.hashOf(d)).Path, int(line) - p.source.position(end).Line - 1}
	if len(tokens) > 1 && tokens[1].Kind == token.String && len(tokens[1].Text) > 2 {
		if mark.path = destringize(tokens[1].Text); !filepath.IsAbs(mark.path) {
			mark.path = filepath.Join(filepath.Dir(f.path), mark.path)
		}
	}
	f.marks = append(f.marks, mark)
}

// destringize undoes what the # operator does.
func destringize(literal string) string {
	open := strings.IndexByte(literal, '"')
	text := literal[open+1 : len(literal)-1]
	if open > 0 && literal[open-1] == 'R' {
		fence := strings.IndexByte(text, '(') + 1
		return text[fence:max(fence, len(text)-fence)]
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if next := byteAt(text, i+1); text[i] == '\\' && (next == '\\' || next == '"') {
			i++
		}
		out = append(out, text[i])
	}
	return freeze(out)
}

// embed obeys #embed, with its four standard parameters.
func (p *preprocessor) embed(d *directive, hash token.Token) {
	tokens := p.expandLine(p.source.operands(d))
	defer p.recycle(tokens)
	h, rest := headerName(tokens)
	params := map[string][]token.Token{}
	for len(rest) > 1 && rest[1].Kind == token.LParen {
		end := 1 + closingParen(rest[1:])
		params[strings.Trim(rest[0].Text, "_")] = rest[2:end]
		rest = rest[min(end+1, len(rest)):]
	}
	path, found := p.findResource(h)
	var data []byte
	if found {
		var err error
		data, _, err = p.cache.read(path)
		found = err == nil
	}
	if !found {
		p.noteMissing(h, hash)
		return
	}
	if limit, ok := params["limit"]; ok {
		data = data[:min(uint64(p.evaluate(limit).n), uint64(len(data)))]
	}
	if len(data) > token.MaxTokens/2 {
		p.exceed(hash, "the number of tokens", token.MaxTokens)
	}
	p.spend(&hash, 2*len(data))
	if len(data) == 0 {
		p.unread(append(p.buffer(), params["if_empty"]...))
		return
	}
	out := append(p.buffer(), params["prefix"]...)
	comma := hash
	comma.Kind, comma.Text, comma.Flags = token.Comma, ",", p.doubt
	for _, b := range data {
		out = append(out, number(comma, int(b)), comma)
	}
	p.unread(append(out[:len(out)-1], params["suffix"]...))
}

// number returns a number that stands at the place of t.
func number(t token.Token, n int) token.Token {
	t.Kind, t.Text = token.Number, strconv.Itoa(n)
	return t
}

func (p *preprocessor) nextPos() front.Pos { return front.MakePos(len(p.Tokens), 0) }
