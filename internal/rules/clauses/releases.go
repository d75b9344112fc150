package clauses

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed releases.txt
var releasesText string

// lateFeature is a row of releases.txt: something that older releases of a compiler lack.
type lateFeature struct {
	Quirk
	lacks  map[front.Compiler]lack
	sample string
}

// lack holds the last major releases that ignore a feature and that reject it.
type lack struct{ ignoredUpTo, rejectedUpTo int }

var lateFeatures = sync.OnceValue(func() (rows []lateFeature) {
	for line := range strings.Lines(releasesText) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		row := lateFeature{Quirk{Names: cells[:1], In: cells[1]},
			map[front.Compiler]lack{front.GCC: readLack(cells[3]), front.Clang: readLack(cells[4])}, cells[5]}
		if cells[2] != "" {
			row.On = cells[2:3]
		}
		rows = append(rows, row)
	}
	return rows
})

func readLack(cell string) (l lack) {
	for word := range strings.FieldsSeq(cell) {
		if major, _ := strconv.Atoi(word[1:]); word[0] == 'i' {
			l.ignoredUpTo = major
		} else {
			l.rejectedUpTo = major
		}
	}
	return l
}

// releaseLevel returns Error if the release that was named rejects a feature, and Warning if it ignores it.
func releaseLevel(o *front.Options, d *front.Directive, f front.Feature) unit.Level {
	if o.Release == 0 || d.Model != front.OpenMP {
		return unit.Silent
	}
	for _, row := range lateFeatures() {
		switch l := row.lacks[o.Compiler]; {
		case !row.fits(d, f):
		case o.Release.Major() <= l.ignoredUpTo:
			return unit.Warning
		case o.Release.Major() <= l.rejectedUpTo:
			return unit.Error
		}
	}
	return unit.Silent
}
