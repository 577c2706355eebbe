package dedupegap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fix makes the record and the effect commit together. Of two deliveries that both pass the
// look-up, the second then fails on the record's key and rolls its effect back. A record
// that tolerates a duplicate would let it commit, and a remote effect cannot join a transaction.
func (f fault) fix(e *edit.Editor) bool {
	if f.effect.SQL.Kind == sqltext.None || f.record.SQL.Kind != sqltext.Insert || f.record.SQL.Upsert && f.lookUp != nil || f.record.Tx != nil {
		return false
	}
	record := f.writeOf(e, f.record)
	switch {
	case record == nil:
		return false
	case f.effect.Tx == nil:
		return f.begin(e, record)
	}
	return f.lookUp != nil && f.join(e, record)
}

// write is a call in the function's outermost block, with the statements that deal with its error.
type write struct {
	call  *ast.CallExpr
	stmts []ast.Stmt
	// value is the expression that yields the error, and blanks what stands for its other results.
	value  ast.Expr
	blanks string
	// failure is how the function returns the error. If last is set, it also returns the success.
	failure *ast.ReturnStmt
	last    bool
}

// writeOf returns the statements that make an event, or nil if they do more than return its error.
func (f fault) writeOf(e *edit.Editor, event *sim.Event) *write {
	call := siteedit.Src[*ast.CallExpr](e, f.function.At(event))
	if call == nil || e.Func(call).Node != f.function.Root.Decl || e.Parent(e.Stmt(call)) != e.Func(call).Body {
		return nil
	}
	if ret, ok := e.Stmt(call).(*ast.ReturnStmt); ok {
		if value := motion.LastResult(ret); edit.IsError(e.Info.TypeOf(value)) && value.Pos() == call.Pos() {
			return &write{call: call, stmts: []ast.Stmt{ret}, value: value, failure: ret, last: true}
		}
		return nil
	}
	c := motion.Check(e, call)
	if c.Err == nil {
		return nil
	}
	w := &write{call: call, stmts: c.Statements(), value: c.Assign.Rhs[0], blanks: strings.Repeat("_, ", len(c.Assign.Lhs)-1)}
	if ret, ok := e.Following(c.Assign).(*ast.ReturnStmt); ok && e.Var(motion.LastResult(ret)) == c.Err {
		w.stmts, w.failure, w.last = append(w.stmts, ret), ret, true
	} else if block := c.OnFailure(); block != nil && len(block.List) == 1 && motion.Fails(e, block.List[0]) {
		w.failure = block.List[0].(*ast.ReturnStmt)
	} else {
		return nil
	}
	return w
}

func (w *write) first() ast.Stmt { return w.stmts[0] }
func (w *write) end() ast.Stmt   { return w.stmts[len(w.stmts)-1] }

// guard returns the write as one statement that goes through a transaction and returns its failure from the function around a place.
func (w *write) guard(e *edit.Editor, pool ast.Expr, tx string, place ast.Node) string {
	name, failure := "err", "err"
	if c := motion.Check(e, w.call); c.Err != nil {
		name, failure = c.Err.Name(), e.Text(motion.LastResult(w.failure))
	}
	value := e.Capture(w.value.Pos(), w.value.End(), func() { e.Replace(pool, tx) })
	pos, end := e.Extent(w.first(), w.end())
	above := e.TextRange(pos, w.first().Pos())
	var remarks []string
	for _, group := range e.File.Comments {
		if w.first().Pos() < group.Pos() && group.Pos() < end && !edit.Holds(w.value, group) {
			remarks = append(remarks, e.Text(group))
		}
	}
	return above + "if " + w.blanks + name + " := " + value + "; " + name + " != nil { " + strings.Join(remarks, "\n") + "\n" + e.ReturnError(place, failure) + "\n}\n"
}

// replace puts text in the place of the write, and if that ended the function, a return of an error.
func (w *write) replace(e *edit.Editor, text, err string) {
	if w.last {
		text += e.TextRange(w.failure.Pos(), motion.LastResult(w.failure).Pos()) + err + "\n"
	}
	if c := motion.Check(e, w.call); c.Err != nil && edit.AnyHolds(w.stmts, e.Definition(c.Err)) {
		motion.Redeclare(e, c.Err, w.first(), w.stmts)
	}
	pos, end := e.Extent(w.first(), w.end())
	e.ReplaceRange(pos, end, text)
}

// join moves the record, which is written right after the effect's transaction, into that.
func (f fault) join(e *edit.Editor, record *write) bool {
	list, i := e.Siblings(record.first())
	tx, place := f.transactionEndedBy(e, list[:i])
	if tx == nil || !e.SameAt(record.value, place.Pos(), slices.DeleteFunc(e.Free(record.value), func(v *types.Var) bool { return !edit.IsContext(v.Type()) })...) {
		return false
	}
	pools := motion.Pools(e, record.value, tx.Type())
	if len(pools) != 1 || !f.beganOn(e, pools[0], tx) || slices.ContainsFunc(e.Free(record.value), func(v *types.Var) bool {
		return slices.ContainsFunc(e.Writes(v), func(id *ast.Ident) bool { return place.Pos() < id.Pos() && id.Pos() < record.first().Pos() })
	}) {
		return false
	}
	e.InsertBefore(place, record.guard(e, pools[0], tx.Name(), place))
	record.replace(e, "", "nil")
	return true
}

// beganOn reports whether the effect's transaction is one of the database that holds the record.
func (f fault) beganOn(e *edit.Editor, pool ast.Expr, tx *types.Var) bool {
	if f.effect.Tx.Begin == nil {
		return false
	}
	begin := siteedit.Src[*ast.CallExpr](e, f.function.At(f.effect.Tx.Begin))
	return begin != nil && slices.ContainsFunc(motion.Pools(e, begin, tx.Type()), func(x ast.Expr) bool { return e.Text(x) == e.Text(pool) })
}

// transactionEndedBy returns the transaction whose success the last of the statements checks, and a statement in it that a write can precede.
func (f fault) transactionEndedBy(e *edit.Editor, stmts []ast.Stmt) (*types.Var, ast.Stmt) {
	for _, stmt := range stmts[max(len(stmts)-2, 0):] {
		for _, call := range edit.Find[*ast.CallExpr](stmt) {
			if c := motion.Check(e, call); !c.Stops(e) || c.Test != stmts[len(stmts)-1] {
				continue
			}
			for _, arg := range call.Args {
				if lit, ok := arg.(*ast.FuncLit); ok && motion.StepIn(lit, f.effect) != nil {
					return motion.Handle(e, lit), lit.Body.List[0]
				}
			}
			// The new way out before a commit is covered only by a deferred rollback.
			if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Commit" && e.Var(method.X) != nil && slices.ContainsFunc(stmts, func(s ast.Stmt) bool {
				_, deferred := s.(*ast.DeferStmt)
				return deferred && e.Mentions(s, e.Var(method.X))
			}) {
				return e.Var(method.X), stmt
			}
		}
	}
	return nil, nil
}

// begin puts a transaction around an effect and a record that follow one another on one database.
func (f fault) begin(e *edit.Editor, record *write) bool {
	first, second := f.writeOf(e, f.effect), record
	if first == nil || f.lookUp == nil || e.Following(first.end()) != second.first() {
		return false
	}
	pool, other := receiver(first.call), receiver(second.call)
	if pool == nil || other == nil || e.Text(pool) != e.Text(other) || !e.Pure(pool) {
		return false
	}
	at := first.first().Pos()
	open, args := opening(e, pool, at)
	if open == "" || !endsFunction(e, second) {
		return false
	}
	tx := e.Fresh(at, "tx")
	e.InsertBefore(first.first(), tx+", err := "+e.Text(pool)+"."+open+"\nif err != nil {\n"+e.ReturnError(first.first(), "err")+"\n}\ndefer "+tx+".Rollback("+args+")")
	e.Replace(pool, tx)
	if c := motion.Check(e, first.call); c.Assign == first.first() && c.Err.Name() == "err" && e.Text(c.Assign.Lhs[0]) == "_" {
		e.SetToken(c.Assign, token.ASSIGN)
	}
	commit := tx + ".Commit(" + args + ")"
	if !second.last {
		e.Replace(motion.LastResult(e.Following(second.end()).(*ast.ReturnStmt)), commit)
	}
	second.replace(e, second.guard(e, other, tx, second.first()), commit)
	return true
}

func endsFunction(e *edit.Editor, w *write) bool {
	return w.last || motion.Succeeds(e, e.Following(w.end()))
}

func receiver(call *ast.CallExpr) ast.Expr {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		return method.X
	}
	return nil
}

// opening returns the call that begins a transaction on a database and the arguments of those that end it, or "".
func opening(e *edit.Editor, pool ast.Expr, at token.Pos) (begin, args string) {
	named, ctx := motion.Named(e.Info.TypeOf(pool)), e.Context(at)
	switch {
	case named == nil || named.Pkg() == nil:
	case named.Pkg().Path() == "database/sql" && named.Name() == "DB" && ctx == "":
		return "Begin()", ""
	case named.Pkg().Path() == "database/sql" && named.Name() == "DB":
		return "BeginTx(" + ctx + ", nil)", ""
	case strings.HasPrefix(named.Pkg().Path(), "github.com/jackc/pgx/") && ctx != "":
		return "Begin(" + ctx + ")", ctx
	}
	return "", ""
}
