package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/build/gitignore"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// maxIndexedFolders bounds the search for headers, whose root may be a home folder.
const maxIndexedFolders = 20_000

// tree is the folders in which a project's headers may be.
type tree struct {
	root    string
	byName  func() map[string][]string // the paths of all files, by their last name
	tracked func() []string
	hints   sync.Map  // folder to the []string that its build files name
	modes   *sync.Map // path to its fs.FileMode; nil unless the project is steady
}

// rootOf returns the top of the project that holds the folder dir: its
// repository, or else the folder of its configuration, or else the highest of
// the working folder and the user's paths that holds it.
func (p *Project) rootOf(dir string) string {
	root := ""
	for above := dir; ; above = filepath.Dir(above) {
		if _, err := os.Stat(filepath.Join(above, ".git")); err == nil {
			return above
		}
		if root == "" && isFile(filepath.Join(above, config.FileName)) {
			root = above
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	if root != "" {
		return root
	}
	root = dir
	for _, path := range append([]string{p.Dir}, p.Paths...) {
		if path = p.Abs(path); within(root, path) && path != filepath.Dir(path) {
			root = path
		}
	}
	return root
}

// treeOf returns the tree that holds the folder dir.
func (p *Project) treeOf(dir string) *tree {
	if known, ok := p.trees.Load(dir); ok {
		return known.(*tree)
	}
	t := &tree{root: p.rootOf(dir)}
	if p.Steady {
		t.modes = &sync.Map{}
	}
	t.byName = sync.OnceValue(t.index)
	t.tracked = sync.OnceValue(t.listTracked)
	known, _ := p.trees.LoadOrStore(t.root, t)
	p.trees.Store(dir, known)
	return known.(*tree)
}

// hasFile is isFile for the places where a header might be, which many units ask about.
func (t *tree) hasFile(dir, name string) bool {
	if t.modes == nil {
		return isFile(filepath.Join(dir, name))
	}
	path := filepath.Join(dir, name)
	return t.mode(filepath.Dir(path)).IsDir() && t.mode(path).IsRegular()
}

func (t *tree) mode(path string) fs.FileMode {
	if known, ok := t.modes.Load(path); ok {
		return known.(fs.FileMode)
	}
	mode := fs.ModeIrregular
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode()
	}
	t.modes.Store(path, mode)
	return mode
}

func (t *tree) index() map[string][]string {
	w := walker{budget: maxIndexedFolders, fail: func(string, error) {}}
	w.visit(t.root, nil)
	byName := map[string][]string{}
	for _, path := range w.files {
		name := filepath.Base(path)
		byName[name] = append(byName[name], path)
	}
	return byName
}

// walk lists the files below dir that Git would not ignore. The folder
// itself was asked for, so it is not ignored.
func (t *tree) walk(dir string, fail func(string, error)) []string {
	rules := withIgnoreFile(nil, t.root, filepath.Join(t.root, ".git", "info", "exclude"))
	var above []string
	for folder := dir; folder != t.root && within(folder, t.root); {
		folder = filepath.Dir(folder)
		above = append(above, folder)
	}
	for _, folder := range slices.Backward(above) {
		rules = withIgnoreFile(rules, folder, filepath.Join(folder, ".gitignore"))
	}
	w := walker{budget: -1, fail: fail, ignored: map[string]bool{}}
	w.visit(dir, rules)
	if len(w.ignored) == 0 {
		return w.files
	}
	for _, path := range t.tracked() {
		for above := path; above != dir && within(above, dir); above = filepath.Dir(above) {
			if w.ignored[above] && isFile(path) {
				w.files = append(w.files, path)
			}
		}
	}
	return w.files
}

func withIgnoreFile(rules gitignore.Rules, dir, path string) gitignore.Rules {
	if text, err := textfile.Read(path); err == nil {
		return rules.With(filepath.ToSlash(dir), text)
	}
	return rules
}

type walker struct {
	files   []string
	budget  int // of folders; negative for none
	fail    func(string, error)
	ignored map[string]bool // the files and folders that a rule has matched, if they are wanted
}

func (w *walker) visit(dir string, rules gitignore.Rules) {
	if w.budget == 0 {
		return
	}
	w.budget--
	entries, err := os.ReadDir(dir)
	if err != nil {
		w.fail(dir, err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" && e.Type().IsRegular() }) {
		rules = withIgnoreFile(rules, dir, filepath.Join(dir, ".gitignore"))
	}
	for _, entry := range entries {
		name := entry.Name()
		// CMakeFiles holds the programs with which CMake tries out compilers.
		if name[0] == '.' || name == "CMakeFiles" || !entry.IsDir() && load.KindOf(name) == load.NotSource {
			continue
		}
		path := filepath.Join(dir, name)
		switch {
		case rules.Ignores(filepath.ToSlash(path), entry.IsDir()):
			if w.ignored != nil {
				w.ignored[path] = true
			}
		case entry.IsDir():
			w.visit(path, rules)
		case entry.Type().IsRegular() || isFile(path): // links to folders are not followed
			w.files = append(w.files, path)
		}
	}
}

// includes reads the #include lines of the files, taken or not. It returns the
// last names that they mention, and the source files that they lead to.
func (t *tree) includes(files []string, saw func(string, []byte)) (named, included map[string]bool) {
	lists := make([][]string, len(files))
	workers := runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(files); i += workers {
				raw, err := os.ReadFile(files[i])
				if err == nil && saw != nil {
					saw(files[i], raw)
				}
				if text, err := textfile.Decode(raw); err == nil {
					lists[i] = load.Includes(text)
				}
			}
		})
	}
	group.Wait()
	named, included = map[string]bool{}, map[string]bool{}
	for i, includer := range files {
		for _, name := range lists[i] {
			name = strings.ReplaceAll(name, `\`, "/")
			named[filepath.Base(name)] = true
			if load.KindOf(name) != load.Source {
				continue
			}
			path := filepath.Join(filepath.Dir(includer), name)
			if !isFile(path) {
				path, _ = t.findHeader(name, includer, includer, true)
			}
			included[path] = included[path] || path != includer
		}
	}
	return named, included
}
