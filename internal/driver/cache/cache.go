// Package cache keeps values on disk between runs, under keys that name all that
// they depend on. Whatever goes wrong with it costs time and nothing else.
package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	disk "github.com/rogpeppe/go-internal/cache"
)

// Variable names the cache's folder in the environment, or says "off".
const Variable = "HPCVET_CACHE"

// Cache is a folder that runs may share. A nil one holds nothing.
type Cache struct {
	disk  *disk.Cache
	build string
}

// Open returns the cache that the environment names, or nil if it is off or cannot be used.
func Open() *Cache {
	dir := os.Getenv(Variable)
	if dir == "off" {
		return nil
	} else if dir == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(users, "hpcvet")
	}
	return OpenIn(dir)
}

// OpenIn returns the cache in a folder, or nil if that cannot be used.
func OpenIn(dir string) *Cache {
	build, err := buildID()
	if err != nil || os.MkdirAll(dir, 0o700) != nil { // findings quote the user's code
		return nil
	}
	opened, err := disk.Open(dir)
	if err != nil {
		return nil
	}
	return &Cache{opened, build}
}

// buildID tells this program from any other. The linker puts a digest of all
// its inputs near the start of the file, so the rest need not be read.
func buildID() (string, error) {
	const linkersNote = 32 << 10
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	h := sha256.New()
	if _, err := io.CopyN(h, file, linkersNote); err != nil {
		return "", err
	}
	size, err := file.Seek(0, io.SeekEnd)
	info, _ := debug.ReadBuildInfo() // for a build whose digest was left out
	fmt.Fprint(h, size, info)
	return string(h.Sum(nil)), err
}

// Key names a value.
type Key disk.ActionID

// Key returns the key for this build and for what describe writes.
func (c *Cache) Key(describe func(io.Writer)) Key {
	h := sha256.New()
	io.WriteString(h, c.build)
	describe(h)
	return Key(h.Sum(nil))
}

// Trim removes what no run has used for some days. It does so at most once a day.
func (c *Cache) Trim() {
	if c != nil {
		_ = c.disk.Trim()
	}
}
