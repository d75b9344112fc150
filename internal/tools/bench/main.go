//go:build unix

// Bench measures hpcvet side by side with compilers, and with itself on larger
// inputs. Every figure is a ratio taken in one run.
//
//	go run ./internal/tools/bench -hpcvet bin/hpcvet -projects FOLDER [TABLE...]
//
// FOLDER holds the clones cuda-samples, HeCBench, openacc-vv, whisper.cpp and ttk, and Fortran
// projects in its folder fortran. The tables are start, cuda, openmp, openacc,
// projects, fortran, growth, again, fortran-trees and tree; the default is all of them.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
)

var (
	hpcvet   = flag.String("hpcvet", "bin/hpcvet", "the `program` to measure")
	projects = flag.String("projects", ".", "the `folder` of clones")
	clang    = flag.String("clang", "clang-22", "the Clang `program`")
	tidy     = flag.String("clang-tidy", "clang-tidy-22", "the clang-tidy `program`")
	nvcc     = flag.String("nvcc", "nvcc", "the nvcc `command`, with any flags that it needs")
	cudaPath = flag.String("cuda-path", "/usr/local/cuda", "the toolkit's `folder`, for Clang")
	runs     = flag.Int("runs", 3, "take the best of this `many` runs, and of five times as many of hpcvet on one file")
)

type table struct {
	name  string
	print func(scratch string) error
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	// A child's peak memory starts at its parent's, so the table that makes this process large is last.
	tables := []table{{"start", startTable}, {"cuda", cudaTable}, {"openmp", openMPTable}, {"openacc", openACCTable}, {"fortran", fortranTable},
		{"projects", projectsTable}, {"growth", growthTable}, {"again", againTable}, {"fortran-trees", fortranTreeTable}, {"tree", treeTable}}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(tables, func(t table) bool { return t.name == name }) {
			log.Fatalf("there is no table %q", name)
		}
	}
	scratch, err := os.MkdirTemp("", "hpcvet-bench")
	if err != nil {
		log.Fatal(err)
	}
	status := 0
	for _, t := range tables {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), t.name) {
			fmt.Printf("\n## %s\n\n", t.name)
			if err := t.print(scratch); err != nil {
				status = 1
				fmt.Println("not measured:", err)
			}
		}
	}
	os.RemoveAll(scratch)
	os.Exit(status)
}

// cost is what a process and its children used.
type cost struct {
	cpu, wall time.Duration
	megabytes float64
}

func (c cost) String() string { return fmt.Sprintf("%.1f ms", c.cpu.Seconds()*1000) }

// over returns how many times more CPU time c took than other.
func (c cost) over(other cost) float64 { return c.cpu.Seconds() / other.cpu.Seconds() }

// measure returns the least times and the most memory of several runs of a
// command, which may end with any status up to worst.
func measure(times, worst int, env []string, argv ...string) (best cost, err error) {
	for i := range times {
		command := exec.Command(argv[0], argv[1:]...)
		command.Env = slices.Concat(os.Environ(), []string{cache.Variable + "=off"}, env)
		start := time.Now()
		text, err := command.CombinedOutput()
		wall, state := time.Since(start), command.ProcessState
		if state == nil || state.ExitCode() < 0 || state.ExitCode() > worst {
			return best, fmt.Errorf("%s: %w: %.300s", strings.Join(argv, " "), err, text)
		}
		peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
		if runtime.GOOS == "darwin" {
			peak /= 1024
		}
		this := cost{state.UserTime() + state.SystemTime(), wall, peak}
		if i == 0 {
			best = this
		}
		best = cost{min(best.cpu, this.cpu), min(best.wall, this.wall), max(best.megabytes, peak)}
	}
	return best, nil
}

// checkFile measures hpcvet on one file. Findings are no failure.
func checkFile(path string, flags ...string) (cost, error) {
	return measure(5**runs, 1, nil, slices.Concat([]string{*hpcvet, path, "--"}, flags)...)
}

// find returns the first file of that name below a folder.
func find(root, name string) (found string, err error) {
	err = filepath.WalkDir(root, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			found = path
			return filepath.SkipAll
		}
		return err
	})
	if err == nil && found == "" {
		err = fmt.Errorf("%s has no %s", root, name)
	}
	return found, err
}
