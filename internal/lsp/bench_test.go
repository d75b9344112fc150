package lsp_test

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/internal/cli"
)

var editedFile = flag.String("file", "", "the source `FILE` that BenchmarkEdit edits, in its own project")

// BenchmarkEdit measures the time from sending an edit to receiving its findings, with all checks.
func BenchmarkEdit(b *testing.B) {
	if *editedFile == "" {
		b.Skip("name a source file with -args -file=FILE")
	}
	path, _ := filepath.Abs(*editedFile)
	text, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	cli.TuneGC()
	c := start(b, hpcvet.Checks())
	c.open(path, string(text))
	c.actions("none", 0)
	middle := at(strings.Count(string(text), "\n")/2, 0)
	var times []time.Duration
	for b.Loop() {
		sent := time.Now()
		c.edit(path, middle, middle, " ")
		for m := range c.messages {
			if strings.Contains(string(m.Params), filepath.Base(path)) {
				break
			}
		}
		times = append(times, time.Since(sent))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), "live-MB")
}
