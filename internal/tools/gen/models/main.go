// Models expands the model headers and writes their index. It runs in the
// folder of package models.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	files, err := generate(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the text of the index files under dir, by path.
func generate(dir string) (map[string]string, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "headers", "*.h"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no model headers in %s", filepath.Join(dir, "headers"))
	}
	lib := &library{needs: map[string][]string{}}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := lib.read(string(text)); err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
	}
	for _, header := range lib.headers {
		models, err := lib.closure(header.model, nil)
		if err != nil {
			return nil, err
		}
		header.text = strings.Join(models, " ")
		lib.macros = append(lib.macros, header)
	}
	return map[string]string{
		filepath.Join(dir, "declarations.txt"): format(lib.declarations),
		filepath.Join(dir, "macros.txt"):       format(lib.macros),
	}, nil
}

// library is all that the headers declare.
type library struct {
	declarations, macros, headers []*entry
	needs                         map[string][]string // has every model as a key
}

// entry is one line of an index.
type entry struct {
	key, model, conditions, text string
	same                         *entry // the entry that holds the text, for a further name
}

// closure adds a model and all that it needs to a list.
func (lib *library) closure(model string, list []string) ([]string, error) {
	needs, exists := lib.needs[model]
	if !exists {
		return nil, fmt.Errorf("#needs names %s, which is none of %v", model, slices.Sorted(maps.Keys(lib.needs)))
	}
	if slices.Contains(list, model) {
		return list, nil
	}
	list = append(list, model)
	for _, needed := range needs {
		var err error
		if list, err = lib.closure(needed, list); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func format(entries []*entry) string {
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Compare(a.key, b.key) })
	var kept []*entry
	seen, ordinal, count := map[entry]bool{}, map[*entry]int{}, map[string]int{}
	for _, e := range entries {
		if strings.HasPrefix(e.text, "namespace ") && seen[*e] {
			continue
		}
		seen[*e], ordinal[e] = true, count[e.key]
		count[e.key]++
		kept = append(kept, e)
	}
	var out strings.Builder
	for _, e := range kept {
		if e.same != nil {
			e.text = fmt.Sprintf("=%d %s", ordinal[e.same], e.same.key)
		}
		fmt.Fprintf(&out, "%s\t%s\t%s\t%s\n", e.key, e.model, e.conditions, e.text)
	}
	return out.String()
}
