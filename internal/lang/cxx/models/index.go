package models

import (
	_ "embed"
	"iter"
	"strings"
	"sync/atomic"
)

// index is lines of the form "key\tmodel\tconditions\ttext\n", sorted by key.
type index struct {
	text     string
	searches atomic.Int64
	// searchesBeforeHashing is about as many as cost what the table does.
	searchesBeforeHashing int64
	offsets               atomic.Pointer[map[string]int] // of each key's first line
}

var (
	declarations = &index{text: declarationsText, searchesBeforeHashing: 2000}
	macros       = &index{text: macrosText, searchesBeforeHashing: 500}
)

//go:embed declarations.txt
var declarationsText string

// macrosText also has a key "<NAME" for each header, whose text lists its models.
//
//go:embed macros.txt
var macrosText string

type entry struct {
	offset                  int
	model, conditions, text string
}

// find yields the entries of a key, in the order in which they are written.
func (x *index) find(key string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for at := x.first(key); at < len(x.text) && x.keyAt(at) == key; {
			line, _, _ := strings.Cut(x.text[at:], "\n")
			e := entry{offset: at}
			e.model, e.text, _ = strings.Cut(line[len(key)+1:], "\t")
			e.conditions, e.text, _ = strings.Cut(e.text, "\t")
			if !yield(e) {
				return
			}
			at += len(line) + 1
		}
	}
}

// first returns the offset of the key's first line. If there is none, another key or the end is there.
func (x *index) first(key string) int {
	offsets := x.offsets.Load()
	if offsets == nil {
		if x.searches.Add(1) == x.searchesBeforeHashing {
			x.hash()
		}
		return x.search(key)
	}
	if at, found := (*offsets)[key]; found {
		return at
	}
	return len(x.text)
}

func (x *index) hash() {
	offsets := make(map[string]int, 2*x.searchesBeforeHashing)
	for at, last := 0, ""; at < len(x.text); at = x.lineFrom(at + 1) {
		if key := x.keyAt(at); key != last {
			offsets[key], last = at, key
		}
	}
	x.offsets.Store(&offsets)
}

// search returns the offset of the first line whose key is not less than key.
func (x *index) search(key string) int {
	low, high := 0, len(x.text) // low starts a line; the answer is the first start from high on, or is before it
	for low < high {
		middle := (low + high) / 2
		if start := x.lineFrom(middle); start < len(x.text) && x.keyAt(start) < key {
			low = x.lineFrom(start + 1)
		} else {
			high = middle
		}
	}
	return low
}

// lineFrom returns the first start of a line at or after offset.
func (x *index) lineFrom(offset int) int {
	if offset == 0 {
		return 0
	}
	return offset + strings.IndexByte(x.text[offset-1:], '\n')
}

func (x *index) keyAt(offset int) string {
	return x.text[offset : offset+strings.IndexByte(x.text[offset:], '\t')]
}
