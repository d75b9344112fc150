package main

import (
	"regexp"
	"slices"
	"strings"
)

// This file knows just enough C++ to find where a model's declaration ends and
// what it names. Models keep to a plain style, and put a comparison inside
// template arguments in parentheses.

// word is a token, or a whole bracketed group with its brackets.
type word struct {
	text   string
	offset int
}

var tokenPattern = regexp.MustCompile(`operator ?(\(\)|\[\]|(new|delete)\b(\[\])?|[-+*/%^&|~!=<>]+)|\w+|"[^"]*"|'.'|::|->|<<|<=|\S`)

// words splits text at its top level. A group that is not closed is left out.
func words(text string) []word {
	var out []word
	var open []byte
	start := 0
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		if len(open) == 0 {
			start = at[0]
		}
		inAngles := len(open) > 0 && open[len(open)-1] == '<'
		switch token := text[at[0]:at[1]]; {
		case token == "(" || token == "[" || token == "{" || token == "<" && (len(open) == 0 || inAngles):
			open = append(open, token[0])
		case len(open) > 0 && (token == ")" || token == "]" || token == "}" || token == ">" && inAngles):
			open = open[:len(open)-1]
		}
		if len(open) == 0 {
			out = append(out, word{text[start:at[1]], start})
		}
	}
	return out
}

func (w word) end() int              { return w.offset + len(w.text) }
func (w word) opens(with byte) bool  { return w.text[0] == with }
func (w word) is(any ...string) bool { return slices.Contains(any, w.text) }
func (w word) isName() bool          { return macroName.MatchString(w.text) }

// split returns the whole declarations at the start of text, and the rest.
func split(text string) (declarations []string, rest string) {
	all := words(text)
	first, offset := 0, 0
	for i, w := range all {
		if w.is(";", ":") && (w.text == ";" || i > 0 && all[i-1].is("public", "private", "protected")) ||
			w.opens('{') && parameters(withoutHead(all[first:i])) >= 0 {
			declarations = append(declarations, strings.TrimSpace(text[offset:w.end()]))
			first, offset = i+1, w.end()
		}
	}
	return declarations, strings.TrimSpace(text[offset:])
}

// withoutHead drops the template heads and attributes in front of a declaration.
func withoutHead(all []word) []word {
	for len(all) > 0 && (all[0].is("template") || all[0].opens('<') || all[0].opens('[')) {
		all = all[1:]
	}
	return all
}

// parameters returns the index of a function's parameter list, or -1 if the declaration is of no function.
func parameters(all []word) int {
	for i, w := range all {
		switch {
		case w.is("typedef", "using", "=") || w.opens('{') || strings.HasPrefix(w.text, "(*"):
			return -1
		case w.opens('(') && i > 0 && !all[i-1].is("decltype", "alignas", "__attribute__", "__underlying_type"):
			return i
		}
	}
	return -1
}

var pointerName = regexp.MustCompile(`^\(\* ?(\w+)`)

// declaredNames returns the names that a declaration adds to its namespace.
func declaredNames(text string) []string {
	all := withoutHead(words(text))
	if i := parameters(all); i >= 0 {
		if all[i-1].opens('<') {
			i--
		}
		name := all[i-1].text
		if operator, ok := strings.CutPrefix(name, "operator "); ok && !(word{text: operator}).isName() {
			name = "operator" + operator
		}
		return []string{name}
	}
	var names []string
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if body := slices.IndexFunc(all, func(w word) bool { return w.opens('{') }); body >= 0 && isTypeDefinition(all) {
		add(tag(all[:body]))
		if slices.ContainsFunc(all, func(w word) bool { return w.is("enum") }) && !all[1].is("class") {
			for enumerator := range strings.SplitSeq(strings.Trim(all[body].text, "{}"), ",") {
				add(macroName.FindString(strings.TrimSpace(enumerator)))
			}
		}
		all = all[body+1:]
	}
	last, inValue := "", false
	for _, w := range all {
		switch {
		case w.is(",", ";"):
			add(last)
			last, inValue = "", false
		case inValue || w.is("=", "__attribute__"):
			inValue = true
		case pointerName.MatchString(w.text):
			last = pointerName.FindStringSubmatch(w.text)[1]
		case w.isName():
			last = w.text
		}
	}
	return names
}

func isTypeDefinition(all []word) bool {
	return slices.ContainsFunc(all[:min(2, len(all))], func(w word) bool { return w.is("struct", "class", "union", "enum") })
}

// tag returns the name in the head of a class or enumeration, or "".
func tag(head []word) string {
	for _, w := range head {
		if w.is(":") {
			break
		}
		if w.isName() && !w.is("typedef", "struct", "class", "union", "enum", "alignas", "__attribute__") {
			return w.text
		}
	}
	return ""
}

// withSpace gives an execution space to a function, or to the member functions
// of a class. One that is marked HOST, or has its own space, keeps that.
func withSpace(text, space string) string {
	all := withoutHead(words(text))
	if i := parameters(all); i >= 0 {
		if all[0].is("HOST") {
			return text[:all[0].offset] + text[all[1].offset:]
		}
		if space == "" || all[0].is("HD", "DEV", "clang_hd") {
			return text
		}
		return text[:all[0].offset] + space + " " + text[all[0].offset:]
	}
	body := slices.IndexFunc(all, func(w word) bool { return w.opens('{') })
	if body < 0 || !isTypeDefinition(all) || all[0].is("enum") || all[1].is("enum") {
		return text
	}
	members, _ := split(text[all[body].offset+1 : all[body].end()-1])
	for i, member := range members {
		members[i] = withSpace(member, space)
	}
	return text[:all[body].offset] + "{" + strings.Join(members, " ") + "}" + text[all[body].end():]
}

// withWord puts a word on a declaration, if that is of a function.
func withWord(text, word string) string {
	all := withoutHead(words(text))
	if word == "" || parameters(all) < 0 {
		return text
	}
	return text[:all[0].offset] + word + " " + text[all[0].offset:]
}
