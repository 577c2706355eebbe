package golist

import (
	"go/build"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// repeatable reports whether the listing follows from its inputs alone. An
// error may heal by itself, as when a download succeeds.
func (t *goTool) repeatable(packages []*Package) bool {
	inModule := t.env["GOMOD"] != "" && t.env["GOMOD"] != os.DevNull
	redirected := strings.Contains(t.env["GOFLAGS"], "-modfile") || strings.Contains(t.env["GOFLAGS"], "-overlay")
	return (inModule || t.workFile() != "") && !redirected && len(t.Overlay) == 0 &&
		!slices.ContainsFunc(packages, func(pkg *Package) bool { return pkg.Error != "" })
}

func (t *goTool) workFile() string {
	if t.env["GOWORK"] == "off" {
		return ""
	}
	return t.env["GOWORK"]
}

// inputSet collects inputs, as yet without stamps.
type inputSet map[input]bool

func (s inputSet) add(aspect aspect, path ...string) {
	s[input{Aspect: aspect, Path: filepath.Join(path...)}] = true
}

// inputs returns all that go list looked at to give this answer.
func (t *goTool) inputs(listed []*listedPackage) []input {
	set := inputSet{}
	set.add(content, t.env["GOENV"])
	roots := set.addModules(t.env["GOMOD"], t.workFile())
	for _, pattern := range t.Patterns {
		prefix, _, wild := strings.Cut(pattern, "...")
		switch {
		case wild && filepath.IsAbs(pattern):
			set.addTree(filepath.Dir(prefix))
		case wild && build.IsLocalImport(filepath.ToSlash(pattern)):
			set.addTree(filepath.Join(t.Dir, filepath.Dir(prefix)))
		case wild || pattern == "all" || pattern == "work":
			for _, root := range roots {
				set.addTree(root)
			}
		}
	}
	for _, pkg := range listed {
		if !pkg.isTestMain() {
			set.addPackage(pkg)
		}
	}
	return slices.Collect(maps.Keys(set))
}

// addModules adds the files that select module versions, and returns the folders of the local modules.
func (s inputSet) addModules(goMod, goWork string) []string {
	var roots []string
	addRoot := func(from, dir string) string {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(filepath.Dir(from), dir)
		}
		roots = append(roots, dir)
		s.add(content, dir, "go.mod")
		return filepath.Join(dir, "go.mod")
	}
	addReplacements := func(from string, replacements []*modfile.Replace) {
		for _, replacement := range replacements {
			if replacement.New.Version == "" {
				addRoot(from, replacement.New.Path)
			}
		}
	}
	// The go command has just accepted these files, so errors need no report.
	addMain := func(from, dir string) {
		path := addRoot(from, dir)
		s.add(content, filepath.Dir(path), "go.sum")
		s.addVendor(filepath.Dir(path))
		data, _ := os.ReadFile(path)
		if file, err := modfile.Parse(path, data, nil); err == nil {
			addReplacements(path, file.Replace)
		} else {
			s.add(unknowable, path)
		}
	}
	if goWork == "" {
		addMain(goMod, ".")
		return roots
	}
	s.add(content, goWork)
	s.add(content, goWork+".sum")
	s.addVendor(filepath.Dir(goWork))
	data, _ := os.ReadFile(goWork)
	file, err := modfile.ParseWork(goWork, data, nil)
	if err != nil {
		s.add(unknowable, goWork)
		return nil
	}
	for _, use := range file.Use {
		addMain(goWork, use.Path)
	}
	addReplacements(goWork, file.Replace)
	return roots
}

func (s inputSet) addVendor(root string) {
	s.add(names, root, "vendor")
	s.add(content, root, "vendor", "modules.txt")
}

// addTree adds the folders in which a wildcard could find a new package.
func (s inputSet) addTree(root string) {
	// The separator makes WalkDir follow a root that is a link, as the go command does.
	root += string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			s.add(unknowable, path)
			return nil //nolint:nilerr // It is recorded, and the other folders still count.
		case !entry.IsDir():
			return nil
		case path != root && (hidden(entry.Name()) || entry.Name() == "testdata" || entry.Name() == "vendor"):
			return fs.SkipDir
		}
		s.addFolder(path)
		return nil
	})
}

// addFolder adds what decides which of a folder's files are built, and what they import.
func (s inputSet) addFolder(dir string) {
	if s[input{Aspect: names, Path: filepath.Clean(dir)}] {
		return
	}
	s.add(names, dir)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !hidden(name) {
			s.add(header, dir, name)
		}
	}
}

func (s inputSet) addPackage(pkg *listedPackage) {
	if !pkg.editable() {
		s.add(metadata, pkg.Dir)
		for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.HFiles) {
			s.add(metadata, pkg.Dir, name)
		}
		return
	}
	s.addFolder(pkg.Dir)
	for _, name := range pkg.GoFiles { // a file named on the command line may be a hidden one
		s.add(header, pkg.Dir, name)
	}
	for _, name := range slices.Concat(pkg.CgoFiles, pkg.HFiles) {
		s.add(content, pkg.Dir, name)
	}
	// A new go.mod on the way up would take the package out of its module.
	for dir := pkg.Dir; pkg.Module != nil && pkg.Module.Dir != "" && len(dir) > len(pkg.Module.Dir); dir = filepath.Dir(dir) {
		s.add(content, dir, "go.mod")
	}
}

// hidden reports whether the go command passes over a file or folder of this name.
func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}
