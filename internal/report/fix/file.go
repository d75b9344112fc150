package fix

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// Diff returns the unified diff of two texts, or "" if they are the same.
func Diff(oldName, newName string, before, after []byte) string {
	return udiff.Unified(oldName, newName, string(before), string(after))
}

// ErrChanged is the error for a file that is no longer the one that was checked.
var ErrChanged = errors.New("the file changed while it was being checked")

// Write replaces the text of a file, which must still be checked. It keeps
// the file's encoding and mode, and writes through a symbolic link.
func Write(path string, checked, edited []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, encoding, err := textfile.Decode(raw)
	if err != nil || !bytes.Equal(text, checked) {
		return ErrChanged
	}
	if again, err := textfile.Encode(text, encoding); err != nil || !bytes.Equal(again, raw) {
		return errors.New("the file is not well-formed UTF-16, and writing it would change more than the fix")
	}
	if raw, err = textfile.Encode(edited, encoding); err != nil {
		return err
	}
	return textfile.Replace(path, raw, info.Mode())
}
