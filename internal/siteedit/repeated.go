package siteedit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// Repeated is a retry whose attempt is a block of the root, for fixes that move code
// between what runs once and what runs in each attempt.
type Repeated struct {
	Retry
	// Start is the first statement of the retry, and End the one that runs it. They
	// differ when the callback is kept in a variable.
	Start, End ast.Stmt
	Body       *ast.BlockStmt
}

// Repeated finds the block that is repeated. It fails unless that block serves this retry alone.
func (r Retry) Repeated() (Repeated, bool) {
	body := r.Site.Body()
	if body == nil || !r.InFile(body) {
		return Repeated{}, false
	}
	if loop, loopBody := r.Loop(); loopBody == body {
		return Repeated{r, loop, loop, body}, true
	}
	call, callback := r.Call(), r.Parent(body)
	if call == nil {
		return Repeated{}, false
	}
	found := Repeated{r, r.Stmt(callback), r.Stmt(call), body}
	if found.Start != found.End {
		declared := r.Declared(found.Start)
		if len(declared) != 1 || r.Initializer(declared[0]) != callback || len(r.Uses(declared[0])) != 1 || r.Parent(found.Start) != r.Parent(found.End) {
			return Repeated{}, false
		}
	}
	switch end := found.End.(type) {
	case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt:
		return found, true
	case *ast.IfStmt:
		return found, edit.Holds(end.Init, call)
	}
	return Repeated{}, false
}

// IsCallback reports whether the attempt is a function literal and not a loop's body.
func (r Repeated) IsCallback() bool {
	_, literal := r.Parent(r.Body).(*ast.FuncLit)
	return literal
}

// Step returns the statement of the attempt's own list that holds a node, or nil.
func (r Repeated) Step(n ast.Node) ast.Stmt { return edit.Holder(r.Body.List, n) }

// OncePerAttempt reports whether a node is in the attempt, and in no loop or function within it.
func (r Repeated) OncePerAttempt(n ast.Node) bool {
	for outer := range r.Ancestors(n) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return false
		}
		if outer == r.Body {
			return true
		}
	}
	return false
}

// Steady reports whether none of the variables in a node is changed between a position and the end of the retry.
func (r Repeated) Steady(n ast.Node, from token.Pos) bool {
	return !slices.ContainsFunc(r.Free(n), func(v *types.Var) bool {
		return slices.ContainsFunc(r.Writes(v), func(id *ast.Ident) bool { return from <= id.Pos() && id.Pos() < r.End.End() && !edit.Holds(n, id) })
	})
}

// Invariant reports whether an expression of the attempt has the same inputs before the retry.
func (r Repeated) Invariant(x ast.Expr) bool {
	return r.SameAt(x, r.Start.Pos()) && r.Steady(x, r.Start.Pos())
}

// OnFailure returns the block that runs when a retry by callback has failed, if that leaves, or nil.
func (r Repeated) OnFailure() *ast.BlockStmt {
	if check := r.ErrorCheck(r.Assignment(r.Call())); check != nil && r.Leaves(check.Body) {
		return check.Body
	}
	return nil
}

// MayFailEarly reports whether a new return before the retry skips nothing that its failure would run.
func (r Repeated) MayFailEarly() bool {
	if !r.IsCallback() {
		return r.MayReturn()
	}
	if !r.Func(r.Start).ReturnsError() {
		return false
	}
	if handler := r.OnFailure(); handler != nil {
		_, returns := handler.List[len(handler.List)-1].(*ast.ReturnStmt)
		return returns && r.Incidental(handler)
	}
	_, returned := r.End.(*ast.ReturnStmt)
	_, returnedNext := r.Following(r.End).(*ast.ReturnStmt)
	return returned || returnedNext
}

// Hides reports whether declaring a name before the retry would hide a variable that later code uses.
func (r Repeated) Hides(name string) bool {
	list, i := r.Siblings(r.Stmt(r.Start))
	outer := r.Lookup(r.Start.Pos(), name)
	return outer != nil && r.Pass.Pkg.Scope().Innermost(r.Start.Pos()-1) != outer.Parent() &&
		slices.ContainsFunc(list[i:], func(later ast.Stmt) bool { return r.Mentions(later, outer) })
}

// Prepare adds statements before the retry that declare, among others, the error variable of
// the given name, and may return it.
func (r Repeated) Prepare(text, err string) bool {
	if assign, ok := r.End.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		if declared := r.Declared(assign); len(declared) == 1 && declared[0].Name() == err {
			r.SetToken(assign, token.ASSIGN)
		}
	}
	r.InsertBefore(r.Start, text)
	return !r.Hides(err) && r.MayFailEarly()
}

// Hoist moves a declaration of the attempt, with the check of its error, to before the retry.
// Its inputs must be the same there, and the attempt must not assign to what it declares.
func (r Repeated) Hoist(assign *ast.AssignStmt) bool {
	if assign == nil || assign.Tok != token.DEFINE || r.Parent(assign) != r.Body || len(assign.Rhs) != 1 || !r.Invariant(assign.Rhs[0]) {
		return false
	}
	err := r.AssignedError(assign)
	for _, target := range assign.Lhs {
		v := r.Var(target)
		if v != nil && v != err && v.Name() != "_" && (r.Definition(v) != target || r.Lookup(r.Start.Pos(), v.Name()) != nil || r.Reassigned(v)) {
			return false
		}
	}
	if err == nil {
		r.InsertBefore(r.Start, r.Cut(assign, assign))
		return true
	}
	check := r.ErrorCheck(assign)
	if check == nil || len(check.Body.List) != 1 {
		return false
	}
	ret, ok := check.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 || !r.SameAt(ret, r.Start.Pos(), err) {
		return false
	}
	if !r.IsCallback() {
		return r.Prepare(r.Cut(assign, check), err.Name())
	}
	// The callback's way to fail is not the function's: only a message is carried over.
	failure := err.Name()
	for _, call := range edit.Find[*ast.CallExpr](ret) {
		if r.CalleeName(call) == "fmt.Errorf" {
			failure = r.Text(call)
		}
	}
	moved := r.Lines(assign, assign) + "\nif " + r.Text(check.Cond) + " {\n" + r.ReturnError(r.Start, failure) + "\n}"
	r.Delete(assign, check)
	return !r.HasComments(check.Pos(), check.End()) && r.Prepare(moved, err.Name())
}
