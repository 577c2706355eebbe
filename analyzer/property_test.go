package analyzer_test

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/ruletest"
)

const seeds = 4

// TestRewritesKeepFindings rewrites model/corpus, whose findings TestFixtures pins,
// in ways that keep its meaning. Each variant is a package of one module.
func TestRewritesKeepFindings(t *testing.T) {
	t.Parallel()
	rewrites := map[string][]func(*variant){
		"original":  nil,
		"renamed":   {(*variant).renameLocals},
		"reordered": {(*variant).reorderDeclarations},
		"moved":     {(*variant).moveHelpers},
		"respelled": {(*variant).respellLoops},
		"all":       {(*variant).renameLocals, (*variant).moveHelpers, (*variant).respellLoops, (*variant).reorderDeclarations},
	}
	corpus, imports := filepath.Join(ruletest.Module(t), "model", "corpus"), importer.Default()
	files, sources := map[string]string{"go.mod": goMod}, map[string]string{}
	for name, steps := range rewrites {
		for seed := range uint64(seeds) {
			v := newVariant(t, corpus, imports, fmt.Sprint(name, seed), seed)
			for _, step := range steps {
				step(v)
			}
			sources[v.dir] = v.write(t, files)
		}
	}
	root := clitest.Tree(t, files)
	result := analyze(t, analyzer.Config{}, root, nil, "./...")
	mustBeWhole(t, result)
	in := func(dir string) []string {
		return faults(slices.DeleteFunc(slices.Clone(result.Findings), func(f report.Finding) bool {
			return !strings.Contains(filepath.ToSlash(f.Range.File), "/"+dir+"/")
		}))
	}
	want := in("original0")
	if len(want) == 0 {
		t.Fatal("the corpus has no findings")
	}
	for _, dir := range slices.Sorted(maps.Keys(sources)) {
		if !strings.HasPrefix(dir, "original") && sources[dir] == sources["original0"] {
			t.Errorf("%s was not rewritten", dir)
		}
		if got := in(dir); !slices.Equal(got, want) {
			t.Errorf("%s:\ngot  %q\nwant %q\n%s", dir, got, want, sources[dir])
		}
	}
}

// variant is a copy of the corpus that is being rewritten.
type variant struct {
	dir              string
	random           *rand.Rand
	fset             *token.FileSet
	info             *types.Info
	helpers, retries *ast.File
}

func newVariant(t *testing.T, corpus string, imports types.Importer, dir string, seed uint64) *variant {
	t.Helper()
	v := &variant{
		dir: dir, random: rand.New(rand.NewPCG(seed, 0)), fset: token.NewFileSet(),
		info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
	}
	parse := func(name string) *ast.File {
		file, err := parser.ParseFile(v.fset, filepath.Join(corpus, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	v.helpers, v.retries = parse("helpers.go"), parse("retries.go")
	if _, err := (&types.Config{Importer: imports}).Check("corpus", v.fset, v.files(), v.info); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v *variant) files() []*ast.File { return []*ast.File{v.helpers, v.retries} }

// write adds the variant's files to a tree, and returns their joined text.
func (v *variant) write(t *testing.T, tree map[string]string) (joined string) {
	t.Helper()
	for i, file := range v.files() {
		var text strings.Builder
		if err := format.Node(&text, token.NewFileSet(), file); err != nil {
			t.Fatal(err)
		}
		tree[path.Join(v.dir, file.Name.Name, strconv.Itoa(i)+".go")] = text.String()
		joined += text.String()
	}
	return joined
}

func (v *variant) renameLocals() {
	// Names that suggest a role must count for as little as those that do not.
	stems := []string{"x", "err", "tx", "attempt", "retries", "ctx", "total", "delay", "ö"}
	names := map[types.Object]string{}
	for _, file := range v.files() {
		for n := range ast.Preorder(file) {
			id, _ := n.(*ast.Ident)
			local, ok := v.info.ObjectOf(id).(*types.Var)
			if !ok || id.Name == "_" || local.IsField() || local.Parent() == local.Pkg().Scope() {
				continue
			}
			if names[local] == "" {
				names[local] = stems[v.random.IntN(len(stems))] + strconv.Itoa(len(names))
			}
			id.Name = names[local]
		}
	}
}

func (v *variant) reorderDeclarations() {
	for _, file := range v.files() {
		decls := file.Decls[1:] // after the imports
		v.random.Shuffle(len(decls), func(i, j int) { decls[i], decls[j] = decls[j], decls[i] })
	}
}

func (v *variant) moveHelpers() {
	name := []string{"common", "util", "retry", "dbutil"}[v.random.IntN(4)]
	v.helpers.Name.Name = name
	astutil.AddImport(v.fset, v.retries, path.Join("example.com/service", v.dir, name))
	astutil.Apply(v.retries, nil, func(c *astutil.Cursor) bool {
		id, _ := c.Node().(*ast.Ident)
		if used := v.info.Uses[id]; used != nil && used.Pkg() != nil && used.Pkg().Path() == "corpus" &&
			v.helpers.FileStart <= used.Pos() && used.Pos() < v.helpers.FileEnd {
			c.Replace(&ast.SelectorExpr{X: ast.NewIdent(name), Sel: id})
		}
		return true
	})
}

// respellLoops turns each "for i := 0; i < n; i++" into a range over n, or into a goto.
func (v *variant) respellLoops() {
	for _, file := range v.files() {
		astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
			if loop, ok := c.Node().(*ast.ForStmt); ok && loop.Init != nil {
				c.Replace([]func(*ast.ForStmt) ast.Stmt{v.asRange, asGoto}[v.random.IntN(2)](loop))
			}
			return true
		})
	}
}

func (v *variant) asRange(loop *ast.ForStmt) ast.Stmt {
	test := loop.Cond.(*ast.BinaryExpr)
	counter := test.X.(*ast.Ident)
	respelled := &ast.RangeStmt{X: test.Y, Body: loop.Body}
	for n := range ast.Preorder(loop.Body) {
		if id, ok := n.(*ast.Ident); ok && v.info.Uses[id] == v.info.Uses[counter] {
			respelled.Key, respelled.Tok = counter, token.DEFINE
		}
	}
	return respelled
}

func asGoto(loop *ast.ForStmt) ast.Stmt {
	label := ast.NewIdent("again")
	round := append(loop.Body.List, loop.Post, &ast.BranchStmt{Tok: token.GOTO, Label: label})
	return &ast.BlockStmt{List: []ast.Stmt{
		loop.Init,
		&ast.LabeledStmt{Label: label, Stmt: &ast.IfStmt{Cond: loop.Cond, Body: &ast.BlockStmt{List: round}}},
	}}
}
