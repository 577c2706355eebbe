package spentinput

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// resentRequest returns the variable with the request that each attempt sends with its first body, or nil.
func (x fixer) resentRequest() *types.Var {
	if x.use.Request == nil || x.use.Request.Message == nil || !x.repeat.Outer(x.use.Request.Message.Original()) {
		return nil
	}
	if request := x.carrier(); request != nil && request.Type().String() == "*net/http.Request" && !x.changesBody(request) {
		return request
	}
	return nil
}

// replayCallersRequest does on a loop's one way round what net/http does for a redirect: it
// takes a new body from GetBody, or gives up. It works on a copy, as the request is the caller's.
func (x fixer) replayCallersRequest() bool {
	request, rounds := x.resentRequest(), x.Rounds()
	if request == nil || request.Kind() != types.ParamVar || len(rounds) != 1 || !x.MayReturn() || x.Lookup(rounds[0].Pos(), request.Name()) != request {
		return false
	}
	round, at := rounds[0], rounds[0].Pos()
	var cause string
	if err := x.Failure(round); err != nil {
		cause = err.Name()
	} else if x.holdsResponse(round) {
		return false
	} else {
		cause = x.Qualified(at, "errors", "New") + `("cannot retry: the request body cannot be read again")`
	}
	x.InsertAt(round, fmt.Sprintf(`if %[1]s.Body != nil && %[1]s.Body != %[2]s {
		if %[1]s.GetBody == nil {
			%[3]s
		}
		%[4]s, err := %[1]s.GetBody()
		if err != nil {
			%[5]s
		}
		%[1]s = %[1]s.Clone(%[1]s.Context())
		%[1]s.Body = %[4]s
	}`, request.Name(), x.Qualified(at, "net/http", "NoBody"), x.ReturnError(round.Stmt, cause), x.Fresh(at, "body", "newBody"), x.ReturnError(round.Stmt, "err")))
	return true
}

// holdsResponse reports whether a response may be open at a place, so that a return there would leak it.
func (x fixer) holdsResponse(p edit.Place) bool {
	response := x.Response(p)
	return response != nil && !slices.ContainsFunc(x.OnTheWayTo(p), func(stmt ast.Stmt) bool {
		guard, conditional := stmt.(*ast.IfStmt)
		return (!conditional || !x.Leaves(guard.Body)) && slices.ContainsFunc(edit.Find[*ast.CallExpr](stmt), func(call *ast.CallExpr) bool {
			return types.ExprString(call.Fun) == response.Name()+".Body.Close"
		})
	})
}

// renewRequestBody asks a request that is sent again for a new body. net/http sets GetBody
// for a body in memory, and that function cannot fail.
func (x fixer) renewRequestBody() bool {
	request := x.resentRequest()
	if request == nil || request.Kind() != types.LocalVar {
		return false
	}
	made, ok := x.Parent(x.Definition(request)).(*ast.AssignStmt)
	if !ok || !strings.HasPrefix(x.CalleeName(made.Rhs[0]), "net/http.NewRequest") {
		return false
	}
	args := made.Rhs[0].(*ast.CallExpr).Args
	renew := "// GetBody cannot fail for a body in memory.\n" + request.Name() + ".Body, _ = " + request.Name() + ".GetBody()"
	if body := args[len(args)-1]; !x.inMemory(body) {
		if !x.alwaysInMemory(x.Var(body)) {
			return false
		}
		renew = "if " + request.Name() + ".GetBody != nil {\n" + renew + "\n}"
	}
	if x.Body != nil {
		x.InsertBefore(x.firstStepWith(request), renew)
		return true
	}
	second := siteedit.Src[*ast.CallExpr](x.Editor, x.site.At(x.repeat.Twin(x.use)))
	if second == nil || x.site.Form() != "second try" {
		return false
	}
	stmt := x.Stmt(second)
	x.InsertBefore(stmt, renew)
	return !edit.Holds(stmt, x.at)
}

// changesBody reports whether a request variable may be given another body than it was made with.
func (x fixer) changesBody(request *types.Var) bool {
	return slices.ContainsFunc(x.Writes(request), func(id *ast.Ident) bool {
		switch parent := x.Parent(id).(type) {
		case *ast.SelectorExpr:
			return strings.HasSuffix(parent.Sel.Name, "Body")
		case *ast.AssignStmt:
			return x.CalleeName(parent.Rhs[0]) != "(*net/http.Request).WithContext" || !x.Mentions(parent.Rhs[0], request)
		}
		return true
	})
}

// inMemory reports whether an expression, which may be nil, is a reader that net/http can replay.
func (x fixer) inMemory(value ast.Expr) bool {
	return value != nil && slices.Contains(catalog.InMemoryReaders, strings.TrimPrefix(x.Info.TypeOf(value).String(), "*"))
}

// alwaysInMemory reports whether a local io.Reader is only ever nil or in memory.
func (x fixer) alwaysInMemory(body *types.Var) bool {
	return body != nil && (x.StartsEmpty(body) || x.inMemory(x.Initializer(body))) && !slices.ContainsFunc(x.Writes(body), func(id *ast.Ident) bool {
		assign, ok := x.Parent(id).(*ast.AssignStmt)
		return !ok || len(assign.Lhs) != 1 || !x.inMemory(assign.Rhs[0])
	})
}
