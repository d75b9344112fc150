package scan

import (
	"strconv"
	"strings"
)

// group is an open #if, or an open block of a template engine.
type group struct {
	taken    bool // a branch has been chosen, or the whole group is left out
	skipping bool
	start    int  // of the lines that are being left out
	nested   bool // it stands in lines that are left out
	guessed  bool // a macro that nothing defines had a say
	doubtful bool
	Group
}

func (s *scanner) skipping() bool { return len(s.groups) > 0 && s.groups[len(s.groups)-1].skipping }
func (s *scanner) doubtful() bool { return len(s.groups) > 0 && s.groups[len(s.groups)-1].doubtful }

// preprocessorLine reads the line whose # is at an offset, and returns the start of the next.
func (s *scanner) preprocessorLine(text string, hash int) int {
	s.Preprocessed = true
	if rest := text[hash+1:]; strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "!") {
		return s.templateLine(text, hash)
	}
	line, next := logicalLine(text, hash+1)
	line = line[skipBlanks(line, 0):]
	word := line[:wordLength(line)]
	rest := strings.TrimSpace(line[len(word):])
	switch word {
	case "ifdef":
		s.beginGroup(next, "defined "+rest[:wordLength(rest)])
	case "ifndef":
		s.beginGroup(next, "!defined "+rest[:wordLength(rest)])
	case "if":
		s.beginGroup(next, rest)
	case "elif":
		s.nextBranch(hash, next, rest)
	case "else":
		s.nextBranch(hash, next, "1")
	case "endif":
		s.endGroup(hash)
	}
	if s.skipping() {
		return next
	}
	switch word {
	case "define":
		s.flushEnded()
		s.define(rest)
	case "undef":
		s.flushEnded()
		delete(s.macros.byName, rest[:wordLength(rest)])
	case "include":
		s.includeDirective(rest, hash)
	}
	return next
}

// flushEnded ends the open statement if no line can continue it.
func (s *scanner) flushEnded() {
	if !s.open.continued && !s.Fixed {
		s.flush()
	}
}

func (s *scanner) includeDirective(operand string, hash int) {
	if operand != "" && operand[0] != '"' && operand[0] != '<' {
		operand = s.replaced(operand, hash, nil)
	}
	name := operand
	if end := strings.IndexAny(operand[min(1, len(operand)):], `">`); end >= 0 {
		name = operand[1 : end+1]
	}
	if s.include(name, hash, strings.HasPrefix(operand, "<")) {
		return
	}
	if s.LacksMacros = s.LacksMacros || ModuleOfHeader(name) == ""; s.open.continued {
		return
	}
	// The parser learns of it as it does of an INCLUDE line.
	s.flush()
	s.segments = append(s.segments[:0], segment{0, origin{int32(hash), s.file, FromMacro}})
	mayStart := s.unitMayStart
	s.statements("include '"+strings.ReplaceAll(name, "'", "")+"'", Code, false)
	s.unitMayStart = mayStart
}

// logicalLine returns a preprocessor line without its splices and comments, and the start of the next.
func logicalLine(text string, at int) (string, int) {
	var line strings.Builder
	for {
		end, next := lineEnd(text, at)
		part := text[at:end]
		if open := strings.Index(part, "/*"); open >= 0 {
			if n := strings.Index(text[at+open+2:], "*/"); n >= 0 {
				line.WriteString(part[:open])
				if n == 0 && open > 0 && inWord[part[open-1]] {
					line.WriteString("/**/") // it joins the words around it
				}
				at += open + n + 4
				continue
			}
		}
		part, spliced := strings.CutSuffix(strings.TrimRight(part, " \t"), `\`)
		if line.WriteString(part); !spliced || next == len(text) {
			return line.String(), next
		}
		at = next
	}
}

// templateLine reads a line of the fypp template engine. Its conditions are
// not evaluated: the first branch is read, and a loop's body once.
func (s *scanner) templateLine(text string, hash int) int {
	end, next := lineEnd(text, hash)
	for strings.HasSuffix(strings.TrimRight(text[hash:end], " \t"), "&") && next < len(text) {
		end, next = lineEnd(text, next)
	}
	if text[hash+1] == '!' {
		return next
	}
	s.Incomplete = true
	line := strings.TrimSpace(text[hash+2 : end])
	switch word := line[:wordLength(line)]; word {
	case "if", "for", "call", "block":
		s.beginGroup(next, "1")
		s.groups[len(s.groups)-1].doubtful, s.groups[len(s.groups)-1].guessed = true, true
	case "def", "mute":
		s.beginGroup(next, "0")
		s.groups[len(s.groups)-1].guessed = true
	case "elif", "else":
		s.nextBranch(hash, next, "0")
	case "endif", "endfor", "endcall", "endblock", "enddef", "endmute":
		s.endGroup(hash)
	}
	return next
}

func (s *scanner) beginGroup(next int, condition string) {
	if s.skipping() {
		s.groups = append(s.groups, group{taken: true, skipping: true, nested: true})
		return
	}
	s.flushEnded()
	s.groups = append(s.groups, group{doubtful: s.doubtful(), Group: Group{First: len(s.Tokens)}})
	s.nextBranch(next, next, condition)
}

func (s *scanner) nextBranch(hash, next int, condition string) {
	if len(s.groups) == 0 || s.groups[len(s.groups)-1].nested {
		return
	}
	s.endBranch(hash)
	g := &s.groups[len(s.groups)-1]
	g.skipping, g.start = true, next
	if !g.taken {
		holds, guessed := s.evaluate(condition, hash)
		g.taken, g.skipping = holds, !holds
		g.guessed = g.guessed || guessed
		g.doubtful = g.doubtful || guessed && s.LacksMacros
	}
}

func (s *scanner) endBranch(end int) {
	if g := &s.groups[len(s.groups)-1]; g.skipping && !g.nested && g.start < end && end <= len(s.Files[s.file].Text) {
		g.Skipped = append(g.Skipped, s.Files[s.file].Text[g.start:end])
		s.SwitchedOff = append(s.SwitchedOff, Region{s.Files[s.file], g.start, end, len(s.Tokens), g.guessed})
	}
}

func (s *scanner) endGroup(end int) {
	if len(s.groups) > 0 {
		s.endBranch(end)
		if g := s.groups[len(s.groups)-1]; !g.nested {
			s.flushEnded()
			g.End = len(s.Tokens)
			s.Groups = append(s.Groups, g.Group)
		}
		s.groups = s.groups[:len(s.groups)-1]
	}
}

// evaluate returns whether a condition holds, and whether it names a macro that is not defined.
func (s *scanner) evaluate(text string, offset int) (holds, guessed bool) {
	var tested strings.Builder
	for at := 0; at < len(text); {
		n := max(wordLength(text[at:]), 1)
		if text[at:at+n] != "defined" {
			tested.WriteString(text[at : at+n])
			at += n
			continue
		}
		at = skipBlanks(text, at+n)
		parenthesised := strings.HasPrefix(text[at:], "(")
		if parenthesised {
			at = skipBlanks(text, at+1)
		}
		name := text[at : at+wordLength(text[at:])]
		if at = skipBlanks(text, at+len(name)); parenthesised {
			at = min(at+1, len(text))
		}
		if s.macros.find(name) != nil {
			tested.WriteString(" 1 ")
		} else {
			tested.WriteString(" 0 ")
			guessed = guessed || name != "_OPENMP" && name != "_OPENACC" && name != "_CUDA"
		}
	}
	e := evaluator{text: s.replaced(tested.String(), offset, nil)}
	return e.binary(0) != 0, guessed || e.guessed
}

type evaluator struct {
	text    string
	depth   int
	guessed bool
}

func (e *evaluator) accept(word string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(e.text, " \t"), word)
	if found {
		e.text = rest
	}
	return found
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// binaryOperators has each operator before those that it starts with.
var binaryOperators = []struct {
	text  string
	level int
	apply func(a, b int64) int64
}{
	{"||", 1, func(a, b int64) int64 { return truth(a != 0 || b != 0) }},
	{"&&", 2, func(a, b int64) int64 { return truth(a != 0 && b != 0) }},
	{"|", 3, func(a, b int64) int64 { return a | b }},
	{"^", 4, func(a, b int64) int64 { return a ^ b }},
	{"&", 5, func(a, b int64) int64 { return a & b }},
	{"==", 6, func(a, b int64) int64 { return truth(a == b) }},
	{"!=", 6, func(a, b int64) int64 { return truth(a != b) }},
	{"<<", 8, func(a, b int64) int64 { return a << (b & 63) }},
	{">>", 8, func(a, b int64) int64 { return a >> (b & 63) }},
	{"<=", 7, func(a, b int64) int64 { return truth(a <= b) }},
	{">=", 7, func(a, b int64) int64 { return truth(a >= b) }},
	{"<", 7, func(a, b int64) int64 { return truth(a < b) }},
	{">", 7, func(a, b int64) int64 { return truth(a > b) }},
	{"+", 9, func(a, b int64) int64 { return a + b }},
	{"-", 9, func(a, b int64) int64 { return a - b }},
	{"*", 10, func(a, b int64) int64 { return a * b }},
	{"/", 10, func(a, b int64) int64 { return a / (b + truth(b == 0)) }},
	{"%", 10, func(a, b int64) int64 { return a % (b + truth(b == 0)) }},
}

func (e *evaluator) binary(above int) int64 {
	value := e.operand()
next:
	for {
		e.text = strings.TrimLeft(e.text, " \t")
		for _, op := range binaryOperators {
			if !strings.HasPrefix(e.text, op.text) {
				continue
			} else if op.level <= above {
				return value
			}
			e.accept(op.text)
			value = op.apply(value, e.binary(op.level))
			continue next
		}
		return value
	}
}

func (e *evaluator) operand() int64 {
	if e.depth++; e.depth > maxMacroDepth {
		e.text = ""
	}
	defer func() { e.depth-- }()
	switch {
	case e.accept("!"):
		return truth(e.operand() == 0)
	case e.accept("-"):
		return -e.operand()
	case e.accept("+"):
		return e.operand()
	case e.accept("~"):
		return ^e.operand()
	case e.accept("("):
		value := e.binary(0)
		e.accept(")")
		return value
	}
	e.accept("")
	word := e.text[:wordLength(e.text)]
	e.text = e.text[len(word):]
	value, err := strconv.ParseInt(strings.TrimRight(word, "uUlL"), 0, 64)
	e.guessed = e.guessed || err != nil
	return value
}
