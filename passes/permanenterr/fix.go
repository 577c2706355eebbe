package permanenterr

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fixer edits one retry of a refusal.
type fixer struct {
	siteedit.Retry
	fault
}

// fix corrects the classifier where this retry is its only user, and else stops at the retry itself.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}, f}
	return !x.otherStepMayHeal() &&
		slices.ContainsFunc([]func() bool{x.listStatuses, x.dropTerms, x.extendDenyList, x.stopInLoop, x.stopInPredicate, x.stopInCallback}, e.Attempt)
}

// otherStepMayHeal reports whether the attempt has another write that the same refusal could
// leave by the next round, because its input is new or has just been read.
func (x fixer) otherStepMayHeal() bool {
	for _, r := range x.site.Repeats {
		writes := r.Failed.SQL.Kind == sqltext.Insert || r.Failed.SQL.Kind == sqltext.Update || r.Failed.Does.Has(catalog.Saves|catalog.Sends)
		if !writes || r.Failed.Key == x.repeat.Failed.Key || !r.Admits(x.failure) {
			continue
		}
		if r.Again == nil || site.Compare(r.Failed, r.Again) != site.Same ||
			slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
				return e.IsOperation() && e.Does.Has(catalog.Loads) && e.SQL.Kind != sqltext.Insert
			}) {
			return true
		}
	}
	return false
}

// hopeless returns the kinds of failure that the failed call gets every time.
func (x fixer) hopeless() catalog.Class {
	switch statement := x.repeat.Failed.SQL; {
	case x.failure.Class == catalog.BadRequest:
		return catalog.BadRequest
	case statement.Kind == sqltext.Insert && !statement.Upsert:
		return catalog.Refused
	}
	return catalog.Refused &^ catalog.Unique
}

// stops reports whether the retry ends when a test of a run comes out the other way.
func (x fixer) stops(r *site.Repeat, test *sim.Event) bool {
	other := x.site.Run(r.Plan.With(test.Branch.Flipped()))
	return test.Branch.Free && other.Failed != nil && other.Rounds == 1 && other.Left()
}

// private reports whether a node of this file serves no retry but this one.
func (x fixer) private(n ast.Node) bool { return x.InFile(n) && x.servesOnlySite(n, 0) }

func (x fixer) servesOnlySite(n ast.Node, depth int) bool {
	const maxDepth = 6
	if edit.Holds(x.site.Node.Src, n) && x.site.Node.Src != x.site.Root.Decl {
		return true
	}
	name := x.holder(n)
	if name == nil || depth > maxDepth {
		return false
	}
	if x.Parent(name) == x.site.Root.Decl {
		return true
	}
	obj := x.Info.ObjectOf(name)
	if v, ok := obj.(*types.Var); obj.Exported() && x.Pass.Pkg.Name() != "main" && (!ok || v.Kind() == types.PackageVar) {
		return false
	}
	uses := slices.DeleteFunc(x.Uses(obj), func(use *ast.Ident) bool { return x.InTest(use) })
	outside := slices.DeleteFunc(slices.Clone(uses), func(use *ast.Ident) bool { return edit.Holds(x.site.Node.Src, use) })
	return len(uses) > 0 && (len(outside) == 0 || len(uses) == 1 && x.servesOnlySite(uses[0], depth+1))
}

// holder returns the name of the innermost function, or variable with a literal, that a node is written in.
func (x fixer) holder(n ast.Node) *ast.Ident {
	for outer := range x.Ancestors(n) {
		switch outer := outer.(type) {
		case *ast.FuncDecl:
			return outer.Name
		case *ast.ValueSpec:
			if _, local := x.Parent(x.Parent(outer)).(*ast.DeclStmt); !local || isLiteral(outer.Values) {
				return outer.Names[0]
			}
		case *ast.AssignStmt:
			if isLiteral(outer.Rhs) {
				name, _ := outer.Lhs[0].(*ast.Ident)
				return name
			}
		}
	}
	return nil
}

func isLiteral(values []ast.Expr) bool {
	if len(values) != 1 {
		return false
	}
	switch values[0].(type) {
	case *ast.FuncLit, *ast.CompositeLit:
		return true
	}
	return false
}
