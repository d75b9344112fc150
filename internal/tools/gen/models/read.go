package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var conditionNames = []string{"c", "c++", "gpu", "nogpu", "hip", "nohip", "clang", "noclang"}

// reader holds the state that the directives of one file set.
type reader struct {
	lib               *library
	model, conditions string
	space             string // for functions that name none
	word              string // for all functions outside classes
	namespaces        []string
	pending           string // the start of a declaration
}

func (lib *library) read(text string) error {
	lines, err := expand(splitLines(text))
	if err != nil {
		return err
	}
	r := reader{lib: lib}
	for _, l := range lines {
		if err := r.line(l.text); err != nil {
			return fmt.Errorf("%d: %w", l.number, err)
		}
	}
	if r.pending != "" || len(r.namespaces) > 0 {
		return fmt.Errorf("%d: the file ends inside a declaration or namespace", lines[len(lines)-1].number)
	}
	return nil
}

var namespaceStart = regexp.MustCompile(`^namespace ([\w:]+) \{$`)

func (r *reader) line(text string) error {
	switch {
	case strings.Contains(text, "$"):
		return fmt.Errorf("no #for defines a variable of %q", text)
	case strings.HasPrefix(text, "#") && r.pending != "":
		return fmt.Errorf("a directive inside the declaration %q", r.pending)
	case strings.HasPrefix(text, "#"):
		word, rest, _ := strings.Cut(text, " ")
		return r.directive(word, strings.TrimSpace(rest))
	case r.model == "":
		return fmt.Errorf("a declaration before the first #model")
	case r.pending == "" && namespaceStart.MatchString(text):
		r.openNamespace(namespaceStart.FindStringSubmatch(text)[1])
		return nil
	case r.pending == "" && text == "}" && len(r.namespaces) > 0:
		r.namespaces = r.namespaces[:len(r.namespaces)-1]
		return nil
	}
	var declarations []string
	declarations, r.pending = split(r.pending + " " + asAttributes(text))
	for _, declaration := range declarations {
		if err := r.declare(declaration); err != nil {
			return err
		}
	}
	return nil
}

var macroName = regexp.MustCompile(`^\w+`)

func (r *reader) directive(word, rest string) error {
	switch word {
	case "#model":
		r.model, r.conditions, r.space, r.word = rest, "", "", ""
		r.lib.needs[rest] = append(r.lib.needs[rest], rest)
	case "#needs":
		r.lib.needs[r.model] = append(r.lib.needs[r.model], strings.Fields(rest)...)
	case "#header":
		for name := range strings.FieldsSeq(rest) {
			r.lib.headers = append(r.lib.headers, r.entry("<"+name, ""))
		}
	case "#when":
		for condition := range strings.FieldsSeq(rest) {
			if !slices.Contains(conditionNames, condition) {
				return fmt.Errorf("the condition %s is none of %v", condition, conditionNames)
			}
		}
		r.conditions = rest
	case "#space":
		r.space = rest
	case "#word":
		r.word = rest
	case "#define":
		name := macroName.FindString(rest)
		r.lib.macros = append(r.lib.macros, r.entry(name, rest[len(name):]))
	case "#values": // NAME=VALUE ..., short for many #define lines
		for pair := range strings.FieldsSeq(rest) {
			name, value, _ := strings.Cut(pair, "=")
			r.lib.macros = append(r.lib.macros, r.entry(name, " "+value))
		}
	default:
		return fmt.Errorf("unknown directive %s", word)
	}
	return nil
}

func (r *reader) entry(key, text string) *entry {
	return &entry{key: key, model: r.model, conditions: r.conditions, text: text}
}

func (r *reader) qualify(name string) string {
	return strings.Join(append(slices.Clone(r.namespaces), name), "::")
}

func (r *reader) openNamespace(path string) {
	parts := strings.Split(path, "::")
	for i, part := range parts {
		key := r.qualify(strings.Join(parts[:i+1], "::"))
		r.lib.declarations = append(r.lib.declarations, r.entry(key, "namespace "+part+" {}"))
	}
	r.namespaces = append(r.namespaces, path)
}

var effect = regexp.MustCompile(`@(\w+(\("[\w -]+"\))?)`)

func asAttributes(text string) string { return effect.ReplaceAllString(text, "[[hpcvet::$1]]") }

func (r *reader) declare(text string) error {
	text = withWord(strings.Join(strings.Fields(text), " "), asAttributes(r.word))
	names := declaredNames(text)
	if len(names) == 0 {
		return fmt.Errorf("cannot tell what %q declares", text)
	}
	first := r.entry(r.qualify(names[0]), withSpace(text, r.space))
	r.lib.declarations = append(r.lib.declarations, first)
	for _, name := range names[1:] {
		further := r.entry(r.qualify(name), "")
		further.same = first
		r.lib.declarations = append(r.lib.declarations, further)
	}
	return nil
}
