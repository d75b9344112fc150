package unit

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
)

// Ahead lets a lazy pass do its work early, for all readings at the same time,
// where someone waits for this unit alone. Anywhere else it does nothing.
func Ahead(pass *analysis.Pass, work func(*front.Unit)) {
	pkg := hostOf(pass)
	if !pkg.Urgent || len(pkg.Readings) < 2 {
		return
	}
	panics := make([]any, len(pkg.Readings))
	var group sync.WaitGroup
	for i, u := range pkg.Readings {
		group.Go(func() {
			defer func() { panics[i] = recover() }()
			work(u)
		})
	}
	group.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause) // where the driver recovers
		}
	}
}
