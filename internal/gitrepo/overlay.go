package gitrepo

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// absentGoFile stands for a Go file that the revision lacks, as an overlay cannot delete one.
const absentGoFile = "//go:build ignore\n\npackage ignore\n"

// moduleFiles choose the versions of dependencies.
var moduleFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}

// Overlay returns the contents, by absolute path, that make the work tree build
// as the revision did. Unlike a second checkout, that keeps ignored generated
// code, submodules and replaced modules in reach, and the build cache warm.
func (r Revision) Overlay(ctx context.Context) (map[string][]byte, error) {
	overlay := map[string][]byte{}
	untracked, err := git(ctx, r.root, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(untracked, "\x00") {
		if path.Ext(name) == ".go" {
			overlay[r.absolute(name)] = []byte(absentGoFile)
		}
	}
	changes, err := git(ctx, r.root, "diff", "--raw", "--no-abbrev", "-z", "--no-renames", r.commit, "--")
	if err != nil {
		return nil, err
	}
	// A change is ":oldmode newmode oldblob newblob status" and a name.
	for change := range slices.Chunk(strings.FieldsFunc(changes, func(c rune) bool { return c == 0 }), 2) {
		fields, name := strings.Fields(change[0]), change[1]
		wasRegular, oldBlob, status := strings.HasPrefix(fields[0], ":100"), fields[2], fields[4]
		isGo := path.Ext(name) == ".go"
		switch {
		case status == "A" && isGo:
			overlay[r.absolute(name)] = []byte(absentGoFile)
		// Any deleted file may be one that the old code embeds.
		case wasRegular && (isGo || status == "D" || slices.Contains(moduleFiles, path.Base(name))):
			content, err := git(ctx, r.root, "cat-file", "blob", oldBlob)
			if err != nil {
				return nil, err
			}
			overlay[r.absolute(name)] = []byte(content)
		}
	}
	return overlay, nil
}

func (r Revision) absolute(name string) string {
	return filepath.Join(r.root, filepath.FromSlash(name))
}
