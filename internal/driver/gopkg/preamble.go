package gopkg

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"runtime"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
)

// Preamble returns the text of a Go file with all but its cgo preamble made
// blank, so that positions in it are those of the file. It is nil if there is none.
func Preamble(source []byte) []byte {
	if !bytes.Contains(source, []byte(`"C"`)) {
		return nil
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	var text []byte
	for _, comment := range preambleComments(file) {
		start := fset.File(comment.Pos()).Offset(comment.Pos()) + len("//")
		closer := "\n"
		if comment.Text[1] == '*' {
			closer = "*/"
		}
		// The parser drops carriage returns from a comment, so its length is no guide.
		body, _, _ := bytes.Cut(source[start:], []byte(closer))
		skipped := bytes.Clone(source[len(text):start])
		blank(skipped)
		text = append(append(text, skipped...), body...)
	}
	return text
}

func preambleComments(file *ast.File) []*ast.Comment {
	var comments []*ast.Comment
	for _, decl := range file.Decls {
		imports, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range imports.Specs {
			if spec, ok := spec.(*ast.ImportSpec); ok && spec.Path.Value == `"C"` {
				doc := spec.Doc
				if doc == nil && len(imports.Specs) == 1 {
					doc = imports.Doc
				}
				if doc != nil {
					comments = append(comments, doc.List...)
				}
			}
		}
	}
	return comments
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// cgoLines collects the flags of a package's #cgo lines.
type cgoLines struct{ c, cxx []string }

// take reads the #cgo lines of a preamble and makes them blank.
func (l *cgoLines) take(preamble []byte, dir string) error {
	for line := range bytes.Lines(preamble) {
		head, value, _ := strings.Cut(string(line), ":")
		words := strings.Fields(head)
		if len(words) < 2 || words[0] != "#cgo" {
			continue
		}
		blank(line)
		variable, conditions := words[len(words)-1], words[1:len(words)-1]
		if !strings.HasSuffix(variable, "FLAGS") || variable[0] != 'C' || !holds(conditions) {
			continue
		}
		args, err := buildflags.Split(value, false)
		if err != nil {
			return fmt.Errorf("#cgo %s: %w", variable, err)
		}
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "${SRCDIR}", dir)
		}
		if variable != "CXXFLAGS" {
			l.c = append(l.c, args...)
		}
		if variable != "CFLAGS" {
			l.cxx = append(l.cxx, args...)
		}
	}
	return nil
}

// holds reports whether the conditions of a #cgo line are true of the target system.
func holds(conditions []string) bool {
	if len(conditions) == 0 {
		return true
	}
	expr, err := constraint.Parse("// +build " + strings.Join(conditions, " "))
	goos, goarch := cmp.Or(os.Getenv("GOOS"), runtime.GOOS), cmp.Or(os.Getenv("GOARCH"), runtime.GOARCH)
	return err == nil && expr.Eval(func(tag string) bool {
		return tag == goos || tag == goarch || tag == "cgo" || tag == "unix" && goos != "windows"
	})
}
