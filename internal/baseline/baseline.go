package baseline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/retryvet/retryvet/internal/fingerprint"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// Baseline is a baseline file, split by what one run can say about its entries.
type Baseline struct {
	path string
	// root is the file's folder, to which the paths of entries are relative.
	root               string
	inScope, elsewhere []fingerprint.Key
}

// New returns an empty baseline that is to be written at path.
func New(path string) (*Baseline, error) {
	root, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return &Baseline{path: path, root: root}, nil
}

// Open reads the baseline at path, for a run that looks at scope.
func Open(path string, scope Scope) (*Baseline, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	entries, err := Parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("cannot read baseline %s: %w\nThe file is left as it is. To start afresh, delete it and run with -write-baseline", path, err)
	}
	b, err := New(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if scope.covers(entry.Rule, filepath.Join(b.root, filepath.FromSlash(entry.File))) {
			b.inScope = append(b.inScope, entry)
		} else {
			b.elsewhere = append(b.elsewhere, entry)
		}
	}
	return b, nil
}

// Match says which findings the baseline accepts, and returns the entries in
// scope that no longer have a finding.
func (b *Baseline) Match(findings []report.Finding) (accepted []bool, stale []fingerprint.Key) {
	return fingerprint.Match(b.inScope, fingerprint.Keys(b.root, findings))
}

// Write replaces the entries in scope with findings and keeps the others. It
// returns the number of entries in the file.
func (b *Baseline) Write(findings []report.Finding) (int, error) {
	entries := slices.Concat(b.elsewhere, fingerprint.Keys(b.root, findings))
	text, err := Format(entries)
	if err != nil {
		return 0, err
	}
	return len(entries), source.Write(b.path, text)
}
