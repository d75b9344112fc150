package clausewalk_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/passes/clausewalk"
)

// facts are the fields that describe a clause or modifier, and hold no child of it.
var facts = []string{"Span", "Name", "Written", "KeywordPos", "DeviceType", "Malformed", "Misplaced", "Role", "Qualifier", "Bare"}

// plant puts a new child into a field, and returns how to tell its part.
func plant(t *testing.T, field reflect.Value, name string) func(clausewalk.Part) bool {
	if field.Kind() == reflect.Slice {
		field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		field = field.Index(0)
	}
	switch target := field.Addr().Interface().(type) {
	case *string:
		*target = name
		return func(p clausewalk.Part) bool { return p.Word == name }
	case **front.Modifier:
		*target = &front.Modifier{Name: name}
		return func(p clausewalk.Part) bool { return p.Word == name }
	case *front.Expr:
		*target = &front.Literal{}
		return func(p clausewalk.Part) bool { return p.Expr == *target }
	case **front.Type:
		*target = &front.Type{}
		return func(p clausewalk.Part) bool { return p.Type == *target }
	case **front.Var:
		*target = &front.Var{}
		return func(p clausewalk.Part) bool { return p.Var == *target }
	case **front.Directive:
		*target = &front.Directive{}
		return func(p clausewalk.Part) bool { return p.Directive == *target }
	}
	t.Fatalf("the walker does not know the field %s of type %s", name, field.Type())
	return nil
}

func TestEveryFieldIsWalked(t *testing.T) {
	clause, modifier := &front.Clause{}, &front.Modifier{}
	recognisers := map[string]func(clausewalk.Part) bool{}
	for _, node := range []reflect.Value{reflect.ValueOf(clause).Elem(), reflect.ValueOf(modifier).Elem()} {
		for field, value := range node.Fields() {
			if name := node.Type().Name() + "." + field.Name; !slices.Contains(facts, field.Name) {
				recognisers[name] = plant(t, value, name)
			}
		}
	}
	clause.Modifiers = append(clause.Modifiers, modifier)
	for name, recognise := range recognisers {
		visits := 0
		for part := range clausewalk.Parts(clause) {
			if recognise(part) {
				visits++
			}
		}
		if visits != 1 {
			t.Errorf("%s is visited %d times", name, visits)
		}
	}
}

const program = `#include <omp.h>
struct Big { Big(); Big(const Big &); Big &operator=(const Big &); Big &operator+=(const Big &); };
#pragma omp declare reduction(longest: long, int: omp_out = omp_in) initializer(omp_priv = 7)
void f(int n, int x, int *p, Big big, omp_event_handle_t event) {
#pragma %s
  for (int i = 0; i < n; i++);
}`

func read(t *testing.T, directive string) (*front.Unit, *front.Directive) {
	units, err := driver.Program{Files: map[string]string{"a.cpp": fmt.Sprintf(program, directive)},
		Flags: []string{map[bool]string{true: "-fopenmp", false: "-fopenacc"}[strings.HasPrefix(directive, "omp")]}}.Readings()
	if err != nil {
		t.Fatal(err)
	}
	for _, u := range units {
		if d := u.Directives[len(u.Directives)-1]; d.Body != nil && !d.Malformed() {
			return u, d
		}
	}
	t.Fatalf("%s was not read", directive)
	return nil, nil
}

func TestParts(t *testing.T) {
	for directive, want := range map[string]string{
		"omp for schedule(monotonic: dynamic, n)":           "modifier monotonic; keyword dynamic; chunk size n",
		"omp simd linear(x, n: val, step(2))":               "list item x; list item n; modifier val; modifier step; .step 2",
		"omp task depend(iterator(k = 0:n:2), in: p[k])":    "modifier iterator; .variable k; ..bound 0; ..bound n; ..step 2; modifier in; locator p[k]",
		"omp task detach(event)":                            "event handle event",
		"omp target uses_allocators(x(p), n)":               "allocator x; modifier traits; .traits p; allocator n",
		"omp target map(mapper(default), to: x)":            "modifier mapper; .name default; modifier to; list item x",
		"omp metadirective when(user={condition(x)}: simd)": "selector user; .selector condition; ..condition x; directive simd",
		"acc kernels loop gang(n, static: 2)":               "modifier num; .count n; modifier static; .chunk size 2",
	} {
		u, d := read(t, directive)
		var got []string
		for part := range clausewalk.Parts(d.Clauses[0]) {
			text := part.Word
			if part.Expr != nil {
				text = u.Text(part.Expr)
			}
			got = append(got, fmt.Sprintf("%s%s %s", strings.Repeat(".", part.Depth), part.Kind, text))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s:\n got %s\nwant %s", directive, strings.Join(got, "; "), want)
		}
	}
}

func TestImplied(t *testing.T) {
	for directive, want := range map[string][]string{
		"omp target parallel for if(x)":           {"target evaluates before the region x", "parallel evaluates before the region x"},
		"omp target parallel for if(parallel: x)": {"parallel evaluates before the region x"},
		"omp parallel for collapse(1)":            nil,
		"omp simd aligned(p: 8)":                  nil,
		"omp parallel for private(x)":             {"for makes a private copy of x not initialised"},
		"omp parallel for firstprivate(big)":      {"for makes a private copy of big initialised from the original Big"},
		"omp for lastprivate(big)":                {"for makes a private copy of big default-initialised Big", "for writes back big from the last iteration or section operator="},
		"omp parallel for reduction(*: x)":        {"for makes a private copy of x initialised to 1", "for combines the copies of x with *"},
		"omp parallel reduction(+: big)":          {"parallel makes a private copy of big default-initialised Big", "parallel combines the copies of big with + operator+="},
		"omp simd reduction(longest: x)":          {"simd makes a private copy of x with the declared initialiser 7", "simd combines the copies of x with the declared combiner omp_out = omp_in"},
		"omp target simd map(from: p[x:n])":       {"target evaluates before the region x", "target evaluates before the region n", "target writes back p[x:n] from the device"},
		"acc parallel loop copyin(x)":             {"parallel copies in x to the device"},
	} {
		u, d := read(t, directive)
		var got []string
		for _, effect := range clausewalk.Implied(u, d, d.Clauses[0]) {
			text := fmt.Sprint(effect.Leaf, " ", effect.Action, " ", u.Text(effect.Expr), " ", effect.How)
			if effect.Func != nil {
				text += " " + effect.Func.Name
			}
			if effect.Code != nil {
				text += " " + u.Text(effect.Code)
			}
			got = append(got, strings.TrimSpace(text))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", directive, got, want)
		}
	}
}
