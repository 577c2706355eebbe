package edit

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// libraries stand in for the packages that the samples import.
var libraries = map[string]string{
	"context": `package context; type Context interface{ Done() <-chan struct{}; Err() error }`,
	"errors":  `package errors; func New(string) error`,
	"fmt":     `package fmt; func Errorf(string, ...any) error`,
	"log":     `package log; func Print(...any)`,
	"time":    `package time; type Duration int64; type Time struct{}; func Sleep(Duration); func After(Duration) <-chan Time`,
	"net/http": `package http; import "context"
		type Request struct{}; func (*Request) Context() context.Context`,
	"example.com/acme/db/v5":      `package db; import ("example.com/acme/db/v5/wire"; "example.com/acme/other"); func Open() (wire.Error, other.T); func Hidden() hidden; type hidden struct{}`,
	"example.com/acme/db/v5/wire": `package wire; type Error struct{}`,
	"example.com/acme/other":      `package other; type T struct{}`,
}

type libraryImporter struct {
	fset *token.FileSet
	seen map[string]*types.Package
}

func (l libraryImporter) Import(path string) (*types.Package, error) {
	if pkg := l.seen[path]; pkg != nil {
		return pkg, nil
	}
	file, err := parser.ParseFile(l.fset, path, libraries[path], 0)
	if err != nil {
		return nil, err
	}
	l.seen[path], err = (&types.Config{Importer: l, IgnoreFuncBodies: true}).Check(path, l.fset, []*ast.File{file}, nil)
	return l.seen[path], err
}

// sample is a package whose first file is being fixed.
type sample struct {
	*testing.T
	*Batch
	text string
}

func newSample(t *testing.T, texts ...string) *sample {
	t.Helper()
	pass := &analysis.Pass{
		Fset:     token.NewFileSet(),
		ReadFile: func(string) ([]byte, error) { return []byte(texts[0]), nil },
		TypesInfo: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
		},
	}
	for i, text := range texts {
		file, err := parser.ParseFile(pass.Fset, string(rune('a'+i))+".go", text, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		pass.Files = append(pass.Files, file)
	}
	config := types.Config{Importer: libraryImporter{pass.Fset, map[string]*types.Package{}}, GoVersion: "go1.21"}
	var err error
	if pass.Pkg, err = config.Check("app/p", pass.Fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatalf("%v in\n%s", err, texts[0])
	}
	return &sample{t, NewBatch(pass, pass.Files[0]), texts[0]}
}

// node returns the first node of type N whose source starts with prefix.
func node[N ast.Node](s *sample, prefix string) N {
	s.Helper()
	for n := range ast.Preorder(s.file) {
		if found, ok := n.(N); ok && strings.HasPrefix(s.text[s.pass.Fset.Position(n.Pos()).Offset:], prefix) {
			return found
		}
	}
	s.Fatalf("no node starts with %q", prefix)
	panic("unreachable")
}

func (s *sample) stmt(prefix string) ast.Stmt { return node[ast.Stmt](s, prefix) }

func (s *sample) editor() *Editor {
	return &Editor{Pass: s.pass, File: s.file, Info: s.pass.TypesInfo, batch: s.Batch}
}

func (s *sample) try(fix func(*Editor)) []analysis.TextEdit {
	return s.Try(func(e *Editor) bool { fix(e); return true })
}

// applied makes the edits as golangci-lint does: equal neighbours merge, and nothing is tidied.
func (s *sample) applied(fixes ...[]analysis.TextEdit) string {
	s.Helper()
	var changes []change
	for _, e := range slices.Concat(fixes...) {
		changes = append(changes, change{s.src.offset(e.Pos), s.src.offset(e.End), string(e.NewText)})
	}
	result, at := "", 0
	for _, c := range slices.Compact(sorted(changes)) {
		if c.start < at {
			s.Fatalf("edits overlap: %v", changes)
		}
		result, at = result+s.text[at:c.start]+c.text, c.end
	}
	return result + s.text[at:]
}

func (s *sample) want(want string, fixes ...[]analysis.TextEdit) {
	s.Helper()
	got := s.applied(fixes...)
	if got != want {
		s.Fatalf("got:\n%s\nwant:\n%s", got, want)
	}
	plain := strings.TrimPrefix(toLF(got), "\ufeff")
	if formatted, err := format.Source([]byte(plain)); err != nil || string(formatted) != plain {
		s.Fatalf("not gofmt-clean (%v):\n%s", err, got)
	}
}

func (s *sample) refuse(why string, fix func(*Editor)) {
	s.Helper()
	if edits := s.try(fix); edits != nil {
		s.Errorf("%s, yet there is a fix:\n%s", why, s.applied(edits))
	}
}
