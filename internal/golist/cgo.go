package golist

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/retryvet/retryvet/internal/cache"
)

// addCgoFiles gives each cgo package the file in which cgo declares the C names
// that it uses. The package's own files stay as written, so that offsets hold.
func (t *goTool) addCgoFiles(ctx context.Context, packages []*Package, listed []*listedPackage) {
	type job struct {
		*listedPackage
		declarations []byte
		err          error
	}
	jobOf := map[string]*job{}
	var jobs []*job
	for _, pkg := range listed {
		// The test variants of a package have the same cgo files.
		if pkg.needsCgo() && jobOf[pkg.path()] == nil {
			jobOf[pkg.path()] = &job{listedPackage: pkg}
			jobs = append(jobs, jobOf[pkg.path()])
		}
	}
	inParallel(jobs, func(j **job) {
		(*j).declarations, (*j).err = t.runCgo(ctx, (*j).listedPackage)
	})
	for _, pkg := range packages {
		switch j := jobOf[pkg.Path]; {
		case !pkg.Cgo:
		case j.err != nil:
			pkg.Error = "cgo: " + j.err.Error()
		default:
			pkg.Files = append(pkg.Files, File{Path: filepath.Join(pkg.Dir, "_cgo_gotypes.go"), Content: j.declarations})
		}
	}
}

// needsCgo is false for most of the standard library, in whose API no C type shows.
func (p *listedPackage) needsCgo() bool {
	return len(p.CgoFiles) > 0 && p.Error == nil && (!p.Standard || !p.DepOnly && p.path() != "runtime/cgo")
}

// runCgo leaves the flags, pkg-config and their safety checks to the go command.
// It names the files and not the package, whose C sources can take minutes to compile.
func (t *goTool) runCgo(ctx context.Context, pkg *listedPackage) ([]byte, error) {
	var files []string
	for _, name := range pkg.CgoFiles {
		files = append(files, filepath.Join(pkg.Dir, name))
	}
	// The build cache does not watch the headers beside a list of files, but it
	// is keyed by the flags of the Go compiler, which does not run here.
	headers := cache.NewHash()
	for _, name := range pkg.HFiles {
		text, err := t.readFile(filepath.Join(pkg.Dir, name))
		if err != nil {
			return nil, err
		}
		headers.Keys(sha256.Sum256(text))
	}
	salt := fmt.Sprintf("-gcflags=-D=%x", headers.Sum())
	listed, err := t.goList(ctx, files, "-find", "-compiled", salt, "-json=CompiledGoFiles,Error")
	switch {
	case err != nil:
		return nil, err
	case len(listed) == 1 && listed[0].Error != nil:
		return nil, errors.New(strings.TrimPrefix(listed[0].Error.String(), "# command-line-arguments\n"))
	case len(listed) != 1 || len(listed[0].CompiledGoFiles) == 0:
		return nil, errors.New("it wrote no files; go build says why")
	}
	return os.ReadFile(listed[0].CompiledGoFiles[0])
}
