// Package load turns a file and its compiler flags into readings.
//
// A file is read once for each directive model that it uses. A GPU file is
// read once for both sides, unless its text differs between them.
package load

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/parse"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	fscan "github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Request names a translation unit and says how to read it.
type Request struct {
	Path  string // absolute and clean
	Flags buildflags.Flags
	// Variant tells apart the units of a file that is compiled in several ways.
	Variant string
	// Compilers is set if the unit is to be checked for several, each in place of that of Flags.
	Compilers []compilers.Choice
	// OtherWay asks for the reading in which no guess holds.
	OtherWay bool
	// Build asks for the reading under one of the unit's OtherBuilds.
	Build []string
	// SpaceMacros defines, as "NAME=attributes", macros that stand for execution spaces.
	SpaceMacros       []string
	RealSystemHeaders bool
	// Search says how far FindHeader looks. Unlike a function, it can be sent to another process.
	Search Search
	// FindHeader, if set, is asked for a header that the include path lacks.
	FindHeader func(name, includer string, angled bool) (path string, ok bool) `json:"-"`
	// FindModule, if set, returns the file that defines a Fortran module for the file at user,
	// and the flags with which that is compiled, or nil if they are not known.
	FindModule func(name, user string) (path string, flags *buildflags.Flags, ok bool) `json:"-"`
	// Note, if set, is told of each path at which a file is read or sought.
	Note pp.Note `json:"-"`
	// Beside lists the units that define functions which this one lacks, for its second round.
	Beside []Companion
	// BesideIsCut is set if there are more of them than are read.
	BesideIsCut bool
	// Focus, if set, asks for a quick reading of one part.
	Focus *pp.Focus
	// Urgent is set if someone waits for this unit alone, so that a second core may read the device side.
	Urgent bool
}

// Search is how hard to look for a header that the include path lacks.
type Search uint8

const (
	NoSearch     Search = iota
	SearchQuoted        // the whole tree for a name in quotes, and nearby for one in angle brackets
	SearchAll
)

// Unit is a loaded translation unit.
type Unit struct {
	Readings []*front.Unit
	Files    []string // every file that was read, the main one first
	Guesses  []string // the macros and the like that were guessed, for want of flags

	// Modules lists the files that were read for the Fortran modules that it uses.
	Modules []string

	sources []*pp.Output
	scanned []*fscan.Output
	beside  []*Unit
}

// Release gives the unit's tokens to later units. Its readings are then of no use.
func (u *Unit) Release() {
	for _, other := range u.beside {
		other.Release()
	}
	for _, source := range u.sources {
		source.Release()
	}
	for _, source := range u.scanned {
		source.Release()
	}
}

// ErrNotSource is the error for a file whose name and flags name no language of ours.
var ErrNotSource = errors.New("not a C, C++, CUDA, HIP or Fortran file (name its language with -- -x c++, or the like, if it is one)")

// Load reads a unit. The cache's overlay, if any, supplies unsaved text.
func Load(request Request, cache *pp.Cache) (*Unit, error) {
	unit, err := loadAlone(request, cache, nil)
	if err == nil && len(request.Beside) > 0 {
		err = unit.loadBeside(&request, cache)
	}
	return unit, err
}

// loadAlone reads a unit for its own sake, or else in a role.
func loadAlone(request Request, shared *pp.Cache, as *role) (*Unit, error) {
	cache := pp.Files{Cache: shared, Note: request.Note}
	if request.IsFortran() {
		return loadFortran(&request, cache, as)
	}
	flags := &request.Flags
	if flags.Language == buildflags.Fortran { // meant for the other files of a mixed project
		flags.Language = buildflags.Undecided
	}
	if compilers.Of(flags.Options.Compiler).Reads == compilers.Fortran {
		flags.Options.Compiler, flags.Options.Release = front.AnyCompiler, 0
	}
	kind := KindOf(request.Path)
	if flags.Language == buildflags.Foreign || flags.Language == buildflags.Undecided && kind != Source && kind != Header {
		return nil, ErrNotSource
	}
	whole, err := cache.Text(request.Path)
	if err != nil {
		return nil, err
	}
	text := []byte(whole)
	traits := scan(text)
	l := &loader{request: request, cache: cache, text: whole, role: as}
	l.options = options(flags, language(request.Path, text, traits, flags))
	// A whole compile command says which models are on. Otherwise the text does.
	if flags.OpenMP || flags.OpenMPSIMD || traits.OpenMP && !flags.Options.FlagsKnown {
		l.models = append(l.models, front.OpenMP)
	}
	if flags.OpenACC || traits.OpenACC && !flags.Options.FlagsKnown {
		l.models = append(l.models, front.OpenACC)
	}
	err = l.readAll()
	if errors.Is(err, errHIP) {
		l.options = options(flags, buildflags.HIP)
		err = l.readAll()
	}
	if err != nil {
		return nil, err
	}
	if len(l.unit.Files) > 1 {
		slices.Sort(l.unit.Files[1:])
		l.unit.Files = slices.Compact(l.unit.Files)
	}
	return &l.unit, nil
}

func options(flags *buildflags.Flags, language buildflags.Language) front.Options {
	o := flags.Options
	o.Language, o.Standard, o.Sides = front.CXX, flags.CXXStandard, front.BothSides
	o.HostBackEnd, _ = kokkosBackEnd(flags.Macros)
	switch {
	case language == buildflags.C:
		o.Language, o.Standard = front.C, flags.CStandard
	case language == buildflags.HIP && flags.OnNVIDIA():
		o.GPU, o.Switches = front.CUDA, o.Switches|front.HIPOnNVIDIA
	case language == buildflags.CUDA:
		o.GPU = front.CUDA
	case language == buildflags.HIP:
		o.GPU, o.Compiler = front.HIP, cmp.Or(o.Compiler, front.HIPCC)
		o.Switches &^= front.HIPOnNVIDIA
	}
	// On NVIDIA's platform hipcc hands the file to nvcc.
	if o.GPU == front.CUDA && (o.Compiler == "" || o.Compiler == front.HIPCC && o.Switches.Has(front.HIPOnNVIDIA)) {
		o.Compiler, o.Release = front.NVCC, 0
	}
	if o.Compiler == "" {
		compilers.Choice{Name: flags.SpelledFor}.Apply(&o)
	}
	if o.GPU != front.NoModel {
		o = flags.Devices(o)[0]
	}
	return o
}

type loader struct {
	request Request
	cache   pp.Files
	role    *role
	text    string // of the main file
	options front.Options
	// libraries holds the headers of libraries that are used, and not included in sight.
	libraries []string
	features  []string      // the macros of optional parts that are taken for defined
	models    []front.Model // grows when a header or a macro brings in another
	unit      Unit
}

func (l *loader) readAll() error {
	if len(l.models) == 0 {
		source, err := l.preprocess(l.options)
		if err != nil {
			return err
		}
		if l.addModels(source); len(l.models) == 0 {
			return l.readSides(source, l.options)
		}
		source.Release()
		l.options.NotEnabled = l.options.FlagsKnown
	}
	for i := 0; i < len(l.models); i++ {
		options := l.options
		options.Directives = l.models[i]
		options.Switches.Set(front.OnlySIMD, options.Directives == front.OpenMP && l.request.Flags.OpenMPSIMD && !l.request.Flags.OpenMP)
		source, err := l.preprocess(options)
		if err != nil {
			return err
		}
		// A build that turns on one model of two has chosen between them.
		if !options.FlagsKnown {
			l.addModels(source)
		}
		if err := l.readSides(source, options); err != nil {
			return err
		}
	}
	return nil
}

// addModels notes the models whose directives the preprocessor passed over.
func (l *loader) addModels(source *pp.Output) {
	l.models = append(l.models, source.WantedModels...) // only a reading without any has some
	for _, pragma := range source.Pragmas {
		model := front.NoModel
		switch word, _, _ := strings.Cut(strings.ReplaceAll(pragma.Text, "\t", " "), " "); word {
		case "omp":
			model = front.OpenMP
		case "acc":
			// nvcc and hipcc have no OpenACC, so what their files share with others says nothing.
			if l.options.GPU == front.NoModel || l.options.Compiler == front.NVHPC || pragma.Origin < front.ProjectHeader {
				model = front.OpenACC
			}
		}
		if model != front.NoModel && pragma.Origin <= front.ProjectHeader && !slices.Contains(l.models, model) {
			l.models = append(l.models, model)
		}
	}
}

// readSides parses a text that was preprocessed as for the host, and reads the
// device side too if that would differ.
func (l *loader) readSides(source *pp.Output, options front.Options) error {
	if options.GPU == front.NoModel {
		return l.add(l.parsed(source, options))
	}
	onDevice := options
	onDevice.Sides = front.DeviceSide
	device := sync.OnceValue(func() reading {
		source, err := l.run(onDevice)
		if err != nil {
			return reading{err: err}
		}
		return l.parsed(source, onDevice)
	})
	if source.SideDependent {
		options.Sides = front.HostSide
	}
	if source.SideDependent && l.request.Urgent {
		var beside sync.WaitGroup
		defer beside.Wait()
		beside.Go(func() {
			defer func() { _ = recover() }() // the next call panics again, where the driver recovers
			device()
		})
	}
	host := l.parsed(source, options)
	if err := l.add(host); err != nil || !host.SideDependent {
		return err
	}
	host.Options.Sides = front.HostSide
	if err := l.add(device()); err != nil {
		return err
	}
	return l.readOtherDevices(device().source, onDevice)
}

// errHIP says that a header includes the HIP runtime, so the unit is HIP after all.
var errHIP = errors.New("the unit is HIP")

func (l *loader) preprocess(options front.Options) (*pp.Output, error) {
	source, err := l.run(options)
	guessed := l.request.Flags.Language == buildflags.Undecided && !options.FlagsKnown && len(l.unit.Readings) == 0
	isHIP := options.GPU == front.HIP || options.GPU == front.CUDA && options.Switches.Has(front.HIPOnNVIDIA)
	if err == nil && guessed && options.Language == front.CXX && !isHIP && slices.Contains(source.ModelHeaders, hipHeader) {
		source.Release()
		return nil, errHIP
	}
	if err == nil && l.libraries == nil {
		if l.libraries = impliedHeaders(l.text, source); l.libraries != nil {
			source.Release()
			source, err = l.run(options)
		}
	}
	// One feature's code may hold another's.
	for round := 0; round < 3 && err == nil && len(source.Features) > 0; round++ {
		source = l.withFeatures(source, options)
	}
	for round := 0; round < 2 && err == nil && l.request.Build != nil && l.widenBuild(source); round++ {
		source.Release()
		source, err = l.run(options)
	}
	return source, err
}

func (l *loader) run(options front.Options) (*pp.Output, error) {
	flags := &l.request.Flags
	if l.request.OtherWay && options.GPU == front.HIP {
		options.Processor = cmp.Or(options.Processor, someAMDGPU)
	}
	_, otherBackEnd := kokkosBackEnd(flags.Macros)
	return pp.Run(l.request.Path, &pp.Config{
		Options:           options,
		QuoteDirs:         flags.QuoteDirs,
		IncludeDirs:       flags.IncludeDirs,
		SystemDirs:        flags.SystemDirs,
		ForcedIncludes:    slices.Concat(l.libraries, flags.ForcedIncludes),
		Macros:            slices.Concat(spaceMacros(l.request.SpaceMacros, options.GPU), otherBackEnd, flags.Macros),
		RealSystemHeaders: l.request.RealSystemHeaders,
		MaybeHostOnly:     options.GPU != front.NoModel && maybeHostOnly(l.request.Path, l.text, flags),
		Features:          l.features,
		Build:             l.request.Build,
		NoGuesses:         l.request.OtherWay,
		FindHeader:        l.request.FindHeader,
		Cache:             l.cache.Cache,
		Note:              l.cache.Note,
		Focus:             l.request.Focus,
	})
}

type reading struct {
	*front.Unit
	source *pp.Output
	err    error
}

func (l *loader) parsed(source *pp.Output, options front.Options) reading {
	if l.role != nil {
		source.Tag, source.Only = l.role.nextTag(), l.role.names
	}
	unit, err := parse.Unit(source, options)
	return reading{unit, source, err}
}

func (l *loader) add(r reading) error {
	if r.err != nil {
		return r.err
	}
	l.noteGuesses(r.source, &r.Options)
	files := r.source.Files
	if len(l.unit.Files) > 0 {
		files = files[1:]
	}
	l.unit.Readings, l.unit.sources = append(l.unit.Readings, r.Unit), append(l.unit.sources, r.source)
	l.unit.Files = append(l.unit.Files, files...)
	return nil
}
