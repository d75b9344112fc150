package fix

import (
	"bytes"
	"errors"
	"os"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// Diff returns the unified diff of two texts, or "" if they are the same.
func Diff(oldName, newName string, before, after []byte) string {
	return udiff.Unified(oldName, newName, string(before), string(after))
}

// ErrChanged is the error for a file that is no longer the one that was checked.
var ErrChanged = errors.New("the file changed while it was being checked")

// Write replaces the text of a file, which must still be checked. The file
// keeps its encoding, and all that the file system knows of it.
func Write(path string, checked, edited []byte) error {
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
	text, err := textfile.Decode(raw)
	if err != nil || !bytes.Equal(text, checked) {
		return ErrChanged
	}
	if again, err := textfile.Encode(text, raw); err != nil || !bytes.Equal(again, raw) {
		return errors.New("the file is not well-formed UTF-16, and writing it would change more than the fix")
	}
	encoded, err := textfile.Encode(edited, raw)
	if err != nil {
		return err
	}
	return textfile.Overwrite(path, raw, encoded)
}
