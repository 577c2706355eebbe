package gitrepo

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An overlay cannot delete a file, so these stand for one that the revision
// lacks. A whole new package stays, empty, for patterns that match nothing else.
const (
	absentFile   = "//go:build ignore\n\npackage absent\n"
	emptyPackage = "package absent\n"
)

// moduleFiles choose the versions of dependencies.
var moduleFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}

// Overlay returns the contents, by absolute path, that make the work tree build
// as the revision did. Unlike a second checkout, that keeps ignored generated
// code, submodules and replaced modules in reach, and the cache warm.
func (r Revision) Overlay(ctx context.Context) (map[string][]byte, error) {
	added, err := r.list(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	changes, err := r.list(ctx, "diff", "-z", "--raw", "--no-abbrev", "--no-renames", r.commit, "--")
	if err != nil {
		return nil, err
	}
	overlay := map[string][]byte{}
	// A change is ":oldmode newmode oldblob newblob status" and a name.
	for change := range slices.Chunk(changes, 2) {
		fields, name := strings.Fields(change[0]), change[1]
		wasRegular, oldBlob, status := strings.HasPrefix(fields[0], ":100"), fields[2], fields[4]
		switch {
		case status == "A":
			added = append(added, name)
		// Any deleted file may be one that the old code embeds.
		case wasRegular && (isGo(name) || status == "D" || slices.Contains(moduleFiles, path.Base(name))):
			content, err := git(ctx, r.root, "cat-file", "blob", oldBlob)
			if err != nil {
				return nil, err
			}
			overlay[r.absolute(name)] = []byte(content)
		}
	}
	return overlay, r.hide(ctx, added, overlay)
}

// hide covers the added Go files that the overlay has no old text for.
func (r Revision) hide(ctx context.Context, added []string, overlay map[string][]byte) error {
	oldFiles, err := r.list(ctx, "ls-tree", "-z", "-r", "--name-only", r.commit)
	if err != nil {
		return err
	}
	oldPackages := map[string]bool{}
	for _, name := range oldFiles {
		if isGo(name) {
			oldPackages[path.Dir(name)] = true
		}
	}
	for _, name := range added {
		if _, restored := overlay[r.absolute(name)]; restored || !isGo(name) {
			continue
		}
		text := emptyPackage
		if oldPackages[path.Dir(name)] {
			text = absentFile
		}
		overlay[r.absolute(name)] = []byte(text)
	}
	return nil
}

// list runs a git command that ends each item with a NUL.
func (r Revision) list(ctx context.Context, args ...string) ([]string, error) {
	items, err := git(ctx, r.root, args...)
	return strings.FieldsFunc(items, func(c rune) bool { return c == 0 }), err
}

func (r Revision) absolute(name string) string {
	return filepath.Join(r.root, filepath.FromSlash(name))
}

func isGo(name string) bool { return path.Ext(name) == ".go" }
