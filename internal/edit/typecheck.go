package edit

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
)

var errNotImported = errors.New("not imported by the package")

// typeCheck checks the file with the changes made, and returns the paths of the imports that
// it does not use. Drivers agree only on the types of direct imports, so uses of any other
// package go unchecked. The other files lend their declarations, which keeps this cheap.
func (b *Batch) typeCheck(changes []change) (unused []string, ok bool) {
	text, ok := b.src.apply(0, len(b.src.text), changes)
	if !ok {
		return nil, false
	}
	fset := token.NewFileSet()
	var files []*ast.File
	imported := importer{known: map[string]*types.Package{}, names: b.packageNames}
	for _, file := range b.pass.Files {
		fset.AddExistingFiles(b.pass.Fset.File(file.FileStart))
		for _, spec := range file.Imports {
			if name := b.pass.TypesInfo.PkgNameOf(spec); name != nil {
				imported.known[importPath(spec)] = name.Imported()
			}
		}
		if file != b.file {
			files = append(files, withoutBodies(file))
		}
	}
	edited, err := parser.ParseFile(fset, b.src.file.Name(), text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	config := types.Config{
		Importer: imported, Sizes: b.pass.TypesSizes, GoVersion: b.pass.Pkg.GoVersion(),
		Error: func(err error) {
			var fault types.Error
			if errors.As(err, &fault) && fault.Pos >= edited.FileStart && !inImport(edited, fault.Pos) {
				ok = false
			}
		},
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}}
	_, _ = config.Check(b.pass.Pkg.Path(), fset, append(files, edited), info) // Error has seen what matters
	return unusedImports(edited, info), ok
}

// compiles reports whether the file type-checks with the changes, and uses all its imports.
func (b *Batch) compiles(changes []change) bool {
	unused, ok := b.typeCheck(changes)
	return ok && len(unused) == 0
}

type importer struct {
	known map[string]*types.Package
	names map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.known[path]; pkg != nil {
		return pkg, nil
	}
	if name := i.names[path]; name != "" {
		// The checker would name its own stand-in after the path's last element, such as "v2".
		return types.NewPackage(path, name), errNotImported
	}
	return nil, errNotImported
}

func withoutBodies(file *ast.File) *ast.File {
	bare := *file
	bare.Decls = slices.Clone(file.Decls)
	for i, decl := range bare.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			bare.Decls[i] = &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: fn.Type}
		}
	}
	return &bare
}

func inImport(file *ast.File, pos token.Pos) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Pos() <= pos && pos < spec.End() })
}

func unusedImports(file *ast.File, info *types.Info) []string {
	used, dotted := map[types.Object]bool{}, map[*types.Package]bool{}
	for id := range references(file) {
		if obj := info.Uses[id]; obj != nil {
			used[obj] = true
			dotted[obj.Pkg()] = dotted[obj.Pkg()] || obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
		}
	}
	var unused []string
	for _, spec := range file.Imports {
		name := info.PkgNameOf(spec)
		if name != nil && name.Name() != "_" && !used[name] && !dotted[name.Imported()] {
			unused = append(unused, importPath(spec))
		}
	}
	return unused
}
