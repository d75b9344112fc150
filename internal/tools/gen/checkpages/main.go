// Checkpages writes docs/checks: a page for each check, and an index. Run it in
// the module's root. With -check it only reports whether the pages are current.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/internal/report/checkdoc"
)

const (
	folder = "docs/checks"
	notice = "<!-- Generated from analyzers/*/doc.md by go generate. Do not edit. -->\n\n"
)

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "change nothing, and fail if a page is out of date")
	flag.Parse()
	update := write
	if *check {
		update = compare
	}
	if err := update(pages()); err != nil {
		log.Fatal(err)
	}
}

// pages returns the text of each page, by file name.
func pages() map[string]string {
	pages := map[string]string{}
	index := notice + "# Checks\n\n`hpcvet list` prints this list, and `hpcvet explain CHECK` a check's page.\n"
	// Each check is in the first group whose prefix it has.
	for _, group := range [][2]string{{"omp", "OpenMP"}, {"acc", "OpenACC"}, {"cuda", "CUDA and HIP"}, {"kokkos", "Kokkos"}, {"sycl", "SYCL"}, {"raja", "RAJA"}, {"", "Several models"}} {
		index += fmt.Sprintf("\n## %s\n\n| check | finds |\n| --- | --- |\n", group[1])
		for _, check := range hpcvet.Checks() {
			if !strings.HasPrefix(check.Name, group[0]) || pages[check.Name+".md"] != "" {
				continue
			}
			summary := checkdoc.Summary(check.Doc)
			index += fmt.Sprintf("| [%s](%[1]s.md) | %s |\n", check.Name, strings.ReplaceAll(summary, "|", `\|`))
			pages[check.Name+".md"] = fmt.Sprintf("%s# %s\n\n%s: %s\n\n%s\n", notice, check.Name, "`"+check.Name+"`", summary, checkdoc.Body(check.Doc))
		}
	}
	pages["README.md"] = index
	return pages
}

func write(pages map[string]string) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, text := range pages {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func compare(pages map[string]string) error {
	entries, _ := os.ReadDir(folder)
	current := len(entries) == len(pages)
	for name, text := range pages {
		old, _ := os.ReadFile(filepath.Join(folder, name))
		current = current && string(old) == text
	}
	if !current {
		return fmt.Errorf("%s is out of date; run go generate in the root folder", folder)
	}
	return nil
}
