package props

import (
	"math/rand"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// fortranSample returns as many of a model's programs as -runs asks for.
func fortranSample(model string) []string {
	programs := FortranPrograms(model)
	rand.New(rand.NewSource(*seed)).Shuffle(len(programs), func(i, j int) { programs[i], programs[j] = programs[j], programs[i] })
	return programs[:min(*runs, len(programs))]
}

func fortranFindings(t *testing.T, name, text string, compiler front.Compiler, flags ...string) []finding.Finding {
	program := driver.Program{Files: map[string]string{name: text}, Flags: flags, Options: front.Options{Compiler: compiler}}
	findings, err := program.Check(hpcvet.Checks()...)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return findings
}

// ownLines returns what a program adds to the frame.
func ownLines(program string) string {
	_, own, _ := strings.Cut(program, "/group/ listed\n")
	return strings.ReplaceAll(strings.TrimSpace(strings.TrimSuffix(own, "end subroutine\n")), "\n", " ; ")
}

// TestFortranAgainstCompilers holds that a compiler rejects each program in which hpcvet finds an error for it.
func TestFortranAgainstCompilers(t *testing.T) {
	for compiler, command := range map[front.Compiler][]string{
		front.Flang:    {"flang-22", "-fc1", "-fsyntax-only", "-fopenmp-version=52"},
		front.GFortran: {"gfortran", "-S", "-o", os.DevNull},
	} {
		t.Run(string(compiler), func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skipf("%s is not installed", command[0])
			}
			dir := t.TempDir()
			rejected, found := 0, 0
			for model, flag := range map[string]string{"omp": "-fopenmp", "acc": "-fopenacc"} {
				for _, program := range fortranSample(model) {
					if err := os.WriteFile(filepath.Join(dir, "a.f90"), []byte(program), 0o666); err != nil {
						t.Fatal(err)
					}
					run := exec.CommandContext(t.Context(), command[0], append(command[1:], flag, "a.f90")...)
					run.Dir = dir
					output, err := run.CombinedOutput()
					findings := fortranFindings(t, "a.f90", program, compiler, append(command[1:], flag)...)
					at := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Level == finding.Error })
					switch _, message, _ := strings.Cut(strings.ToLower(string(output)), "error:"); {
					case err == nil && at >= 0:
						t.Errorf("accepted: %s\n\thpcvet: %s", ownLines(program), findings[at].Message)
					case err != nil && at >= 0:
						rejected, found = rejected+1, found+1
					case err != nil:
						rejected++
						t.Logf("missed: %s: %.100s", ownLines(program), strings.ReplaceAll(message, "\n", " "))
					}
				}
			}
			t.Logf("hpcvet finds an error in %d of the %d programs that %s rejects", found, rejected, command[0])
			if found < rejected*3/4 {
				t.Errorf("it finds an error in only %d of %d rejected programs", found, rejected)
			}
		})
	}
}

// fixedForm writes a program in fixed form and capitals, with each line cut in two and its blanks doubled.
func fixedForm(program string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.ToUpper(program)) {
		line = strings.TrimSpace(line)
		head, mark := "      ", "     +"
		if strings.HasPrefix(line, "!$") {
			head, mark, line = "C"+line[1:5]+" ", "*"+line[1:5]+"1", line[6:]
		} else if label, rest, _ := strings.Cut(line, " "); label != "" && label[0] <= '9' {
			head, line = label+head[len(label):], rest
		}
		half := (len(line) + 1) / 2
		out.WriteString(head + line[:half] + "\n" + mark + line[half:] + "\n")
	}
	return out.String()
}

// continued writes each directive and statement on two lines, with a comment and an #if between them.
func continued(program string) string {
	var out strings.Builder
	for line := range strings.Lines(program) {
		head, tail, cut := strings.Cut(strings.TrimSpace(line), "(")
		sentinel := ""
		if strings.HasPrefix(head, "!$") {
			sentinel = head[:5]
		}
		if cut {
			line = head + "( & ! why\r\n#ifdef NEVER\r\n" + sentinel + " nonsense &\r\n#endif\r\n\t" + sentinel + " & " + tail + "\r\n"
		}
		out.WriteString(line)
	}
	return out.String()
}

func TestFortranFormChangesNothing(t *testing.T) {
	summary := func(name, text string) (all []string) {
		for _, f := range fortranFindings(t, name, text, front.Flang, "-fopenmp-version=52") {
			all = append(all, f.Check+" "+string(f.Level))
		}
		slices.Sort(all)
		return all
	}
	for _, program := range append(fortranSample("omp"), fortranSample("acc")...) {
		want := summary("a.f90", program)
		for name, text := range map[string]string{"a.f": fixedForm(program), "b.f": program, "c.f90": fixedForm(program)} {
			if got := summary(name, text); !slices.Equal(got, want) {
				t.Errorf("%s has %q, but as free form %q:\n%s", name, got, want, text)
			}
		}
		// What an #if leaves out of a directive may mend it, so only valid programs are compared.
		if got := summary("d.F90", continued(program)); want == nil && got != nil {
			t.Errorf("continued, it has %q:\n%s", got, continued(program))
		}
	}
}
