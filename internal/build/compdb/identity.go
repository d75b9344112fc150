package compdb

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// identities tells which compiler a program such as /usr/bin/cc is, without running it.
type identities struct {
	fromCMake func() map[string]compilers.Choice // by the program's path
	fromLinks sync.Map
}

func newIdentities(buildDir string) *identities {
	return &identities{fromCMake: sync.OnceValue(func() map[string]compilers.Choice { return cmakeCompilers(buildDir) })}
}

// of follows links only if the command ran on this machine.
func (ids *identities) of(program string, ranHere bool) compilers.Choice {
	if choice, ok := ids.fromCMake()[strings.ReplaceAll(program, `\`, "/")]; ok || !ranHere || !filepath.IsAbs(program) {
		return choice
	}
	choice, ok := ids.fromLinks.Load(program)
	if !ok {
		target, _ := filepath.EvalSymlinks(program)
		choice = buildflags.ByName(target)
		ids.fromLinks.Store(program, choice)
	}
	return choice.(compilers.Choice)
}

var cmakeSetting = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\bset\(CMAKE_\w+_COMPILER(|_ID|_VERSION) "([^"]*)"\)`)
})

// cmakeCompilers reads what CMake found out when it configured the build.
func cmakeCompilers(buildDir string) map[string]compilers.Choice {
	found := map[string]compilers.Choice{}
	for _, path := range cmakeFiles(buildDir) {
		text, _ := textfile.Read(path)
		settings := map[string]string{}
		for _, match := range cmakeSetting().FindAllStringSubmatch(string(text), -1) {
			// The lines about nvcc's host compiler come later.
			if _, seen := settings[match[1]]; !seen {
				settings[match[1]] = match[2]
			}
		}
		id := settings["_ID"]
		choice := compilers.Choice{Name: compilers.OfCMakeID(id).Name}
		// Apple and Arm number their releases of Clang in their own ways.
		if id != "AppleClang" && id != "ARMClang" {
			choice.Release = compilers.ParseRelease(settings["_VERSION"])
		}
		if choice.Name != "" {
			found[settings[""]] = choice
		}
	}
	return found
}

// cmakeFiles lists CMakeFiles/VERSION/CMakeLANGUAGECompiler.cmake.
func cmakeFiles(buildDir string) []string {
	paths, _ := fs.Glob(os.DirFS(buildDir), "CMakeFiles/[0-9]*/CMake*Compiler.cmake")
	for i, path := range paths {
		paths[i] = filepath.Join(buildDir, path)
	}
	return paths
}
