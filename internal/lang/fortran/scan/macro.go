package scan

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/lang/token"
)

const maxMacroDepth = 200

type macro struct {
	body     string
	params   []string
	function bool
	doubtful bool
}

// macros holds the defined macros. They work on text, as in the traditional
// preprocessors that Fortran compilers use.
type macros struct {
	byName  map[string]*macro
	initial [256]bool // the first letters of their names
}

func (m *macros) find(name string) *macro {
	if name == "" || !m.initial[name[0]] {
		return nil
	}
	return m.byName[name]
}

func (m *macros) mayBeIn(text string) bool {
	for i := 0; i < len(text); i++ {
		if m.initial[text[i]] && (i == 0 || !inWord[text[i-1]]) && m.byName[text[i:i+wordLength(text[i:])]] != nil {
			return true
		}
	}
	return false
}

// opensComment reports whether a line starts with a macro that stands for a comment or a directive.
func (m *macros) opensComment(text string) bool {
	if !m.initial[text[0]] {
		return false
	}
	found := m.byName[text[:wordLength(text)]]
	return found != nil && strings.HasPrefix(found.body, "!")
}

func (s *scanner) predefine() {
	s.macros.byName = map[string]*macro{}
	s.define(`__FILE__ "file"`)
	s.define("__LINE__ 1")
	for _, flag := range s.config.Macros {
		name, value, hasValue := strings.Cut(flag[1:], "=")
		if flag[0] == 'U' {
			delete(s.macros.byName, name)
		} else if hasValue {
			s.define(name + " " + value)
		} else {
			s.define(name + " 1")
		}
	}
}

// define reads what follows #define.
func (s *scanner) define(text string) {
	name := text[:wordLength(text)]
	if name == "" || isDigit(name[0]) {
		return
	}
	m := &macro{body: text[len(name):], doubtful: s.doubtful()}
	if list, body, closed := strings.Cut(m.body, ")"); closed && strings.HasPrefix(list, "(") {
		m.function, m.body = true, body
		m.params = strings.FieldsFunc(strings.ReplaceAll(list[1:], "...", "__VA_ARGS__"), func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	}
	m.body = strings.TrimSpace(m.body)
	s.macros.byName[name], s.macros.initial[name[0]] = m, true
}

// invocation is one use of a macro in a text.
type invocation struct {
	start, end int
	name       string
	macro      *macro
	args       []string
}

// nextInvocation finds the first use of a macro from an offset on, outside strings.
func (s *scanner) nextInvocation(text string, at int, active []string) (invocation, bool) {
	for at < len(text) {
		n := wordLength(text[at:])
		if c := text[at]; c == '\'' || c == '"' {
			at = stringEnd(text, at)
			continue
		} else if n == 0 {
			at++
			continue
		}
		use := invocation{start: at, end: at + n, name: text[at : at+n]}
		at += n
		if use.macro = s.macros.find(use.name); use.macro == nil || slices.Contains(active, use.name) {
			continue
		}
		if use.macro.function {
			s.spend(0, len(text)/64)
			if use.args, use.end = arguments(text, at); use.args == nil {
				continue
			}
		}
		return use, true
	}
	return invocation{}, false
}

// arguments reads "(a, b)" at an offset. It returns nil if that is not there.
func arguments(text string, at int) (args []string, end int) {
	if at = skipBlanks(text, at); at == len(text) || text[at] != '(' {
		return nil, 0
	}
	for depth, start := 0, at+1; at < len(text); at++ {
		switch text[at] {
		case '\'', '"':
			at = stringEnd(text, at) - 1
		case '(':
			depth++
		case ',':
			if depth == 1 {
				args, start = append(args, strings.TrimSpace(text[start:at])), at+1
			}
		case ')':
			if depth--; depth == 0 {
				return append(args, strings.TrimSpace(text[start:at])), at + 1
			}
		}
	}
	return nil, 0
}

// replaced returns the text with its macros replaced, but for the active ones.
func (s *scanner) replaced(text string, offset int, active []string) string {
	var out strings.Builder
	for at := 0; ; {
		use, found := s.nextInvocation(text, at, active)
		if !found {
			return out.String() + text[at:]
		}
		out.WriteString(text[at:use.start])
		out.WriteString(s.expansion(use, offset, active))
		if at = use.end; out.Len() > token.MaxExpansion {
			s.exceed(offset, "the number of steps in expanding "+use.name, token.MaxExpansion)
		}
	}
}

func (s *scanner) expansion(use invocation, offset int, active []string) string {
	if len(active) >= maxMacroDepth {
		s.exceed(offset, "the depth of macros in "+use.name, maxMacroDepth)
	}
	var out strings.Builder
	body := use.macro.body
	for at := 0; at < len(body); {
		n := max(wordLength(body[at:]), 1)
		switch i := slices.Index(use.macro.params, body[at:at+n]); {
		case strings.HasPrefix(body[at:], "##"):
			joined := strings.TrimRight(out.String(), " \t")
			out.Reset()
			out.WriteString(joined)
			n = skipBlanks(body, at+2) - at
		case body[at] == '#' && slices.Contains(use.macro.params, body[at+1:at+1+wordLength(body[at+1:])]):
			n += wordLength(body[at+1:])
			out.WriteString(`"text"`)
		case i < 0:
			out.WriteString(body[at : at+n])
		case i < len(use.args) && use.macro.params[i] == "__VA_ARGS__":
			out.WriteString(s.replaced(strings.Join(use.args[i:], ","), offset, append(active, "")))
		case i < len(use.args):
			out.WriteString(s.replaced(use.args[i], offset, append(active, "")))
		}
		if at += n; out.Len() > token.MaxExpansion {
			s.exceed(offset, "the number of steps in expanding "+use.name, token.MaxExpansion)
		}
	}
	s.spend(offset, out.Len()+8)
	return s.replaced(strings.ReplaceAll(out.String(), "/**/", ""), offset, append(active, use.name))
}

// expandStatement replaces the macros of a statement, and keeps its segments true.
func (s *scanner) expandStatement(text string) string {
	old := slices.Clone(s.segments)
	s.segments = s.segments[:0]
	var out strings.Builder
	next := 0
	originAt := func(at int) origin {
		for next < len(old) && int(old[next].start) <= at {
			next++
		}
		from := old[next-1]
		if from.flags&FromMacro == 0 {
			from.offset += int32(at) - from.start
		}
		return from.origin
	}
	write := func(text string, from origin) {
		s.segments = append(s.segments, segment{int32(out.Len()), from})
		out.WriteString(text)
	}
	for at := 0; at < len(text); {
		use, found := s.nextInvocation(text, at, nil)
		if !found {
			use.start, use.end = len(text), len(text)
		}
		for at < use.start {
			from, end := originAt(at), use.start
			if next < len(old) {
				end = min(end, int(old[next].start))
			}
			write(text[at:end], from)
			at = end
		}
		if found {
			from := originAt(at)
			if from.flags |= FromMacro; use.macro.doubtful {
				from.flags |= Doubtful
			}
			write(s.expansion(use, min(int(from.offset), len(s.Files[s.file].Text)), nil), from)
		}
		at = use.end
	}
	return out.String()
}
