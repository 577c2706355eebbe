package permanenterr

import (
	"fmt"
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

// named returns the expression by which a test names its failure, or nil.
func (x fixer) named(test *sim.Event) ast.Expr {
	if against := test.Branch.Test.Against; against != nil {
		if value := siteedit.Src[ast.Expr](x.Editor, against.Node); value != nil && x.Info.Types[value].Value != nil {
			return value
		}
	}
	return siteedit.Src[ast.Expr](x.Editor, test.Branch.Value.Node)
}

// listStatuses puts commas where a case joins statuses with |. Such a case matches no
// status that its author named, so no other user can rely on it.
func (x fixer) listStatuses() bool {
	if x.test == nil {
		return false
	}
	joined, ok := x.named(x.test).(*ast.BinaryExpr)
	if !ok || joined.Op != token.OR {
		return false
	}
	if _, ok := x.Parent(joined).(*ast.CaseClause); !ok {
		return false
	}
	for _, or := range edit.Find[*ast.BinaryExpr](joined) {
		x.ReplaceRange(or.OpPos, or.OpPos+1, ",")
	}
	return true
}

// hopelessTests returns the tests that send a hopeless failure of the failed call round, each with its run.
func (x fixer) hopelessTests() (tests []*sim.Event, runs []*site.Repeat) {
	for _, r := range x.site.Repeats {
		test := r.Names(x.hopeless())
		if test != nil && r.Failed.Key == x.repeat.Failed.Key && r.Only(x.hopeless()) &&
			!slices.ContainsFunc(tests, func(other *sim.Event) bool { return other.Branch.Point == test.Branch.Point }) {
			tests, runs = append(tests, test), append(runs, r)
		}
	}
	return tests, runs
}

// dropTerms takes the hopeless failures out of the classifier's list. A run shows for each
// that it then takes the way of any other error, which ends the retry.
func (x fixer) dropTerms() bool {
	tests, runs := x.hopelessTests()
	var terms []ast.Node
	for i, test := range tests {
		named := x.named(test)
		if named == nil || !x.Private(named) || !x.stops(runs[i], test) {
			return false
		}
		term := x.term(named)
		if term == nil {
			return false
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	dropped, done := slices.Clone(terms), map[ast.Node]bool{}
	for _, term := range terms {
		whole, list := x.Alternatives(term)
		goes := func(item ast.Expr) bool { return slices.Contains(terms, ast.Node(ast.Unparen(item))) }
		switch kept := slices.DeleteFunc(slices.Clone(list), goes); {
		case done[whole]:
		case len(kept) > 0 && x.DropAlternatives(whole, list, goes):
		case len(kept) == 0 && x.dropBranch(whole):
			dropped = append(dropped, whole)
		default:
			return false
		}
		done[whole] = true
	}
	x.DeleteUnused(dropped, nil, x.Pure)
	return len(terms) > 0
}

// term widens the name of a failure to what can be taken out: an element of a list, an
// operand that decides a chain, or the whole condition of an if.
func (x fixer) term(n ast.Expr) ast.Node {
	holds := true // what n yields for the failure
	for {
		isBool := types.Identical(types.Default(x.Info.TypeOf(n)), types.Typ[types.Bool])
		switch parent := x.Parent(n).(type) {
		case *ast.CaseClause, *ast.IfStmt:
			if !holds {
				return nil
			}
			return n
		case *ast.CompositeLit:
			return n
		case *ast.KeyValueExpr:
			if parent.Key != n {
				return nil
			}
			return parent
		case *ast.UnaryExpr:
			n, holds = parent, !holds
		case *ast.BinaryExpr:
			if parent.Op == token.LOR && holds || parent.Op == token.LAND && !holds {
				return n
			}
			if !isBool && parent.Op != token.EQL && parent.Op != token.NEQ {
				return nil
			}
			n, holds = parent, holds != (parent.Op == token.NEQ)
		case *ast.CallExpr:
			if isBool {
				return nil
			}
			if sig, ok := x.Info.TypeOf(parent.Fun).(*types.Signature); ok && sig.Variadic() && len(parent.Args) > sig.Params().Len() {
				return n
			}
			n = parent
		default:
			return nil
		}
	}
}

// dropBranch removes a case or an if that only the hopeless failures took.
func (x fixer) dropBranch(whole ast.Node) bool {
	switch branch := whole.(type) {
	case *ast.CaseClause:
		cases := x.Parent(branch).(*ast.BlockStmt)
		if len(cases.List) == 1 || slices.ContainsFunc(edit.Find[*ast.BranchStmt](cases), func(b *ast.BranchStmt) bool { return b.Tok == token.FALLTHROUGH }) {
			return false
		}
	case *ast.IfStmt:
		if branch.Else != nil || x.Stmt(branch) != branch || !x.Incidental(branch) {
			return false
		}
	default:
		return false
	}
	// Otherwise this is all that is retried, and what the retry is for is a question for its author.
	if !slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool { return !r.Only(x.hopeless()) }) {
		return false
	}
	x.Delete(whole, whole)
	return true
}

// extendDenyList adds a case for the refusals to a switch on the driver's code, as a copy of
// one that a run shows to end the retry.
func (x fixer) extendDenyList() bool {
	if x.test != nil || x.failure.Class == catalog.BadRequest {
		return false
	}
	for _, test := range x.repeat.Tests {
		named := x.named(test)
		clause, ok := x.Parent(named).(*ast.CaseClause)
		if !ok || test.Branch.Take || !x.Private(named) || len(clause.Body) != 1 || x.Info.Types[named].Value == nil || !x.stops(x.repeat, test) {
			continue
		}
		kind := test.Branch.Test.Kind
		onCode := kind == sim.HasNumber && x.failure.Engine == catalog.MySQL ||
			kind == sim.HasCode && x.failure.Engine == catalog.PostgreSQL && len(test.Branch.Test.Name) == len(x.failure.Codes[0])
		if _, returns := clause.Body[0].(*ast.ReturnStmt); !returns || !onCode || !x.givesNoReason(clause.Body[0]) {
			continue
		}
		_, end := x.Extent(clause, clause)
		x.Insert(end, fmt.Sprintf("case %s: // %s\n%s\n", strings.Join(x.codes(x.failure.Engine), ", "), refusalsComment, x.Text(clause.Body[0])))
		return true
	}
	return false
}

// givesNoReason reports whether a statement would suit any failure: it has no text and names no error of its own.
func (x fixer) givesNoReason(stmt ast.Stmt) bool {
	return len(edit.Find[*ast.BasicLit](stmt)) == 0 && !slices.ContainsFunc(edit.Find[*ast.Ident](stmt), func(id *ast.Ident) bool {
		v := x.Var(id)
		return v != nil && v.Kind() == types.PackageVar
	})
}
