package project

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// listTracked returns the source files in git's index, to which .gitignore does
// not apply. Outside a repository, or without git, there are none.
func (t *tree) listTracked() (paths []string) {
	if _, err := os.Stat(filepath.Join(t.root, ".git")); err != nil {
		return nil
	}
	names, _ := git(t.root, "ls-files", "-z")
	for name := range strings.SplitSeq(names, "\x00") {
		if load.KindOf(name) != load.NotSource {
			paths = append(paths, filepath.Join(t.root, name))
		}
	}
	return paths
}

// Root returns the top of the project.
func (p *Project) Root() string { return p.rootOf(p.start()) }

// Owns reports whether a file, once links are followed, lies in the project of one of the user's paths.
func (p *Project) Owns(path string) bool {
	path, _ = filepath.EvalSymlinks(path)
	holds := func(root string) bool {
		root, err := filepath.EvalSymlinks(root)
		return err == nil && within(path, root)
	}
	for _, given := range p.Paths {
		if holds(p.treeOf(folderOf(p.Abs(given))).root) {
			return true
		}
	}
	return holds(p.Root())
}

// Names reports whether the user's paths take in a file. With none given, they take in all.
func (p *Project) Names(path string) bool {
	for _, given := range p.Paths {
		if within(path, p.Abs(given)) {
			return true
		}
	}
	return len(p.Paths) == 0
}
