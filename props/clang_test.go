package props

import (
	"context"
	"flag"
	"fmt"
	"math/rand"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

var (
	clang   = flag.String("clang", "clang-22", "the compiler of the differential run")
	reports = flag.Int("reports", 5, "how many kinds of disagreement with Clang to minimise and print")
)

// One run of the compiler takes this many programs, as functions of one file.
const batch = 100

// verdict is what the compiler says about one program.
type verdict struct {
	crashed  bool
	lines    []int // of its errors, counted from the program's first
	messages []string
}

var clangError = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: (?:fatal )?error: (.*)$`)

func needClang(t *testing.T) {
	if _, err := exec.LookPath(*clang); err != nil {
		t.Skipf("no comparison with Clang: %v", err)
	}
	t.Parallel()
}

// compile returns the compiler's verdict on each of the texts, which follow one line of declarations.
func compile(head string, texts []string, args []string) []verdict {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, *clang, slices.Concat(
		[]string{"-fsyntax-only", "-w", "-ferror-limit=5000", "-fno-caret-diagnostics", "-fno-crash-diagnostics"}, args, []string{"-"})...)
	command.Stdin = strings.NewReader(head + "\n" + strings.Join(texts, ""))
	output, _ := command.CombinedOutput()
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 || strings.Contains(string(output), "Stack dump") {
		if half := len(texts) / 2; half > 0 {
			return append(compile(head, texts[:half], args), compile(head, texts[half:], args)...)
		}
		return []verdict{{crashed: true}}
	}
	verdicts := make([]verdict, len(texts))
	for _, match := range clangError.FindAllStringSubmatch(string(output), -1) {
		line, _ := strconv.Atoi(match[1])
		line--
		for i, text := range texts {
			if length := strings.Count(text, "\n"); line > length {
				line -= length
				continue
			}
			verdicts[i].lines = append(verdicts[i].lines, line)
			verdicts[i].messages = append(verdicts[i].messages, match[2])
			break
		}
	}
	return verdicts
}

// compilePrograms takes programs of one language, model and version.
func compilePrograms(programs []Program) []verdict {
	var texts []string
	for i, p := range programs {
		texts = append(texts, p.Function(fmt.Sprint("run", i), Style{}))
	}
	language := "-xc"
	if programs[0].CXX {
		language = "-xc++"
	}
	return compile(Declarations(programs[0].Model), texts, append(programs[0].Flags(), language))
}

func (p Program) errorsAsClang() []finding.Finding {
	input := p.input(Style{})
	input.Options.Compiler = front.Clang
	return errorsOf(check(input))
}

// disagrees compares verdicts. Compilers recover from an error in their own
// ways, so of a rejected program only one faulty line need be the same.
func disagrees(ours []finding.Finding, theirs verdict) bool {
	const headLines = 2
	if theirs.crashed || len(ours) == 0 && len(theirs.lines) == 0 {
		return false
	}
	return !slices.ContainsFunc(ours, func(f finding.Finding) bool { return slices.Contains(theirs.lines, f.Line-headLines) })
}

// minimise returns the smallest program found that still disagrees for no known reason.
func minimise(p Program, theirs verdict) (Program, verdict) {
	for {
		smaller := p.Smaller()
		if len(smaller) == 0 {
			return p, theirs
		}
		verdicts := compilePrograms(smaller)
		found := false
		for i, candidate := range smaller {
			if ours := candidate.errorsAsClang(); disagrees(ours, verdicts[i]) && explain(candidate, ours, verdicts[i]) == nil {
				p, theirs, found = candidate, verdicts[i], true
				break
			}
		}
		if !found {
			return p, theirs
		}
	}
}

// compare fails on each kind of disagreement about the programs that is no known difference.
func compare(t *testing.T, programs []Program) {
	var rejected, crashed, explained, unexplained int
	shown := map[string]bool{}
	for left := programs; len(left) > 0; {
		alike := 1
		for alike < min(len(left), batch) && left[alike].CXX == left[0].CXX && left[alike].Version == left[0].Version {
			alike++
		}
		for i, theirs := range compilePrograms(left[:alike]) {
			p := left[i]
			rejected += min(len(theirs.lines), 1)
			switch ours := p.errorsAsClang(); {
			case theirs.crashed:
				crashed++
			case !disagrees(ours, theirs):
			case explain(p, ours, theirs) != nil:
				explained++
			default:
				unexplained++
				t.Fail()
				if kind := kindOf(ours, theirs); !shown[kind] && len(shown) < *reports {
					shown[kind] = true
					p, theirs = minimise(p, theirs)
					t.Logf("Clang says %q, and hpcvet%s\n%v", theirs.messages, describe(p.errorsAsClang()), p)
				}
			}
		}
		left = left[alike:]
	}
	t.Logf("-seed=%d: %d programs, %d rejected by Clang, %d crashed it; %d known differences, %d others",
		*seed, len(programs), rejected, crashed, explained, unexplained)
	if rejected == 0 || rejected+crashed == len(programs) {
		t.Error("Clang has the same verdict on all programs, so the comparison says nothing")
	}
}

func TestDirectivesAgainstClang(t *testing.T) {
	needClang(t)
	for _, model := range models {
		t.Run(model.String(), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewSource(*seed))
			programs := make([]Program, max(*runs, batch))
			for i := range programs {
				programs[i] = NewProgram(r, model)
				first := programs[i-i%batch]
				programs[i].CXX, programs[i].Version = first.CXX, first.Version
			}
			compare(t, programs)
		})
	}
}

// TestSweepAgainstClang takes all of the sweep in a long run, and otherwise a sample.
func TestSweepAgainstClang(t *testing.T) {
	needClang(t)
	for _, model := range models {
		t.Run(model.String(), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewSource(*seed))
			all := Sweep(model)
			compare(t, slices.DeleteFunc(all, func(Program) bool { return r.Intn(len(all)) >= *runs*3 }))
		})
	}
}

// TestPairsAndValuesAgainstClang takes all of them, in a version and a language that the seed chooses.
func TestPairsAndValuesAgainstClang(t *testing.T) {
	needClang(t)
	for _, model := range models {
		t.Run(model.String(), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewSource(*seed))
			version, cxx := pick(r, versions), r.Intn(2) == 0
			programs := slices.Concat(Pairs(model, version), WrongValues(model, version))
			for i := range programs {
				programs[i].CXX = cxx
			}
			compare(t, programs)
		})
	}
}

var quoted = regexp.MustCompile(`'[^']*'`)

// kindOf tells disagreements apart by their first messages, without the names in them.
func kindOf(ours []finding.Finding, theirs verdict) string {
	kind := strings.Join(theirs.messages[:min(len(theirs.messages), 1)], "")
	if len(ours) > 0 {
		kind += ours[0].Message
	}
	return quoted.ReplaceAllString(kind, "")
}

func TestCallGraphsAgainstClang(t *testing.T) {
	needClang(t)
	const head = "-D__host__=__attribute__((host)) -D__device__=__attribute__((device)) -D__global__=__attribute__((global))"
	args := append(strings.Fields(head), "-xcuda", "-nocudainc", "-nocudalib")
	r := rand.New(rand.NewSource(*seed))
	for total := 0; total < *runs; total += batch {
		var graphs []CallGraph
		var texts []string
		for len(graphs) < batch {
			g := NewCallGraph(r)
			graphs, texts = append(graphs, g), append(texts, g.Function(fmt.Sprint("f", len(graphs))))
		}
		host := compile("", texts, append(slices.Clone(args), "--cuda-host-only"))
		device := compile("", texts, append(slices.Clone(args), "--cuda-device-only", "--offload-arch=sm_80"))
		for i, g := range graphs {
			want := slices.Compact(slices.Sorted(slices.Values(append(host[i].lines, device[i].lines...))))
			// Clang may go on past a wrong call, and report what lies behind it too.
			direct, behind := g.WrongCalls(), g.wrongCalls(true)
			want = slices.DeleteFunc(want, func(line int) bool { return !slices.Contains(direct, line) && slices.Contains(behind, line) })
			if got, findings := cudaErrors(g.Function("f")); !slices.Equal(got, want) {
				t.Fatalf("-seed=%d: Clang rejects lines %v, and hpcvet has%s%v", *seed, want, describe(findings), g)
			}
		}
	}
}
