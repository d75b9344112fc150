package scan

import (
	"slices"
	"strings"
)

// plainlyExecutes reports whether the text of a statement's first line shows,
// without tokens, that it declares nothing and opens no scope.
func (s *scanner) plainlyExecutes(text string) bool {
	text = text[skipBlanks(text, 0):]
	n := wordLength(text)
	if n == 0 || isDigit(text[0]) || n > 32 || s.macros.find(text[:n]) != nil {
		return false
	}
	var lower [32]byte
	for i := range n {
		lower[i] = text[i] | 0x20
	}
	rest := text[skipBlanks(text, n):]
	switch string(lower[:n]) {
	case "if", "else", "elseif", "endif", "do", "enddo", "call", "case", "write", "print", "allocate", "deallocate":
		return true
	case "end":
		return len(rest) >= 2 && (strings.EqualFold(rest[:2], "if") || strings.EqualFold(rest[:2], "do"))
	}
	if rest == "" || rest[0] != '(' {
		return rest != "" && (rest[0] == '=' || rest[0] == '%')
	}
	// Before a parenthesis it may be a keyword, in fixed form with a name run into it.
	return !slices.ContainsFunc(beforeParenthesis, func(keyword string) bool {
		return keyword[0] == lower[0] && len(keyword) <= n && string(lower[:len(keyword)]) == keyword
	})
}

var beforeParenthesis = slices.Concat(gluedKeywords, strings.Fields("class attributes parameter equivalence intent bind submodule codimension launch simple unsigned"))

// noteExecution starts to pass over lines if the statement that has just begun is one of control.
// An assignment would not do, since a statement function looks like one, and a declaration may follow that.
func (s *scanner) noteExecution() {
	s.executing = false
	if s.open.kind != Code || len(s.open.pieces) != 1 {
		return
	}
	text := strings.TrimLeft(s.open.pieces[0].text, " \t")
	word := text[:wordLength(text)]
	controls := strings.EqualFold(word, "if") || strings.EqualFold(word, "do") || strings.EqualFold(word, "call")
	if controls && strings.IndexByte(text, ';') < 0 {
		s.open, s.executing, s.unitMayStart = pending{pieces: s.open.pieces[:0]}, true, false
	}
}

// mayEndExecution reports whether a line among executable statements, from its
// first character on, may end them or matter to a caller. It may be a continuation line.
func (s *scanner) mayEndExecution(line string, continues bool) bool {
	if continues || line[0] == '!' {
		return false
	}
	if n := strings.LastIndexByte(line, ';'); n >= 0 && !strings.ContainsAny(line[:n], "!'\"") {
		line = line[n+1:]
	}
	if line = strings.TrimLeft(line, " \t0123456789"); line == "" || strings.IndexByte("ecbi", line[0]|0x20) < 0 {
		return false
	}
	word := strings.ToLower(line[:min(wordLength(line), len("endprocedure"))])
	rest, _, _ := strings.Cut(line[wordLength(line):], "!")
	switch {
	case word == "entry", word == "include":
		return !strings.ContainsAny(rest, "=%")
	case strings.HasPrefix(word, "end"), word == "contains", word == "block":
		return !strings.ContainsAny(rest, "(),=%+-*/") && !s.plainlyExecutes(line)
	}
	return false
}
