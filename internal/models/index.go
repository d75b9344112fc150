package models

import (
	_ "embed"
	"iter"
	"strings"
)

// index is lines of the form "key\tmodel\tconditions\ttext\n", sorted by key.
type index string

//go:embed declarations.txt
var declarations index

// macros also has a key "<NAME" for each header, whose text lists its models.
//
//go:embed macros.txt
var macros index

type entry struct {
	offset                  int
	model, conditions, text string
}

// find yields the entries of a key, in the order in which they are written.
func (x index) find(key string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for at := x.first(key); at < len(x) && x.keyAt(at) == key; {
			line, _, _ := strings.Cut(string(x[at:]), "\n")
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

// first returns the offset of the first line whose key is not less than key.
func (x index) first(key string) int {
	low, high := 0, len(x) // low starts a line; the answer is the first start from high on, or is before it
	for low < high {
		middle := (low + high) / 2
		if start := x.lineFrom(middle); start < len(x) && x.keyAt(start) < key {
			low = x.lineFrom(start + 1)
		} else {
			high = middle
		}
	}
	return low
}

// lineFrom returns the first start of a line at or after offset.
func (x index) lineFrom(offset int) int {
	if offset == 0 {
		return 0
	}
	return offset + strings.IndexByte(string(x[offset-1:]), '\n')
}

func (x index) keyAt(offset int) string {
	return string(x[offset : offset+strings.IndexByte(string(x[offset:]), '\t')])
}
