//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// startTable shows what every run pays before it reads any code.
func startTable(scratch string) error {
	empty := filepath.Join(scratch, "empty.cu")
	if err := os.WriteFile(empty, nil, 0o666); err != nil {
		return err
	}
	own, err := checkFile(empty)
	if err == nil {
		fmt.Printf("An empty .cu file: %v of CPU time.\n", own)
	}
	return err
}

func cudaTable(scratch string) error {
	root := filepath.Join(*projects, "cuda-samples")
	include := "-I" + filepath.Join(root, "Common")
	clangFlags := []string{"--cuda-path=" + *cudaPath, "--cuda-gpu-arch=sm_80", "-std=c++17", "-w", include}
	fmt.Println("| file | hpcvet | memory | clang -fsyntax-only | nvcc -c | clang-tidy |\n| --- | --- | --- | --- | --- | --- |")
	names := []string{"vectorAdd.cu", "reduction_kernel.cu", "radixSortThrust.cu"}
	product := 1.0
	for _, name := range names {
		path, err := find(root, name)
		if err != nil {
			return err
		}
		own, err := checkFile(path, include)
		if err != nil {
			return err
		}
		compiler, err := measure(*runs, 0, nil, slices.Concat([]string{*clang, "-fsyntax-only", path}, clangFlags)...)
		if err != nil {
			return err
		}
		product *= compiler.over(own)
		optional := func(argv ...string) string {
			other, err := measure(1, 0, nil, argv...)
			if err != nil {
				fmt.Fprintln(os.Stderr, err)
				return "did not run"
			}
			return fmt.Sprintf("%v, %.0f×", other, other.over(own))
		}
		fmt.Printf("| %s | %v | %.0f MB | %v, %.0f× | %s | %s |\n", name, own, own.megabytes, compiler, compiler.over(own),
			optional(append(strings.Fields(*nvcc), "-c", "-arch=sm_80", include, path, "-o", filepath.Join(scratch, "out.o"))...),
			optional(slices.Concat([]string{*tidy, "-checks=clang-analyzer-*", path, "--"}, clangFlags)...))
	}
	fmt.Printf("\nGeometric mean against Clang: %.0f×.\n", math.Pow(product, 1/float64(len(names))))
	return nil
}

func openMPTable(string) error {
	return compareOnFiles(filepath.Join(*projects, "HeCBench", "src", "*-omp", "main.cpp"), "g++", "-fopenmp")
}

func openACCTable(string) error {
	// Clang has no openacc.h of its own.
	headers, err := exec.Command("gcc", "-print-file-name=include").Output()
	if err != nil {
		return err
	}
	return compareOnFiles(filepath.Join(*projects, "openacc-vv", "Tests", "*.c"), "gcc", "-fopenacc", "-idirafter"+strings.TrimSpace(string(headers)))
}

// compareOnFiles takes 50 files that both compilers accept, spread evenly over
// those that fit the pattern, and runs a process for each.
func compareOnFiles(pattern, gnu, modelFlag string, clangFlags ...string) error {
	const wanted = 50
	paths, _ := filepath.Glob(pattern)
	var own, byClang, byGNU, faster cost
	taken := 0
	for i := 0; i < len(paths) && taken < wanted; i++ {
		// Leave room at the end for the files that a compiler rejects.
		if i < taken*len(paths)/(wanted+wanted/5) {
			continue
		}
		c, err := measure(*runs, 0, nil, append([]string{*clang, "-fsyntax-only", "-w", modelFlag, paths[i]}, clangFlags...)...)
		if err != nil {
			continue
		}
		g, err := measure(*runs, 0, nil, gnu, "-fsyntax-only", "-w", modelFlag, paths[i])
		if err != nil {
			continue
		}
		h, err := checkFile(paths[i], modelFlag)
		if err != nil {
			return err
		}
		taken++
		own.cpu += h.cpu
		byClang.cpu += c.cpu
		byGNU.cpu += g.cpu
		faster.cpu += min(c.cpu, g.cpu)
	}
	if taken == 0 {
		return fmt.Errorf("%s and %s both accept no file that fits %s", *clang, gnu, pattern)
	}
	fmt.Printf("| files | hpcvet | %s | %s | the faster on each file |\n| --- | --- | --- | --- | --- |\n", *clang, gnu)
	fmt.Printf("| %d | %v | %v | %v | %v, %.1f× |\n", taken, own, byClang, byGNU, faster, faster.over(own))
	return nil
}
