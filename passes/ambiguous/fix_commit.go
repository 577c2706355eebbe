package ambiguous

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// commitOnce hands every error of Commit to the caller, while the steps before it are still retried.
func (x fixer) commitOnce() bool {
	failed := x.repeat.Failed
	commit := siteedit.Src[*ast.CallExpr](x.Editor, failed.Node)
	retry, ok := x.Repeated()
	if !ok || commit == nil || failed.Implicit || !failed.Does.Has(catalog.Commits) || !retry.OncePerAttempt(commit) || x.awaitsConflictAtCommit() {
		return false
	}
	if retry.IsCallback() {
		return x.commitAside(retry, commit)
	}
	return x.MayReturn() && x.returnFromLoop(retry, commit)
}

// awaitsConflictAtCommit reports whether the retry is also there for lost races, which Commit
// may report: the classifier names them, or the transaction is begun with options.
func (x fixer) awaitsConflictAtCommit() bool {
	commit := x.repeat.Failed
	if slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool {
		return r.Failed.Key == commit.Key && (r.Unsure() || r.Named().Has(catalog.LostRace|catalog.Busy))
	}) {
		return true
	}
	return commit.Tx == nil || commit.Tx.Begin == nil || x.repeat.Blind() && slices.ContainsFunc(commit.Tx.Begin.Args, func(arg *sim.Value) bool { return arg.Kind == sim.Object })
}

// commitAside keeps the error of a callback's final "return tx.Commit()" in a variable that the retry does not see.
func (x fixer) commitAside(retry siteedit.Repeated, commit *ast.CallExpr) bool {
	last, ok := x.Parent(commit).(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 || !edit.IsError(x.Info.TypeOf(x.Call())) {
		return false
	}
	name := x.Fresh(retry.Start.Pos(), "commitErr", "errCommit")
	x.InsertBefore(retry.Start, "var "+name+" "+x.Builtin(retry.Start.Pos(), "error"))
	x.InsertBefore(last, "// A failed Commit may still have taken effect, so it is not retried.")
	x.ReplaceRange(last.Pos(), commit.Pos(), name+" = ")
	x.InsertAfter(last, "return nil")
	switch end := retry.End.(type) {
	case *ast.ReturnStmt:
		if len(end.Results) != 1 || end.Results[0] != x.Call() {
			return false
		}
		x.ReplaceRange(end.Pos(), end.Results[0].Pos(), "if err := ")
		x.Insert(end.End(), "; err != nil {\nreturn err\n}\nreturn "+name)
		return true
	case *ast.AssignStmt:
		if err := x.AssignedError(x.Assignment(x.Call())); err != nil {
			x.InsertAfter(end, "if "+err.Name()+" == nil {\n"+err.Name()+" = "+name+"\n}")
			return true
		}
	}
	return false
}

// returnFromLoop returns where a loop went round after a failed Commit.
func (x fixer) returnFromLoop(retry siteedit.Repeated, commit *ast.CallExpr) bool {
	assign := x.Assignment(commit)
	err := x.AssignedError(assign)
	if err == nil {
		return false
	}
	giveUp := "// A failed Commit may still have taken effect, so it is not retried.\n"
	if check := x.ErrorCheck(assign); check != nil && len(check.Body.List) > 0 {
		again, goesRound := check.Body.List[len(check.Body.List)-1].(*ast.BranchStmt)
		if !goesRound || again.Tok != token.CONTINUE || x.Target(again) != retry.Start || !x.Incidental(check.Body) || x.HasComments(check.Body.Pos(), check.End()) {
			return false
		}
		x.Replace(check.Body, "{\n"+giveUp+x.ReturnError(check, err.Name())+"\n}")
		return !slices.ContainsFunc(x.Events(check.Body), func(e *sim.Event) bool { return e.Does.Has(catalog.Observes) })
	}
	// if err = tx.Commit(); err == nil { return nil }
	success, ok := x.Parent(assign).(*ast.IfStmt)
	if !ok || success.Else != nil || x.ComparedWithNil(success.Cond, token.EQL) != err || len(success.Body.List) != 1 || x.Stmt(success) != success ||
		x.Parent(success) == retry.Body || x.HasComments(success.Pos(), success.End()) {
		return false
	}
	ret, ok := success.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 || !x.Info.Types[ret.Results[0]].IsNil() || x.Following(success) != nil {
		return false
	}
	x.Replace(success, giveUp+"return "+x.Text(commit))
	return true
}
