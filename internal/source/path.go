package source

import (
	"fmt"
	"path/filepath"

	"github.com/retryvet/retryvet/internal/report"
)

// Relative returns the path of file from dir, with forward slashes.
func Relative(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Display returns the path that a user in dir is shown: relative below dir,
// absolute elsewhere.
func Display(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return file
}

// Place returns "path:line:col" for a user in dir.
func Place(dir string, at report.Range) string {
	return fmt.Sprintf("%s:%d:%d", Display(dir, at.File), at.Start.Line, at.Start.Column)
}
