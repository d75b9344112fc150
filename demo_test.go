package hpcvet

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// The scripts test the command line with these two checks, which do what a
// "#pragma demo" tells them, so that they do not depend on a real check's wording.
func demoChecks() []*analysis.Analyzer {
	requires := []*analysis.Analyzer{unit.Analyzer}
	return []*analysis.Analyzer{
		{Name: "demolink", Doc: "names that two units define", Requires: requires, Run: runDemoLink, FactTypes: []analysis.Fact{new(definitions)}},
		{Name: "demopragma", Doc: "what a pragma asks for\n\n## What it finds\nAnything.", Requires: requires, Run: unit.Each(obeyPragmas)},
	}
}

func demoPragma(p front.Pragma) (verb, rest string) {
	text, ok := strings.CutPrefix(p.Text, "demo ")
	if !ok || p.Origin == front.SystemHeader {
		return "", ""
	}
	verb, rest, _ = strings.Cut(text, " ")
	return verb, rest
}

func obeyPragmas(u *unit.Reading) {
	for _, p := range u.Pragmas {
		switch verb, rest := demoPragma(p); verb {
		case "error":
			u.Errorf(p.Next, "%s", rest).NoteAt(p.Position, "asked for here")
		case "warning":
			u.Warnf(p.Next, "%s", rest)
		case "strict":
			u.Reportf(unit.Strict, p.Next, "%s", rest)
		case "chain":
			u.Errorf(p.Next, "end of the chain").StepAt(p.Position, "called here")
		case "options":
			o := u.Options
			u.Warnf(p.Next, "%s", describe(o))
		case "rename", "suggest", "meddle":
			if verb == "meddle" { // as an editor might, while the check runs
				os.WriteFile(p.Path, []byte("int saved_meanwhile;\n"), 0o666)
			}
			if u.Text(front.Span{First: p.Next, Last: p.Next}) != rest {
				u.Warnf(p.Next, "this should be %s", rest).Fix(verb != "suggest", "write "+rest, unit.Replace(p.Next, p.Next, rest))
			}
		case "overflow":
			debug.SetMaxStack(1 << 20)
			overflow()
		case "panic":
			panic(rest)
		}
	}
}

func overflow() {
	if os.Args != nil {
		overflow()
	}
}

// describe lists the options that are set.
func describe(o front.Options) string {
	words := []string{[]string{"C", "C++"}[o.Language]}
	add := func(set bool, word ...any) {
		if set {
			words = append(words, fmt.Sprint(word...))
		}
	}
	add(o.Standard != 0, o.Standard)
	add(o.Compiler != "", o.Compiler)
	add(o.Directives != front.NoModel, o.Directives)
	add(o.Directives != front.NoModel && o.Version() != 0, o.Version())
	add(o.NotEnabled, "off")
	add(o.GPU != front.NoModel, o.GPU, "/", o.Arch)
	add(o.Sides == front.HostSide, "host")
	add(o.Sides == front.DeviceSide, "device")
	add(o.RelocatableDeviceCode, "rdc")
	add(o.ExtendedLambda, "lambda")
	return strings.Join(words, " ")
}

type definitions struct {
	Names  []string
	Places []front.Position
}

func (*definitions) AFact() {}

func runDemoLink(pass *analysis.Pass) (any, error) {
	own := &definitions{}
	for u := range unit.All(pass) {
		for _, p := range u.Pragmas {
			if verb, name := demoPragma(p); verb == "define" {
				own.Names, own.Places = append(own.Names, name), append(own.Places, p.Position)
			}
		}
	}
	pass.ExportPackageFact(own)
	if linking, _ := unit.Linking(pass); !linking {
		return nil, nil
	}
	first := map[string]front.Position{}
	for _, fact := range pass.AllPackageFacts() {
		d := fact.Fact.(*definitions)
		for i, name := range d.Names {
			if at, seen := first[name]; seen {
				unit.ReportAt(pass, unit.Error, d.Places[i], "%s is defined again", name).NoteAt(at, "first here").Done()
			} else {
				first[name] = d.Places[i]
			}
		}
	}
	return nil, nil
}
