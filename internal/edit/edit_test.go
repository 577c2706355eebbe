package edit

import (
	"go/ast"
	"strings"
	"testing"
)

const steps = `package p

func a() {}

func f() {
	// about a
	a() // beside a

	go func() { f() }()
	println(` + "`raw\n\ttext`" + `)
}
`

func TestMovedStatementsKeepCommentsAndLineEndings(t *testing.T) {
	want := strings.Replace(steps, "\t// about a\n\ta() // beside a\n\n\tgo func() { f() }()\n",
		"\tgo func() {\n\t\t// about a\n\t\ta() // beside a\n\t\tf()\n\t}()\n", 1)
	for name, encode := range map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample(t, encode(steps))
			s.want(encode(want), s.try(func(e *Editor) {
				e.Prepend(node[*ast.FuncLit](s, "func()").Body, e.Cut(s.stmt("a()"), s.stmt("a()")))
			}))
		})
	}
}

func TestWrappingIndentsButSparesRawStrings(t *testing.T) {
	s := newSample(t, steps)
	s.want(strings.Replace(steps, "\tprintln(`raw\n\ttext`)\n", "\tif true {\n\t\tprintln(`raw\n\ttext`)\n\t}\n", 1), s.try(func(e *Editor) {
		e.InsertBefore(s.stmt("println"), "if true {")
		e.InsertAfter(s.stmt("println"), "}")
	}))
}

func TestOtherDeclarationsAreNotFormatted(t *testing.T) {
	s := newSample(t, "package p\n\nvar  x=1\n\nfunc f() {\n\tprintln(1)\n}\n")
	got := s.applied(s.try(func(e *Editor) { e.Replace(s.stmt("println"), "println( x )") }))
	if want := "package p\n\nvar  x=1\n\nfunc f() {\n\tprintln(x)\n}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDeleteDeclaration(t *testing.T) {
	s := newSample(t, "package p\n\nvar x int\n\n// g is spare.\nfunc g() {}\n\nvar y int\n")
	s.want("package p\n\nvar x int\n\nvar y int\n", s.try(func(e *Editor) { e.Delete(s.file.Decls[1], s.file.Decls[1]) }))
}

func TestLists(t *testing.T) {
	for _, c := range []struct{ list, without2, with9 string }{
		{"1, 2, 3", "1, 3", "1, 2, 3, 9"},
		{"2, 3", "3", "2, 3, 9"},
		{"1, 2", "1", "1, 2, 9"},
		{"\n\t1, // one\n\t// two\n\t2, // two\n", "\n\t1, // one\n", "\n\t1, // one\n\t// two\n\t2, // two\n\t9,\n"},
		{"\n\t1,\n\t2, 3,\n", "\n\t1,\n\t3,\n", "\n\t1,\n\t2, 3,\n\t9,\n"},
	} {
		file := func(list string) string { return "package p\n\nvar x = []int{" + list + "}\n" }
		s := newSample(t, file(c.list))
		s.want(file(c.without2), s.try(func(e *Editor) { e.DeleteElement(node[*ast.CompositeLit](s, "[]").Elts, node[ast.Expr](s, "2")) }))
		s = newSample(t, file(c.list))
		s.want(file(c.with9), s.try(func(e *Editor) { e.AppendElement(node[*ast.CompositeLit](s, "[]"), "9") }))
	}
}

func TestBrokenFixesAreRefused(t *testing.T) {
	s := newSample(t, "package p\n\nfunc f() int {\n\tx := 1\n\tif y := g(); y > 0 {\n\t}\n\treturn x\n}\n", "package p\n\nfunc g() int { return 0 }")
	for why, text := range map[string]string{
		"it does not parse":               "return (",
		"x is left unused":                "return 1",
		"the return is missing":           "_ = x",
		"g of the other file takes no x":  "return g(x)",
		"the module's Go version is 1.21": "for range x {\n}\nreturn x",
	} {
		s.refuse(why, func(e *Editor) { e.Replace(s.stmt("return"), text) })
	}
	s.refuse("the statement is in no list", func(e *Editor) { e.InsertBefore(s.stmt("y :="), "f()") })
	s.refuse("the node is in another file", func(e *Editor) { e.Replace(s.pass.Files[1].Decls[0], "") })
	s.refuse("its edits overlap", func(e *Editor) { e.Replace(s.stmt("x :="), "x := 2"); e.Replace(s.stmt("x :="), "x := 3") })
	if s.try(func(e *Editor) { e.Replace(s.stmt("return"), "return x + g()") }) == nil {
		t.Error("a sound fix was refused")
	}
}

func TestLineDirectivesStopAllFixes(t *testing.T) {
	s := newSample(t, "package p\n\n//line gram.y:7\nfunc f() {}\n")
	s.refuse("positions are not the user's", func(*Editor) { t.Error("the fix ran") })
}

func TestLaterFixesWait(t *testing.T) {
	s := newSample(t, "package p\n\nfunc f(x int) {\n\ty := x\n\tf(1)\n\tf(y)\n\tf(2)\n\tf(y + 1)\n}\n")
	first := s.try(func(e *Editor) { e.Replace(s.stmt("f(y)"), "f(x)") })
	s.refuse("it overlaps", func(e *Editor) { e.Replace(s.stmt("f(y)"), "f(y * 2)") })
	s.refuse("it surrounds the first", func(e *Editor) { e.Replace(s.stmt("f(1)"), "f(0)"); e.Replace(s.stmt("f(2)"), "f(0)") })
	s.refuse("together they leave y unused", func(e *Editor) { e.Replace(s.stmt("f(y +"), "f(x + 1)") })
	second := s.try(func(e *Editor) { e.Replace(s.stmt("f(2)"), "f(3)") })
	s.want("package p\n\nfunc f(x int) {\n\ty := x\n\tf(1)\n\tf(x)\n\tf(3)\n\tf(y + 1)\n}\n", first, second)
}

func TestAttemptTakesBackAFailedWay(t *testing.T) {
	s := newSample(t, "package p\n\nvar x = 1\n")
	s.want("package p\n\nvar x = 3\n", s.try(func(e *Editor) {
		one := node[ast.Expr](s, "1")
		if e.Attempt(func() bool { e.Replace(one, e.Qualified(one.Pos(), "example.com/acme/other", "T")); return true }) {
			t.Error("a package out of reach was named")
		}
		e.Replace(one, e.Capture(one.Pos(), one.End(), func() { e.Replace(one, "3") }))
	}))
}
