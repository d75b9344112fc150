package pp

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// solver finds the -D flags that give a condition a wanted value.
type solver struct {
	*preprocessor
	gpu front.Model // whose macros may be set
}

// turn returns the settings under which the condition of a directive has the value.
func (s solver) turn(d *directive, wanted bool) (settings []string, ok bool) {
	const longest = 64 // tokens
	test := s.source.operands(d)
	switch {
	case d.kind == elseDirective:
		return nil, wanted
	case len(test) == 0 || len(test) > longest:
		return nil, false
	case d.kind == ifDirective || d.kind == elifDirective:
		return s.solve(test, wanted)
	case d.kind == ifndefDirective || d.kind == elifndefDirective:
		wanted = !wanted
	}
	return s.defined(test[0], wanted)
}

func (s solver) defined(name lexeme, wanted bool) (settings []string, ok bool) {
	if name.kind != token.Ident {
		return nil, false
	} else if wanted == (s.lookup(s.source.spell(name)).macro != nil) {
		return nil, true
	}
	return []string{s.source.spell(name)}, wanted && s.maySet(name)
}

func (s solver) maySet(name lexeme) bool {
	word := s.source.spell(name)
	return name.kind == token.Ident && (s.isOpen(name) || s.lookup(word).guessed) && MayBeFeature(word, s.options.Directives, s.gpu)
}

func (s solver) solve(test []lexeme, wanted bool) (settings []string, ok bool) {
	s.steps += len(test)
	if len(test) == 0 {
		return nil, false
	}
	for _, op := range [...]string{"||", "&&"} {
		if left, right, found := s.cut(test, op); found {
			ofLeft, leftOK := s.solve(left, wanted)
			ofRight, rightOK := s.solve(right, wanted)
			if needsBoth := wanted == (op == "&&"); needsBoth {
				return append(ofLeft, ofRight...), leftOK && rightOK
			} else if rightOK && (!leftOK || len(ofRight) == 0) {
				return ofRight, true
			}
			return ofLeft, leftOK
		}
	}
	switch first := s.source.spell(test[0]); {
	case first == "!":
		return s.solve(test[1:], !wanted)
	case first == "(" && s.closes(test) == len(test)-1:
		return s.solve(test[1:len(test)-1], wanted)
	case first == "defined" && (len(test) == 2 || len(test) == 4):
		return s.defined(test[len(test)/2], wanted)
	case s.holds(test) == wanted:
		return nil, true
	case len(test) == 1:
		return []string{first}, wanted && s.isOpen(test[0]) && s.maySet(test[0])
	case len(test) == 3 && s.maySet(test[0]):
		value, ok := s.valueFor(s.source.spell(test[1]), test[2], wanted)
		return []string{first + "=" + value}, ok
	}
	return nil, false
}

// valueFor returns the value that a macro needs in a comparison, as in DIMENSIONS > 2 and MODEL == HYDRO.
func (s solver) valueFor(op string, operand lexeme, wanted bool) (value string, ok bool) {
	const largest = 9 // more is a version, of a library that may be absent
	if !wanted {
		op = map[string]string{"!=": "==", "<": ">=", "<=": ">"}[op]
	}
	value = s.source.spell(operand)
	if operand.kind == token.Ident {
		return value, op == "==" && s.lookup(value).macro != nil
	}
	more, compares := map[string]int{"==": 0, ">=": 0, ">": 1}[op]
	n, err := strconv.Atoi(value)
	return strconv.Itoa(n + more), compares && err == nil && n+more <= largest
}

func (s solver) holds(test []lexeme) bool {
	tokens := s.expandLine(test)
	defer s.recycle(tokens)
	return s.evaluate(tokens).n != 0
}

// cut splits a condition at the first operator of a kind that is in no parentheses.
func (s solver) cut(test []lexeme, op string) (left, right []lexeme, found bool) {
	for i := 0; i < len(test); i++ {
		if s.source.spell(test[i]) == op {
			return test[:i], test[i+1:], true
		} else if test[i].kind == token.LParen {
			i += s.closes(test[i:])
		}
	}
	return nil, nil, false
}

// closes returns the index of the parenthesis that closes the first, or the length if none does.
func (s solver) closes(test []lexeme) int {
	depth := 0
	end := slices.IndexFunc(test, func(l lexeme) bool {
		depth += map[token.Kind]int{token.LParen: 1, token.RParen: -1}[l.kind]
		return depth == 0
	})
	if end < 0 {
		return len(test)
	}
	return end
}
