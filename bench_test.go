package hpcvet

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/hpcvet/hpcvet/internal/cli"
)

// BenchmarkEmptyCUDA is the work that every run does before it reads any code.
func BenchmarkEmptyCUDA(b *testing.B) {
	path := filepath.Join(b.TempDir(), "empty.cu")
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if status := cli.Run(&cli.Env{Checks: Checks(), Stdout: io.Discard, Stderr: os.Stderr}, []string{path}); status != 0 {
			b.Fatalf("status %d", status)
		}
	}
}
