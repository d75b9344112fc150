package props

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

var (
	runs = flag.Int("runs", 100, "how many programs to try for each property and model")
	seed = flag.Int64("seed", 1, "the seed of the generators")
)

// TestMain runs the tests once. The nightly job sets PROPS_BUDGET and PROPS_SEED
// to have them run again and again, each round with the next seed.
func TestMain(m *testing.M) {
	flag.Parse()
	var budget time.Duration
	var errs [2]error
	if text := os.Getenv("PROPS_BUDGET"); text != "" {
		budget, errs[0] = time.ParseDuration(text)
		*runs = max(*runs, 1000)
	}
	if text := os.Getenv("PROPS_SEED"); text != "" {
		*seed, errs[1] = strconv.ParseInt(text, 10, 64)
	}
	if err := errors.Join(errs[:]...); err != nil {
		log.Fatalf("PROPS_BUDGET must be a duration and PROPS_SEED a number: %v", err)
	}
	for end := time.Now().Add(budget); ; *seed++ {
		start := time.Now()
		if status := m.Run(); status != 0 {
			os.Exit(status)
		} else if time.Until(end) < time.Since(start) { // another round would not fit
			return
		}
	}
}

var models = []front.Model{front.OpenMP, front.OpenACC}

// passedOver is what a property returns for a value that it says nothing about.
const passedOver = "passed over"

// hold tests a property, which returns "" or what went wrong. It also fails if
// the property passes over nearly all values.
func hold[T shrinkable[T]](t *testing.T, construct func(*rand.Rand) T, property func(T, *rand.Rand) string) {
	t.Helper()
	parameters := gopter.DefaultTestParametersWithSeed(*seed)
	parameters.MinSuccessfulTests, parameters.MaxDiscardRatio = *runs, 200
	var complaint string
	result := prop.ForAll(func(value T, choices int64) *gopter.PropResult {
		switch outcome := try(property, value, choices); outcome {
		case "":
			return &gopter.PropResult{Status: gopter.PropTrue}
		case passedOver:
			if complaint != "" {
				return &gopter.PropResult{Status: gopter.PropTrue} // no smaller example
			}
			return &gopter.PropResult{Status: gopter.PropUndecided}
		default:
			complaint = fmt.Sprintf("%s\n%v", outcome, value)
			return &gopter.PropResult{Status: gopter.PropFalse}
		}
	}, Gen(construct), func(p *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(p.NextInt64(), gopter.NoShrinker)
	}).Check(parameters)
	if !result.Passed() {
		t.Errorf("%v after %d programs with -seed=%d: %s", result.Status, result.Succeeded, *seed, complaint)
	}
}

// try makes a panic a failure like any other, so that its program is shrunk and shown.
func try[T any](property func(T, *rand.Rand) string, value T, choices int64) (outcome string) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return property(value, rand.New(rand.NewSource(choices)))
}

// holdForPrograms tests a property for each directive model.
func holdForPrograms(t *testing.T, property func(Program, *rand.Rand) string) {
	t.Parallel()
	for _, model := range models {
		t.Run(model.String(), func(t *testing.T) {
			hold(t, func(r *rand.Rand) Program { return NewProgram(r, model) }, property)
		})
	}
}

func (p Program) input(style Style) driver.Program {
	return driver.Program{Files: map[string]string{p.FileName(): p.Source(style)}, Flags: p.Flags()}
}

// check runs all checks. A run that fails is a panic.
func check(input driver.Program) []finding.Finding {
	findings, err := input.Check(hpcvet.Checks()...)
	if err != nil {
		panic(err)
	}
	return findings
}

func (p Program) findings() []finding.Finding { return check(p.input(Style{})) }

func errorsOf(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Level != finding.Error })
}

// keys returns the line, level and check of each finding, sorted and each once.
func keys(findings []finding.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf("%d: %s [%s]", f.Line, f.Level, f.Check))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func describe(findings []finding.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "\n  %d:%d: %s: %s [%s]", f.Line, f.Column, f.Level, f.Message, f.Check)
	}
	if len(findings) == 0 {
		return " nothing"
	}
	return text.String()
}

// changed describes the findings before and after an edit.
func changed(edit string, before, after []finding.Finding) string {
	return fmt.Sprintf("the program gets%s\nbut %s it gets%s", describe(before), edit, describe(after))
}

// same returns "" if the checks and lines are the same, and otherwise both.
func same(edit string, before, after []finding.Finding) string {
	if slices.Equal(keys(before), keys(after)) {
		return ""
	}
	return changed(edit, before, after)
}
