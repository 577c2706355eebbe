package vettool

import (
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// A role says whether a package's findings are wanted.
//
// go vet caches the output for a package under one key, whether the package was
// a target or only imported by one. If an imported package kept silent, a later
// run with it as a target would replay the silence. So the user's own packages
// report in both cases, unless as targets they would have another key.
type role uint8

const (
	target role = iota
	dependency
	// A standIn is only imported, but its output may be replayed for a target.
	standIn
)

func roleOf(config *unitchecker.Config, rewritesFiles bool) role {
	if !config.VetxOnly {
		return target
	}
	module := moduleOf(config)
	// A target of -fix is never served from an entry that lacks the fixed files.
	if module.Path == "" || module.Version != "" || rewritesFiles || alwaysHasTests(config) {
		return dependency
	}
	return standIn
}

// moduleOf reads the module as Go 1.27 gives it, or as Go 1.26 does.
func moduleOf(config *unitchecker.Config) *analysis.Module {
	if config.Module != nil {
		return config.Module
	}
	// Go 1.26 sets only the deprecated fields.
	return &analysis.Module{Path: config.ModulePath, Version: config.ModuleVersion, GoVersion: config.GoVersion}
}

// alwaysHasTests reports whether the package, as a target, is compiled with test
// files. Those behind a //go:build line do not count: tags are not in the key.
func alwaysHasTests(config *unitchecker.Config) bool {
	entries, _ := os.ReadDir(config.Dir) // with none, the package reports
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		path := filepath.Join(config.Dir, name)
		if !strings.HasSuffix(name, "_test.go") || name[0] == '.' || name[0] == '_' || slices.Contains(config.IgnoredFiles, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") {
			return false
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text) {
					return false
				}
			}
		}
		return true
	})
}

// builtForTest marks a package that has test files or imports one that has.
// go vet analyzes such a copy besides the plain package, under the same name.
type builtForTest struct{}

func (*builtForTest) AFact() {}

func markIfBuiltForTest(pass *analysis.Pass) bool {
	forTest := false
	for _, file := range pass.Files {
		forTest = forTest || strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
	}
	for _, imported := range pass.Pkg.Imports() {
		forTest = forTest || pass.ImportPackageFact(imported, new(builtForTest))
	}
	if forTest {
		pass.ExportPackageFact(new(builtForTest))
	}
	return forTest
}
