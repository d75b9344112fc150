// Package pp is the preprocessor.
package pp

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/models"
	"github.com/hpcvet/hpcvet/internal/token"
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
	// FindHeader, if set, is asked for a header that the folders lack.
	FindHeader func(name, includer string) (path string, ok bool)
	Cache      *Cache
}

// Cache holds lexed headers for all workers of a process.
type Cache struct {
	// Overlay, if set, supplies unsaved text in place of a file's contents.
	Overlay func(path string) (text []byte, ok bool)
}

// Output is a preprocessed unit.
type Output struct {
	// Tokens has a placeholder at index 0 and an EOF token after the unit's
	// text. Keywords have their kinds. front.Pos.Token indexes it.
	Tokens     []token.Token
	Models     *models.Set // the model headers that were included
	Files      []string    // every file that was read, the main one first
	Pragmas    []front.Pragma
	MacroTests []front.MacroTest
	Missing    []front.MissingHeader
	Incomplete bool // a project header is missing
	// SideDependent is set if the text mentions __CUDA_ARCH__ or its kin where it matters.
	SideDependent bool
}

// Run preprocesses the file at path. It fails if the file cannot be read or is
// not source, or with a *token.LimitError.
func Run(path string, config *Config) (*Output, error) { panic("not written yet") }

// Locate implements front.Source.
func (o *Output) Locate(pos front.Pos) front.Location { panic("not written yet") }

// Text implements front.Source.
func (o *Output) Text(n front.Node) string { panic("not written yet") }

// Origin tells cheaply what kind of file the token at an index stands in.
func (o *Output) Origin(index int) front.Origin { panic("not written yet") }

// AppendModel lexes a declaration of a model header, appends its tokens and
// an EOF token to Tokens, and returns the index of the first. The project's
// macros do not apply to it.
func (o *Output) AppendModel(text string) int { panic("not written yet") }
