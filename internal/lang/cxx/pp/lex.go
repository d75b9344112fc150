package pp

import (
	"strings"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// lexeme is a token as the cache keeps it: small, and free of pointers for the
// collector to follow. The # of a directive has the kind DirectiveStart, and
// its length is an index into the source's directives.
type lexeme struct {
	offset, length int32
	kind           token.Kind
	flags          token.Flags
}

// directive is one line that starts with #.
type directive struct {
	kind      directiveKind
	hash, end int32 // its lexemes
	// next is the index of the #elif, #else or #endif that ends this branch, or
	// 0. It makes skipping a branch, or a guarded header, a single jump.
	next int32
}

type directiveKind uint8

const (
	otherDirective directiveKind = iota // #error too: it never stops a reading
	defineDirective
	undefDirective
	includeDirective
	includeNextDirective
	importDirective
	embedDirective
	pragmaDirective
	lineDirective
	markerDirective // # 12 "file"
	ifDirective
	ifdefDirective
	ifndefDirective
	elifDirective
	elifdefDirective
	elifndefDirective
	elseDirective
	endifDirective
)

func directiveNamed(name string) directiveKind {
	switch name {
	case "define":
		return defineDirective
	case "undef":
		return undefDirective
	case "include":
		return includeDirective
	case "include_next":
		return includeNextDirective
	case "import":
		return importDirective
	case "embed":
		return embedDirective
	case "pragma":
		return pragmaDirective
	case "line":
		return lineDirective
	case "if":
		return ifDirective
	case "ifdef":
		return ifdefDirective
	case "ifndef":
		return ifndefDirective
	case "elif":
		return elifDirective
	case "elifdef":
		return elifdefDirective
	case "elifndef":
		return elifndefDirective
	case "else":
		return elseDirective
	case "endif":
		return endifDirective
	}
	if isDigit(name[0]) {
		return markerDirective
	}
	return otherDirective
}

// operands returns the lexemes after a directive's name.
func (s *source) operands(d *directive) []lexeme { return s.lexemes[min(d.hash+2, d.end):d.end] }

// lex cuts the whole text into lexemes, dead branches too.
func (s *source) lex() {
	const bytesPerToken = 4
	text := s.clean
	lexemes := make([]lexeme, 0, min(len(text)/bytesPerToken, token.MaxTokens)+8)
	var open *directive // the one on this line
	flags := token.LineStart | token.SpaceBefore
	for i := 0; i < len(text); {
		c := text[i]
		if c == ' ' || c == '\t' {
			i++
			flags |= token.SpaceBefore
			continue
		}
		if c == '\n' {
			i++
			flags, open = token.LineStart|token.SpaceBefore, nil
			continue
		}
		if c < ' ' || c == '/' || c > 0x7F {
			if end := skipBlank(text, i); end > i {
				if end == len(text) {
					s.unclosedComment = int32(unclosedComment(text, i))
				}
				i = end
				flags |= token.SpaceBefore
				continue
			}
		}
		if len(lexemes) == token.MaxTokens {
			s.tooLong = true
			break
		}
		kind, end := scan(text, i)
		l := lexeme{int32(i), int32(end - i), kind, flags}
		if index := int32(len(lexemes)); open != nil {
			if index == open.hash+1 {
				open.kind = directiveNamed(text[i:end])
			} else if index == open.hash+2 && c == '<' && includeDirective <= open.kind && open.kind <= embedDirective {
				if length := strings.IndexAny(text[i:], ">\n"); length > 0 && text[i+length] == '>' {
					end = i + length + 1
					l.kind, l.length = token.String, int32(length+1)
				}
			}
			open.end++
		} else if kind == token.Hash && flags&token.LineStart != 0 {
			l.kind, l.length = token.DirectiveStart, int32(len(s.directives))
			s.directives = append(s.directives, directive{hash: index, end: index + 1})
			open = &s.directives[l.length]
		}
		lexemes = append(lexemes, l)
		i, flags = end, 0
	}
	s.lexemes = lexemes
	s.linkBranches()
}

// unclosedComment returns the offset after a /* without an end among the blanks and comments from i on, or 0.
func unclosedComment(text string, i int) int {
	for {
		slash := strings.IndexByte(text[i:], '/')
		if i += slash + 2; slash < 0 || text[i-1] != '*' {
			return 0
		}
		length := strings.Index(text[i:], "*/")
		if length < 0 {
			return i
		}
		i += length + 2
	}
}

func (s *source) linkBranches() {
	open := make([]int, 0, 16)
	for i, d := range s.directives {
		if d.kind >= elifDirective {
			if len(open) == 0 {
				s.directives[i].kind = otherDirective
				continue
			}
			s.directives[open[len(open)-1]].next = int32(i)
			open = open[:len(open)-1]
		}
		if ifDirective <= d.kind && d.kind < endifDirective {
			open = append(open, i)
		}
	}
}

// isGuard reports whether the conditional at an index is an include guard: it
// defines the macro that it tests, and holds all the text of the file.
func (s *source) isGuard(index int) bool {
	d := &s.directives[index]
	if int(d.next) <= index+1 {
		return false
	}
	define, end := &s.directives[index+1], &s.directives[d.next]
	if define.kind != defineDirective || define.end == end.hash || end.kind != endifDirective || int(end.end) != len(s.lexemes) {
		return false
	}
	test, defined := s.operands(d), s.operands(define)
	if len(test) == 0 || len(defined) == 0 || len(defined) > 2 {
		return false
	}
	name := test[0]
	if d.kind == ifDirective && len(test) <= 5 && name.kind == token.Not {
		name = test[(len(test)+1)/2%len(test)] // the X of !defined X and of !defined(X)
	} else if d.kind != ifndefDirective {
		return false
	}
	return s.spell(name) == s.spell(defined[0])
}
