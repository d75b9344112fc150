package textfile

import (
	"errors"
	"fmt"
	"os"
)

// Overwrite changes the contents of a file from old to edited in place, so that
// it keeps its owner, mode, extended attributes and links. A copy of the old
// contents stays in the temporary folder until the new ones are on the disk.
func Overwrite(path string, old, edited []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := os.CreateTemp("", "hpcvet-backup-*")
	if err != nil {
		return err
	}
	if err := errors.Join(fill(backup, old), backup.Close()); err != nil {
		return errors.Join(err, os.Remove(backup.Name()))
	}
	if err = fill(file, edited); err != nil && fill(file, old) != nil {
		return fmt.Errorf("%w; the old text is in %s", err, backup.Name())
	}
	return errors.Join(err, os.Remove(backup.Name()))
}

func fill(file *os.File, data []byte) error {
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(data))), file.Sync())
}
