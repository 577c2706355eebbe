package cli

import (
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

// fakeFixes maps each function whose calls the fake analyzer reports to the
// name that its fix calls instead. The rule is named after the function.
var fakeFixes = map[string]string{"bad": "good", "illtyped": "missing", "advice": ""}

const declarations = "package shop\n\nfunc good() {}\nfunc bad() {}\nfunc illtyped() {}\nfunc advice() {}\n"

// analyzeFake reports calls of the functions in fakeFixes, and calls of retry
// once that function has a body.
func analyzeFake(pass *analysis.Pass, disabled string) *report.Result {
	fixes := maps.Clone(fakeFixes)
	delete(fixes, disabled)
	var functions []*ast.FuncDecl
	for _, file := range pass.Files {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
				functions = append(functions, function)
				if function.Name.Name == "retry" && len(function.Body.List) > 0 {
					fixes["retry"] = ""
				}
			}
		}
	}
	position := func(pos token.Pos) report.Position {
		p := pass.Fset.Position(pos)
		return report.Position{Offset: p.Offset, Line: p.Line, Column: p.Column}
	}
	result := new(report.Result)
	for _, function := range functions {
		for node := range ast.Preorder(function.Body) {
			name, isName := node.(*ast.Ident)
			if !isName {
				continue
			}
			replacement, reported := fixes[name.Name]
			if !reported {
				continue
			}
			at := report.Range{File: pass.Fset.File(name.Pos()).Name(), Start: position(name.Pos()), End: position(name.End())}
			fix := report.Fix{Message: "call another"}
			if replacement != "" {
				fix.Edits = []report.Edit{{Start: at.Start.Offset, End: at.End.Offset, NewText: " " + replacement}}
			}
			result.Findings = append(result.Findings, report.Finding{
				Rule: name.Name, Severity: report.Warning, Range: at, Message: "wrong call",
				Function: function.Name.Name, Code: name.Name, Fix: fix,
			})
			result.Sites = append(result.Sites, report.Site{Range: at, Form: "helper", Driver: name.Name})
		}
	}
	return result
}

type unusedFact struct{}

func (*unusedFact) AFact() {}

// noFacts stands where the driver expects the analyzer of summaries.
var noFacts = &analysis.Analyzer{
	Name: "nofacts", Doc: "nofacts", FactTypes: []analysis.Fact{new(unusedFact)},
	Run: func(*analysis.Pass) (any, error) { return nil, nil },
}

func fakeLinter() Linter {
	var disabled string
	doc := rule.Doc{Name: "bad", Severity: report.Warning, Summary: "A call is wrong.", Text: "Call good."}
	return Linter{
		RegisterFlags: func(flags *flag.FlagSet) { flags.StringVar(&disabled, "disable", "", "a `rule` to leave out") },
		Validate: func() error {
			if _, known := fakeFixes[disabled]; disabled != "" && !known {
				return errors.New("invalid settings")
			}
			return nil
		},
		Options: func() driver.Options {
			return driver.Options{Settings: disabled, CacheDir: "off", Analyzer: &analysis.Analyzer{
				Name: "fake", Doc: "fake", Requires: []*analysis.Analyzer{noFacts}, ResultType: reflect.TypeFor[*report.Result](),
				Run: func(pass *analysis.Pass) (any, error) { return analyzeFake(pass, disabled), nil },
			}}
		},
		Enabled: func(rule string) bool { return rule != disabled },
		Rules:   []rule.Doc{doc},
		Explain: func(name string) (rule.Doc, error) {
			if name != doc.Name {
				return rule.Doc{}, fmt.Errorf("unknown rule %q", name)
			}
			return doc, nil
		},
	}
}

// project returns a module with the given files and the functions that they call.
func project(t *testing.T, files map[string]string) string {
	all := map[string]string{"go.mod": clitest.GoMod, "declarations.go": declarations}
	maps.Copy(all, files)
	return clitest.Tree(t, all)
}

// calls returns a file whose one function makes the calls, from line 4 on.
func calls(function string, names ...string) string {
	text := "package shop\n\nfunc " + function + "() {\n"
	for _, name := range names {
		text += "\t" + name + "()\n"
	}
	return text + "}\n"
}

func runLinter(t *testing.T, linter Linter, dir string, args ...string) clitest.Result {
	var stdout, stderr strings.Builder
	status := run(t.Context(), linter, args, environment{dir: dir, stdout: &stdout, stderr: &stderr})
	return clitest.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}

func runFake(t *testing.T, dir string, args ...string) clitest.Result {
	return runLinter(t, fakeLinter(), dir, args...)
}

// afterAnalysis returns a linter that calls event once, when its first analysis
// is over and it sets up the next.
func afterAnalysis(event func()) Linter {
	linter, analyses := fakeLinter(), 0
	options := linter.Options
	linter.Options = func() driver.Options {
		if analyses++; analyses == 2 {
			event()
		}
		return options()
	}
	return linter
}
