package golist

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

// addCgoFiles gives each cgo package the file in which cgo declares the C names
// that it uses. The package's own files stay as written, so that offsets hold.
func (t *goTool) addCgoFiles(ctx context.Context, packages []*Package) error {
	var patterns []string
	for _, pkg := range packages {
		if pkg.Cgo && pkg.Error == "" {
			patterns = append(patterns, pkg.Path)
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	// A package given as a list of files has no path, and cannot be listed with others.
	const fileList = "command-line-arguments"
	queries := [][]string{slices.DeleteFunc(slices.Clone(patterns), func(path string) bool { return path == fileList })}
	if slices.Contains(patterns, fileList) {
		queries = append(queries, t.Patterns)
	}
	compiled := map[string]*listedPackage{}
	for _, patterns := range queries {
		if len(patterns) == 0 {
			continue
		}
		listed, err := t.goList(ctx, patterns, "-compiled", "-json=ImportPath,GoFiles,CompiledGoFiles,Error")
		if err != nil {
			return err
		}
		for _, pkg := range listed {
			compiled[pkg.ImportPath] = pkg
		}
	}
	for _, pkg := range packages {
		if pkg.Cgo && pkg.Error == "" {
			pkg.Error = addCgoFile(pkg, compiled[pkg.Path])
		}
	}
	return nil
}

// addCgoFile returns what went wrong, if anything.
func addCgoFile(pkg *Package, compiled *listedPackage) string {
	switch {
	case compiled != nil && compiled.Error != nil:
		return compiled.Error.String()
	case compiled == nil || len(compiled.CompiledGoFiles) <= len(compiled.GoFiles):
		return "cgo failed; go build says why"
	}
	// The generated files follow the plain ones, declarations first.
	content, err := os.ReadFile(compiled.CompiledGoFiles[len(compiled.GoFiles)])
	if err != nil {
		return err.Error()
	}
	pkg.Files = append(pkg.Files, File{Path: filepath.Join(pkg.Dir, "_cgo_gotypes.go"), Content: content})
	return ""
}
