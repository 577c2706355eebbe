package edit

import (
	"go/ast"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestImports(t *testing.T) {
	const wire = "example.com/acme/db/v5/wire"
	for _, c := range []struct{ name, imports, body, pkg, member, wantImports, wantUse string }{
		{"first", "", "nil", "errors", "New", "import \"errors\"\n\n", "errors.New"},
		{"beside a single", "import \"log\" // why\n\nvar _ = log.Print\n\n", "nil", "errors", "New",
			"import (\n\t\"errors\"\n\t\"log\" // why\n)\n\nvar _ = log.Print\n\n", "errors.New"},
		{"in order", "import (\n\t_ \"errors\"\n\t// why\n\t_ \"log\"\n)\n\n", "nil", "fmt", "Errorf",
			"import (\n\t_ \"errors\"\n\t\"fmt\"\n\t// why\n\t_ \"log\"\n)\n\n", "fmt.Errorf"},
		{"a standard group", "import (\n\t_ \"example.com/acme/other\"\n)\n\n", "nil", "fmt", "Errorf",
			"import (\n\t\"fmt\"\n\n\t_ \"example.com/acme/other\"\n)\n\n", "fmt.Errorf"},
		{"a major version", "", "nil", "math/rand/v2", "Int", "import \"math/rand/v2\"\n\n", "rand.Int"},
		{"blank before", "import _ \"errors\"\n\n", "nil", "errors", "New", "import \"errors\"\n\n", "errors.New"},
		{"renamed", "import e \"errors\"\n\n", "e.New(``)", "errors", "New", "import e \"errors\"\n\n", "e.New"},
		{"dotted", "import . \"errors\"\n\n", "New(``)", "errors", "New", "import . \"errors\"\n\n", "New"},
		{"swapped", "import \"log\"\n\n", "log.Print", "errors", "New", "import \"errors\"\n\n", "errors.New"},
		{"swapped in a group", "import (\n\t_ \"context\"\n\t\"log\"\n)\n\n", "log.Print", "errors", "New",
			"import (\n\t_ \"context\"\n\t\"errors\"\n)\n\n", "errors.New"},
		{"last dropped", "import . \"log\"\n\n", "Print", "app/p", "y", "", "y"},
		{"group dropped", "import (\n\t\"log\"\n\n\t_ \"example.com/acme/other\"\n)\n\n", "log.Print", "app/p", "y",
			"import (\n\t_ \"example.com/acme/other\"\n)\n\n", "y"},
		{"from the same repository", "import _ \"log\"\n\n", "nil", wire, "Error{}",
			"import (\n\t_ \"log\"\n\n\t\"" + wire + "\"\n)\n\n", "wire.Error{}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := func(imports, value string) string { return "package p\n\n" + imports + "var x any = " + value + "\n" }
			s := newSample(t, file(c.imports, c.body), `package p; import "example.com/acme/db/v5"; var y = db.Open`)
			s.want(file(c.wantImports, c.wantUse), s.try(func(e *Editor) {
				value := node[*ast.ValueSpec](s, "x any").Values[0]
				e.Replace(value, e.Qualified(value.Pos(), c.pkg, c.member))
			}))
		})
	}
}

func TestPackagesOutOfReach(t *testing.T) {
	s := newSample(t, "package p\n\nimport \"log\"\n\nvar _ = log.Print\n\nfunc f(log, errors int) {\n\tprintln()\n}\n",
		`package p; import "example.com/acme/db/v5"; var fmt = db.Open`)
	for pkg, why := range map[string]string{
		"log": "its import is shadowed", "errors": "its name is a parameter's", "fmt": "another file declares its name",
		"example.com/acme/other": "it may be another module",
	} {
		s.refuse(pkg+": "+why, func(e *Editor) {
			e.Qualified(s.stmt("println").Pos(), pkg, "X")
			e.Replace(s.stmt("println"), "print()")
		})
	}
}

func TestFixesShareImports(t *testing.T) {
	s := newSample(t, "package p\n\nimport (\n\t_ \"context\"\n\t_ \"time\"\n)\n\nvar a any = 1\nvar b any = 2\nvar c any = 3\n")
	use := func(value, pkg, member string) []analysis.TextEdit {
		return s.try(func(e *Editor) {
			x := node[ast.Expr](s, value)
			e.Replace(x, e.Qualified(x.Pos(), pkg, member))
		})
	}
	a, b, c := use("1", "errors", "New"), use("2", "fmt", "Errorf"), use("3", "errors", "New")
	s.want("package p\n\nimport (\n\t_ \"context\"\n\t\"errors\"\n\t\"fmt\"\n\t_ \"time\"\n)\n\nvar a any = errors.New\nvar b any = fmt.Errorf\nvar c any = errors.New\n", a, b, c)
	s.want("package p\n\nimport (\n\t_ \"context\"\n\t\"errors\"\n\t_ \"time\"\n)\n\nvar a any = 1\nvar b any = 2\nvar c any = errors.New\n", c)
}

func TestImportsThatFixesDisagreeOn(t *testing.T) {
	const text = "package p\n\nimport (\n\t\"log\"\n\t\"time\"\n)\n\nvar a any = log.Print\nvar b any = time.Sleep\nvar c any = time.After\n"
	s := newSample(t, text)
	set := func(old, value string) func(*Editor) {
		return func(e *Editor) { e.Replace(node[ast.Expr](s, old), value) }
	}
	if s.try(set("log.Print", "1")) == nil || s.try(set("time.Sleep", "2")) == nil {
		t.Fatal("a sound fix was refused")
	}
	s.refuse("the first fix removes log", set("time.After", "[]any{time.After, log.Print}"))
	s.refuse("time is unused only if both fixes apply", set("time.After", "3"))
}
