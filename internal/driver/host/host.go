// Package host defines what a host of the analyzers gives to the unit pass.
// There are two hosts: hpcvet's own driver, and the stock Go drivers.
package host

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Package is the result of the unit pass.
type Package struct {
	Readings []*front.Unit
	// Locks has a lock for each reading if analyzers run at the same time,
	// because a reading works out its answers lazily.
	Locks []sync.Mutex

	Possible, Strict bool
	Linking          bool // the facts of several units are in view
	Whole            bool // and those units are a whole program
	// Urgent is set if someone waits for this unit alone, and its readings have nothing in common.
	Urgent bool

	Report func(*analysis.Pass, finding.Finding)
}
