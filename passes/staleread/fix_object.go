package staleread

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/site"
)

// changeTo collects the statements above the retry that read or edit an object whose load stays where it is.
// It returns nil unless they all stand in the retry's own block.
func (f fault) changeTo(a *motion.Attempt, object *types.Var) *move {
	m := f.newMove(a)
	if m == nil || m.handle != nil {
		return nil
	}
	list, end := a.Siblings(a.First)
	start := 0
	for i, stmt := range list[:end] {
		if edit.Declares(stmt, object) {
			start = i + 1
		}
	}
	m.object, m.derived[object] = object, true
	if slices.ContainsFunc(a.Uses(object), func(id *ast.Ident) bool {
		return id.Pos() < list[start].Pos() || id.Pos() > a.Whole.End() && !readsIdentity(a, id)
	}) || !m.collect(list[start:end]) {
		return nil
	}
	return m
}

// moveChange serves an attempt that does reload, but then applies a change that was worked out on the first copy.
func (f fault) moveChange(a *motion.Attempt) bool {
	call, object := f.written(a)
	// Every way round must pass the reload, or the change would be found already made on an object that was not saved.
	if object == nil || f.overwrite == nil || !slices.ContainsFunc(a.Body.List, func(stmt ast.Stmt) bool {
		assign, ok := stmt.(*ast.AssignStmt)
		return ok && stmt.Pos() > call.End() && a.Var(assign.Lhs[0]) == object
	}) || slices.ContainsFunc(f.site.Repeats, func(r *site.Repeat) bool { return r.Plausible() && !r.Only(catalog.LostRace) }) {
		return false
	}
	m := f.changeTo(a, object)
	return m != nil && len(m.taken) > 0 && m.apply("")
}

// addLoad reads a Kubernetes object again, by its name, from the typed client that saves it.
func (f fault) addLoad(a *motion.Attempt) bool {
	call, object := f.written(a)
	if object == nil || f.overwrite != nil || f.load == nil && object.Kind() != types.ParamVar || !isItem(a, object) && object.Kind() != types.ParamVar {
		return false
	}
	client, get := getter(a, call)
	m := f.changeTo(a, object)
	if get == nil || m == nil || !a.SameAt(client, a.Body.Lbrace+1) || !m.hasChange(call) || slices.ContainsFunc(a.Uses(object), func(id *ast.Ident) bool {
		return motion.Overwrite(a.Editor, id) != nil
	}) || slices.ContainsFunc(a.Free(client), func(v *types.Var) bool { return v != object && m.derived[v] }) {
		return false
	}
	m.takeAddresses(a.Body)
	// In a loop, a new err would hide one that outlives the attempt.
	tok := token.DEFINE
	if a.Lit == nil && slices.ContainsFunc(a.Free(a.Body), func(v *types.Var) bool { return v.Name() == "err" }) {
		tok = token.ASSIGN
	} else {
		m.declared = append(m.declared, object.Name(), "err")
	}
	failure := m.failure("err", true)
	return failure != "" && m.apply(fmt.Sprintf("%[1]s, err %[2]s %[3]s.Get(%[4]s, %[1]s.Name, %[5]s)\nif err != nil {\n%[6]s\n}\n",
		object.Name(), tok, a.Text(client), a.Text(call.Args[0]), a.Zero(m.at(), get.Params().At(2).Type()), failure))
}

// takeAddresses drops the & before an object that was a value, since its reload is a pointer.
func (m *move) takeAddresses(n ast.Node) {
	if m.object == nil {
		return
	}
	for _, id := range m.UsesIn(n, m.object) {
		if address, ok := m.Parent(id).(*ast.UnaryExpr); ok && address.Op == token.AND {
			m.Replace(address, id.Name)
		}
	}
}

// isItem reports whether a variable is an element of a list that a loop goes over.
func isItem(a *motion.Attempt, v *types.Var) bool {
	value := a.Initializer(v)
	if address, ok := value.(*ast.UnaryExpr); ok {
		value = address.X
	}
	_, indexed := value.(*ast.IndexExpr)
	_, ranged := a.Parent(a.Definition(v)).(*ast.RangeStmt)
	return indexed || ranged
}

// getter returns the receiver of "client.Update(ctx, obj, options)" and the signature of its Get, or nil.
func getter(a *motion.Attempt, write *ast.CallExpr) (ast.Expr, *types.Signature) {
	method, ok := write.Fun.(*ast.SelectorExpr)
	if !ok || len(write.Args) != 3 || method.Sel.Name != "Update" && method.Sel.Name != "UpdateStatus" {
		return nil, nil
	}
	found, _, _ := types.LookupFieldOrMethod(a.Info.TypeOf(method.X), true, a.Pass.Pkg, "Get")
	get, ok := found.(*types.Func)
	if !ok || get.Signature().Params().Len() < 3 || get.Signature().Results().Len() != 2 {
		return nil, nil
	}
	if options := motion.Named(get.Signature().Params().At(2).Type()); options == nil || options.Name() != "GetOptions" {
		return nil, nil
	}
	return method.X, get.Signature()
}

// hasChange reports whether the function itself edits the object, and so does not just save what its caller made of it.
func (m *move) hasChange(write *ast.CallExpr) bool {
	for v := range m.derived {
		if (v == m.object || !motion.IsPlain(v.Type()) && !edit.IsError(v.Type())) &&
			slices.ContainsFunc(m.taken, func(stmt ast.Stmt) bool { return edits(m.Attempt, stmt, v) }) {
			return true
		}
	}
	return changesFirst(m.Attempt, m.object, write)
}

// takeOver lets the moved load stand in for an equal one at the top of the attempt, whose object then gets parts of the old one.
func (m *move) takeOver() {
	first, ok := m.load.(*ast.AssignStmt)
	second, again := m.Body.List[0].(*ast.AssignStmt)
	if !ok || !again || second.Tok != token.DEFINE || len(first.Lhs) != 2 || m.Text(first.Rhs[0]) != m.Text(second.Rhs[0]) {
		return
	}
	c, old, fresh := motion.Check(m.Editor, second.Rhs[0]), m.Var(first.Lhs[0]), m.Var(second.Lhs[0])
	if !c.Stops(m.Editor) || old == nil || fresh == nil {
		return
	}
	// The attempt may use the old object only in "fresh.X = old.X", which has nothing left to do.
	dropped := c.Statements()
	for _, id := range m.UsesIn(m.Body, old) {
		assign, ok := m.Stmt(id).(*ast.AssignStmt)
		if !ok || m.Parent(assign) != m.Body || len(assign.Lhs) != 1 || assign.Tok != token.ASSIGN ||
			m.Text(assign.Lhs[0]) != fresh.Name()+strings.TrimPrefix(m.Text(assign.Rhs[0]), old.Name()) {
			return
		}
		dropped = append(dropped, assign)
	}
	for _, id := range m.Uses(fresh) {
		if !edit.AnyHolds(dropped, id) {
			m.Replace(id, old.Name())
		}
	}
	m.dropped = dropped
}

// restamp returns the statements of a second load that only lends its version to the old object.
func (m *move) restamp() []ast.Stmt {
	for _, stmt := range m.Body.List {
		load, ok := stmt.(*ast.AssignStmt)
		if !ok || load.Tok != token.DEFINE || len(load.Lhs) != 2 {
			continue
		}
		c, uses := motion.Check(m.Editor, load.Rhs[0]), m.Uses(m.Var(load.Lhs[0]))
		if len(uses) != 1 || !c.Stops(m.Editor) || !isVersion(operand(m.Attempt, uses[0])) {
			continue
		}
		if stamp := m.Stmt(uses[0]); m.Parent(stamp) == m.Body && m.stamps(stamp) {
			return append(c.Statements(), stamp)
		}
	}
	return nil
}

func (m *move) stamps(stmt ast.Stmt) bool {
	var target ast.Expr
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		if len(stmt.Lhs) == 1 {
			target = stmt.Lhs[0]
		}
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			target = call.Fun
		}
	}
	return isVersion(target) && m.derived[motion.Root(m.Editor, target)]
}

func isVersion(x ast.Expr) bool {
	selector, ok := x.(*ast.SelectorExpr)
	return ok && (catalog.VersionWords.Ends(selector.Sel.Name) || strings.HasSuffix(selector.Sel.Name, "ETag"))
}
