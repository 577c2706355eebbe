package prune

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func hasResults(signature *ast.FuncType) bool { return signature.Results != nil }

var table = strings.Repeat("0x1F, 'a', // word\n", minTable/10)

var tricky = []string{
	"func f() { _ = \"}\\\"\"; _ = '}'; _ = '\\''; _ = `}\\`; /* } */ // }\n}\nfunc g() int { return 1 / 2 }",
	"func f() struct{ a int } { panic(0) }\nfunc g() interface { m() } { panic(0) }\nfunc h(struct{}) {}",
	"func external()\nvar v = T{a}\nfunc g() int { return 1 }",
	"var m = map[string]func(){\"a\": f}\nvar s = []func() error{g}\ntype F func()\nfunc g() error { return nil }",
	"var f =\nfunc() int { return 1 }\nvar c chan\nfunc()",
	"// doc\nfunc (r *R[T]) m( // why\n\ta int, // what\n) (b int) { return a }; func é[T interface{ ~int }]() T { return 0 }",
	"func f() {}\r\n// doc\r\nfunc g() int {\r\n\treturn 1\r\n}\r\n",
	"var t = []int{" + table + "}\nfunc g() int { return 1 }",
}

// outline lists the names outside function literals and unneeded bodies, each with its line.
func outline(fset *token.FileSet, file *ast.File) (names []string) {
	var unneeded ast.Node
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if !hasResults(node.Type) {
				unneeded = node.Body
			}
		case *ast.FuncLit:
			return false
		case *ast.Ident:
			names = append(names, fmt.Sprint(node.Name, ":", fset.PositionFor(node.Pos(), false).Line))
		}
		return node != unneeded
	})
	return names
}

func agreesWithParser(t *testing.T, src []byte) {
	t.Helper()
	fset := token.NewFileSet()
	whole, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return
	}
	pruned, err := Parse(fset, "", src, hasResults)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(fset, pruned), outline(fset, whole); !slices.Equal(got, want) || pruned.GoVersion != whole.GoVersion {
		t.Errorf("got %q for Go %q,\nwant %q for Go %q", got, pruned.GoVersion, want, whole.GoVersion)
	}
}

func FuzzParse(f *testing.F) {
	for _, src := range tricky {
		f.Add([]byte("\ufeff// doc\n\n//go:build go1.21\n\npackage p\n" + src))
	}
	f.Fuzz(agreesWithParser)
}

// Parse would hide a wrong cut by falling back on the whole source.
func TestCutsTakeEveryBodyAndLeaveValidSource(t *testing.T) {
	var sources [][]byte
	for _, src := range tricky {
		sources = append(sources, []byte("package p\n"+src))
	}
	for _, pattern := range []string{"go/*/*.go", "unicode/*.go", "reflect/*.go"} {
		paths, err := filepath.Glob(filepath.Join(build.Default.GOROOT, "src", pattern))
		if err != nil || len(paths) == 0 {
			t.Fatalf("no %s in GOROOT: %v", pattern, err)
		}
		for _, path := range paths {
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, src)
		}
	}
	for _, src := range sources {
		agreesWithParser(t, src)
		file, err := parse(token.NewFileSet(), "", apply(src, findCuts(src)))
		if err != nil {
			t.Fatalf("%v in %.300s", err, src)
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				t.Errorf("%s.%s has kept its body", file.Name, decl.Name)
			}
		}
	}
}

func TestOnlyLongTablesOfLiteralsAreEmptied(t *testing.T) {
	for value, emptied := range map[string]bool{
		"[]int{" + table + "}":                true,
		"T{name, [][]int{{" + table + "}}}":   true,
		"[]int{429, 503}":                     false,
		"[]int{" + table + "name}":            false,
		"[...]int{" + table + "}":             false,
		"[...]struct{\nint\n}{" + table + "}": false,
	} {
		file, err := Parse(token.NewFileSet(), "", []byte("package p\nvar v = "+value), hasResults)
		if err != nil {
			t.Fatal(err)
		}
		literals := 0
		for node := range ast.Preorder(file) {
			if _, ok := node.(*ast.BasicLit); ok {
				literals++
			}
		}
		if (literals == 0) != emptied {
			t.Errorf("%.30q has %d literals left", value, literals)
		}
	}
}

func TestErrorsHaveTheirTruePlace(t *testing.T) {
	for src, want := range map[string]string{
		"package p\nfunc f() {\n}; var = 1": "p.go:3:8:",
		"package p\nfunc f() {\n":           "p.go:2:12:",
	} {
		if _, err := Parse(token.NewFileSet(), "p.go", []byte(src), hasResults); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want an error at %s", src, err, want)
		}
	}
}
