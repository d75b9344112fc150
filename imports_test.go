package hpcvet

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/hpcvet/hpcvet"

// under reports whether a package is one of the folders, or lies below one.
func under(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// The folders, by their place on a file's way through hpcvet.
var (
	basics    = []string{"front", "internal/slab", "internal/spelling", "internal/source", "internal/spec"}
	engines   = []string{"internal/ir", "internal/engine"}
	passes    = []string{"passes", "internal/passes"}
	reporters = []string{"analyzers", "internal/rules"}
	hosts     = []string{"internal/build", "internal/driver", "internal/report", "internal/cli", "internal/lsp"}
	tools     = []string{"internal/tools", "props", "fuzz", "checktest", "."}
)

// forbidden returns the rule that one package of ours breaks by importing another.
func forbidden(from, to string) string {
	switch {
	case under(from, tools...):
	case under(from, "front"):
		return "front imports nothing of ours"
	case under(from, "cmd") && to != ".", under(from, "examples") && under(to, "internal"):
		return "programs import public packages only"
	case under(from, "cmd", "examples"):
	case under(to, "analyzers") || under(to, tools...):
		return "only the root package and the tools know the checks"
	case under(to, basics...), under(from, hosts...):
	case under(from, basics...):
		return "the tables and the reading of files know nothing that is built on them"
	case under(from, engines...) && !under(to, engines...):
		return "the IR and the engines know no language, pass or host"
	case from == "internal/lang/load" && to == "internal/build/buildflags":
	case from == "internal/lang/lower" && under(to, "passes/regions", "passes/sharing"), from == "internal/passes/buildir" && to == "internal/lang/lower":
	case under(from, "internal/lang") && !under(to, "internal/lang", "internal/ir"):
		return "the front ends know neither passes nor hosts"
	case under(from, passes...) && under(to, reporters...):
		return "no pass imports a package that reports"
	case from == "passes/unit", under(from, "internal/lang"):
	case under(to, "internal/lang") || under(to, hosts...):
		return "of the passes and checks only unit and buildir touch the front ends and the hosts"
	}
	return ""
}

func TestImportRules(t *testing.T) {
	err := filepath.WalkDir(".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "testdata" || entry.Name() == ".git") && entry.IsDir() {
			return filepath.SkipDir
		} else if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range syntax.Imports {
			if rest, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				from, to := filepath.ToSlash(filepath.Dir(file)), path.Clean("."+rest)
				if rule := forbidden(from, to); rule != "" {
					t.Errorf("%s imports %s, but %s", file, to, rule)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportRulesForbid(t *testing.T) {
	for _, pair := range [][2]string{
		{"front", "internal/lang/token"}, {"analyzers/a", "analyzers/b"}, {"analyzers/a", "internal/lang/cxx/pp"},
		{"passes/regions", "internal/lang/cxx/parse"}, {"internal/lang/cxx/parse", "passes/unit"}, {"cmd/hpcvet", "internal/cli"},
		{"examples/customvet", "internal/driver"}, {"passes/targets", "analyzers/a"},
		{"passes/regions", "internal/rules/clauses"}, {"internal/engine/affine", "passes/unit"},
		{"internal/spec/grammar", "internal/lang/token"},
	} {
		if forbidden(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
