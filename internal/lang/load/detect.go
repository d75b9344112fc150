package load

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
)

// Kind is what a file's name says about it.
type Kind uint8

const (
	NotSource Kind = iota
	Source
	Header
)

// KindOf classifies a file by its extension, in either case.
func KindOf(path string) Kind {
	kind, _ := classify(path)
	return kind
}

func classify(path string) (Kind, buildflags.Language) {
	ext := filepath.Ext(path)
	if ext == ".C" {
		// C++ by one convention, and C from a system without lower case.
		return Source, buildflags.Undecided
	}
	switch strings.ToLower(ext) {
	case ".c":
		return Source, buildflags.C
	case ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cppm", ".ccm", ".cxxm", ".c++m", ".ixx":
		return Source, buildflags.CXX
	case ".cu":
		return Source, buildflags.CUDA
	case ".hip":
		return Source, buildflags.HIP
	case ".h", ".inc", ".inl", ".fh", ".fi":
		return Header, buildflags.Undecided
	case ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc", ".txx":
		return Header, buildflags.CXX
	case ".cuh":
		return Header, buildflags.CUDA
	case ".f", ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95", ".f03", ".f08", ".f18", ".f23", ".cuf", ".fypp":
		return Source, buildflags.Fortran
	}
	return NotSource, buildflags.Undecided
}

const hipHeader = "hip/hip_runtime.h"

// traits is what the raw text of a file shows without preprocessing.
type traits struct {
	OpenMP, OpenACC bool // it has the model's pragmas or includes
	CUDAHeader      bool
	HIPHeader       bool
	// AlwaysHIP is set if the HIP header is included outside any conditional
	// other than an include guard.
	AlwaysHIP bool
	Includes  []string // the names in all #include lines, taken or not
}

// Includes returns the names in the #include and INCLUDE lines of a text, taken or not.
func Includes(text []byte) []string {
	return append(scanLines(text).Includes, fortranIncludes(text)...)
}

func scan(text []byte) traits {
	t := scanLines(text)
	t.scanOperators(text)
	return t
}

// scanLines reads the preprocessor lines of a text.
func scanLines(text []byte) traits {
	var t traits
	depth, guard := 0, 0
	for rest, first := text, true; ; {
		hash := bytes.IndexByte(rest, '#')
		if hash < 0 {
			break
		}
		before := bytes.TrimRight(text[:len(text)-len(rest)+hash], " \t")
		if rest = rest[hash+1:]; len(before) > 0 && bytes.IndexByte([]byte("\r\n/"), before[len(before)-1]) < 0 || bytes.HasSuffix(before, []byte("//")) {
			continue
		}
		word, line := nextWord(rest)
		switch string(word) {
		case "if", "ifdef", "ifndef":
			if depth++; first && string(word) == "ifndef" && bytes.HasPrefix(nextDirective(line), []byte("define")) {
				guard = 1
			}
		case "endif":
			depth--
		case "pragma":
			t.notePragma(line)
		case "include":
			t.noteInclude(line, depth <= guard)
		}
		first = false
	}
	return t
}

func nextDirective(text []byte) []byte {
	_, after, _ := bytes.Cut(text, []byte("#"))
	return bytes.TrimLeft(after, " \t")
}

// nextWord returns the identifier that follows any blanks and line splices.
func nextWord(text []byte) (word, rest []byte) {
	for {
		text = bytes.TrimLeft(text, " \t")
		if len(text) == 0 || text[0] != '\\' {
			break
		}
		text = bytes.TrimLeft(text[1:], " \t\r\n")
	}
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (t *traits) notePragma(text []byte) {
	switch word, _ := nextWord(text); string(word) {
	case "omp", "ompx":
		t.OpenMP = true
	case "acc":
		t.OpenACC = true
	}
}

func (t *traits) noteInclude(line []byte, always bool) {
	line = bytes.TrimLeft(line, " \t")
	if len(line) == 0 || line[0] != '<' && line[0] != '"' {
		return
	}
	end := bytes.IndexAny(line[1:], ">\"\r\n")
	if end < 0 {
		return
	}
	name := string(line[1 : end+1])
	t.Includes = append(t.Includes, name)
	switch name {
	case "omp.h":
		t.OpenMP = true
	case "openacc.h":
		t.OpenACC = true
	case "cuda.h", "cuda_runtime.h", "cuda_runtime_api.h":
		t.CUDAHeader = true
	case hipHeader:
		t.HIPHeader, t.AlwaysHIP = true, t.AlwaysHIP || always
	}
}

// scanOperators finds directives that are written as operators or attributes.
func (t *traits) scanOperators(text []byte) {
	for _, operator := range []string{"_Pragma", "__pragma"} {
		for rest, found := text, true; found; {
			if _, rest, found = bytes.Cut(rest, []byte(operator)); found {
				t.notePragma(bytes.TrimLeft(rest, " \t(\""))
			}
		}
	}
	for rest, found := text, true; found && !t.OpenMP; {
		if _, rest, found = bytes.Cut(rest, []byte("[[")); found {
			word, after := nextWord(rest)
			if string(word) == "using" {
				word, _ = nextWord(after)
			}
			t.OpenMP = string(word) == "omp"
		}
	}
}

// codeTraits reports whether the text, outside comments and literals, has
// words that only C++ has, and words that only CUDA and HIP have.
func codeTraits(text []byte) (cxx, gpu bool) {
	skipTo := func(i int, end string) int {
		if n := bytes.Index(text[i:], []byte(end)); n >= 0 {
			return i + n + len(end)
		}
		return len(text)
	}
	for i := 0; i < len(text) && !gpu; {
		rest := text[i:]
		switch c := rest[0]; {
		case bytes.HasPrefix(rest, []byte("/*")):
			i = skipTo(i+2, "*/")
		case bytes.HasPrefix(rest, []byte("//")):
			for i < len(text) && text[i] != '\n' && text[i] != '\r' {
				i++
			}
		case c == '"' || c == '\'':
			for i++; i < len(text) && text[i] != c && text[i] != '\n' && text[i] != '\r'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			i++
		case isWordByte(c):
			word, after := nextWord(rest)
			i += len(word)
			cxx = cxx || beginsCXX(string(word), bytes.TrimLeft(after, " \t\r\n"))
			gpu = string(word) == "__global__" || string(word) == "__device__"
		default:
			cxx = cxx || bytes.HasPrefix(rest, []byte("::")) && len(rest) > 2 && isWordByte(rest[2])
			gpu = bytes.HasPrefix(rest, []byte("<<<"))
			i++
		}
	}
	return cxx || gpu, gpu
}

func beginsCXX(word string, after []byte) bool {
	if len(after) == 0 {
		return false
	}
	switch word {
	case "template", "static_cast", "reinterpret_cast":
		return after[0] == '<'
	case "class", "namespace", "using", "constexpr", "typename":
		return isWordByte(after[0])
	case "public", "private":
		return after[0] == ':'
	case "include": // the C++ library's headers have no extension
		end := bytes.IndexAny(after, ">\r\n")
		return after[0] == '<' && end > 0 && !bytes.Contains(after[:end], []byte("."))
	}
	return false
}

// language decides what a file is compiled as.
func language(path string, text []byte, traits traits, flags *buildflags.Flags) buildflags.Language {
	if flags.Language != buildflags.Undecided {
		return flags.Language
	}
	kind, named := classify(path)
	if flags.Options.FlagsKnown && kind != Header {
		if named == buildflags.Undecided || named == buildflags.C && flags.CAsCXX {
			named = buildflags.CXX
		}
		if flags.CXXAs == buildflags.HIP && named != buildflags.C || flags.CXXAs == buildflags.CUDA && named == buildflags.CXX {
			return flags.CXXAs
		}
		return named
	}
	switch {
	case traits.AlwaysHIP, traits.HIPHeader && named != buildflags.CUDA && named != buildflags.C:
		return buildflags.HIP
	case named != buildflags.Undecided && named != buildflags.CXX:
		return named
	case flags.CXXAs != buildflags.Undecided:
		return flags.CXXAs
	case traits.CUDAHeader:
		return buildflags.CUDA
	}
	mayBeGPU := bytes.Contains(text, []byte("__global__")) || bytes.Contains(text, []byte("__device__")) || bytes.Contains(text, []byte("<<<"))
	if named == buildflags.CXX && !mayBeGPU {
		return named
	}
	switch cxx, gpu := codeTraits(text); {
	case gpu && bytes.Contains(text, []byte("_ENABLE_HIP")) && !bytes.Contains(bytes.ToLower(text), []byte("cuda")):
		return buildflags.HIP // a portability library's header brings the runtime
	case gpu:
		return buildflags.CUDA
	case cxx || named == buildflags.CXX || flags.CXXStandard != 0:
		return buildflags.CXX
	}
	return buildflags.C
}

// maybeHostOnly reports whether a C++ source file that is read as CUDA or HIP neither has a kernel nor launches one.
func maybeHostOnly(path, text string, flags *buildflags.Flags) bool {
	if kind, named := classify(path); kind != Source || named != buildflags.CXX ||
		flags.Options.FlagsKnown || flags.Language != buildflags.Undecided || flags.CXXAs != buildflags.Undecided {
		return false
	}
	_, gpu := codeTraits([]byte(strings.ReplaceAll(text, "__device__", "")))
	return !gpu && !strings.Contains(text, "hipLaunchKernelGGL")
}
