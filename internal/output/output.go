// Package output writes findings in the command's formats.
package output

import (
	"io"

	"github.com/retryvet/retryvet/internal/report"
)

// Report is everything that a format may need.
type Report struct {
	Findings []report.Finding
	Dir      string
}

// Formats lists the names of the formats.
func Formats() []string { return []string{"text", "json"} }

// Write writes the report.
func Write(w io.Writer, r *Report) error { return writeText(w, r) }
