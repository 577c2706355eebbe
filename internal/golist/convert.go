package golist

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// listedFields leaves out what is costly for go list to work out, such as Deps and EmbedFiles.
const listedFields = "ImportPath,Name,Dir,ForTest,GoFiles,CgoFiles,HFiles,Imports,ImportMap,Standard,DepOnly,Match,Module,Error"

// listedPackage is a package as go list prints it.
type listedPackage struct {
	ImportPath, Name, Dir, ForTest             string
	GoFiles, CgoFiles, HFiles, CompiledGoFiles []string
	Imports, Match                             []string
	ImportMap                                  map[string]string
	Standard, DepOnly                          bool
	Module                                     *listedModule
	Error                                      *listedError
}

type listedModule struct {
	Path, Version, Dir, GoVersion string
	Replace                       *listedModule
}

type listedError struct{ Pos, Err string }

func (e *listedError) String() string {
	if e.Pos == "" {
		return e.Err
	}
	return e.Pos + ": " + e.Err
}

func (p *listedPackage) path() string {
	path, _, _ := strings.Cut(p.ImportPath, " [")
	return path
}

// isTestMain reports whether the package is the generated main of a test binary.
func (p *listedPackage) isTestMain() bool {
	return p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test") && len(p.Match) == 0
}

func (p *listedPackage) editable() bool {
	module := p.Module
	if module == nil || module.Version == "" {
		return !p.Standard
	}
	return module.Replace != nil && InLocalFolder(p.Dir, p.path(), module.Path)
}

// InLocalFolder reports whether a package of a required module comes from a
// folder named in a replace directive, and so from neither the module cache nor
// a vendor folder. It goes by dir, because go vet tells its tool nothing else.
func InLocalFolder(dir, pkgPath, modulePath string) bool {
	dir = filepath.ToSlash(dir)
	root := dir
	for range strings.Count(strings.TrimPrefix(pkgPath, modulePath), "/") {
		root = filepath.Dir(root)
	}
	vendored := strings.HasSuffix(dir, "/vendor/"+strings.TrimSuffix(pkgPath, "_test"))
	return !vendored && !strings.Contains(filepath.Base(root), "@v")
}

// convert returns the targets and what they import, imports first.
func convert(listed []*listedPackage) []*Package {
	byID := make(map[string]*listedPackage, len(listed))
	for _, pkg := range listed {
		byID[pkg.ImportPath] = pkg
	}
	isTarget := func(pkg *listedPackage) bool {
		switch {
		case pkg.Error == nil && len(pkg.GoFiles)+len(pkg.CgoFiles) == 0, pkg.ImportPath == "unsafe":
			return false
		case pkg.ForTest != "":
			return pkg.path() == pkg.ForTest || pkg.path() == pkg.ForTest+"_test"
		case pkg.isTestMain():
			return pkg.Error != nil
		}
		// As under go vet, a package with its tests takes the place of the plain one.
		return !pkg.DepOnly && byID[pkg.ImportPath+" ["+pkg.ImportPath+".test]"] == nil
	}

	var packages []*Package
	seen := map[string]bool{}
	var visit func(id string)
	visit = func(id string) {
		if seen[id] {
			return
		}
		seen[id] = true
		pkg := &Package{ID: id, Path: id, Error: "go list does not know this package"}
		if source := byID[id]; source != nil {
			pkg = newPackage(source)
			pkg.Target = isTarget(source)
		}
		for _, imported := range pkg.Imports {
			visit(imported)
		}
		packages = append(packages, pkg)
	}
	for _, pkg := range listed {
		if isTarget(pkg) {
			visit(pkg.ImportPath)
		}
	}
	return packages
}

func newPackage(listed *listedPackage) *Package {
	pkg := &Package{
		ID: listed.ImportPath, Path: listed.path(), Dir: listed.Dir,
		ImportMap: listed.ImportMap, Editable: listed.editable(), Cgo: listed.needsCgo(),
	}
	if listed.Error != nil {
		pkg.Error = listed.Error.String()
		return pkg
	}
	if module := listed.Module; module != nil {
		// The go command reads a go.mod with no go line as Go 1.16.
		pkg.Module = &analysis.Module{Path: module.Path, GoVersion: "go" + cmp.Or(module.GoVersion, "1.16")}
		if !pkg.Editable {
			pkg.Module.Version = module.Version
		}
	}
	for _, name := range slices.Concat(listed.GoFiles, listed.CgoFiles) {
		pkg.Files = append(pkg.Files, File{Path: filepath.Join(listed.Dir, name)})
	}
	imports := slices.Clone(listed.Imports)
	if pkg.Cgo {
		imports = append(imports, "runtime/cgo", "syscall") // as cgo's output does
	}
	slices.Sort(imports)
	pkg.Imports = slices.DeleteFunc(slices.Compact(imports), func(id string) bool { return id == "C" || id == "unsafe" })
	return pkg
}
