package catalog_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/clitest"
)

// declarations holds the real packages that catalog names refer to, by import path.
// Each is type-checked without its other imports, so that nothing needs to be compiled.
type declarations map[string]*types.Package

// split cuts "import/path.Type.Method" into its path and the rest.
func split(name string) (path, rest string) {
	for i := strings.LastIndexByte(name, '/') + 1; i+1 < len(name); i++ {
		if name[i] == '.' && token.IsExported(name[i+1:]) {
			return name[:i], name[i+1:]
		}
	}
	return name, ""
}

// loadDeclarations finds the packages of the names in the standard library and in
// every major version that a module under testdata requires.
func loadDeclarations(t *testing.T, names []string) declarations {
	t.Helper()
	loaded := declarations{}
	for _, module := range []string{"libraries", "cases"} {
		dir := filepath.Join(clitest.Checkout(), "testdata", module)
		required := decode[struct{ Require []struct{ Path string } }](t, clitest.Run(t, dir, "go", "mod", "edit", "-json").Expect(t, 0).Stdout).Require
		var paths []string
		for _, name := range names {
			path, _ := split(name)
			if catalog.IsStandard(path) {
				paths = append(paths, path)
			}
			for _, library := range required {
				if below, ok := strings.CutPrefix(catalog.Versionless(path)+"/", catalog.Versionless(library.Path)+"/"); ok {
					paths = append(paths, strings.TrimSuffix(library.Path+"/"+below, "/"))
				}
			}
		}
		slices.Sort(paths)
		found, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedFiles}, slices.Compact(paths)...)
		if err != nil {
			t.Fatal(err)
		}
		// Terraform's helper/resource has aliases for the types of helper/retry, which sorts after it.
		slices.SortFunc(found, func(a, b *packages.Package) int { return strings.Compare(b.PkgPath, a.PkgPath) })
		for _, pkg := range found {
			if len(pkg.GoFiles) > 0 && loaded[pkg.PkgPath] == nil {
				loaded[pkg.PkgPath] = loaded.check(t, pkg)
			}
		}
	}
	return loaded
}

// Import gives the type checker the packages that are loaded already.
func (d declarations) Import(path string) (*types.Package, error) {
	if d[path] == nil {
		return nil, errors.ErrUnsupported
	}
	return d[path], nil
}

func (d declarations) check(t *testing.T, pkg *packages.Package) *types.Package {
	t.Helper()
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: d, IgnoreFuncBodies: true, Error: func(error) {}}
	checked, _ := config.Check(pkg.PkgPath, fset, files, nil) // the missing imports are errors
	return checked
}

// lookUp returns what a name denotes in each major version that has it.
func (d declarations) lookUp(name string) (objects []types.Object) {
	path, rest := split(name)
	for _, pkg := range d {
		if pkg.Path() == path || catalog.Versionless(pkg.Path()) == path {
			if object := find(pkg, rest); object != nil {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

// find looks up "Name" or "Type.Member". A promoted method does not count: the
// analyzer knows it by the type that declares it.
func find(pkg *types.Package, name string) types.Object {
	outer, member, isMember := strings.Cut(name, ".")
	owner := pkg.Scope().Lookup(outer)
	if owner == nil || !isMember {
		return owner
	}
	object, _, _ := types.LookupFieldOrMethod(owner.Type(), true, pkg, member)
	if method, ok := object.(*types.Func); ok {
		declarer, _, _ := strings.Cut(strings.TrimPrefix(fmt.Sprint(method.Signature().Recv().Type()), "*"), "[")
		if declarer != pkg.Path()+"."+outer {
			return nil
		}
	}
	return object
}
