package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// newImport is a package that a fix adds to the file.
type newImport struct{ path, name string }

// Qualified returns how to write a package's member at a place, and imports the package if need be.
func (e *Editor) Qualified(at token.Pos, pkgPath, member string) string {
	if pkgPath == e.Pass.Pkg.Path() {
		return e.unshadowed(at, e.Pass.Pkg, member)
	}
	for _, spec := range e.File.Imports {
		name := e.Info.PkgNameOf(spec)
		switch {
		case name == nil || importPath(spec) != pkgPath || name.Name() == "_":
		case name.Name() == ".":
			return e.unshadowed(at, name.Imported(), member)
		case e.Lookup(at, name.Name()) == name:
			return name.Name() + "." + member
		default:
			return e.spoil()
		}
	}
	wanted := newImport{pkgPath, e.packageName(pkgPath)}
	if wanted.name == "" || e.Lookup(at, wanted.name) != nil {
		return e.spoil()
	}
	if !slices.Contains(e.imports, wanted) {
		e.imports = append(e.imports, wanted)
		e.batch.packageNames[pkgPath] = wanted.name
	}
	return wanted.name + "." + member
}

func (e *Editor) unshadowed(at token.Pos, pkg *types.Package, member string) string {
	if obj := e.Lookup(at, member); obj == nil || obj != pkg.Scope().Lookup(member) {
		return e.spoil()
	}
	return member
}

// CanImport reports whether the file may import a package without a change to go.mod.
func (e *Editor) CanImport(pkgPath string) bool { return e.packageName(pkgPath) != "" }

// packageName returns "" unless the package is standard, is imported by this package, or is
// imported by such a package from the same repository.
func (e *Editor) packageName(pkgPath string) string {
	name := ""
	for _, file := range e.Pass.Files {
		if file != e.File && e.InTest(file) {
			continue // not every driver shows the tests
		}
		for _, spec := range file.Imports {
			direct := e.Info.PkgNameOf(spec)
			if direct == nil {
				continue
			}
			if importPath(spec) == pkgPath {
				return direct.Imported().Name()
			}
			for _, indirect := range direct.Imported().Imports() {
				if indirect.Path() == pkgPath && repository(pkgPath) == repository(importPath(spec)) {
					name = indirect.Name()
				}
			}
		}
	}
	switch {
	case slices.Contains(strings.Split(pkgPath, "/"), "internal"):
		return ""
	case e.batch.standard(pkgPath):
		return path.Base(strings.TrimSuffix(pkgPath, "/v2"))
	}
	return name
}

// InTest reports whether a node is in a test file.
func (e *Editor) InTest(n ast.Node) bool {
	return strings.HasSuffix(e.Pass.Fset.File(n.Pos()).Name(), "_test.go")
}

func (b *Batch) standard(pkgPath string) bool {
	first, _, _ := strings.Cut(pkgPath, "/")
	own, _, _ := strings.Cut(b.pass.Pkg.Path(), "/")
	return !strings.Contains(first, ".") && first != own
}

func repository(pkgPath string) string {
	parts := strings.Split(pkgPath, "/")
	return strings.Join(parts[:min(3, len(parts))], "/")
}

func importPath(spec *ast.ImportSpec) string {
	unquoted, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return unquoted
}
