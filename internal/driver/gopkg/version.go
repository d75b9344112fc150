package gopkg

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// BuildID returns a hash of the running program and of the C, C++, CUDA and HIP
// files of the current module or workspace. The go command keys its cache of vet's
// results on it, and does not itself know .cu, .cuh or .hip files.
func BuildID() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	add := func(path string) {
		text, _ := os.ReadFile(path) // the check itself reports a file that cannot be read
		fmt.Fprintf(hash, "%q %x\n", path, sha256.Sum256(text))
	}
	add(program)
	root := workspace(dir)
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == ".git":
			return filepath.SkipDir
		case !entry.IsDir() && load.KindOf(path) != load.NotSource:
			add(path)
		}
		return nil
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// workspace returns the folder of the nearest go.work, or else go.mod, or else dir.
func workspace(dir string) string {
	for _, name := range []string{"go.work", "go.mod"} {
		for above, below := dir, ""; above != below; above, below = filepath.Dir(above), above {
			if _, err := os.Stat(filepath.Join(above, name)); err == nil {
				return above
			}
		}
	}
	return dir
}
