package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces or creates a file atomically. An existing file keeps its mode,
// and a symlink stays one: its target is replaced.
func Write(path, text string) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicwriter.WriteFile(path, []byte(text), 0o644)
	} else if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, []byte(text), info.Mode())
}
