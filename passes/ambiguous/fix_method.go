package ambiguous

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

const whyNotResent = "// The server may have acted on the request, so a second send could repeat its effect.\n"

// resender is a loop that sends whatever request or method it is given.
type resender struct {
	fixer
	// send takes the results of the loop's call that leads to the request.
	send *ast.AssignStmt
	err  *types.Var
	// subject is the parameter with the request or its method.
	subject *types.Var
}

// spareUnsafeMethods stops such a loop when a POST or PATCH got no answer. Other methods,
// refused connections and retried statuses go round as before.
func (x fixer) spareUnsafeMethods() bool {
	x.Retry = x.AtLoop()
	loop, _ := x.Loop()
	if x.repeat.Failed.Request == nil || loop == nil || !x.MayReturn() || x.knowsKeys() {
		return false
	}
	call := siteedit.Src[*ast.CallExpr](x.Editor, x.Site.At(x.repeat.Failed))
	if call == nil {
		return false
	}
	r := resender{x, x.Assignment(call), x.AssignedError(x.Assignment(call)), x.subject(loop)}
	if r.err == nil || r.subject == nil || x.AssignedIn(loop, r.subject) && !r.hasRequest() {
		return false
	}
	return x.Attempt(r.stopInBranches) || r.stopBeforeRounds()
}

// knowsKeys reports whether the file deals in idempotency keys, which some callers may rely on.
func (x fixer) knowsKeys() bool {
	for n := range ast.Preorder(x.File) {
		switch n := n.(type) {
		case *ast.Ident:
			if catalog.IsKeyName(n.Name) {
				return true
			}
		case *ast.BasicLit:
			if n.Kind == token.STRING && catalog.IsKeyName(strings.Trim(n.Value, "\"`")) {
				return true
			}
		}
	}
	return false
}

// subject returns the parameter of the loop's function that decides the method, or nil.
func (x fixer) subject(loop ast.Stmt) *types.Var {
	request, params := x.repeat.Failed.Request, x.Func(loop).Signature.Params()
	args := x.repeat.Loops[0].Frame.Args
	if len(args) < params.Len() {
		return nil
	}
	for i, arg := range args[len(args)-params.Len():] {
		param := params.At(i)
		if arg == request.Method || isRequest(param) && request.Message != nil && request.Message.Original() == arg.Original() {
			return param
		}
	}
	return nil
}

func isRequest(v *types.Var) bool { return v.Type().String() == "*net/http.Request" }

func (r resender) hasRequest() bool { return isRequest(r.subject) }

// stopInBranches puts the stop in those branches of the loop that are taken for the unknown outcomes alone.
func (r resender) stopInBranches() bool {
	loop, _ := r.Loop()
	var done []*ast.CaseClause
	for _, run := range r.risky() {
		test := deciding(run)
		if test == nil {
			return false
		}
		clause := siteedit.Src[*ast.CaseClause](r.Editor, test.Statement)
		if clause == nil || !edit.Holds(loop, clause) || r.Lookup(clause.Colon, r.err.Name()) != r.err || r.Lookup(clause.Colon, r.subject.Name()) != r.subject {
			return false
		}
		if slices.ContainsFunc(r.site.Repeats, func(other *site.Repeat) bool {
			return deciding(other) != nil && deciding(other).Statement == test.Statement && (other.Plan.Status || other.Admitted(catalog.NeverSent) != nil)
		}) {
			return false
		}
		if !slices.Contains(done, clause) {
			stop := whyNotResent + "if " + r.unsafeMethod(clause.Colon, false) + " {\n" + r.ReturnError(clause, r.err.Name()) + "\n}"
			if done = append(done, clause); len(clause.Body) > 0 {
				r.InsertBefore(clause.Body[0], stop)
			} else {
				r.Insert(r.endOfLine(clause.Colon+1), "\n"+stop)
			}
		}
	}
	return len(done) > 0
}

// endOfLine skips the comment that follows a position on its line.
func (r resender) endOfLine(pos token.Pos) token.Pos {
	for _, group := range r.File.Comments {
		if first := group.List[0]; first.Pos() >= pos && strings.Trim(r.TextRange(pos, first.Pos()), " \t") == "" {
			return first.End()
		}
	}
	return pos
}

// stopBeforeRounds puts the stop on each way round that the send's error may take.
func (r resender) stopBeforeRounds() bool {
	stopped := false
	for _, round := range r.Rounds() {
		round = r.BeforePause(round)
		known, at := r.NilAt(round, r.err), round.Pos()
		if known == edit.IsNil || at < r.send.End() {
			continue
		}
		if r.Lookup(at, r.err.Name()) != r.err || r.Lookup(at, r.subject.Name()) != r.subject ||
			slices.ContainsFunc(r.Writes(r.err), func(id *ast.Ident) bool { return r.send.End() < id.Pos() && id.Pos() < at }) {
			return false
		}
		declare, unanswered := r.unanswered(at, known)
		if unanswered == "" {
			return false
		}
		r.InsertAt(round, whyNotResent+declare+"if "+r.unsafeMethod(at, true)+" &&\n"+unanswered+" {\n"+r.ReturnError(round.Stmt, r.err.Name())+"\n}")
		stopped = true
	}
	return stopped
}

// unanswered spells the test that the request may have arrived and got no answer, and what that test needs declared.
func (r resender) unanswered(at token.Pos, known edit.Nilness) (declare, test string) {
	err, failed := r.err.Name(), r.repeat.Failed
	test = "!" + r.Qualified(at, "errors", "Is") + "(" + err + ", " + r.Qualified(at, "syscall", "ECONNREFUSED") + ")"
	if r.Site.At(failed) == failed.Node {
		if known != edit.NotNil {
			test = err + " != nil && " + test
		}
		return "", test
	}
	// A helper also makes errors of statuses. Those of http.Client are told by their type.
	if failed.Callee == nil || !strings.HasPrefix(failed.Callee.Name, "net/http.Client.") || !r.arrivesIntact() {
		return "", ""
	}
	name := r.Fresh(at, "sendErr", "urlErr")
	return "var " + name + " *" + r.Qualified(at, "net/url", "Error") + "\n", r.Qualified(at, "errors", "As") + "(" + err + ", &" + name + ") && " + test
}

// arrivesIntact reports whether each helper between the request and the loop returns its error as it is, or under %w.
func (r resender) arrivesIntact() bool {
	failed := r.repeat.Failed
	err := failed.Results[len(failed.Results)-1]
	for frame := failed.Frame; frame != nil && frame.Lit != r.site.Loop.Frame.Lit; frame = frame.Parent {
		i := slices.IndexFunc(r.repeat.Events, func(e *sim.Event) bool { return e.Kind == sim.Returned && e.Frame == frame })
		if i < 0 {
			return false
		}
		results := r.repeat.Events[i].Results
		returned := results[len(results)-1]
		if returned != err && (!returned.Call.Is("fmt.Errorf") || !strings.Contains(returned.Call.Args[0].Str, "%w")) {
			return false
		}
		err = returned
	}
	return true
}

// unsafeMethod spells the test that the request must not be repeated. A caller's key makes it safe, as it does for net/http.
func (r resender) unsafeMethod(at token.Pos, operand bool) string {
	method := r.subject.Name()
	if r.hasRequest() {
		method += ".Method"
	}
	test := method + " == " + r.Qualified(at, "net/http", "MethodPost") + " || " + method + " == " + r.Qualified(at, "net/http", "MethodPatch")
	switch {
	case r.hasRequest():
		return "(" + test + ") && " + r.subject.Name() + `.Header.Get("Idempotency-Key") == ""`
	case operand:
		return "(" + test + ")"
	}
	return test
}
