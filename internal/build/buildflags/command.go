package buildflags

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/hpcvet/hpcvet/front"
)

// Command reads a whole compile command, the compiler's name included.
func Command(argv []string, place Place) (Flags, error) {
	flags := Flags{Options: front.Options{FlagsKnown: true}}
	for len(argv) > 1 && isLauncher(argv[0]) {
		if argv[0] == "HIP_PLATFORM=nvidia" || argv[0] == "HIP_PLATFORM=nvcc" {
			flags.Options.Switches |= front.HIPOnNVIDIA
		}
		argv = argv[1:]
	}
	if len(argv) == 0 {
		return Flags{}, errors.New("the command is empty")
	}
	r := &reader{Flags: &flags, place: place, windows: isWindowsPath(place.Dir) || isWindowsPath(argv[0])}
	r.chooseCompiler(argv[0])
	err := r.read(argv[1:])
	return flags, err
}

// isLauncher reports whether the word stands in front of the real compiler.
func isLauncher(word string) bool {
	switch name, _ := programName(word); name {
	case "ccache", "sccache", "buildcache", "distcc", "icecc", "env", "time", "nice", "scorep":
		return true
	}
	name, _, assigns := strings.Cut(word, "=")
	return assigns && !strings.ContainsAny(name, `/\-`)
}

// SplitCommand splits a command that ran in the folder dir into its arguments.
func SplitCommand(command, dir string) ([]string, error) {
	return Split(command, isWindowsPath(dir) || isWindowsPath(strings.TrimLeft(command, `" `)))
}

// Split splits text into arguments by the rules of a POSIX shell or of Windows.
func Split(text string, windows bool) ([]string, error) {
	if windows {
		return splitWindows(text), nil
	}
	args, err := shellquote.Split(text)
	if err != nil {
		return nil, fmt.Errorf("cannot split the command: %s", strings.ToLower(err.Error()))
	}
	return args, nil
}

// splitWindows follows the C runtime: backslashes are plain unless they stand
// before a quote, where each pair is one and an odd one makes the quote plain.
func splitWindows(text string) []string {
	var args []string
	var word strings.Builder
	started, quoted := false, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			n := len(text[i:]) - len(strings.TrimLeft(text[i:], `\`))
			if i += n; i < len(text) && text[i] == '"' {
				word.WriteString(strings.Repeat(`\`, n/2))
				if n%2 == 1 {
					word.WriteByte('"')
					i++
				}
			} else {
				word.WriteString(strings.Repeat(`\`, n))
			}
			i--
		case c == '"' && quoted && strings.HasPrefix(text[i+1:], `"`):
			word.WriteByte('"')
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && strings.IndexByte(" \t\r\n", c) >= 0:
			if started {
				args = append(args, word.String())
			}
			word.Reset()
			started = false
			continue
		default:
			word.WriteByte(c)
		}
		started = true
	}
	if started {
		args = append(args, word.String())
	}
	return args
}

// splitCommas splits one of nvcc's lists. A comma is plain inside quotes or
// after a backslash.
func splitCommas(list string) []string {
	var items []string
	var item strings.Builder
	quoted := false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '\\' && strings.HasPrefix(list[i+1:], ","):
			item.WriteByte(',')
			i++
		case c == ',' && !quoted:
			items = append(items, item.String())
			item.Reset()
		default:
			quoted = quoted != (c == '"')
			item.WriteByte(c)
		}
	}
	return append(items, item.String())
}
