package pp

import (
	"sort"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Focus is the part of a file that a quick reading is for. Each long function
// body elsewhere becomes a block of one invalid token, which the parser takes for
// code that is not known. So a body costs neither expanding nor parsing, and no
// finding rests on it.
type Focus struct {
	Path     string
	From, To int // offsets in the file, both inside
}

// shortBody is in lexemes. Such bodies are kept, because constants come from them.
const shortBody = 48

// Widen returns the focus grown to the whole of each function body that it touches.
func (c *Cache) Widen(f Focus) (Focus, error) {
	s, err := c.open(f.Path)
	if err != nil {
		return f, err
	}
	s.lexOnce.Do(s.lex)
	for open := range s.lexemes {
		if end := s.bodyEnd(open); end > 0 && f.touches(s, open, end) {
			f.From, f.To = min(f.From, s.textOffset(s.lexemes[open].offset)), max(f.To, s.textOffset(s.lexemes[end].offset))
		}
	}
	return f, nil
}

func (f *Focus) touches(s *source, open, end int) bool {
	return s.path == f.Path && s.textOffset(s.lexemes[open].offset) <= f.To && f.From <= s.textOffset(s.lexemes[end].offset)
}

// body is a pair of lexemes, braces that follow a parenthesis.
type body struct{ open, end int32 }

// bodyEnd returns the index of the brace that ends a function body, or 0 if the lexeme at open starts none.
func (s *source) bodyEnd(open int) int {
	if s.lexemes[open].kind != token.LBrace {
		return 0
	}
	s.bodyOnce.Do(s.findBodies)
	if i := sort.Search(len(s.bodies), func(i int) bool { return int(s.bodies[i].open) >= open }); i < len(s.bodies) && int(s.bodies[i].open) == open {
		return int(s.bodies[i].end)
	}
	return 0
}

// findBodies lists the outermost bodies. It gives up where the branches of a
// conditional leave different braces open, since it does not know which counts.
func (s *source) findBodies() {
	var groups []int // the depth at each open #if
	depth, open, openDepth, openGroups := 0, -1, 0, 0
	for i := 0; i < len(s.lexemes); i++ {
		switch l := s.lexemes[i]; l.kind {
		case token.DirectiveStart:
			d := &s.directives[l.length]
			i = int(d.end) - 1
			if ifDirective <= d.kind && d.kind < elifDirective {
				groups = append(groups, depth)
			} else if last := len(groups) - 1; d.kind >= elifDirective && last >= 0 {
				if groups[last] != depth || last < openGroups {
					open = -1
				}
				if d.kind == endifDirective {
					groups = groups[:last]
				} else {
					depth = groups[last]
				}
			}
		case token.LBrace:
			if open < 0 && s.followsParameters(i) {
				open, openDepth, openGroups = i, depth, len(groups)
			}
			depth++
		case token.RBrace:
			if depth--; open >= 0 && depth == openDepth {
				if len(groups) == openGroups {
					s.bodies = append(s.bodies, body{int32(open), int32(i)})
				}
				open = -1
			}
		}
	}
}

func (s *source) followsParameters(brace int) bool {
	for i := brace - 1; i >= 0; i-- {
		if l := s.lexemes[i]; l.kind != token.Ident {
			return l.kind == token.RParen && !s.inDirective(i)
		} else if word := s.spell(l); word != "const" && word != "noexcept" && word != "override" {
			break
		}
	}
	return false
}

func (s *source) inDirective(lexeme int) bool {
	i := sort.Search(len(s.directives), func(i int) bool { return int(s.directives[i].end) > lexeme })
	return i < len(s.directives) && int(s.directives[i].hash) <= lexeme
}

// outOfFocus returns the end of the body that starts at a lexeme of the current file, if it is to be left out, and else 0.
func (p *preprocessor) outOfFocus(open int) int {
	if end := p.source.bodyEnd(open); end-open > shortBody && !p.config.Focus.touches(p.source, open, end) {
		return end
	}
	return 0
}

// skipBody goes from a body's opening brace to its closing one, and obeys the directives on the way.
func (p *preprocessor) skipBody(end int) {
	brace := p.readFile()
	p.emit(brace)
	brace.Kind = token.Invalid
	p.emit(brace)
	for depth := len(p.includers); len(p.includers) > depth || len(p.includers) == depth && p.index < end; {
		if len(p.includers) == depth && p.source.lexemes[p.index].kind != token.DirectiveStart {
			p.index++
		} else if t := p.readFile(); t.Kind == token.EOF {
			return
		} else if len(p.includers) == depth && p.index > end {
			p.emit(t) // the closing brace came directly after a directive
		}
	}
}
