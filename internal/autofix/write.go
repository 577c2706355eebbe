package autofix

import (
	"fmt"
	"os"

	"github.com/retryvet/retryvet/internal/source"
)

// Write makes the change, unless the file has changed since it was analyzed.
func (c Change) Write() error {
	current, err := os.ReadFile(c.Path)
	if err != nil {
		return err
	}
	switch string(current) {
	case c.After: // fixed a moment ago, through a symlink in another package
		return nil
	case c.Before:
		return source.Write(c.Path, c.After)
	}
	return fmt.Errorf("%s %w", c.Path, source.ErrChanged)
}
