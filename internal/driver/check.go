package driver

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/retryvet/retryvet/internal/golist"
	"github.com/retryvet/retryvet/internal/prune"
	"github.com/retryvet/retryvet/internal/summary"
)

// source is the syntax of a unit, held only while the unit is worked on.
type source struct{ files []*ast.File }

// release forgets the files' positions, so that the objects of a package have
// none for its importers, just as when they come from the cache.
func (s *source) release(fset *token.FileSet) {
	for _, file := range s.files {
		if file != nil && file.FileStart.IsValid() {
			fset.RemoveFile(fset.File(file.FileStart))
		}
	}
}

func (r *run) parse(u *unit) (*source, error) {
	files := make([]*ast.File, len(u.Files))
	failures := make([]error, len(u.Files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range u.Files {
		group.Go(func() error {
			files[i], failures[i] = r.parseFile(u, &u.Files[i])
			return nil
		})
	}
	// The first failure in file order, not in time, is the same on every run.
	return &source{files}, cmp.Or(group.Wait(), cmp.Or(failures...))
}

func (r *run) parseFile(u *unit, file *golist.File) (*ast.File, error) {
	content, err := file.Read()
	if err != nil {
		return nil, err
	}
	if u.wantsWhole() {
		return parser.ParseFile(r.fset, file.Path, content, parser.ParseComments|parser.SkipObjectResolution)
	}
	return prune.Parse(r.fset, file.Path, content, func(signature *ast.FuncType) bool {
		return u.wantsAnalysis() && summary.NeedsBody(u.origin, signature)
	})
}

// check sets the unit's types. It returns their details only if the analyzer will run.
func (r *run) check(u *unit, source *source) (*types.Info, error) {
	var info *types.Info
	if u.wantsAnalysis() {
		info = &types.Info{
			Types:        map[ast.Expr]types.TypeAndValue{},
			Defs:         map[*ast.Ident]types.Object{},
			Uses:         map[*ast.Ident]types.Object{},
			Implicits:    map[ast.Node]types.Object{},
			Selections:   map[*ast.SelectorExpr]*types.Selection{},
			Scopes:       map[ast.Node]*types.Scope{},
			FileVersions: map[*ast.File]string{},
		}
	}
	var failures []error
	config := &types.Config{
		Importer:                 u,
		Sizes:                    r.sizes,
		GoVersion:                u.module().GoVersion,
		FakeImportC:              !u.Cgo,
		DisableUnusedImportCheck: !u.wantsWhole(),
		Error: func(err error) {
			// Pruning causes soft errors, such as a generic function with no body.
			if typeErr, ok := errors.AsType[types.Error](err); u.wantsWhole() || !ok || !typeErr.Soft {
				failures = append(failures, err)
			}
		},
	}
	if u.Cgo {
		if err := resolveCNames(config); err != nil {
			return nil, err
		}
	}
	pkg, _ := config.Check(u.Path, r.fset, source.files, info) // the errors are in failures
	switch len(failures) {
	case 0:
		u.types = pkg
		return info, nil
	case 1:
		return nil, errors.New(failures[0].Error())
	}
	return nil, fmt.Errorf("%s (and %d more)", failures[0].Error(), len(failures)-1)
}

// Import implements types.Importer for the files of the unit.
func (u *unit) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	id := cmp.Or(u.ImportMap[path], path)
	for _, imported := range u.imports {
		if imported.ID == id {
			return imported.types, nil
		}
	}
	return nil, errors.New("go list did not report this import")
}

// resolveCNames makes go/types look up C.name among cgo's declarations. The
// switch is unexported; go/packages sets it for gopls in the same way.
func resolveCNames(config *types.Config) error {
	field := reflect.ValueOf(config).Elem().FieldByName("go115UsesCgo")
	if field.Kind() != reflect.Bool {
		return fmt.Errorf("retryvet cannot read cgo packages when built with %s", runtime.Version())
	}
	*(*bool)(field.Addr().UnsafePointer()) = true
	return nil
}
