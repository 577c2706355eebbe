// Package source reads analyzed files and names places in them.
package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/retryvet/retryvet/internal/report"
)

// BOM is the byte order mark. Go counts it in columns; editors do not.
const BOM = "\uFEFF"

// ErrChanged says that a file no longer has the contents that were analyzed.
var ErrChanged = errors.New("changed since it was analyzed; run retryvet again")

// File is the contents of a source file.
type File struct {
	Text  string
	lines []string
}

// NewFile returns the file that holds text.
func NewFile(text string) *File {
	return &File{Text: text, lines: strings.Split(text, "\n")}
}

// Line returns a line, counted from 1, without its ending or a byte order mark.
func (f *File) Line(number int) string {
	return strings.TrimPrefix(strings.TrimSuffix(f.rawLine(number), "\r"), BOM)
}

// Before returns the text on a position's line that precedes it, without a byte
// order mark. Its length in any unit gives the column in that unit.
func (f *File) Before(at report.Position) string {
	line := f.rawLine(at.Line)
	return strings.TrimPrefix(line[:min(max(at.Column-1, 0), len(line))], BOM)
}

func (f *File) rawLine(number int) string {
	// A //line directive can name a line that does not exist.
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.lines[number-1]
}

// Files reads each file once.
type Files struct {
	digests map[string][32]byte
	read    map[string]*File
}

// NewFiles returns a reader that holds files to the SHA-256 digests, by
// absolute path, that they had when they were analyzed.
func NewFiles(digests map[string][32]byte) *Files {
	return &Files{digests: digests, read: map[string]*File{}}
}

// Read returns the file at path, or ErrChanged.
func (s *Files) Read(path string) (*File, error) {
	if file, ok := s.read[path]; ok {
		return file, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if digest, known := s.digests[path]; known && digest != sha256.Sum256(content) {
		return nil, fmt.Errorf("%s %w", path, ErrChanged)
	}
	s.read[path] = NewFile(string(content))
	return s.read[path], nil
}
