package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The collector is paced by a limit on memory alone. Under a percentage it hands pages back
// after each large unit, and fetching them again for the next costs as much as collecting.
const (
	// leastLimit is more than a run on one file needs, nearly all of which stays alive to its end.
	leastLimit = 128 << 20
	// The heap may grow past what is alive by a headroom that grows with each
	// collection, so that a long run, in which nearly all of each unit is garbage, seldom collects.
	firstHeadroom = 32 << 20
	lastHeadroom  = 128 << 20
	// leastPercent keeps the collector's work linear where much more than the headroom is alive.
	leastPercent = 70
	// runtimeOwn allows for what a memory limit counts besides the heap.
	runtimeOwn = 32 << 20
	// decay is the share of the unneeded room, as 1 in so many, that each collection gives up.
	decay = 8
)

// TuneGC makes the collector suit hpcvet's runs, unless the user has set GOGC or GOMEMLIMIT.
func TuneGC() {
	runtime.MemProfileRate = 0
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		limitMemory(leastLimit, firstHeadroom)
	}
}

// limitMemory sets a limit, and another after the next collection.
func limitMemory(limit, headroom int64) {
	debug.SetMemoryLimit(limit)
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
		metrics.Read(sample)
		live := int64(sample[0].Value.Uint64() + 2*sample[1].Value.Uint64())
		needed := max(leastLimit, live+max(headroom, live*leastPercent/100)+runtimeOwn)
		limitMemory(max(needed, limit-(limit-needed)/decay), min(2*headroom, lastHeadroom))
	}, struct{}{})
}
