package gopkg

import (
	"bytes"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/suppress"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// reporter turns the findings of one package into diagnostics.
type reporter struct {
	dir string

	mu    sync.Mutex
	files map[string]*sourceFile
	seen  map[string]bool
}

type sourceFile struct {
	*token.File
	ignored *suppress.File
	plain   bool // the file's bytes are its text, so that edits apply to them
}

func (r *reporter) report(pass *analysis.Pass, f finding.Finding) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.files == nil {
		r.files, r.seen = map[string]*sourceFile{}, map[string]bool{}
	}
	key := fmt.Sprint(f.Position, f.Check, f.Message)
	if r.seen[key] || r.belongsToImport(f) || r.file(pass, f.Path).ignored.Covers(f.Check, f.Line) {
		return
	}
	if cause, ok := f.Cause(); ok && r.file(pass, cause.Path).ignored.Covers(f.Check, cause.Line) {
		return
	}
	r.seen[key] = true
	d := analysis.Diagnostic{
		Pos:      r.pos(pass, f.Position),
		Category: string(f.Level),
		Message:  fmt.Sprintf("%s: %s [%s]", f.Level, f.Message, f.Check),
	}
	for _, note := range f.Notes {
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: r.pos(pass, note.Position), Message: note.Message})
	}
	for _, fix := range f.Fixes {
		if edits := r.edits(pass, fix); edits != nil {
			d.SuggestedFixes = append(d.SuggestedFixes, analysis.SuggestedFix{Message: fix.Title, TextEdits: edits})
		}
	}
	pass.Report(d)
}

// belongsToImport reports whether a finding lies wholly in the folder of
// another Go package, which has reported it when it was linked itself.
func (r *reporter) belongsToImport(f finding.Finding) bool {
	dir := filepath.Dir(f.Path)
	if dir == r.dir || slices.ContainsFunc(f.Notes, func(n finding.Note) bool { return filepath.Dir(n.Path) != dir }) {
		return false
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
}

// edits returns the edits of a safe fix, if the driver knows all its files. A
// driver that does not know a file may replay a cached fix over newer text.
func (r *reporter) edits(pass *analysis.Pass, fix finding.Fix) []analysis.TextEdit {
	var edits []analysis.TextEdit
	for _, edit := range fix.Edits {
		file := r.file(pass, edit.Path)
		if !fix.Safe || !file.plain || !slices.Contains(pass.OtherFiles, edit.Path) {
			return nil
		}
		edits = append(edits, analysis.TextEdit{Pos: file.Pos(edit.Offset), End: file.Pos(edit.Offset + edit.Length), NewText: []byte(edit.Text)})
	}
	return edits
}

func (r *reporter) pos(pass *analysis.Pass, at front.Position) token.Pos {
	file := r.file(pass, at.Path)
	if at.Line < 1 || at.Line > file.LineCount() {
		return file.Pos(0)
	}
	return file.Pos(file.Offset(file.LineStart(at.Line)) + at.Column - 1)
}

func (r *reporter) file(pass *analysis.Pass, path string) *sourceFile {
	if file := r.files[path]; file != nil {
		return file
	}
	raw, _ := os.ReadFile(path) // a file that is gone still has its name to show
	text, _ := textfile.Decode(raw)
	file := &sourceFile{File: pass.Fset.AddFile(path, -1, len(text)), ignored: suppress.Parse(path, text), plain: bytes.Equal(raw, text)}
	for i, c := range text {
		if c == '\n' || c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			file.AddLine(i + 1)
		}
	}
	r.files[path] = file
	return file
}
