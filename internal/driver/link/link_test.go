package link

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

// unit reads a path and then words: main, ?f to ask for f, ??f to do so if it
// offloads, f to define it, f! offloading, f>g calling g. A capital has a header.
func unit(text string) Unit {
	words := strings.Fields(text)
	u := Unit{Path: filepath.FromSlash("/" + words[0]), Summary: &Summary{}}
	reference := func(name string) Reference {
		if name < "a" {
			return Reference{strings.ToLower(name), "common.h"}
		}
		return Reference{Key: name}
	}
	for _, word := range words[1:] {
		switch name, callee, calls := strings.Cut(strings.Trim(word, "?!"), ">"); {
		case word == "main":
			u.HasMain = true
		case word[0] == '?':
			u.Asks = append(u.Asks, Question{reference(name), []front.Interest{1: front.Always, 2: front.IfOffloads}[strings.Count(word, "?")]})
		default:
			u.Defines = append(u.Defines, Definition{Reference: reference(name), Does: front.IfOffloads * front.Interest(strings.Count(word, "!"))})
			if calls {
				u.Defines[len(u.Defines)-1].Calls, u.Lacks = []int{len(u.Lacks)}, append(u.Lacks, reference(callee))
			}
		}
	}
	return u
}

func TestWhichUnitsAnswer(t *testing.T) {
	for _, c := range []struct{ name, units, want string }{
		{"the only one", "a/m main ?f, lib/x f", "[1]"},
		{"the nearest", "a/m ?f, b/x f, a/x f", "[2]"},
		{"beside it, not below", "a/m ?f, a/old/x f, a/x f", "[2]"},
		{"two as near", "m ?f, cpu/x f, gpu/x f", "[]"},
		{"one that shares the header", "m ?F, cpu/x f, gpu/x F", "[2]"},
		{"not another main program", "a/m main ?f, a/n main f", "[]"},
		{"the main program for its parts", "a/x ?f, a/m main f", "[1]"},
		{"not another program's part", "a/m main ?f, b/m main, b/lib/x f", "[]"},
		{"unless a header joins them", "a/m main ?F, b/m main, b/lib/x F", "[2]"},
		{"further calls", "m ?f, x f>g, y g>f", "[1 2]"},
		{"calls back", "m ?f g, x f>g, y g", "[1]"},
		{"nothing offloaded", "m ??f, x f>g, y g", "[]"},
		{"something offloaded further on", "m ??f, x f>g, y g!", "[1 2]"},
		{"a long chain", "m ?f, v f>g, w g>h, x h>i, y i>j, z j", "[1 2 3 4] cut"},
	} {
		var units []Unit
		for text := range strings.SplitSeq(c.units, ",") {
			units = append(units, unit(text))
		}
		answers, cut := NewProgram(units).Answers(0)
		var indexes []int
		for a := range slices.Values(answers) {
			indexes = append(indexes, a.Unit)
		}
		got := fmt.Sprint(indexes)
		if cut {
			got += " cut"
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
