// Package models describes Fortran's intrinsic procedures, and the modules that
// come with a compiler or an MPI library, so that no toolchain is needed.
package models

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"
)

//go:embed tables.txtar
var archive []byte

// tables holds the text of each model by its name.
var tables = sync.OnceValue(func() map[string]string {
	texts := map[string]string{}
	for _, file := range txtar.Parse(archive).Files {
		texts[file.Name] = string(file.Data)
	}
	return texts
})

// Signature describes a procedure.
type Signature struct {
	// Result is "subroutine", a type, or a rule that gives the type from the
	// arguments. The table of intrinsics lists the rules.
	Result string
	// Params is nil if the table does not name them; a function then changes none.
	Params    []Param
	Elemental bool
	Device    bool // only device code can call it
	// Words say what it means, as those of the model headers do: "locks=team".
	Words []string
}

// Param is a dummy argument.
type Param struct {
	Name    string
	In, Out bool
}

// Module stands in for a module whose source is not in the project.
type Module struct {
	Name string
	// Source declares its constants, types and variables.
	Source string
	// prefixes start the names that it may have beyond those that are modelled.
	prefixes   []string
	procedures func() map[string]entry
}

type entry struct {
	heading, params string
	words           []string
}

// aliases maps a module to the one whose model serves for it too.
var aliases = map[string]string{
	"omp_lib_kinds": "omp_lib", "openacc_kinds": "openacc", "accel_lib": "openacc",
	"ieee_exceptions": "ieee_arithmetic", "ieee_features": "ieee_arithmetic",
}

var found sync.Map // name to *Module

// Find returns the model of a module, or nil.
//
// A model is a Fortran module. Before it stand lines that start with "!names",
// with prefixes, and "!procedures", with a line as in the table of intrinsics.
func Find(name string) *Module {
	if alias, ok := aliases[name]; ok {
		name = alias
	}
	if known, ok := found.Load(name); ok {
		return known.(*Module)
	}
	text, modelled := tables()[name]
	if !modelled || name == "intrinsics" {
		found.Store(name, (*Module)(nil))
		return nil
	}
	m := &Module{Name: name, Source: text}
	var lines []string
	for line := range strings.Lines(m.Source) {
		if rest, ok := strings.CutPrefix(line, "!names "); ok {
			m.prefixes = append(m.prefixes, strings.Fields(rest)...)
		} else if rest, ok := strings.CutPrefix(line, "!procedures "); ok {
			lines = append(lines, rest)
		}
	}
	m.procedures = sync.OnceValue(func() map[string]entry { return index(lines) })
	known, _ := found.LoadOrStore(name, m)
	return known.(*Module)
}

// Procedure returns one of the module's procedures.
func (m *Module) Procedure(name string) (Signature, bool) { return signature(m.procedures(), name) }

// MayHave reports whether the real module may have a name that the model lacks.
func (m *Module) MayHave(name string) bool {
	return slices.ContainsFunc(m.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

var intrinsics = sync.OnceValue(func() map[string]entry {
	return index(strings.Split(tables()["intrinsics"], "\n"))
})

// Intrinsic returns an intrinsic procedure of the standard, or a common extension.
func Intrinsic(name string) (Signature, bool) { return signature(intrinsics(), name) }

func index(lines []string) map[string]entry {
	entries := make(map[string]entry, 8*len(lines))
	for _, line := range lines {
		heading, names, ok := strings.Cut(line, ":")
		if !ok || line[0] == '!' {
			continue
		}
		for word := range strings.FieldsSeq(names) {
			name, _, _ := strings.Cut(word, "(")
			if e := entries[name]; heading[0] == '@' {
				e.words = append(e.words, strings.Fields(strings.ReplaceAll(heading, "@", ""))...)
				entries[name] = e
			} else {
				entries[name] = entry{heading: heading, params: word[len(name):]}
			}
		}
	}
	return entries
}

func signature(entries map[string]entry, name string) (s Signature, ok bool) {
	e, ok := entries[name]
	if !ok {
		return s, false
	}
	s.Words = e.words
	s.Result, s.Elemental = strings.CutPrefix(e.heading, "elemental ")
	s.Result, s.Device = strings.CutPrefix(s.Result, "device ")
	for param := range strings.FieldsFuncSeq(e.params, func(r rune) bool { return r == '(' || r == ',' || r == ')' }) {
		s.Params = append(s.Params, Param{Name: strings.TrimLeft(param, "<>"), In: param[0] != '>', Out: strings.Contains(param, ">")})
	}
	return s, true
}
