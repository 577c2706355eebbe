// Package drivertest has what the tests of the drivers share: modules on disk,
// and a small analyzer of the same shape as the real one.
package drivertest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/summary"
)

// Fact lists the full names of a package's functions that can panic.
type Fact struct{ Data []byte }

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// Analyzer reports each call of an imported function that can panic, with the
// types and values of its arguments. If the function is called Old, it has an
// edit that renames it to New.
type Analyzer struct {
	*analysis.Analyzer
	// Visit, if set, is called before a package is summarized.
	Visit func(*analysis.Pass) error

	prefix  string
	lock    sync.Mutex
	visited []string
}

// NewAnalyzer returns an analyzer with one flag, -prefix, for its messages.
func NewAnalyzer() *Analyzer {
	a := new(Analyzer)
	a.Analyzer = &analysis.Analyzer{
		Name: "panics", Doc: "report calls that can panic", Run: a.report, ResultType: reflect.TypeFor[*report.Result](),
		Requires: []*analysis.Analyzer{{
			Name: "panicsummary", Doc: "find functions that can panic", Run: a.summarize,
			FactTypes: []analysis.Fact{new(Fact)}, ResultType: reflect.TypeFor[[]string](),
		}},
	}
	a.Flags.StringVar(&a.prefix, "prefix", "", "start of each message")
	return a
}

// Visited returns the paths of the packages summarized since the last call, sorted.
func (a *Analyzer) Visited() []string {
	a.lock.Lock()
	defer a.lock.Unlock()
	visited := slices.Sorted(slices.Values(a.visited))
	a.visited = nil
	return visited
}

// summarize returns the functions of the direct imports that can panic.
func (a *Analyzer) summarize(pass *analysis.Pass) (any, error) {
	a.lock.Lock()
	a.visited = append(a.visited, pass.Pkg.Path())
	a.lock.Unlock()
	if a.Visit != nil {
		if err := a.Visit(pass); err != nil {
			return nil, err
		}
	}
	var imported, own []string
	for _, pkg := range pass.Pkg.Imports() {
		if fact := new(Fact); pass.ImportPackageFact(pkg, fact) {
			var names []string
			if err := json.Unmarshal(fact.Data, &names); err != nil {
				return nil, err
			}
			imported = append(imported, names...)
		}
	}
	var module analysis.Module
	if pass.Module != nil {
		module = *pass.Module
	}
	origin := summary.OriginOf(pass.Pkg.Path(), module.Path, module.Version)
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || !summary.NeedsBody(origin, decl.Type) {
				continue
			}
			eachCall(pass, decl, func(_ *ast.CallExpr, callee string) {
				if callee == "panic" || slices.Contains(imported, callee) {
					own = append(own, pass.TypesInfo.Defs[decl.Name].(*types.Func).FullName())
				}
			})
		}
	}
	data, err := json.Marshal(own)
	pass.ExportPackageFact(&Fact{data})
	return imported, err
}

func eachCall(pass *analysis.Pass, root ast.Node, visit func(call *ast.CallExpr, callee string)) {
	for node := range ast.Preorder(root) {
		if call, ok := node.(*ast.CallExpr); ok {
			switch callee := typeutil.Callee(pass.TypesInfo, call).(type) {
			case *types.Func:
				visit(call, callee.FullName())
			case *types.Builtin:
				visit(call, callee.Name())
			}
		}
	}
}

func (a *Analyzer) report(pass *analysis.Pass) (any, error) {
	panicking := pass.ResultOf[a.Requires[0]].([]string)
	result := new(report.Result)
	for _, file := range pass.Files {
		eachCall(pass, file, func(call *ast.CallExpr, callee string) {
			if !slices.Contains(panicking, callee) {
				return
			}
			message := a.prefix + callee + "(" + describe(pass, call.Args) + ")"
			fix := analysis.SuggestedFix{Message: "call something else"}
			if name := call.Fun.(*ast.SelectorExpr).Sel; name.Name == "Old" {
				fix.TextEdits = []analysis.TextEdit{{Pos: name.Pos(), End: name.End(), NewText: []byte("New")}}
			}
			pass.Report(analysis.Diagnostic{
				Pos: call.Pos(), Message: message, SuggestedFixes: []analysis.SuggestedFix{fix},
				Related: []analysis.RelatedInformation{{Pos: file.Package, Message: "in this package"}},
			})
			at := pass.Fset.Position(call.Pos())
			content, _ := pass.ReadFile(at.Filename) // under vet, cgo's files cannot be read
			result.Findings = append(result.Findings, report.Finding{
				Rule: "panics", Message: message, Code: fmt.Sprintf("%x", sha256.Sum256(content)),
				Range: report.Range{File: at.Filename, Start: report.Position{Offset: at.Offset, Line: at.Line, Column: at.Column}},
			})
		})
	}
	return result, nil
}

func describe(pass *analysis.Pass, args []ast.Expr) string {
	var texts []string
	for _, arg := range args {
		if typed := pass.TypesInfo.Types[arg]; typed.Value != nil {
			texts = append(texts, typed.Value.ExactString())
		} else {
			texts = append(texts, fmt.Sprint(typed.Type))
		}
	}
	return strings.Join(texts, ", ")
}
