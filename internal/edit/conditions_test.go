package edit

import (
	"go/ast"
	"testing"
)

func TestNilAt(t *testing.T) {
	for body, want := range map[string]Nilness{
		"here()":                                                         MaybeNil,
		"if err == nil { return }; here()":                               NotNil,
		"if err != nil { panic(err) }; here()":                           IsNil,
		"if err != nil { println() }; here()":                            MaybeNil,
		"if err == nil { return }; err = f(); here()":                    MaybeNil,
		"if err == nil && ok { return }; here()":                         MaybeNil,
		"if err == nil || ok { return }; here()":                         NotNil,
		"if !accepts(err) { return }; here()":                            NotNil,
		"if accepts(err) { return }; here()":                             MaybeNil,
		"if err == nil { println() } else { here() }":                    NotNil,
		"for ; err != nil; err = f() { here() }":                         NotNil,
		"if err == nil { return }; for ok { here(); err = f() }":         MaybeNil,
		"switch err { case nil: return }; here()":                        NotNil,
		"switch { case ok: case err == nil: return }; here()":            MaybeNil,
		"switch { case err == nil: break }; here()":                      MaybeNil,
		"switch { default: here(); case err == nil: }":                   NotNil,
		"switch { case ok: fallthrough; case err != nil: here() }":       MaybeNil,
		"if err == nil { return }; top: f(); here(); if ok { goto top }": MaybeNil,
	} {
		s := newSample(t, "package p; func g(err error, ok bool) {"+body+"}",
			"package p; func f() error { return nil }; func here() {}; func accepts(error) bool { return true }")
		e := s.editor()
		check(t, body, e.NilAt(Place{Stmt: s.stmt("here()")}, e.Var(node[*ast.Ident](s, "err error"))), want)
	}
}

func TestDeleteUnused(t *testing.T) {
	const head = "package p\n\nconst Kept = 1\n\n"
	s := newSample(t, head+"const limit = 2\n\nfunc f() int {\n\tshared := 1\n\tsum := limit + Kept\n\ttwice := 2 * sum\n\tprintln(twice, shared)\n\treturn shared\n}\n")
	s.want(head+"func f() int {\n\tshared := 1\n\treturn shared\n}\n", s.try(func(e *Editor) {
		e.Delete(s.stmt("println"), s.stmt("println"))
		e.DeleteUnused([]ast.Node{s.stmt("println")}, nil, e.Pure)
	}))
}
