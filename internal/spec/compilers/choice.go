package compilers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Choice is a compiler that the user asked for.
type Choice struct {
	Name    front.Compiler
	Release front.Release // 0 if the name carries none
}

func (c Choice) String() string {
	if c.Release == 0 {
		return string(c.Name)
	}
	return fmt.Sprintf("%s-%s", c.Name, c.Release)
}

// visualStudio maps the years by which people know MSVC to its last release in each.
var visualStudio = map[int]front.Release{2015: 1900, 2017: 1916, 2019: 1929, 2022: 1944, 2026: 1950}

// Choose reads names such as "gcc-9,clang,msvc".
func Choose(list string) ([]Choice, error) {
	var choices []Choice
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		choice, err := chooseOne(word)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	if choices == nil {
		return nil, noCompiler(list)
	}
	return choices, nil
}

func chooseOne(word string) (Choice, error) {
	name, version, versioned := strings.Cut(strings.ToLower(word), "-")
	choice := Choice{Name: cmp.Or(Of(front.Compiler(name)).Name, OfProgram(name).Name), Release: ParseRelease(version)}
	if choice.Name == "" {
		return Choice{}, noCompiler(word)
	}
	if versioned && choice.Release == 0 {
		return Choice{}, fmt.Errorf("%q has no version after its hyphen; write it like %s-%s", word, choice.Name, Of(choice.Name).Newest)
	}
	if choice.Name == front.MSVC {
		choice.Release = cmp.Or(visualStudio[choice.Release.Major()], choice.Release)
	}
	return choice, nil
}

func noCompiler(word string) error {
	return fmt.Errorf("no compiler %q; the compilers are %s", word, Names())
}

// Names lists the compilers' names for a message.
func Names() string {
	var all []string
	for _, c := range All {
		all = append(all, string(c.Name))
	}
	return strings.Join(all[:len(all)-1], ", ") + " and " + all[len(all)-1]
}

// ParseRelease reads a version such as 9, 12.4 or 19.29.30133, or returns 0.
func ParseRelease(text string) front.Release {
	parts := strings.Split(text+".0", ".")
	major, majorErr := strconv.ParseUint(parts[0], 10, 16)
	minor, minorErr := strconv.ParseUint(parts[1], 10, 16)
	if majorErr != nil || minorErr != nil || minor > 99 {
		return 0
	}
	return front.Release(100*major + minor)
}

// Apply makes the choice the options' compiler, in place of that of a compile command.
func (c Choice) Apply(o *front.Options) {
	if c.Name == o.Compiler {
		o.Release = cmp.Or(c.Release, o.Release)
		return
	}
	switch {
	case c.Name == front.MSVC:
		o.Platform = front.Windows
		o.OpenMPVersion = min(o.OpenMPVersion, 20) // no flag of another compiler makes it take more
	case o.Platform == front.Windows:
		o.Platform = front.Linux
	}
	o.Compiler, o.Release = c.Name, c.Release
}

// CanRead reports whether the compiler takes the kind of source that the options describe.
func (c *Compiler) CanRead(o *front.Options) bool {
	if o.Language == front.Fortran {
		return c.Reads&Fortran != 0
	}
	switch o.GPU {
	case front.CUDA:
		return c.Reads&CUDA != 0
	case front.HIP:
		return c.Reads&HIP != 0
	}
	return c.Reads&CAndCXX != 0
}
