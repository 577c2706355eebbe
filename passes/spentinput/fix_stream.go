package spentinput

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// readOnce moves an io.ReadAll, which holds the whole input anyway, to before the retry.
func (x fixer) readOnce() bool {
	name := x.CalleeName(x.at)
	return (name == "io.ReadAll" || name == "io/ioutil.ReadAll") && x.Hoist(x.Assignment(x.at))
}

// bufferCopy reads before the retry what the attempt copies. That at most doubles the memory
// where the copy goes into a buffer, and is bounded where its length is.
func (x fixer) bufferCopy() bool {
	name := x.CalleeName(x.at)
	if name != "io.Copy" && name != "io.CopyN" {
		return false
	}
	args, at := x.at.(*ast.CallExpr).Args, x.Start.Pos()
	intoMemory := x.use.Args[0].Find(x.use.Time, func(v *sim.Value) bool { return v.Type.Name == "bytes.Buffer" && !x.repeat.Outer(v) }) != nil
	if !intoMemory && (len(args) < 3 || !x.small(args[2])) || !x.failsOnAnyError() || x.Parent(x.Stmt(x.at)) != x.Body ||
		slices.ContainsFunc(args[1:], func(arg ast.Expr) bool { return !x.Pure(arg) || !x.Invariant(arg) }) ||
		slices.ContainsFunc(x.Free(args[1]), func(v *types.Var) bool { return x.usesInAttempt(v) > 1 }) {
		return false
	}
	content, source := x.Fresh(at, "content", "data"), x.Text(args[1])
	x.Replace(args[1], x.Qualified(args[1].Pos(), "bytes", "NewReader")+"("+content+")")
	if len(args) == 3 {
		// CopyN itself still reports an input that is too short.
		source = x.Qualified(at, "io", "LimitReader") + "(" + source + ", " + x.Text(args[2]) + ")"
	}
	return x.obtain(content, x.Qualified(at, "io", "ReadAll")+"("+source+")", "readErr")
}

// small reports whether a length is capped by a constant that any program can afford.
func (x fixer) small(length ast.Expr) bool {
	const affordable = 16 << 20
	length = x.Value(length)
	if call, ok := length.(*ast.CallExpr); ok && x.Info.Types[call.Fun].IsBuiltin() && types.ExprString(call.Fun) == "min" {
		return slices.ContainsFunc(call.Args, x.small)
	}
	value := x.Info.Types[length].Value
	return value != nil && constant.Compare(value, token.LEQ, constant.MakeInt64(affordable))
}

// failsOnAnyError reports whether the attempt ends on every error of the spending call.
func (x fixer) failsOnAnyError() bool {
	check := x.ErrorCheck(x.Assignment(x.at))
	return check != nil && x.Leaves(check.Body)
}

func (x fixer) usesInAttempt(v *types.Var) int {
	return len(slices.DeleteFunc(x.Uses(v), func(id *ast.Ident) bool { return !x.inAttempt(id) }))
}

// obtain declares a variable before the retry from a call that may fail. Its error is called
// err, or by the other name where that would hide another.
func (x fixer) obtain(variable, call, otherErr string) bool {
	err := "err"
	if x.Hides(err) {
		err = x.Fresh(x.Start.Pos(), otherErr)
	}
	return x.Prepare(variable+", "+err+" := "+call+"\nif "+err+" != nil {\n"+x.ReturnError(x.Start, err)+"\n}", err)
}

// rewind seeks the reader back, in each attempt, to where it stood before the first.
func (x fixer) rewind() bool {
	reader := x.carrier()
	if reader == nil || !edit.HasMethod(reader.Type(), "Read") || !edit.HasMethod(reader.Type(), "Seek") ||
		x.AssignedIn(x.Body, reader) || x.mayBeNil(reader) || !x.survivesSend(reader) || !x.IsCallback() && !x.MayReturn() {
		return false
	}
	step, offset := x.firstStepWith(reader), "0"
	if !x.atItsStart(reader) {
		offset = x.Fresh(x.Start.Pos(), "start", "startOffset")
		if !x.obtain(offset, reader.Name()+".Seek(0, "+x.Qualified(x.Start.Pos(), "io", "SeekCurrent")+")", "seekErr") {
			return false
		}
	}
	if x.opensBefore(step) {
		step = x.Body.List[0]
	}
	seek := "_, err := " + reader.Name() + ".Seek(" + offset + ", " + x.Qualified(step.Pos(), "io", "SeekStart") + ")"
	x.InsertBefore(step, "if "+seek+"; err != nil {\n"+x.ReturnError(step, "err")+"\n}")
	return true
}

// opensBefore reports whether the attempt does anything before a step that a return there might leave unfinished.
func (x fixer) opensBefore(step ast.Stmt) bool {
	return slices.ContainsFunc(x.Body.List[:slices.Index(x.Body.List, step)], func(earlier ast.Stmt) bool { return !x.Incidental(earlier) })
}

// mayBeNil reports whether the reader may be absent: the root asks, or passes it on as the optional body of a request.
func (x fixer) mayBeNil(reader *types.Var) bool {
	return x.StartsEmpty(reader) || x.comparedWithNil(reader) ||
		reader.Kind() == types.ParamVar && x.use.Request != nil && x.use.Request.Body == x.input && (x.use.Request.Method == nil || !x.use.Request.Method.Known())
}

func (x fixer) comparedWithNil(v *types.Var) bool {
	return slices.ContainsFunc(x.Uses(v), func(id *ast.Ident) bool {
		_, compared := x.Parent(id).(*ast.BinaryExpr)
		return compared
	})
}

// survivesSend reports whether the reader is still open for the next attempt. net/http closes a
// body, so a file that the root closes by itself is hidden behind io.NopCloser.
func (x fixer) survivesSend(reader *types.Var) bool {
	if x.use.Request == nil || x.use.Request.Body != x.input || !edit.HasMethod(reader.Type(), "Close") {
		return true
	}
	var given *ast.Ident
	closed := false
	for _, id := range x.Uses(reader) {
		switch parent := x.Parent(id).(type) {
		case *ast.CallExpr:
			if x.inAttempt(id) && strings.Contains(x.CalleeName(parent), "net/http.") {
				given = id
			}
		case *ast.SelectorExpr:
			_, deferred := x.Parent(x.Parent(parent)).(*ast.DeferStmt)
			closed = closed || deferred && parent.Sel.Name == "Close"
		}
	}
	if given == nil || !closed {
		return false
	}
	x.Replace(given, x.Qualified(given.Pos(), "io", "NopCloser")+"("+given.Name+")")
	return true
}

// atItsStart reports whether the reader is new, and nothing has read from it before the retry.
func (x fixer) atItsStart(reader *types.Var) bool {
	made, ok := x.Parent(x.Definition(reader)).(*ast.AssignStmt)
	if !ok || len(made.Rhs) != 1 || x.Parent(made) != x.Parent(x.Stmt(x.Start)) {
		return false
	}
	name := x.CalleeName(made.Rhs[0])
	return (name == "os.Open" || slices.Contains(overData, name)) && !slices.ContainsFunc(x.Uses(reader), func(id *ast.Ident) bool {
		method, ok := x.Parent(id).(*ast.SelectorExpr)
		return id.Pos() < x.Start.Pos() && (!ok || !slices.Contains([]string{"Close", "Len", "Name", "Size", "Stat"}, method.Sel.Name))
	})
}

// stopUnlessSeekable ends a loop that rewinds the input only if it can, when it cannot.
func (x fixer) stopUnlessSeekable() bool {
	assertion := x.seekTest()
	if assertion == nil || x.IsCallback() || !x.MayReturn() || !x.Pure(assertion.X) || !x.Steady(assertion.X, assertion.Pos()) {
		return false
	}
	rounds := x.Rounds()
	for _, round := range rounds {
		round = x.BeforePause(round)
		err := x.Failure(round)
		if err == nil || !x.SameAt(assertion, round.Pos()) {
			return false
		}
		cannot := "_, ok := " + x.Text(assertion) + "; !ok"
		if ok := x.Var(x.Assignment(assertion).Lhs[1]); x.Lookup(round.Pos(), ok.Name()) == ok && len(x.Writes(ok)) == 0 {
			cannot = "!" + ok.Name()
		}
		if reader := x.Var(assertion.X); reader != nil && x.comparedWithNil(reader) || x.use.Request != nil && x.use.Request.Body == x.input {
			cannot += " && " + x.Text(assertion.X) + " != nil"
		}
		x.InsertAt(round, "if "+cannot+" {\n"+x.ReturnError(round.Stmt, err.Name())+"\n}")
	}
	return len(rounds) > 0
}

// seekTest returns the root's question whether the input can seek, or nil.
func (x fixer) seekTest() *ast.TypeAssertExpr {
	isInput := func(v *sim.Value) bool { return v.ID == x.input.ID }
	for _, e := range x.repeat.Events {
		if e.Branch == nil || e.Branch.Value.Node == nil || e.Branch.Value.Node.Op != ir.Assert || !slices.ContainsFunc(e.Branch.Value.From, isInput) {
			continue
		}
		assertion := siteedit.Src[*ast.TypeAssertExpr](x.Editor, e.Branch.Value.Node)
		if assertion == nil || assertion.Type == nil || !edit.Holds(x.site.Root.Decl, assertion) {
			continue
		}
		if assign := x.Assignment(assertion); assign != nil && len(assign.Lhs) == 2 && x.Var(assign.Lhs[1]) != nil && edit.HasMethod(x.Info.TypeOf(assertion.Type), "Seek") {
			return assertion
		}
	}
	return nil
}
