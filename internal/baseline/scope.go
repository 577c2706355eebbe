package baseline

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"

	"github.com/retryvet/retryvet/internal/driver"
)

// Scope is the files and rules that a run looks at. A run on one package, or
// with one rule, must neither call the other entries stale nor drop them.
type Scope struct {
	files, folders map[string]bool
	enabled        func(rule string) bool
}

// LoadScope returns the scope of a run with these options and rules.
func LoadScope(ctx context.Context, options driver.Options, enabled func(rule string) bool) (Scope, error) {
	config := &packages.Config{Context: ctx, Mode: packages.NeedFiles, Dir: options.Dir, Tests: options.Tests}
	if options.Tags != "" {
		config.BuildFlags = []string{"-tags=" + options.Tags}
	}
	loaded, err := packages.Load(config, options.Patterns...)
	if err != nil {
		return Scope{}, err
	}
	scope := Scope{files: map[string]bool{}, folders: map[string]bool{}, enabled: enabled}
	for _, pkg := range loaded {
		for _, file := range pkg.GoFiles {
			scope.files[file], scope.folders[filepath.Dir(file)] = true, true
		}
	}
	return scope, nil
}

func (s Scope) covers(rule, file string) bool {
	if !s.enabled(rule) {
		return false
	}
	if s.files[file] {
		return true
	}
	// A deleted file's code may live on in its package, so it is left to a run
	// that looks there, if any Go file is left to look at.
	folder := filepath.Dir(file)
	_, err := os.Stat(file)
	return errors.Is(err, fs.ErrNotExist) && (s.folders[folder] || !hasGoFiles(folder))
}

func hasGoFiles(folder string) bool {
	names, err := fs.Glob(os.DirFS(folder), "*.go")
	return err == nil && len(names) > 0
}
