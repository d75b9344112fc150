package token

import (
	"fmt"

	"github.com/hpcvet/hpcvet/front"
)

// LimitError says that the input is past one of the front end's limits.
type LimitError struct {
	At    front.Position
	What  string // such as "include depth"
	Limit int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("%s: %s exceeds the limit of %d", e.At, e.What, e.Limit)
}

// CatchLimit, when deferred, turns a panic with a *LimitError into an error. Any other panic goes on.
func CatchLimit(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *LimitError:
		*err = failure
	default:
		panic(failure)
	}
}

// The parser's limits.
const (
	MaxNesting       = 4096    // of brackets, statements and operators
	MaxOperand       = 100_000 // tokens to the left of a binary operator
	MaxTypeParts     = 20_000
	MaxTemplateDepth = 1024
	MaxInstances     = 200_000
	MaxPackElements  = 1_000_000 // of all expansions in a unit
)

// The preprocessor's limits; docs/limits.md explains them.
const (
	MaxFileBytes    = 64 << 20
	MaxTokens       = 5_000_000 // of a file, and of a unit after expansion
	MaxIncludeDepth = 200
	MaxIncludes     = 200_000
	MaxMacroNesting = 1000       // of invocations in arguments, and of operators in an #if
	MaxExpansion    = 5_000_000  // steps of one outermost invocation; a step handles one token
	MaxSteps        = 40_000_000 // of a whole unit
)
