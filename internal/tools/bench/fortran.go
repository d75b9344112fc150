//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// fortranProjects are those whose files gfortran reads without a library that it lacks.
var fortranProjects = []string{"camb", "geos-chem", "mom6", "rte-rrtmgp", "spral", "tinker"}

// fortranFiles returns a project's Fortran files, and flags that name each of its folders.
func fortranFiles(root string) (files, includes []string, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			includes = append(includes, "-I"+path)
		} else if err == nil && load.IsFortran(path) {
			files = append(files, path)
		}
		return err
	})
	return files, includes, err
}

// accepted runs a compiler on the files again and again, so that it writes the
// modules that the others need, and returns those that it takes in the end.
func accepted(compile, files []string) (taken []string) {
	for waiting := slices.Clone(files); ; {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, func(path string) bool {
			ok := exec.Command(compile[0], append(compile[1:], path)...).Run() == nil
			if ok {
				taken = append(taken, path)
			}
			return ok
		})
		if len(waiting) == before {
			slices.Sort(taken)
			return taken
		}
	}
}

// fortranTable compares one process for each file with gfortran, whose modules are built beforehand.
func fortranTable(scratch string) error {
	const perProject = 12
	fmt.Println("| project | files | hpcvet | gfortran | ratio |\n| --- | --- | --- | --- | --- |")
	var ratios []float64
	for _, project := range fortranProjects {
		files, includes, err := fortranFiles(filepath.Join(*projects, "fortran", project))
		if err != nil {
			return err
		}
		modules, err := os.MkdirTemp(scratch, "")
		if err != nil {
			return err
		}
		compile := slices.Concat([]string{"gfortran", "-fsyntax-only", "-fopenmp", "-cpp", "-ffree-line-length-none", "-J" + modules}, includes)
		sized := slices.DeleteFunc(accepted(compile, files), func(path string) bool {
			text, _ := os.ReadFile(path)
			lines := bytes.Count(text, []byte("\n"))
			return lines < 500 || lines > 3000
		})
		var ours, theirs cost
		n := min(perProject, len(sized))
		for i := range n {
			path := sized[i*len(sized)/n]
			own, err := checkFile(path, append(includes, "-fopenmp")...)
			other, otherErr := measure(*runs, 0, nil, append(compile, path)...)
			if err := errors.Join(err, otherErr); err != nil {
				return err
			}
			ours.cpu, theirs.cpu, ratios = ours.cpu+own.cpu, theirs.cpu+other.cpu, append(ratios, other.over(own))
		}
		if n > 0 {
			fmt.Printf("| %s | %d | %v | %v | %.1f× |\n", project, n, ours, theirs, theirs.over(ours))
		}
	}
	if len(ratios) == 0 {
		return errors.New("gfortran accepts none of the files")
	}
	logs := 0.0
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	fmt.Printf("\nOn %d files, the geometric mean is %.1f×, the least %.1f× and the most %.1f×.\n", len(ratios), math.Exp(logs/float64(len(ratios))), slices.Min(ratios), slices.Max(ratios))
	return nil
}

// fortranTreeTable compares a run on each whole project with go/parser.
func fortranTreeTable(scratch string) error {
	entries, err := os.ReadDir(filepath.Join(*projects, "fortran"))
	if err != nil {
		return err
	}
	limit, err := goParserSpeed()
	if err != nil {
		return err
	}
	fmt.Printf("go/parser reads %.1f MB/s.\n\n| project | source | CPU time | memory | of go/parser's speed |\n| --- | --- | --- | --- | --- |\n", limit/1e6)
	for _, entry := range entries {
		root := filepath.Join(*projects, "fortran", entry.Name())
		c, err := measure(*runs, 1, []string{"GOMAXPROCS=1"}, *hpcvet, "-quiet", root)
		if err != nil {
			return err
		}
		_, size, err := bytesRead(root, filepath.Join(scratch, "results"))
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f MB | %v | %.0f MB | 1/%.1f |\n", entry.Name(), size/1e6, c, c.megabytes, limit/(size/c.cpu.Seconds()))
	}
	return nil
}
