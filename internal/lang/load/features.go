package load

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
)

// withFeatures returns a reading with the optional parts that source proposes, unless that displaces more than a few constructs.
func (l *loader) withFeatures(source *pp.Output, options front.Options) *pp.Output {
	known := l.features
	l.features = slices.Concat(known, source.Features)
	fuller, err := l.run(options)
	if err == nil && isFuller(fuller, source) {
		source.Release()
		return fuller
	} else if err == nil {
		fuller.Release()
	}
	l.features, source.Features = known, nil
	return source
}

func isFuller(with, without *pp.Output) bool {
	const gainPerLoss = 4
	lostBefore := map[front.Position]bool{}
	for _, c := range without.Lost {
		lostBefore[c.Position] = true
	}
	gained, displaced := len(without.Lost), 0
	for _, c := range with.Lost {
		if lostBefore[c.Position] {
			gained--
		} else if slices.Contains(without.Files, c.Path) { // a header that only the new part includes has lost nothing
			displaced++
		}
	}
	return gained > (gainPerLoss+1)*displaced || without.GainsMore && displaced == 0
}

// widenBuild adds to the request's build what switches on the parts inside those that it has, and reports whether there are any.
func (l *loader) widenBuild(source *pp.Output) (widened bool) {
	for _, wish := range source.OtherBuilds {
		if !wish.Displaces && agree(l.request.Build, wish.Settings) {
			l.request.Build, widened = slices.Concat(l.request.Build, wish.Settings), true
		}
	}
	return widened
}

// mostBuilds bounds the further readings of a unit under other macros.
const mostBuilds = 3

// OtherBuilds returns a few settings of macros, which between them switch on the parallel code that no reading has.
func (u *Unit) OtherBuilds() (builds [][]string) {
	for _, source := range u.sources {
		for _, wish := range source.OtherBuilds {
			if slices.ContainsFunc(u.sources, func(other *pp.Output) bool { return !hasLost(other, wish.Construct) }) {
				continue
			}
			i := slices.IndexFunc(builds, func(build []string) bool { return agree(build, wish.Settings) })
			if i < 0 && len(builds) < mostBuilds {
				i, builds = len(builds), append(builds, nil)
			}
			for _, setting := range wish.Settings {
				if i >= 0 && !slices.Contains(builds[i], setting) {
					builds[i] = append(builds[i], strings.Clone(setting))
				}
			}
		}
	}
	return builds
}

func hasLost(source *pp.Output, construct front.Position) bool {
	return slices.ContainsFunc(source.Lost, func(c front.LostConstruct) bool { return c.Position == construct })
}

// agree reports whether two lists of settings give no macro different values.
func agree(a, b []string) bool {
	nameOf := func(setting string) string { name, _, _ := strings.Cut(setting, "="); return name }
	return !slices.ContainsFunc(a, func(x string) bool {
		return slices.ContainsFunc(b, func(y string) bool { return x != y && nameOf(x) == nameOf(y) })
	})
}
