package motion

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
)

// Named returns the name of a type, or of the one that it points to, or nil.
func Named(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// IsPlain reports whether a copy of a value shares nothing with the original that can change.
func IsPlain(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Struct:
		return t.String() == "time.Time" ||
			!slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return !IsPlain(field.Type()) })
	}
	return false
}

// IsTransaction reports whether a type is that of a transaction's handle.
func IsTransaction(t types.Type) bool {
	named := Named(t)
	return named != nil && (slices.Contains([]string{"Tx", "Txn", "Transaction", "ReadWriteTransaction"}, named.Name()) || edit.HasMethod(t, "Commit") && edit.HasMethod(t, "Rollback"))
}

// Handle returns the parameter in which a function literal is given a transaction, or nil.
func Handle(e *edit.Editor, lit *ast.FuncLit) *types.Var {
	for v := range e.Info.TypeOf(lit).(*types.Signature).Params().Variables() {
		if IsTransaction(v.Type()) {
			return v
		}
	}
	return nil
}

// Pools returns the expressions in a node that stand for a database whose transactions have the given type.
func Pools(e *edit.Editor, n ast.Node, transaction types.Type) (pools []ast.Expr) {
	library := Named(transaction).Pkg().Path()
	for _, x := range edit.Find[ast.Expr](n) {
		if _, call := x.(*ast.CallExpr); call || !e.Info.Types[x].IsValue() || len(pools) > 0 && edit.Holds(pools[len(pools)-1], x) {
			continue
		}
		if named := Named(e.Info.TypeOf(x)); named != nil && named.Pkg() != nil && strings.HasPrefix(named.Pkg().Path(), library) &&
			slices.Contains([]string{"DB", "Pool", "Conn", "Client", "ClusterClient", "UniversalClient"}, named.Name()) {
			pools = append(pools, x)
		}
	}
	return pools
}
