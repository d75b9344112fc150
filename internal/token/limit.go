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
