package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// options is the parsed command line.
type options struct {
	project.Settings

	format, color, failOn string
	stats, skips, quiet   bool
	writeBaseline, since  string

	fix, diff     bool
	jobs          int
	shard, shards int
	save, depfile string
	cpuProfile    string
	version       bool
}

// configFlags declares the options that every command with a project takes.
func (o *options) configFlags(f *flag.FlagSet) {
	f.StringVar(&o.Config, "config", "", "read this `FILE` in place of the nearest .hpcvet.toml")
	f.BoolVar(&o.NoConfig, "no-config", false, "read no .hpcvet.toml")
	f.BoolVar(&o.WholeProgram, "whole-program", false, "the files are a whole program, so what they do not define is missing")
}

// projectFlags declares the options that say what to read and how.
func (o *options) projectFlags(f *flag.FlagSet) {
	o.configFlags(f)
	list := func(to *[]string) func(string) error {
		return func(text string) error {
			*to = append(*to, strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })...)
			return nil
		}
	}
	f.StringVar(&o.Database, "p", "", "take files and flags from the compile_commands.json in `BUILD-DIR`")
	f.BoolVar(&o.NoDatabase, "no-database", false, "do not look for a compile database")
	f.Func("path-map", "move the database's paths, as `OLD=NEW`; may be repeated", func(text string) error {
		o.PathMap = append(o.PathMap, text)
		return nil
	})
	f.Func("enable", "run only these `CHECKS`, with commas between them; * stands for any text", list(&o.Enable))
	f.Func("disable", "do not run these `CHECKS`", list(&o.Disable))
	f.BoolVar(&o.Possible, "possible", false, "add likely bugs that rest on data or sizes which the code does not show")
	f.BoolVar(&o.Strict, "strict", false, "as -possible, and add advice on style and unused ignore comments")
	f.Func("compiler", "check for these `COMPILERS`, such as gcc-9,clang,msvc; there are "+compilers.Names(), func(text string) (err error) {
		o.Compilers, err = compilers.Choose(text)
		return err
	})
	f.Func("openacc-version", "hold OpenACC code to this `VERSION`, such as 2.7", func(text string) (err error) {
		o.OpenACCVersion, err = buildflags.OpenACCVersion(text)
		return err
	})
	f.BoolVar(&o.RealSystemHeaders, "real-headers", false, "read the libraries' own headers where the include path has them, not the built-in models")
}

// reportFlags declares the options that say how to present findings.
func (o *options) reportFlags(f *flag.FlagSet) {
	o.format, o.color = "text", "auto"
	word := func(to *string, check func(string) error) func(string) error {
		return func(text string) error {
			*to = text
			return check(text)
		}
	}
	f.Func("format", "write findings in this `FORMAT`: "+output.Formats, word(&o.format, output.CheckFormat))
	f.Func("color", "`WHEN` to add colour and source excerpts: auto, always or never", word(&o.color, func(text string) error {
		if text != "auto" && text != "always" && text != "never" {
			return errors.New("it is auto, always or never")
		}
		return nil
	}))
	f.Func("fail-on", "the lowest `LEVEL` that gives status 1: error, warning (the default), or unchecked for a construct not checked in full too", word(&o.failOn, config.CheckFailOn))
	f.StringVar(&o.Baseline, "baseline", "", "hide the findings that this `FILE` holds")
	f.BoolVar(&o.NoBaseline, "no-baseline", false, "hide nothing, although the configuration names a baseline")
	f.StringVar(&o.writeBaseline, "write-baseline", "", "accept the present findings, and write them to this `FILE`")
	f.Func("since", "report only on what the changes since git's `REF` can affect", word(&o.since, func(text string) error {
		if text == "" {
			return errors.New("name a commit, a branch or a tag")
		}
		return nil
	}))
	f.BoolVar(&o.stats, "stats", false, "say on stderr how much of the code was understood")
	f.BoolVar(&o.quiet, "quiet", false, "write no progress, summary or advice to stderr")
}

// checkFlags declares all options of the main command.
func (o *options) checkFlags(f *flag.FlagSet) {
	o.projectFlags(f)
	o.reportFlags(f)
	f.BoolVar(&o.skips, "skips", false, "list on stderr each construct that was not checked in full, and each place that was not understood")
	f.BoolVar(&o.fix, "fix", false, "apply the safe fixes, then report what is left")
	f.BoolVar(&o.diff, "diff", false, "show all fixes as a diff; with -fix, only the safe ones, and change nothing")
	f.IntVar(&o.jobs, "j", runtime.GOMAXPROCS(0), "check `N` units at a time")
	f.Func("shard", "check only share `K/N` of the units, K from 1 to N", o.setShard)
	f.StringVar(&o.save, "save", "", "write findings and facts to this `FILE` for hpcvet link, and report nothing")
	f.StringVar(&o.depfile, "depfile", "", "with -save, list the files that were read in this `FILE`, for Make or Ninja")
	f.StringVar(&o.cpuProfile, "cpuprofile", "", "write a profile of hpcvet itself to this `FILE`")
	f.BoolVar(&o.version, "version", false, "name this build")
}

func (o *options) setShard(text string) error {
	k, n, _ := strings.Cut(text, "/")
	o.shard, _ = strconv.Atoi(k)
	o.shards, _ = strconv.Atoi(n)
	if o.shard < 1 || o.shard > o.shards {
		return errors.New("write it as K/N, with K from 1 to N")
	}
	return nil
}

// parse reads options and paths in any order, and compiler flags after "--".
func (o *options) parse(env *Env, args []string, declare func(*flag.FlagSet)) error {
	f := flag.NewFlagSet("hpcvet", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	declare(f)
	if i := slices.Index(args, "--"); i >= 0 {
		args, o.Flags = args[:i], args[i+1:]
	}
	for len(args) > 0 {
		if err := f.Parse(args); errors.Is(err, flag.ErrHelp) {
			usage(env.Stdout, f)
			return err
		} else if err != nil {
			return explainFlagError(err, f)
		}
		if args = f.Args(); len(args) > 0 {
			o.Paths, args = append(o.Paths, args[0]), args[1:]
		}
	}
	return nil
}

func explainFlagError(err error, f *flag.FlagSet) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return errors.New(strings.Replace(strings.Replace(err.Error(), "for flag -", "for -", 1), "flag needs an argument:", "a value must follow", 1))
	}
	var names []string
	f.VisitAll(func(known *flag.Flag) { names = append(names, "-"+known.Name) })
	hint := config.Hint(name, names)
	if len(name) > 1 && strings.ContainsRune("IDUW", rune(name[1])) || hint == "" {
		hint = "; compiler flags go after --, and hpcvet -help lists the options"
	}
	return fmt.Errorf("unknown option %s%s", name, hint)
}

func usage(w io.Writer, f *flag.FlagSet) {
	fmt.Fprint(w, `hpcvet checks OpenMP, OpenACC, CUDA, HIP, Kokkos, SYCL and RAJA code, in C, C++ and Fortran.

usage:
  hpcvet [options] PATH... [-- COMPILER-FLAGS]
  hpcvet [options] -p BUILD-DIR [PATH...]
`)
	for _, c := range commands() {
		fmt.Fprintf(w, "  hpcvet %-22s %s\n", c.name+" "+c.usage, c.summary)
	}
	fmt.Fprint(w, "\noptions:\n")
	f.VisitAll(func(option *flag.Flag) {
		value, text := flag.UnquoteUsage(option)
		fmt.Fprintf(w, "  -%-24s %s\n", option.Name+" "+value, text)
	})
	fmt.Fprint(w, "\nThe exit status is 0 if the code is clean, 1 for findings, and 2 if hpcvet could not run or finish.\n")
}
