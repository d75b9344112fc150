package scan

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// pending is the statement whose lines are being gathered.
type pending struct {
	kind      StatementKind
	pieces    []piece
	continued bool // its last line ends in &
	quote     byte // of the string that its last line leaves open
}

// piece is what one line gives to a statement.
type piece struct {
	text string
	origin
}

type origin struct {
	offset int32
	file   uint16
	flags  Flags
}

// segment says where a statement's text comes from, from start on.
type segment struct {
	start int32
	origin
}

// line is a line that is being read. If a macro made it, all of it stands at offset.
type line struct {
	text   string
	offset int
	flags  Flags
}

func (s *scanner) piece(l line, from, to int) piece {
	at := l.offset
	if l.flags&FromMacro == 0 {
		at += from
	}
	return piece{l.text[from:to], origin{int32(at), s.file, l.flags}}
}

// line reads a line that has text from the column first on.
func (s *scanner) line(text string, offset, first int) {
	l := line{text: text, offset: offset}
	if s.doubtful() {
		l.flags = Doubtful
	}
	if s.macros.opensComment(text[first:]) { // as after #define OMP !$omp
		l = line{s.replaced(text, offset, nil), offset + first, l.flags | FromMacro}
		if first = skipBlanks(l.text, 0); first == len(l.text) {
			return
		}
	}
	if c := l.text[first]; (c == '$' || c == '@') && strings.HasPrefix(l.text[first+1:], ":") && s.Preprocessed {
		s.flush()
		s.Incomplete = true
		s.add(l, first, Template, false)
	} else if s.Fixed {
		s.fixedLine(l, first)
	} else {
		s.freeLine(l, first)
	}
}

// sentinel tells what the text after a comment's first character makes of the
// line, and how long the sentinel is. It returns 0 for a comment.
func (s *scanner) sentinel(text string) (kind StatementKind, length int) {
	if len(text) == 0 || text[0] != '$' && text[0] != '@' && text[0]|0x20 != 'd' {
		return Code, 0
	}
	c := s.config
	switch word := strings.ToLower(text[:min(4, len(text))]); {
	case word == "$omp" && c.Model == front.OpenMP, word == "$acc" && c.Model == front.OpenACC:
		return Directive, 5
	case word == "$cuf" && c.CUDA:
		return CUDAKernel, 5
	case word == "dir$" && c.CUDA:
		return VendorAdvice, 5
	case word == "@cuf" && c.CUDA, word == "@acc" && c.OpenACC:
		return Code, 5
	case word[0] != '$' || !c.OpenMP:
	case s.Fixed && strings.Trim(word[1:], " 0123456789") == "", len(word) > 1 && word[1] == '\t':
		return Code, 2
	case !s.Fixed && (len(word) == 1 || word[1] == ' ' || word[1] == '&' && s.open.continued):
		return Code, 2
	}
	return Code, 0
}

func (s *scanner) freeLine(l line, first int) {
	kind, from := Code, first
	if l.text[first] == '!' {
		var length int
		kind, length = s.sentinel(l.text[first+1:])
		from += length
		continues := s.open.continued && s.open.kind == kind
		separate := from == len(l.text) || isBlank(l.text[from])
		inStatement := kind != Code && s.open.continued && s.open.kind == Code
		if length == 0 || !continues && !separate || inStatement || kind == Code && s.isStrayDirective(l.text[from:]) {
			s.comment(l, first)
			return
		}
	}
	text := skipBlanks(l.text, from)
	if text == len(l.text) || l.text[text] == '!' && s.open.quote == 0 {
		if kind != Code && s.open.kind == kind {
			s.open.continued = false // a line with only a sentinel ends a directive
		}
		return
	}
	switch continues := s.open.continued && (s.open.kind == kind || s.open.kind == Template); {
	case continues && l.text[text] == '&':
		if rest := skipBlanks(l.text, text+1); s.open.quote != 0 || rest < len(l.text) && l.text[rest] != '!' {
			if s.endsInMacro() { // a preprocessor sees the lines apart
				s.open.pieces = append(s.open.pieces, piece{" ", s.piece(l, text, text).origin})
			}
			s.add(l, text+1, kind, true)
		}
	case continues:
		s.open.pieces = append(s.open.pieces, piece{" ", s.piece(l, text, text).origin})
		s.add(l, text, kind, true)
	case kind == Code:
		s.flush()
		if !s.includeLine(l, text) {
			s.add(l, text, kind, false)
		}
	default:
		s.flush()
		s.add(l, first, kind, false)
	}
}

func (s *scanner) endsInMacro() bool {
	text := s.open.pieces[len(s.open.pieces)-1].text
	start := len(text)
	for start > 0 && inWord[text[start-1]] {
		start--
	}
	return s.open.quote == 0 && s.macros.find(text[start:]) != nil
}

// isStrayDirective reports whether a conditional line is a directive with a blank in its sentinel: !$ omp do.
func (s *scanner) isStrayDirective(text string) bool {
	text = text[skipBlanks(text, 0):]
	if len(text) < 5 || !isBlank(text[3]) || !strings.EqualFold(text[:3], "omp") && !strings.EqualFold(text[:3], "acc") {
		return false
	}
	next := skipBlanks(text, 3)
	return !s.open.continued && next < len(text) && isLetter(text[next])
}

// add gives the statement a line's text from a column on, without its comment and its &.
func (s *scanner) add(l line, from int, kind StatementKind, continues bool) {
	open := &s.open
	start := from
	if !continues {
		open.kind, open.quote = kind, 0
		if kind != Code && kind != Template {
			start += len("!$omp")
		}
	}
	end, quote := start, open.quote
	for text := l.text; end < len(text); end++ {
		c := text[end]
		if !special[c] {
			continue
		}
		if quote != 0 {
			if c == quote {
				quote = 0
			}
		} else if c == '!' {
			s.comment(l, end)
			break
		} else if c != '/' {
			quote = c
		} else if n := s.cComment(text[end:]); n > 0 {
			open.pieces = append(open.pieces, s.piece(l, from, end))
			from, end = end+n, end+n-1
		}
	}
	last := end
	for last > from && isBlank(l.text[last-1]) {
		last--
	}
	open.quote, open.continued = quote, last > from && l.text[last-1] == '&'
	if open.continued {
		last--
	}
	open.pieces = append(open.pieces, s.piece(l, from, last))
}

var special = [256]bool{'!': true, '\'': true, '"': true, '/': true}

// cComment returns the length of the /* comment */ that starts the text, or 0.
func (s *scanner) cComment(text string) int {
	if !s.Preprocessed || !strings.HasPrefix(text, "/*") {
		return 0
	}
	if n := strings.Index(text[2:min(len(text), 256)], "*/"); n >= 0 {
		return n + 4
	}
	return 0
}

// comment keeps the comment at a column if it may have been meant as a directive.
func (s *scanner) comment(l line, at int) {
	text := l.text[at:]
	word := 1
	for word < len(text) && word < 6 && !isLetter(text[word]) {
		word++
	}
	head := text[word:min(word+3, len(text))]
	marked := strings.IndexByte(text[:word], '$') >= 0
	if !marked && !strings.EqualFold(head, "omp") && !strings.EqualFold(head, "acc") || l.flags != 0 {
		return
	}
	file := s.Files[s.file]
	s.Comments = append(s.Comments, front.Pragma{Position: file.Position(l.offset + at), Origin: file.Origin,
		Text: strings.TrimRight(text, " \t"), AfterCode: skipBlanks(l.text, 0) < at})
}

// includeLine reads the file that an INCLUDE line names. A line whose file is
// not found stays a statement.
func (s *scanner) includeLine(l line, at int) bool {
	const keyword = "include"
	text := l.text[at:]
	if len(text) < len(keyword)+2 || text[0]|0x20 != 'i' || !strings.EqualFold(text[:len(keyword)], keyword) {
		return false
	}
	text = text[skipBlanks(text, len(keyword)):]
	if text == "" || text[0] != '\'' && text[0] != '"' {
		return false
	}
	name, _, closed := strings.Cut(text[1:], text[:1])
	return closed && s.include(name, int(s.piece(l, at, at).offset), false)
}

// flush makes statements of the lines that were gathered.
func (s *scanner) flush() {
	open := &s.open
	if len(open.pieces) == 0 {
		return
	}
	text := open.pieces[0].text
	divided := func(p piece) bool { return strings.IndexByte(p.text, ';') >= 0 }
	if s.config.OnlyDeclarations && open.kind == Code && s.plainlyExecutes(text) && !slices.ContainsFunc(open.pieces, divided) {
		*open, s.unitMayStart = pending{pieces: open.pieces[:0]}, false
		return
	}
	s.segments = append(s.segments[:0], segment{0, open.pieces[0].origin})
	if len(open.pieces) > 1 {
		s.joined = append(s.joined[:0], text...)
		for _, p := range open.pieces[1:] {
			s.segments = append(s.segments, segment{int32(len(s.joined)), p.origin})
			s.joined = append(s.joined, p.text...)
		}
		text = string(s.joined)
	}
	if s.macros.mayBeIn(text) {
		text = s.expandStatement(text)
	}
	if s.Fixed && open.kind == Code {
		text = s.squeeze(text)
	}
	s.statements(text, open.kind, open.continued && !s.Fixed)
	*open = pending{pieces: open.pieces[:0]}
}

func isBlank(c byte) bool  { return c == ' ' || c == '\t' || c == '\f' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = isLetter(byte(c)) || isDigit(byte(c)) || c == '_' || c == '$'
	}
	return table
}()

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

// wordLength returns the length of the C identifier or number that starts the text.
func wordLength(text string) int {
	n := 0
	for n < len(text) && inWord[text[n]] && text[n] != '$' {
		n++
	}
	return n
}
