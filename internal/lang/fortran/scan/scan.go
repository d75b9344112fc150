// Package scan turns Fortran source, in free or fixed form, into statements of tokens.
//
// It preprocesses as it goes, line by line, so that #if may cut through a
// continued statement or directive. The lines of a statement are joined
// (lines.go), macros are replaced in the joined text (macro.go), and that is
// cut into tokens (lex.go). Fixed form loses its blanks first, and gets them
// back around keywords (fixed.go), so that the parser knows only one form.
package scan

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Form is a source form.
type Form uint8

const (
	AnyForm Form = iota // the suffix and the text decide
	Free
	Fixed
)

// Config says how to read a file.
type Config struct {
	Form Form
	// LineLength is the last column of fixed form. With 0, the text decides.
	LineLength int
	// Model is the model whose directives become statements.
	Model front.Model
	// These turn on the conditional lines: !$, !@acc and !@cuf.
	OpenMP, OpenACC, CUDA bool
	// OnlyDeclarations lets it leave out executable statements, as for a module that another file uses.
	OnlyDeclarations bool
	Macros           []string // "DNAME", "DNAME=VALUE" and "UNAME", in order
	IncludeDirs      []string
	Read             func(path string) (string, error)
	// Find, if set, is asked for an included file that the folders lack.
	Find func(name, includer string) (path string, ok bool)
}

// StatementKind tells directives from code.
type StatementKind uint8

const (
	Code         StatementKind = iota
	Directive                  // of Config.Model; its first token is the sentinel
	CUDAKernel                 // !$cuf
	VendorAdvice               // !dir$
	Template                   // a line that a template engine replaces
)

// Statement is a run of tokens. The one at End is an EOS.
type Statement struct {
	First, End int32
	Kind       StatementKind
	// Dangling is set for a directive whose last line ends in &.
	Dangling bool
}

// Output is a scanned file.
type Output struct {
	Tokens     []Token // with a placeholder at index 0
	Statements []Statement
	Files      []*File // the main one first
	Fixed      bool
	// Comments holds the comments that look like directives, or are those of another model.
	Comments []front.Pragma
	Missing  []front.MissingHeader
	// Incomplete is set if an included file is missing, or a template engine has yet to run.
	Incomplete bool
	// LacksMacros is set if the file that is missing is one of the preprocessor, which may define macros.
	LacksMacros bool
	// Preprocessed is set if the text has preprocessor lines.
	Preprocessed bool
	// SwitchedOff holds the runs of lines that conditionals left out.
	SwitchedOff []Region
	// Tag is for the parser to put on its positions.
	Tag    int
	Groups []Group
}

// Group is an #if with all its branches. It gave the statements that start at the tokens from First to before End.
type Group struct {
	First, End int
	Skipped    []string
}

// Region is a part of a file.
type Region struct {
	File       *File
	Start, End int
	Next       int // the token that follows it
	// Guessed is set if a macro that nothing defines left it out.
	Guessed bool
}

const maxFiles = 1<<16 - 1

type scanner struct {
	*Output
	config *Config
	macros macros
	groups []group
	open   pending
	file   uint16 // the one being read
	depth  int    // of includes
	steps  int
	lower  map[string]string // names in lower case, by their spelling
	// buffers that each statement uses again
	joined   []byte
	segments []segment
	// unitMayStart is set where a fixed-form "realfunctionf(x)" begins a function.
	unitMayStart bool
	// executing is set, under OnlyDeclarations, from a unit's first executable statement to what may be its end.
	executing bool
}

// Run scans the file at path. It fails if that cannot be read, or with a *token.LimitError.
func Run(path string, config *Config) (out *Output, err error) {
	text, err := config.Read(path)
	if err != nil {
		return nil, err
	}
	defer token.CatchLimit(&err)
	s := &scanner{Output: &Output{}, config: config, lower: map[string]string{}, unitMayStart: true}
	s.Fixed = config.Form == Fixed || config.Form == AnyForm && IsFixed(path, text)
	if free, ok := released.Get().(*buffers); ok {
		s.Tokens, s.Statements = free.tokens, free.statements
	}
	bytesPerToken := 3
	if config.OnlyDeclarations {
		bytesPerToken = 12
	}
	if cap(s.Tokens) < len(text)/bytesPerToken { // unlike growing, this touches no memory yet
		s.Tokens = make([]Token, 0, len(text)/bytesPerToken)
	}
	s.Tokens = append(s.Tokens, Token{})
	s.predefine()
	s.read(&File{Path: path, Text: text})
	s.flush()
	return s.Output, nil
}

type buffers struct {
	tokens     []Token
	statements []Statement
}

var released sync.Pool

// Release gives the memory of the tokens and statements to a later scan.
func (o *Output) Release() {
	clear(o.Tokens) // or they would keep their files' text alive
	released.Put(&buffers{o.Tokens[:0], o.Statements[:0]})
	o.Tokens, o.Statements = nil, nil
}

// Shrink keeps of the tokens only as much memory as they need, and of the statements none.
func (o *Output) Shrink() {
	if o.Statements = nil; cap(o.Tokens) > 2*len(o.Tokens) {
		tokens := slices.Clone(o.Tokens)
		o.Release()
		o.Tokens = tokens
	}
}

// read scans one file, in the middle of another or not.
func (s *scanner) read(file *File) {
	outer, groups := s.file, len(s.groups)
	s.file, s.Files = uint16(len(s.Files)), append(s.Files, file)
	text := strings.ReplaceAll(file.Text, noBreakSpace, "  ") // as many blanks as it has bytes, so that offsets stay
	pasted := s.Fixed && text != file.Text
	s.spend(0, len(text)/8)
	for at := 0; at < len(text); {
		end, next := lineEnd(text, at)
		line := text[at:end]
		if pasted {
			line = narrowMargin(file.Text[at:end])
			at = end - len(line)
		}
		indent := skipBlanks(line, 0)
		first := at + indent
		inColumnSix := s.Fixed && indent == 5 && line[0] == ' '
		switch {
		case first == end:
		case line[indent] == '#' && !inColumnSix:
			next = s.preprocessorLine(text, first)
		case s.skipping():
		case s.executing && !s.mayEndExecution(line[indent:], inColumnSix):
		case strings.HasPrefix(line[indent:], "/*") && !inColumnSix:
			if n := strings.Index(text[first:], "*/"); n >= 0 {
				_, next = lineEnd(text, first+n)
			}
		default:
			s.line(line, at, indent)
			if s.config.OnlyDeclarations {
				s.noteExecution()
			}
		}
		at = next
	}
	for len(s.groups) > groups {
		s.endGroup(len(text))
	}
	s.file = outer
}

// lineEnd returns the end of the line that holds at, and the start of the next.
func lineEnd(text string, at int) (end, next int) {
	end = len(text)
	// A window keeps the search short in a file whose lines end in CR alone.
	for from := at; from < len(text) && end == len(text); from += 256 {
		window := text[from:min(from+256, len(text))]
		if n := strings.IndexByte(window, '\n'); n >= 0 {
			end, window = from+n, window[:n]
		}
		if n := strings.IndexByte(window, '\r'); n >= 0 {
			end = from + n
		}
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return end, end + 2
	}
	return end, min(end+1, len(text))
}

// include reads the named file in place, and reports whether it was found.
func (s *scanner) include(name string, at int, angled bool) bool {
	includer := s.Files[s.file]
	if s.depth == token.MaxIncludeDepth {
		s.exceed(at, "the depth of included files", token.MaxIncludeDepth)
	} else if len(s.Files) == maxFiles {
		s.exceed(at, "the number of included files", maxFiles)
	}
	if ModuleOfHeader(name) != "" {
		return false
	}
	path, text, found := s.search(filepath.FromSlash(name), includer.Path)
	if !found {
		s.Missing = append(s.Missing, front.MissingHeader{Position: includer.Position(at), Name: name, System: angled})
		s.Incomplete = true
		return false
	}
	s.depth++
	s.read(&File{Path: path, Text: text, Origin: front.ProjectHeader})
	s.depth--
	return true
}

func (s *scanner) search(name, includer string) (path, text string, found bool) {
	dirs := slices.Concat([]string{filepath.Dir(includer), filepath.Dir(s.Files[0].Path)}, s.config.IncludeDirs)
	if filepath.IsAbs(name) {
		dirs = []string{""}
	}
	for _, dir := range slices.Compact(dirs) {
		path = filepath.Join(dir, name)
		if text, err := s.config.Read(path); err == nil {
			return path, text, true
		}
	}
	if s.config.Find != nil {
		if path, found = s.config.Find(name, includer); found {
			text, err := s.config.Read(path)
			return path, text, err == nil
		}
	}
	return "", "", false
}

// ModuleOfHeader returns the module that declares what a library's include file does, or "".
func ModuleOfHeader(name string) string {
	switch name {
	case "omp_lib.h":
		return "omp_lib"
	case "openacc_lib.h":
		return "openacc"
	case "mpif.h":
		return "mpi"
	}
	return ""
}

func (s *scanner) exceed(at int, what string, limit int) {
	panic(&token.LimitError{At: s.Files[s.file].Position(at), What: what, Limit: limit})
}

// spend counts work, so that no input takes long.
func (s *scanner) spend(at, steps int) {
	if s.steps += steps; s.steps > token.MaxSteps {
		s.exceed(at, "the number of preprocessing steps", token.MaxSteps)
	}
}
