package pp

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"unsafe"
)

// Digest stands for what a path holds: a file's bytes, or the reason why it cannot be read. It is zero if nothing is there.
type Digest [sha256.Size]byte

func digestOf(raw []byte, err error) Digest {
	switch {
	case err == nil:
		return sha256.Sum256(raw)
	case errors.Is(err, fs.ErrNotExist):
		return Digest{}
	}
	digest := sha256.Sum256([]byte(err.Error()))
	digest[0]++ // unlike that of a file which holds the message
	return digest
}

// thaw returns the bytes of a string, which must not be written.
func thaw(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Digest reads a path anew, and keeps nothing.
func (c *Cache) Digest(path string) Digest {
	raw, _, err := c.read(path)
	return digestOf(raw, err)
}

// Note is told of a path that was looked at, and of what was seen there. It may be called from several goroutines.
type Note func(path string, seen Digest)

// Files is one unit's way to the cache. If Note is set, it is told of each path.
type Files struct {
	*Cache
	Note Note
}

// Text returns a file's text.
func (f Files) Text(path string) (string, error) {
	s, err := f.open(path)
	if err != nil {
		return "", err
	}
	return s.text, nil
}

// Bytes returns a file as it is stored.
func (f Files) Bytes(path string) ([]byte, error) {
	raw, _, err := f.read(path)
	return raw, err
}

func (f Files) open(path string) (*source, error) {
	e := f.entry(path)
	if f.Note != nil {
		f.Note(path, e.digest())
	}
	return e.source, e.err
}

func (f Files) read(path string) ([]byte, fs.FileInfo, error) {
	raw, info, err := f.Cache.read(path)
	if f.Note != nil {
		f.Note(path, digestOf(raw, err))
	}
	return raw, info, err
}
