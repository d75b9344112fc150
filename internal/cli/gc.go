package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstHeap is how far the heap grows before the first collection. A run on
	// one ordinary file ends sooner, and never collects.
	firstHeap = 24 << 20
	// headroom is how far the heap may grow past what is alive. Nearly all of a
	// unit is garbage when it is done, so collecting as often as Go would is waste.
	headroom = 96 << 20
	// goMinimumHeap is the heap at which Go first collects with GOGC=100.
	goMinimumHeap = 4 << 20
)

// TuneGC makes the collector suit short runs, unless the user has set GOGC.
func TuneGC() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100 * firstHeap / goMinimumHeap)
		afterNextGC()
	}
}

func afterNextGC() {
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		debug.SetGCPercent(int(max(100, 100*headroom/max(stats.HeapAlloc, goMinimumHeap))))
		afterNextGC()
	}, struct{}{})
}
