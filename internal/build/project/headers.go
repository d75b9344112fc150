package project

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// findHeader looks in the tree for a header that the include path lacks.
//
// The wrong header is worse than none: it can add findings, where a missing one
// only costs some. So the search goes from the sure to the less sure, and gives
// up where it would have to guess: first the folders that nearby build files
// name, then the usual folders above the includer, and last, if thorough is set,
// the nearest file of that name anywhere.
func (t *tree) findHeader(name, includer, unit string, thorough bool) (string, bool) {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return "", false
	}
	above := t.foldersAbove(unit)
	for _, dir := range above {
		var found []string
		for _, hint := range t.hintsOf(dir) {
			if t.hasFile(hint, name) {
				found = append(found, filepath.Join(hint, name))
			}
		}
		if path, ok := nearest(found, unit); ok {
			return path, true
		}
	}
	for _, dir := range t.foldersAbove(includer) {
		if !slices.Contains(above, dir) {
			above = append(above, dir)
		}
	}
	for _, dir := range above {
		for _, usual := range []string{"", "include", "inc", "src"} {
			if dir := filepath.Join(dir, usual); t.hasFile(dir, name) {
				return filepath.Join(dir, name), true
			}
		}
	}
	// A library's examples name its headers as they are installed, in a folder of its name.
	folder, rest, inFolder := strings.Cut(name, string(filepath.Separator))
	installed := inFolder && strings.EqualFold(folder, filepath.Base(t.root))
	if !thorough && !installed {
		return "", false
	}
	if path, ok := t.findByTail(name, includer); ok || !installed {
		return path, ok
	}
	return t.findByTail(rest, includer)
}

// findByTail returns the nearest file whose path ends in name.
func (t *tree) findByTail(name, includer string) (string, bool) {
	tail := filepath.Clean(string(filepath.Separator) + name) // without any leading ../
	candidates := slices.DeleteFunc(slices.Clone(t.byName()[filepath.Base(name)]), func(path string) bool {
		return !strings.HasSuffix(path, tail) || path == includer
	})
	return nearest(candidates, includer)
}

// foldersAbove lists the folder of a file and those above it, up to the root.
func (t *tree) foldersAbove(path string) []string {
	dirs := []string{filepath.Dir(path)}
	for dir := dirs[0]; dir != t.root && within(dir, t.root); {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// nearness ranks a candidate by the folders that it shares with a file. Where
// they part, variants of one name, such as solver-omp and solver-cuda, are nearer than others.
func nearness(candidate, file string) int {
	shared := sharedFolders(candidate, file)
	stem := func(path string) string {
		for range shared {
			_, path, _ = strings.Cut(path, string(filepath.Separator))
		}
		folder, _, ok := strings.Cut(path, string(filepath.Separator))
		if !ok {
			return ""
		}
		return folder[:max(strings.LastIndexAny(folder, "-_"), 0)]
	}
	if own := stem(file); own != "" && own == stem(candidate) {
		return 2*shared + 1
	}
	return 2 * shared
}

// nearest returns the candidate that is nearest to a file, unless another that
// is as near has other contents.
func nearest(candidates []string, file string) (string, bool) {
	most := -1
	for _, path := range candidates {
		most = max(most, nearness(path, file))
	}
	candidates = slices.DeleteFunc(candidates, func(path string) bool { return nearness(path, file) < most })
	if len(candidates) == 0 {
		return "", false
	}
	if len(candidates) > 1 {
		first, _ := os.ReadFile(candidates[0])
		for _, path := range candidates[1:] {
			if other, _ := os.ReadFile(path); !bytes.Equal(first, other) {
				return "", false
			}
		}
	}
	return candidates[0], true
}

// hintsOf returns the include folders that the build files in dir name.
func (t *tree) hintsOf(dir string) []string {
	if known, ok := t.hints.Load(dir); ok {
		return known.([]string)
	}
	var hints []string
	for _, name := range []string{"Makefile", "makefile", "GNUmakefile", "CMakeLists.txt"} {
		if path := filepath.Join(dir, name); isFile(path) {
			text, _ := textfile.Read(path)
			for _, hint := range IncludeFolders(text, dir, t.root) {
				if !slices.Contains(hints, hint) && within(hint, t.root) && isDir(hint) {
					hints = append(hints, hint)
				}
			}
		}
	}
	t.hints.Store(dir, hints)
	return hints
}

// IncludeFolders returns the plain paths that a Makefile or CMakeLists.txt in dir
// gives after -I or in a call of include_directories. It runs nothing.
func IncludeFolders(text []byte, dir, root string) []string {
	variables := strings.NewReplacer(
		"${CMAKE_CURRENT_SOURCE_DIR}", ".", "${CMAKE_CURRENT_LIST_DIR}", ".", "$(CURDIR)", ".", "$(PWD)", ".",
		"${CMAKE_SOURCE_DIR}", "<root>", "${PROJECT_SOURCE_DIR}", "<root>", "$<BUILD_INTERFACE:", "",
		"(", "( ", ")", " ) ", `"`, "", "=", " ")
	var folders []string
	inCall, previous := false, ""
	for _, line := range textfile.Lines(text) {
		if !inCall && !bytes.Contains(line, []byte("-I")) && !bytes.Contains(bytes.ToLower(line), []byte("include_directories")) {
			continue
		}
		code, _, _ := strings.Cut(string(line), "#")
		for word := range strings.FieldsSeq(variables.Replace(code)) {
			path, flagged := strings.CutPrefix(strings.TrimSuffix(word, ">"), "-I")
			switch {
			case strings.Contains(strings.ToLower(word), "include_directories"):
				inCall = true
			case word == ")":
				inCall = false
			case path != "" && !strings.Contains(path, "$") && (inCall || flagged || previous == "-I"):
				folders = append(folders, resolve(dir, strings.Replace(path, "<root>", root, 1)))
			}
			previous = word
		}
	}
	return folders
}
