// Package pp is the preprocessor.
//
// A file is lexed once per process into a table that all units share (source.go,
// lex.go, cache.go). A unit walks those tables: plain text is copied straight
// to the output (emit.go), a dead branch is one jump (conditional.go), and a
// macro's definition is not looked at until it is used (macro.go, expand.go).
// Keywords, predefined macros and those of the model headers are looked up when
// a name is first seen (symbol.go), so nothing is built at start-up.
package pp

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/models"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Config says how to preprocess one reading.
type Config struct {
	Options           front.Options // __CUDA_ARCH__ is defined if Sides is DeviceSide
	QuoteDirs         []string
	IncludeDirs       []string
	SystemDirs        []string
	ForcedIncludes    []string
	Macros            []string // "DNAME", "DNAME=VALUE" and "UNAME", in order
	RealSystemHeaders bool
	// MaybeHostOnly says that the unit is read as CUDA or HIP, though a plain C++ compiler may build it.
	MaybeHostOnly bool
	// NoGuesses keeps undefined the macros that would be guessed for want of a compile command.
	NoGuesses bool
	// Features are macros to take for defined, as an earlier Output has proposed.
	Features []string
	// Build holds the settings of one of an earlier Output's OtherBuilds.
	Build []string
	// FindHeader, if set, is asked for a header that the folders lack.
	FindHeader func(name, includer string, angled bool) (path string, ok bool)
	Cache      *Cache // may be nil
	Note       Note   // may be nil
	Focus      *Focus // nil to read everything
}

// Output is a preprocessed unit.
type Output struct {
	// Tokens has a placeholder at index 0 and an EOF token after the unit's
	// text. Keywords have their kinds. front.Pos.Token indexes it.
	Tokens []token.Token
	Models *models.Set // the model headers that were included
	Files  []string    // every file that was read, the main one first
	// ModelHeaders names the headers that a model stood in for.
	ModelHeaders []string
	Pragmas      []front.Pragma
	MacroTests   []front.MacroTest
	IfGroups     []front.IfGroup
	Lost         []front.LostConstruct
	Missing      []front.MissingHeader
	Incomplete   bool // a project header is missing
	// WantedModels are those whose directives stand only under macros that are named after them.
	WantedModels []front.Model
	// GainsMore is set if one of Features gives more than constructs: a type that is otherwise missing, or calls of a GPU's runtime.
	GainsMore bool
	// Guesses names the macros whose guessed state chose a branch, perhaps more than once.
	Guesses []string
	// Features names the macros that would switch on more of the main file's parallel code.
	Features []string
	// OtherBuilds has an entry for each branch of the main file whose parallel code some settings would switch on.
	OtherBuilds []Build
	// SideDependent is set if the text mentions __CUDA_ARCH__ or its kin where it matters.
	SideDependent bool

	// These are for the parser, where a unit is read for the sake of another: the tag
	// of its positions, and the names of the functions to read with all that they use.
	Tag  int
	Only map[string]bool

	libraries  map[string]bool // whether the unit uses each
	cache      Files
	language   front.Language
	files      []file      // by Token.File
	expansions []expansion // by Token.Expansion
}

// preprocessor is the state of one reading.
type preprocessor struct {
	*Output
	config  *Config
	options *front.Options
	dialect dialect
	symbols

	cursor              // the file being read
	includers  []cursor // those that wait for it
	floor      int      // how many of them a macro's arguments cannot return to
	groups     []group  // the open conditionals
	frames     []frame  // the expansions being read
	spare      [][]token.Token
	fileIDs    map[string]int32
	onceFiles  map[int][]*source // by length
	searchPath []searchDir
	condition  *condition // set while an #if is expanded

	includes, nesting, counter int
	steps, stepsAtInvocation   int
}

// Run preprocesses the file at path. It fails if the file cannot be read or is
// not source, or with a *token.LimitError.
func Run(path string, config *Config) (out *Output, err error) {
	p := newPreprocessor(config)
	main, err := p.cache.open(path)
	if err != nil {
		return nil, err
	}
	defer token.CatchLimit(&err)
	p.defineFromFlags()
	p.defineFeatures()
	mainFile := p.register(main, front.MainFile)
	p.lexOrFail(main)
	p.Tokens = append(p.cache.takeBuffer(), token.Token{})
	p.reserve(len(main.lexemes))
	for _, name := range config.ForcedIncludes {
		p.cursor = cursor{source: &source{}, file: mainFile}
		p.includeHeader(header{name: name, forced: true}, token.Token{File: mainFile})
		p.emitAll()
	}
	p.cursor = cursor{source: main, file: mainFile}
	p.emitAll()
	p.noteOtherModel()
	p.dropPrivateBuilds()
	for id := mainFile; int(id) < len(p.files); id++ {
		p.noteUnclosedComment(id)
	}
	p.Tokens = append(p.Tokens, token.Token{Flags: token.LineStart, File: mainFile, Offset: int32(len(main.clean))})
	p.reserve(0)
	return p.Output, nil
}

// Release gives the memory of Tokens to a later unit. Nothing that was made from
// the output may be asked anything afterwards.
func (o *Output) Release() {
	o.cache.returnBuffer(o.Tokens)
	o.Tokens = nil
}

func newPreprocessor(config *Config) *preprocessor {
	options := config.Options
	p := &preprocessor{config: config, options: &options, fileIDs: map[string]int32{}}
	p.dialect = dialectOf(&options)
	p.Output = &Output{Models: models.NewSet(&options), language: options.Language, cache: Files{cmp.Or(config.Cache, &Cache{}), config.Note},
		files: []file{builtInFile: {origin: front.ModelHeader}}, expansions: make([]expansion, 1, 64)}
	p.table, p.modelEpoch = make(map[string]*symbol, 400), 1
	p.searchPath = searchPath(config)
	return p
}

// exceed ends the reading at a token.
func (p *preprocessor) exceed(at token.Token, what string, limit int) {
	panic(&token.LimitError{At: p.position(at), What: what, Limit: limit})
}

// spend counts work, so that no input takes long.
func (p *preprocessor) spend(at *token.Token, steps int) {
	if p.steps += steps; p.steps-p.stepsAtInvocation > token.MaxExpansion && at.Expansion != 0 {
		p.exceed(*at, "the number of steps in expanding "+p.expansions[at.Expansion].macro, token.MaxExpansion)
	}
	if p.steps > token.MaxSteps {
		p.exceed(*at, "the number of preprocessing steps", token.MaxSteps)
	}
}
