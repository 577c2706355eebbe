// Package golist finds the packages that go build would compile, and their
// files. It asks the go command only when the answer may have changed.
package golist

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/cache"
)

// Query says what to list.
type Query struct {
	Dir      string
	Patterns []string
	// Tags is a comma-separated list of build tags.
	Tags string
	// Tests makes the test variants of the matched packages the targets.
	Tests bool
	// Overlay replaces the contents of files, by absolute path.
	Overlay map[string][]byte
}

// Listing holds the packages that match a query and all that they import.
type Listing struct {
	// Packages come after the packages that they import, unless those form a cycle.
	Packages []*Package
	Arch     string
}

// Package is one unit of compilation.
type Package struct {
	// ID is Path, followed by " [p.test]" in a variant compiled for the tests of p.
	ID, Path, Dir string
	// Module is nil in the standard library. Its Version is empty if it is the user's own.
	Module *analysis.Module
	Files  []File
	// Imports holds IDs. ImportMap gives the ID for each import path that differs from it.
	Imports   []string
	ImportMap map[string]string
	// Target is set if the package matches the patterns.
	Target bool
	// Editable is set outside the standard library, the module cache and vendor folders.
	Editable bool
	// Cgo is set if the last of Files holds cgo's declarations of the names in "C".
	Cgo bool
	// Error says why the package cannot be built.
	Error string
}

// File is a Go source file.
type File struct {
	Path   string
	Size   int
	Digest cache.Key
	// Content is held for the files that may change or are not on disk.
	Content []byte
}

// Read returns the content that Digest stands for.
func (f *File) Read() ([]byte, error) {
	if f.Content != nil {
		return f.Content, nil
	}
	content, err := os.ReadFile(f.Path)
	if err == nil && sha256.Sum256(content) != f.Digest {
		err = fmt.Errorf("%s changed during the run", f.Path)
	}
	return content, err
}

// A snapshot is a listing that holds for as long as its inputs keep their stamps.
type snapshot struct {
	Listing Listing
	Inputs  []input
}

// List answers the query. What is wrong with a single package is in its Error.
func List(ctx context.Context, query Query, store *cache.Cache) (*Listing, error) {
	var err error
	if query.Dir, err = filepath.Abs(query.Dir); err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(query.Dir); err != nil {
		return nil, err
	}
	tool := &goTool{Query: query}
	defer tool.close()
	if err := tool.readEnv(ctx); err != nil {
		return nil, err
	}
	key := tool.key()
	if saved := new(snapshot); store.Get(key, saved) && tool.unchanged(saved.Inputs) {
		tool.readFiles(saved.Listing.Packages, true)
		return &saved.Listing, nil
	}

	started := time.Now()
	listed, err := tool.list(ctx)
	if err != nil {
		return nil, err
	}
	listing := &Listing{Packages: convert(listed), Arch: tool.env["GOARCH"]}
	if len(listing.Packages) == 0 {
		return nil, fmt.Errorf("no Go packages match %q in %s", query.Patterns, query.Dir)
	}
	if tool.addCgoFiles(ctx, listing.Packages, listed); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	tool.readFiles(listing.Packages, false)
	if store != nil && tool.repeatable(listing.Packages) {
		if inputs := tool.inputs(listed); tool.stampSettled(inputs, started) {
			store.Put(key, snapshot{*listing, inputs})
		}
	}
	tool.readFiles(listing.Packages, true)
	return listing, nil
}

// readFiles fills in the files of the editable packages, or of the others.
func (q *Query) readFiles(packages []*Package, editable bool) {
	inParallel(packages, func(pkg **Package) {
		if (*pkg).Editable == editable {
			q.readPackage(*pkg)
		}
	})
}

func (q *Query) readPackage(pkg *Package) {
	for i := range pkg.Files {
		file := &pkg.Files[i]
		content, err := file.Content, error(nil)
		if content == nil {
			content, err = q.readFile(file.Path)
		}
		if err != nil && pkg.Error == "" {
			pkg.Error = err.Error()
		}
		file.Size, file.Digest = len(content), sha256.Sum256(content)
		if _, overlaid := q.Overlay[file.Path]; overlaid || pkg.Editable {
			file.Content = content
		}
	}
}

func (q *Query) readFile(path string) ([]byte, error) {
	if content, ok := q.Overlay[path]; ok {
		return content, nil
	}
	return os.ReadFile(path)
}

// inParallel visits each item once, on as many goroutines as can run.
func inParallel[T any](items []T, visit func(*T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1); i <= int64(len(items)); i = next.Add(1) {
				visit(&items[i-1])
			}
		})
	}
	workers.Wait()
}
