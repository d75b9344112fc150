package hpcvet

import (
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/hpcvet/hpcvet/internal/cli"
)

const apiFile = "testdata/api.txt"

// TestAPI holds hpcvet to what users may rely on: the checks, the commands and their
// options, and the Go names that the docs and the examples show.
func TestAPI(t *testing.T) {
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	present := slices.Concat(goAPI(t), commandLine(t))
	for _, check := range Checks() {
		present = append(present, "check "+check.Name)
	}
	without := func(lines, others []string) string {
		return strings.Join(slices.DeleteFunc(slices.Sorted(slices.Values(lines)), func(line string) bool { return slices.Contains(others, line) }), "\n")
	}
	if gone := without(pinned, present); gone != "" {
		t.Errorf("users may rely on these, which are gone or changed:\n%s", gone)
	}
	commands := slices.DeleteFunc(present, func(line string) bool {
		return !strings.HasPrefix(line, "command ") && !strings.HasPrefix(line, "check ")
	})
	if added := without(commands, pinned); added != "" {
		t.Errorf("these are new; add them to %s:\n%s", apiFile, added)
	}
}

func goAPI(t *testing.T) (lines []string) {
	public, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, ".", "./front", "./passes/...", "./analyzers/...", "./checktest")
	if err != nil || packages.PrintErrors(public) > 0 {
		t.Fatalf("the public packages do not load: %v", err)
	}
	for _, pkg := range public {
		scope := pkg.Types.Scope()
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			switch {
			case !object.Exported():
			case strings.Contains(pkg.PkgPath, "/analyzers/") && name == "Analyzer": // pinned by the check's name
			default:
				lines = append(lines, apiOf(pkg.Name+"."+name, object)...)
			}
		}
	}
	return lines
}

// apiOf returns a line for an object, and one for each of its exported fields and methods.
func apiOf(name string, object types.Object) []string {
	named, ok := object.Type().(*types.Named)
	if !ok || named.Obj() != object {
		return []string{name + " " + spell(object.Type())}
	}
	kind, members := "", []types.Object{}
	switch under := named.Underlying().(type) {
	case *types.Struct:
		kind = "struct"
		for field := range under.Fields() {
			members = append(members, field)
		}
	case *types.Interface:
		kind = "interface"
		for method := range under.Methods() {
			members = append(members, method)
		}
	default:
		kind = spell(under)
	}
	for method := range named.Methods() {
		members = append(members, method)
	}
	lines := []string{name + " type " + kind}
	for _, member := range members {
		if member.Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s", name, member.Name(), spell(member.Type())))
		}
	}
	return lines
}

// spell leaves out the names of parameters and results, which may change.
func spell(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		unnamed := func(list *types.Tuple) *types.Tuple {
			var vars []*types.Var
			for v := range list.Variables() {
				vars = append(vars, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(vars...)
		}
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  hpcvet ([a-z]+)`)
	optionInHelp  = regexp.MustCompile(`(?m)^  (-[a-z-]+)`)
)

func commandLine(t *testing.T) (lines []string) {
	help := func(command ...string) string {
		var out strings.Builder
		if status := cli.Run(&cli.Env{Checks: Checks(), Stdout: &out, Stderr: &out}, append(command, "-help")); status != 0 {
			t.Errorf("%v -help gives status %d: %s", command, status, &out)
		}
		for _, option := range optionInHelp.FindAllStringSubmatch(out.String(), -1) {
			lines = append(lines, strings.Join(slices.Concat([]string{"command hpcvet"}, command, option[1:]), " "))
		}
		return out.String()
	}
	for _, command := range commandInHelp.FindAllStringSubmatch(help(), -1) {
		lines = append(lines, "command hpcvet "+command[1])
		help(command[1])
	}
	return lines
}
