//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// projectsTable compares on files whose cost lies in their project's own headers.
func projectsTable(string) error {
	fmt.Println("| project | files | hpcvet | compiler | ratio |\n| --- | --- | --- | --- | --- |")
	ggml := filepath.Join(*projects, "whisper.cpp", "ggml")
	paths, _ := filepath.Glob(filepath.Join(ggml, "src", "ggml-cuda", "*.cu"))
	forCUDA := []string{*clang, "--cuda-path=" + *cudaPath, "--cuda-gpu-arch=sm_80"}
	if err := compareOnTen("ggml, CUDA", paths, []string{"-std=c++17", "-I" + filepath.Join(ggml, "include"), "-I" + filepath.Join(ggml, "src")}, forCUDA); err != nil {
		return err
	}
	folders, _ := filepath.Glob(filepath.Join(*projects, "ttk", "core", "base", "*"))
	flags := []string{"-std=c++17", "-fopenmp", "-DTTK_ENABLE_OPENMP"}
	for _, folder := range folders {
		flags = append(flags, "-I"+folder)
	}
	paths, _ = filepath.Glob(filepath.Join(*projects, "ttk", "core", "base", "*", "*.cpp"))
	paths = slices.DeleteFunc(paths, func(path string) bool {
		text, _ := os.ReadFile(path)
		return !bytes.Contains(text, []byte("#pragma omp"))
	})
	return compareOnTen("TTK, OpenMP", paths, flags, []string{*clang}, []string{"g++"})
}

// compareOnTen takes from each tenth of the paths the first that all the compilers accept, and the fastest of them on it.
func compareOnTen(name string, paths, flags []string, compilers ...[]string) error {
	const wanted = 10
	var own, theirs cost
	taken := 0
	for part := range wanted {
		for _, path := range paths[part*len(paths)/wanted : (part+1)*len(paths)/wanted] {
			fastest, accepted := fastestOf(compilers, slices.Concat([]string{"-fsyntax-only", "-w", path}, flags))
			if !accepted {
				continue
			}
			c, err := checkFile(path, flags...)
			if err != nil {
				return err
			}
			taken, own.cpu, theirs.cpu = taken+1, own.cpu+c.cpu, theirs.cpu+fastest.cpu
			break
		}
	}
	if taken == 0 {
		return fmt.Errorf("%s: the compilers accept none of %d files", name, len(paths))
	}
	fmt.Printf("| %s | %d | %v | %v | %.0f× |\n", name, taken, own, theirs, theirs.over(own))
	return nil
}

func fastestOf(compilers [][]string, args []string) (fastest cost, accepted bool) {
	for i, compiler := range compilers {
		c, err := measure(*runs, 0, nil, slices.Concat(compiler, args)...)
		if err != nil {
			return cost{}, false
		} else if i == 0 || c.cpu < fastest.cpu {
			fastest = c
		}
	}
	return fastest, true
}
