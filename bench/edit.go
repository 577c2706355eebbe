package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/golist"
)

// whileEdited calls measure while a core file has an exported function that no cache has seen.
func (s *settings) whileEdited(ctx context.Context, measure func(context.Context) (sample, error)) (_ sample, err error) {
	if s.edit == "" {
		if s.edit, err = coreFile(ctx, s.module); err != nil {
			return sample{}, err
		}
		fmt.Fprintln(os.Stderr, "editing", s.edit)
	}
	path := filepath.Join(s.module, s.edit)
	info, err := os.Stat(path)
	if err != nil {
		return sample{}, err
	}
	original, err := os.ReadFile(path)
	if err != nil {
		return sample{}, err
	}
	defer func() {
		err = errors.Join(err, os.WriteFile(path, original, 0), os.Chtimes(path, time.Time{}, info.ModTime()))
	}()
	added := fmt.Sprintf("\nfunc Edited%d() {}\n", time.Now().UnixNano())
	if err := os.WriteFile(path, slices.Concat(original, []byte(added)), 0); err != nil {
		return sample{}, err
	}
	return measure(ctx)
}

// coreFile returns the first file of the package that most others in the module import.
func coreFile(ctx context.Context, module string) (string, error) {
	listing, err := golist.List(ctx, golist.Query{Dir: module, Patterns: []string{"./..."}}, nil)
	if err != nil {
		return "", err
	}
	targets := slices.DeleteFunc(listing.Packages, func(pkg *golist.Package) bool { return !pkg.Target || len(pkg.Files) == 0 })
	if len(targets) == 0 {
		return "", fmt.Errorf("%s has no Go file to edit", module)
	}
	importers := map[string]int{}
	for _, pkg := range targets {
		for _, id := range pkg.Imports {
			importers[id]++
		}
	}
	core := slices.MaxFunc(targets, func(a, b *golist.Package) int { return importers[a.ID] - importers[b.ID] })
	return filepath.Rel(module, core.Files[0].Path)
}
