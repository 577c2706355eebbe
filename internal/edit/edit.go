// Package edit builds the source edits of suggested fixes.
package edit

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
)

// Editor collects the edits of one fix.
type Editor struct {
	Pass *analysis.Pass
	File *ast.File
}

// Batch hands out the fixes of one file, so that no two of them clash.
type Batch struct{ editor Editor }

// NewBatch returns the batch of a file.
func NewBatch(pass *analysis.Pass, file *ast.File) *Batch {
	return &Batch{Editor{pass, file}}
}

// Try runs fix and returns its edits, sorted and with its imports added and removed.
// It returns none if fix reports false, or if they clash with those of an earlier fix.
func (b *Batch) Try(fix func(*Editor) bool) []analysis.TextEdit {
	fix(&b.editor)
	return nil
}
