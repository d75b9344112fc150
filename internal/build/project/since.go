package project

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// git runs a command in a folder. A repository's configuration could otherwise name a program to run.
func git(dir string, args ...string) (string, error) {
	out, err := exec.Command("git", append([]string{"-C", dir, "-c", "core.fsmonitor="}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		line, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New("git says: " + strings.TrimPrefix(line, "fatal: "))
	}
	return string(out), err
}

// ChangedSince returns the files of the project's repository that differ from those
// of a commit: changed, removed or new, committed or not. Their paths hold no links to folders.
func (p *Project) ChangedSince(ref string) (map[string]bool, error) {
	top, err := git(p.start(), "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("-since needs a git repository around %s: %w", p.start(), err)
	}
	top = filepath.Clean(strings.TrimSuffix(top, "\n"))
	commit, err := git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("-since=%s: the repository has no such commit, branch or tag; a shallow clone may have to fetch it", ref)
	}
	changed := map[string]bool{}
	if err := addChanges(changed, top, strings.TrimSpace(commit)); err != nil {
		return nil, fmt.Errorf("-since=%s: %w", ref, err)
	}
	return changed, nil
}

// addChanges lists what differs from a commit, or all files if that is "".
func addChanges(changed map[string]bool, top, commit string) error {
	commands := [][]string{{"ls-files", "-z", "--others", "--exclude-standard"}, {"ls-files", "-z"}}
	if commit != "" {
		commands[1] = []string{"diff", "-z", "--name-only", "--no-renames", "--no-ext-diff", "--no-relative", "--ignore-submodules=none", commit, "--"}
	}
	for _, command := range commands {
		names, err := git(top, command...)
		if err != nil {
			return err
		}
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
			path := filepath.Join(top, name)
			changed[path] = true
			if inner := filepath.Join(path, ".git"); isFile(inner) || isDir(inner) {
				if err := addChanges(changed, path, submoduleAt(top, commit, name)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// submoduleAt returns the commit that a submodule had in one of its parent, or "" if it is new or lacks that commit.
func submoduleAt(top, commit, name string) string {
	then, err := git(top, "rev-parse", "--verify", "--quiet", commit+":"+name)
	if then = strings.TrimSpace(then); err != nil || commit == "" {
		return ""
	}
	if _, err := git(filepath.Join(top, name), "cat-file", "-e", then); err != nil {
		return ""
	}
	return then
}
