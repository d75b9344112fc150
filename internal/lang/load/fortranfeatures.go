package load

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	fparse "github.com/hpcvet/hpcvet/internal/lang/fortran/parse"
	fscan "github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// mostFeatureTrials bounds how often one file is scanned again.
const mostFeatureTrials = 12

// withFeatures returns a scan with the optional parts that hold constructs, and notes their macros.
// A part is taken only if no construct that was read is lost by it:
//
//	#ifdef WITH_CHEMISTRY
//	!$omp parallel do
//	...
//	#endif
func (l *fortranLoader) withFeatures(source *fscan.Output, options *front.Options) *fscan.Output {
	tried := map[string]bool{}
	for len(tried) < mostFeatureTrials {
		names := nextFeature(source, options.Directives, tried)
		if names == nil {
			break
		}
		known := l.features
		l.features = slices.Concat(known, names)
		fuller, err := fscan.Run(l.request.Path, l.config(&l.request.Flags, options))
		if err == nil && isProperSubset(lostConstructs(fuller, options.Directives), lostConstructs(source, options.Directives)) {
			source, fuller = fuller, source
		} else {
			l.features = known
		}
		if fuller != nil {
			fuller.Release()
		}
	}
	return source
}

// nextFeature returns the macros of the first part with a construct that has not been tried.
func nextFeature(source *fscan.Output, model front.Model, tried map[string]bool) []string {
	for _, region := range source.SwitchedOff {
		if region.File != source.Files[0] || len(fparse.ConstructsIn(region, model)) == 0 {
			continue
		}
		names := featuresOf(region, model)
		if key := strings.Join(names, " "); names != nil && !tried[key] {
			tried[key] = true
			return names
		}
	}
	return nil
}

// featuresOf returns the macros that the line before a region asks for, if it asks for nothing else.
func featuresOf(region fscan.Region, model front.Model) (names []string) {
	before := strings.TrimRight(region.File.Text[:region.Start], "\r\n")
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	line, _, _ = strings.Cut(line, "/*")
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t#()&", r) })
	if len(words) < 2 || words[0] != "if" && words[0] != "ifdef" || strings.ContainsAny(line, "!|<>=") {
		return nil
	}
	gpu := front.NoModel
	if model == front.OpenACC {
		gpu = front.CUDA // for USE_GPU and the like
	}
	for _, name := range words[1:] {
		switch {
		case slices.Contains([]string{"defined", "_OPENMP", "_OPENACC", "_CUDA"}, name):
		// Unlike those in C, projects in Fortran often start their own macros with an underscore.
		case name[0] > '9' && !strings.HasPrefix(name, "_CRAY") && pp.MayBeFeature(strings.TrimPrefix(name, "_"), model, gpu):
			names = append(names, name)
		default:
			return nil
		}
	}
	return names
}

func lostConstructs(source *fscan.Output, model front.Model) map[front.Position]bool {
	lost := map[front.Position]bool{}
	for _, region := range source.SwitchedOff {
		for _, start := range fparse.ConstructsIn(region, model) {
			lost[start] = true
		}
	}
	return lost
}

func isProperSubset(part, whole map[front.Position]bool) bool {
	for start := range part {
		if !whole[start] {
			return false
		}
	}
	return len(part) < len(whole)
}
