package edit

import (
	"fmt"
	"go/ast"
	"go/types"
	"testing"
)

const queried = `package p

import (
	"context"
	"errors"
	"net/http"
	"time"

	"example.com/acme/db/v5"
)

type box[T any] struct{ n T }

func (b *box[T]) bump() {}

var attempt, hidden = 0, db.Hidden()

func results[T any](ctx context.Context) (n int, _ T, _ box[time.Time], _ *int, _ string, err error) {
	var zero T
	if err != nil {
		return n, zero, box[time.Time]{}, nil, "none", err
	}
	return n, zero, box[time.Time]{}, nil, "none", errors.New("last")
}

func serve(r *http.Request, limit int) {
	total, fixed, b := 0, limit+1, box[int]{}
outer:
	for try := 0; try < limit; try++ {
		println(total)
		total += try
		b.bump()
		switch {
		case try > 1:
			break
		case try > 2:
			continue outer
		}
		limit := fixed
		print(limit)
	}
}
`

func check[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func names(vars []*types.Var) (list string) {
	for _, v := range vars {
		list += v.Name() + " "
	}
	return list
}

func TestSnippets(t *testing.T) {
	s := newSample(t, queried)
	e, at := s.editor(), s.stmt("if err")
	check(t, "ReturnError", e.ReturnError(at, "err"), `return n, *new(T), box[time.Time]{}, nil, "none", err`)
	check(t, "Context", e.Context(at.Pos()), "ctx")
	check(t, "Context of a handler", e.Context(s.stmt("println").Pos()), "r.Context()")
	check(t, "Wait", e.Wait(at.Pos(), "ctx", "d", "return"), "select {\ncase <-ctx.Done():\nreturn\ncase <-time.After(d):\n}")
	check(t, "GoAtLeast", [2]bool{e.GoAtLeast("go1.21"), e.GoAtLeast("go1.22")}, [2]bool{true, false})
	check(t, "spoiled", e.spoiled, false)
	s.refuse("serve returns no error", func(e *Editor) { e.ReturnError(s.stmt("println"), "nil"); e.Replace(s.stmt("println"), "") })
	e.Type(at.Pos(), s.pass.Pkg.Scope().Lookup("hidden").Type())
	check(t, "spoiled by an unexported type", e.spoiled, true)
}

func TestFreshNamesAvoidEarlierFixes(t *testing.T) {
	s := newSample(t, queried)
	for _, c := range [][2]string{{"println", "again"}, {"b.bump", "attempt2"}, {"if err", "try"}} {
		edits := s.try(func(e *Editor) {
			name := e.Fresh(s.stmt(c[0]).Pos(), "attempt", "try", "again")
			check(t, "Fresh at "+c[0], name, c[1])
			e.InsertBefore(s.stmt(c[0]), "const "+name+" = 1")
		})
		check(t, "edits", len(edits), 1)
	}
}

func TestDefinitionsAndUses(t *testing.T) {
	s := newSample(t, queried)
	e, loop, add := s.editor(), s.stmt("for try"), s.stmt("total +=")
	declared := e.Declared(s.stmt("total, fixed"))
	total, fixed, b := declared[0], declared[1], declared[2]
	check(t, "Declared by a loop", names(e.Declared(loop)), "")
	check(t, "Free", names(e.Free(loop)), "limit total b fixed ")
	check(t, "AssignedIn", fmt.Sprint(e.AssignedIn(loop, total), e.AssignedIn(loop, fixed), e.AssignedIn(loop, b)), "true false true")
	check(t, "UsedAfter", fmt.Sprint(e.UsedAfter(total, add), e.UsedAfter(total, loop)), "true false")
	value := e.Value(node[*ast.AssignStmt](s, "limit :=").Rhs[0])
	check(t, "Value", e.Text(value), "limit+1")
	check(t, "SameAt", fmt.Sprint(e.SameAt(value, add.Pos()), e.SameAt(value, s.stmt("print(").Pos())), "true false")
	check(t, "Pure", fmt.Sprint(e.Pure(value), e.Pure(node[ast.Expr](s, "db.Hidden"))), "true false")
}

func TestNavigation(t *testing.T) {
	s := newSample(t, queried)
	e, call := s.editor(), node[*ast.CallExpr](s, "b.bump")
	check(t, "Stmt", e.Stmt(call), s.stmt("b.bump"))
	check[ast.Stmt](t, "Enclosing", Enclosing[*ast.ForStmt](e, call), s.stmt("for try"))
	check(t, "CalleeName", e.CalleeName(call), "(*app/p.box[T]).bump")
	check[ast.Node](t, "FuncOf", e.FuncOf(call.Fun).Node, node[*ast.FuncDecl](s, "func (b"))
	check(t, "FuncOf a builtin", e.FuncOf(node[*ast.Ident](s, "println")), nil)
	check(t, "Escapes of the switch", fmt.Sprint(e.Escapes(s.stmt("switch"))), fmt.Sprint([]ast.Stmt{s.stmt("continue")}))
	check(t, "Escapes of the loop", len(e.Escapes(s.stmt("outer:"))), 0)
}
