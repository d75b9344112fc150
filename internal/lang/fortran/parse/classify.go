package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// statement is what the start of a statement says.
type statement struct {
	// key is its keyword without blanks, such as "enddo", or one of the keys below.
	key   string
	label string
	name  string // of the construct that it begins
	first front.Pos
}

const (
	keyAssignment = "="
	keyDirective  = "!$"
	keyKernel     = "!$cuf"
	keyAdvice     = "!dir$"
	keyTemplate   = "$:"
	keyEndOfFile  = "<end>"
)

// secondWords lists what may follow a word to make one keyword with it.
func secondWords(first string) []string {
	switch first {
	case "end":
		return []string{"do", "if", "subroutine", "function", "select", "module", "program", "interface", "type", "where", "forall", "associate",
			"block", "blockdata", "critical", "enum", "enumeration", "procedure", "submodule", "team", "file", "structure", "union", "map"}
	case "else":
		return []string{"if", "where"}
	case "go":
		return []string{"to"}
	case "select":
		return []string{"case", "type", "rank"}
	case "double":
		return []string{"precision", "complex"}
	case "block", "endblock":
		return []string{"data"}
	case "error":
		return []string{"stop"}
	case "sync":
		return []string{"all", "images", "memory", "team"}
	case "event":
		return []string{"post", "wait"}
	case "notify":
		return []string{"wait"}
	case "form", "change":
		return []string{"team"}
	case "fail":
		return []string{"image"}
	case "abstract":
		return []string{"interface"}
	case "enumeration", "endenumeration":
		return []string{"type"}
	case "case", "rank":
		return []string{"default"}
	case "class":
		return []string{"is", "default"}
	}
	return nil
}

// begin moves into the next statement, past its label, name and keyword. It does not consume the statement.
func (p *parser) begin() statement {
	p.failed = false
	if p.next >= len(p.source.Statements) {
		p.at = len(p.tokens) - 1
		return statement{key: keyEndOfFile, first: p.pos()}
	}
	scanned := &p.source.Statements[p.next]
	p.at = int(scanned.First)
	s := statement{first: p.pos()}
	if scanned.Kind != scan.Code {
		s.key = [...]string{scan.Directive: keyDirective, scan.CUDAKernel: keyKernel, scan.VendorAdvice: keyAdvice, scan.Template: keyTemplate}[scanned.Kind]
		p.advance()
		return s
	}
	if p.is(scan.Integer) {
		s.label = p.label()
	}
	if p.is(scan.Name) && p.tokens[p.at+1].Kind == scan.Colon {
		s.name = p.word()
		p.at += 2
	}
	s.key = p.keyword()
	return s
}

// label reads a statement's label, without the zeros in front.
func (p *parser) label() string {
	text := p.tokens[p.at].Text
	if !p.accept(scan.Integer) {
		p.expected("a label")
	}
	return strings.TrimLeft(text, "0")
}

// keyword reads the words that say what kind of statement stands here.
func (p *parser) keyword() string {
	key := p.word()
	if key == "" {
		return ""
	} else if scan.IsAssignment(p.tokens[p.at:]) {
		return keyAssignment
	}
	for p.at++; p.is(scan.Name) && slices.Contains(secondWords(key), p.word()); p.at++ {
		key += p.word()
	}
	if key == "type" && p.word() == "is" && p.peek(1).Kind == scan.LParen {
		p.at++
		return "typeis"
	}
	return key
}

// endsUnit reports whether a statement ends the executable part of a program unit.
func endsUnit(key string) bool {
	switch key {
	case "end", "endsubroutine", "endfunction", "endprogram", "endprocedure", "endmodule", "endsubmodule", "endblockdata", "contains", keyEndOfFile:
		return true
	}
	return false
}

// isExecutable reports whether a keyword begins an executable statement.
func isExecutable(key string) bool {
	switch key {
	case keyAssignment, keyKernel, "if", "do", "dowhile", "doconcurrent", "call", "continue", "return", "goto", "exit", "cycle", "where", "forall",
		"selectcase", "selecttype", "selectrank", "associate", "block", "critical", "changeteam", "allocate", "deallocate", "nullify":
		return true
	}
	return isInputOutput(key) || isAction(key)
}

func isInputOutput(key string) bool {
	switch key {
	case "read", "write", "print", "open", "close", "inquire", "rewind", "backspace", "endfile", "flush", "wait", "encode", "decode":
		return true
	}
	return false
}

func isAction(key string) bool {
	switch key {
	case "stop", "errorstop", "pause", "assign", "syncall", "syncimages", "syncmemory", "syncteam", "eventpost", "eventwait", "notifywait",
		"formteam", "failimage", "lock", "unlock":
		return true
	}
	return false
}

func isTypeKeyword(key string) bool {
	switch key {
	case "integer", "real", "complex", "logical", "character", "doubleprecision", "doublecomplex", "byte", "type", "class", "typeof", "classof", "unsigned":
		return true
	}
	return false
}

// toStart moves back to the statement's first word.
func (p *parser) toStart() {
	p.at = int(p.source.Statements[p.next].First)
	p.accept(scan.Integer)
}

// whole returns the span of the current statement.
func (p *parser) whole() front.Span {
	s := p.source.Statements[p.next]
	return front.Span{First: p.posOf(int(s.First)), Last: p.posOf(int(s.End) - 1)}
}

// finish consumes the current statement, and counts it if it could not be read.
// It returns its last position, and whether it was read.
func (p *parser) finish() (last front.Pos, ok bool) {
	p.expectEnd()
	if last, ok = p.whole().Last, !p.failed; !ok {
		p.recovered(p.cause)
	}
	p.next++
	return last, ok
}

// skipRest moves to the end of the current statement.
func (p *parser) skipRest() { p.at = int(p.source.Statements[p.next].End) }
