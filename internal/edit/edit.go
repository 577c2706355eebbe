// Package edit builds the source edits of suggested fixes, and answers their questions about
// syntax, scopes and types. It knows nothing of retries: what needs a site belongs in siteedit.
//
// A fix describes its change to an Editor and need not indent what it writes: the
// declarations that it touches are formatted. A step that cannot be done, such as naming a
// package that is out of reach, spoils the fix, so steps return no errors. What is left
// must type-check.
package edit

import (
	"go/ast"
	"go/types"
	"go/version"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// Editor collects the edits of one fix.
type Editor struct {
	Pass *analysis.Pass
	File *ast.File
	Info *types.Info

	batch   *Batch
	changes []change
	imports []newImport
	names   []localName
	spoiled bool
}

// Batch hands out the fixes of one file, so that no two of them clash.
type Batch struct {
	pass *analysis.Pass
	file *ast.File
	src  *source // nil if the file cannot be edited
	root inspector.Cursor

	accepted []change
	names    []localName
	// slots holds the insertions of imports that later fixes may repeat.
	slots map[newImport]change
	// packageNames holds the name of each package that a fix has asked to import, by path.
	packageNames map[string]string
}

// NewBatch returns the batch of a file.
func NewBatch(pass *analysis.Pass, file *ast.File) *Batch {
	return &Batch{
		pass: pass, file: file, src: readSource(pass, file),
		root: inspector.New(pass.Files).Root(), slots: map[newImport]change{}, packageNames: map[string]string{},
	}
}

// Try runs fix and returns its edits, sorted and with its imports added and removed.
// It returns none if fix reports false, if the result does not type-check, or if they clash
// with those of an earlier fix. Each fix stands alone, as a user may filter the others out.
func (b *Batch) Try(fix func(*Editor) bool) []analysis.TextEdit {
	if b.src == nil {
		return nil
	}
	e := &Editor{Pass: b.pass, File: b.file, Info: b.pass.TypesInfo, batch: b}
	if !fix(e) || e.spoiled {
		return nil
	}
	code, ok := b.formatted(e.changes)
	if !ok || len(code) == 0 || slices.ContainsFunc(code, b.clashes) {
		return nil
	}
	imports, slots, ok := b.settleImports(code, e.imports)
	if !ok {
		return nil
	}
	unseen := slices.DeleteFunc(slices.Clone(imports), b.isSlot)
	together := slices.Concat(b.accepted, unseen, code)
	if slices.ContainsFunc(unseen, b.clashes) || len(b.accepted) > 0 && !b.compiles(together) {
		return nil
	}
	b.accepted, b.names, b.slots = together, append(b.names, e.names...), slots
	return b.src.textEdits(slices.Concat(imports, code))
}

func (b *Batch) clashes(c change) bool { return slices.ContainsFunc(b.accepted, c.clashes) }

// Attempt runs one way of fixing, and takes its edits back unless it succeeds, so that
// another way can be tried.
func (e *Editor) Attempt(fix func() bool) bool {
	before := *e
	if fix() && !e.spoiled {
		return true
	}
	*e = before
	return false
}

// GoAtLeast reports whether the file may use the language and library of a release such as "go1.22".
func (e *Editor) GoAtLeast(release string) bool {
	have := e.Info.FileVersions[e.File]
	if have == "" {
		have = e.Pass.Pkg.GoVersion()
	}
	return version.Compare(have, release) >= 0
}

// spoil gives the fix up. It returns text to stand in for what could not be written.
func (e *Editor) spoil() string {
	e.spoiled = true
	return "_"
}
