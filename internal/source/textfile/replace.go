package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace gives the file at path new contents in one step, so that a reader or
// a crash sees either the old file or the new one.
func Replace(path string, data []byte, mode fs.FileMode) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, mode) // a link, a pipe or a device stays what it is
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".hpcvet-*")
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: pathError.Err}
	} else if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}
