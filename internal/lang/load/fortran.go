package load

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/modules"
	fparse "github.com/hpcvet/hpcvet/internal/lang/fortran/parse"
	fscan "github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// IsFortran reports whether a file's name says that it is Fortran.
func IsFortran(path string) bool {
	_, language := classify(path)
	return language == buildflags.Fortran
}

// IsFortran reports whether the unit is read as Fortran.
func (r *Request) IsFortran() bool {
	return r.Flags.Language == buildflags.Fortran && KindOf(r.Path) != Source || IsFortran(r.Path) && r.Flags.Language != buildflags.Foreign
}

// fortranOptions returns the options of a Fortran unit, without its directive model.
func fortranOptions(request *Request, text string) front.Options {
	flags := &request.Flags
	o := flags.Options
	o.Language, o.Sides = front.Fortran, front.BothSides
	if own := compilers.ForFortran(cmp.Or(o.Compiler, flags.SpelledFor)); own != o.Compiler {
		o.Compiler, o.Release = own, 0
	}
	asked := flags.CXXAs == buildflags.CUDA || flags.Language == buildflags.CUDA || strings.EqualFold(filepath.Ext(request.Path), ".cuf")
	if asked || !o.FlagsKnown && mentionsCUDA(text) {
		o.GPU = front.CUDA
	}
	return o
}

var cudaLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*(!\$cuf|!@cuf|use\b[^!]*\bcudafor|[^!'"]*\bcall\b[^!'"]*<<<|([^!'"]*\s)?attributes\s*\(\s*(global|device|host|managed)|` +
		`(real|integer|logical|complex|double|type)\b[^!'"]*,\s*(device|managed|constant|pinned)\s*(,[^!]*)?::)`)
})

// mentionsCUDA reports whether a text has a line that only CUDA Fortran has.
func mentionsCUDA(text string) bool {
	for _, word := range []string{"cuf", "CUF", "udafor", "UDAFOR", "<<<", "ttributes", "TTRIBUTES", "device", "DEVICE", "managed", "constant", "pinned"} {
		for at := 0; ; {
			n := strings.Index(text[at:], word)
			if n < 0 {
				break
			}
			start := at + strings.LastIndexByte(text[at:at+n], '\n') + 1
			line, _, _ := strings.Cut(text[start:], "\n")
			at, line = start+len(line), strings.TrimLeft(line, " \t")
			// Most hits are in prose, which the expression need not see.
			likely := strings.EqualFold(word, "cuf") || line[0] != '!' && (word[0]|0x20 == 'u' || strings.ContainsAny(line, "(:<"))
			if likely && len(line) < 1000 && cudaLine().MatchString(line) {
				return true
			}
		}
	}
	return false
}

// sentinelModel returns the model whose sentinel starts the text, from its dollar sign on.
func sentinelModel(text string) front.Model {
	switch word := text[:min(4, len(text))]; {
	case strings.EqualFold(word, "$omp"):
		return front.OpenMP
	case strings.EqualFold(word, "$acc"):
		return front.OpenACC
	}
	return front.NoModel
}

type fortranLoader struct {
	request *Request
	cache   pp.Files
	role    *role
	library *modules.Library
	options front.Options
	models  []front.Model
	// features holds the macros of optional parts that the current reading takes for defined.
	features []string
	unit     Unit
}

// loadFortran reads a file once for each directive model that it uses.
func loadFortran(request *Request, cache pp.Files, as *role) (*Unit, error) {
	text, err := cache.Text(request.Path)
	if err != nil {
		return nil, err
	}
	library, refreshes := cache.Derived(func() any { return &modules.Library{} })
	l := &fortranLoader{request: request, cache: cache, role: as, library: library.(*modules.Library), options: fortranOptions(request, text)}
	l.library.Revalidate(refreshes, cache.Cache.Text)
	flags := &request.Flags
	if flags.OpenMP || flags.OpenMPSIMD {
		l.add(front.OpenMP)
	}
	if flags.OpenACC {
		l.add(front.OpenACC)
	}
	// A build that turns on one model of two has chosen between them.
	textDecides := !l.options.FlagsKnown || len(l.models) == 0
	for rest, found := text, textDecides; found; {
		at := strings.IndexByte(rest, '$')
		if found = at >= 0; found {
			l.add(sentinelModel(rest[at:]))
			rest = rest[at+1:]
		}
	}
	if len(l.models) == 0 {
		l.models = []front.Model{front.NoModel}
	}
	for i := 0; i < len(l.models); i++ {
		options := l.options
		options.Directives = l.models[i]
		options.NotEnabled = options.FlagsKnown && textDecides && options.Directives != front.NoModel
		options.Switches.Set(front.OnlySIMD, options.Directives == front.OpenMP && flags.OpenMPSIMD && !flags.OpenMP)
		if err := l.read(options, textDecides); err != nil {
			return nil, err
		}
	}
	slices.Sort(l.unit.Files[1:])
	slices.Sort(l.unit.Modules)
	l.unit.Guesses = slices.Compact(slices.Sorted(slices.Values(l.unit.Guesses)))
	l.unit.Files, l.unit.Modules = slices.Compact(l.unit.Files), slices.Compact(l.unit.Modules)
	return &l.unit, nil
}

func (l *fortranLoader) add(model front.Model) {
	if model != front.NoModel && !slices.Contains(l.models, model) {
		l.models = append(l.models, model)
	}
}

func (l *fortranLoader) read(options front.Options, textDecides bool) error {
	l.features = nil
	source, err := fscan.Run(l.request.Path, l.config(&l.request.Flags, &options))
	if err != nil {
		return err
	}
	if options.Directives != front.NoModel && !options.FlagsKnown && !l.request.OtherWay {
		source = l.withFeatures(source, &options)
		l.unit.Guesses = append(l.unit.Guesses, l.features...)
	}
	for _, comment := range source.Comments { // an included file may bring in a model
		if textDecides && comment.Origin != front.MainFile {
			l.add(sentinelModel(comment.Text[1:]))
		}
	}
	if options.Directives == front.NoModel && len(l.models) > 1 {
		source.Release()
		return nil
	}
	if l.role != nil {
		source.Tag = l.role.nextTag()
	}
	finder := l.library.Finder(l.locator(options))
	reading, err := fparse.Unit(source, options, finder)
	if err != nil {
		return err
	}
	reading.ImportsCUDA = finder.UsesCUDA()
	for i, file := range source.Files {
		if i > 0 || len(l.unit.Files) == 0 {
			l.unit.Files = append(l.unit.Files, file.Path)
		}
	}
	l.unit.Readings, l.unit.scanned = append(l.unit.Readings, reading), append(l.unit.scanned, source)
	l.unit.Modules = append(l.unit.Modules, finder.Files()...)
	if l.cache.Note != nil {
		finder.Retrace(l.config(&l.request.Flags, &options))
	}
	return nil
}

// locator reads a module with its own flags if the database has them, and else with those of the unit.
func (l *fortranLoader) locator(options front.Options) modules.Locator {
	// Device code may call what OpenACC's routine directive puts on the device.
	if options.Directives == front.NoModel && options.GPU == front.CUDA && !options.FlagsKnown {
		options.Directives = front.OpenACC
	}
	return func(name, user string) (modules.Source, bool) {
		if l.request.FindModule == nil {
			return modules.Source{}, false
		}
		path, flags, found := l.request.FindModule(name, user)
		if !found {
			return modules.Source{}, false
		} else if flags == nil {
			own := l.request.Flags
			own.Fortran.Form, flags = buildflags.AnyForm, &own
		}
		return modules.Source{Path: path, Config: l.config(flags, &options), Options: options}, true
	}
}

func (l *fortranLoader) config(flags *buildflags.Flags, options *front.Options) *fscan.Config {
	c := &fscan.Config{
		Form:        [...]fscan.Form{buildflags.FreeForm: fscan.Free, buildflags.FixedForm: fscan.Fixed}[flags.Fortran.Form],
		LineLength:  flags.Fortran.LineLength,
		Model:       options.Directives,
		OpenMP:      options.Directives == front.OpenMP && !options.Switches.Has(front.OnlySIMD) || flags.OpenMP,
		OpenACC:     options.Directives == front.OpenACC || flags.OpenACC,
		CUDA:        options.GPU == front.CUDA,
		IncludeDirs: slices.Concat(flags.QuoteDirs, flags.IncludeDirs, flags.SystemDirs),
		Read:        l.cache.Text,
	}
	if c.LineLength == 0 && flags.Options.FlagsKnown {
		c.LineLength = fscan.StandardLineLength
	}
	if find := l.request.FindHeader; find != nil {
		c.Find = func(name, includer string) (string, bool) { return find(name, includer, false) }
	}
	for _, macro := range compilers.FortranMacros(options) {
		c.Macros = append(c.Macros, "D"+macro)
	}
	if c.OpenMP {
		c.Macros = append(c.Macros, "D_OPENMP="+strconv.Itoa(compilers.OpenMPDate(options)))
	}
	if c.OpenACC {
		c.Macros = append(c.Macros, "D_OPENACC="+strconv.Itoa(compilers.OpenACCDate(options)))
	}
	for _, name := range l.features {
		c.Macros = append(c.Macros, "D"+name)
	}
	c.Macros = append(c.Macros, flags.Macros...)
	return c
}

// fortranIncludes returns the names in a text's INCLUDE lines.
func fortranIncludes(text []byte) (names []string) {
	for _, word := range []string{"nclude", "NCLUDE"} {
		for rest, found := text, true; found; {
			if _, rest, found = bytes.Cut(rest, []byte(word)); !found {
				break
			}
			start := max(len(text)-len(rest)-len("include"), 0)
			before, operand := bytes.TrimRight(text[:start], " \t"), bytes.TrimLeft(rest, " \t")
			startsLine := len(before) == 0 || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
			if startsLine && len(operand) > 0 && (operand[0] == '\'' || operand[0] == '"') {
				if end := bytes.IndexAny(operand[1:], "'\"\r\n"); end > 0 {
					names = append(names, string(operand[1:1+end]))
				}
			}
		}
	}
	return names
}

// ModulesAmong returns a FindModule that looks in the files, for a program that is given as a list of them.
func ModulesAmong(paths []string, cache *pp.Cache) func(name, user string) (string, *buildflags.Flags, bool) {
	return func(name, _ string) (string, *buildflags.Flags, bool) {
		for _, path := range paths {
			if text, err := cache.Text(path); err == nil && IsFortran(path) && slices.Contains(modules.Defined([]byte(text)), name) {
				return path, nil, true
			}
		}
		return "", nil, false
	}
}
