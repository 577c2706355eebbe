package freshkey

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// deriveKey appends to the key the one field of the payload that changes. It needs every
// retried failure to be a refusal, or a new key could repeat work that was done, and a key
// that is the caller's own text, as a drawn one may have to keep its format.
func (x fixer) deriveKey() bool {
	mayBeDone := func(r *site.Repeat) bool {
		return r.Blind() || r.Unsure() || r.Named().Has(catalog.Ambiguous|catalog.ServerError|catalog.Unavailable) || r.Failed.Key != x.call.Key
	}
	payload, field := x.changingField()
	if field == "" || x.key.Taint.Has(sim.FromRandom) || slices.ContainsFunc(x.site.Repeats, mayBeDone) {
		return false
	}
	literal := x.literalOf(payload)
	if literal == nil {
		return false
	}
	key := element(literal, x.name)
	if key == nil || !x.Pure(key.Value) || !isString(x.Info.TypeOf(key.Value)) {
		return false
	}
	if changing := element(literal, field); edit.Holds(x.Body, literal) {
		if changing == nil || !x.Pure(changing.Value) {
			return false
		}
		x.Replace(key.Value, x.joined(key.Value, changing.Value))
		return true
	}
	return x.deriveAfterAssignment(literal, key, field)
}

// changingField returns the argument of the call that differs in the next attempt and its field
// that does, if there is just one of each.
func (x fixer) changingField() (payload *sim.Value, field string) {
	for i, arg := range x.call.Args {
		next := x.twin.Args[i]
		if arg.Shape(x.call.Time) == next.Shape(x.twin.Time) {
			continue
		}
		if payload != nil {
			return nil, ""
		}
		payload = arg
		for _, part := range next.Parts(x.twin.Time) {
			if before := arg.Get(part.Key, x.call.Time); before == nil || before.Shape(x.call.Time) != part.Value.Shape(x.twin.Time) {
				if field != "" || !part.Value.Type.IsScalar() {
					return nil, ""
				}
				field = part.Key
			}
		}
	}
	return payload, field
}

// literalOf returns the struct literal in the root that an argument was made by, or nil.
func (x fixer) literalOf(payload *sim.Value) *ast.CompositeLit {
	call, ok := x.site.At(x.call).Src.(*ast.CallExpr)
	if !ok || x.site.At(x.call) != x.call.Node || len(call.Args) != len(x.call.Args) {
		return nil
	}
	arg := withoutAddress(call.Args[slices.Index(x.call.Args, payload)])
	if value := x.Initializer(x.Var(arg)); value != nil {
		arg = withoutAddress(value)
	}
	if literal, ok := arg.(*ast.CompositeLit); ok && x.site.Root.Decl != nil && edit.Holds(x.site.Root.Decl, literal) {
		return literal
	}
	return nil
}

func withoutAddress(value ast.Expr) ast.Expr {
	if address, ok := value.(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return value
}

func element(literal *ast.CompositeLit, field string) *ast.KeyValueExpr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == field {
			return pair
		}
	}
	return nil
}

// deriveAfterAssignment sets the key after the one statement of the attempt that sets the field.
func (x fixer) deriveAfterAssignment(literal *ast.CompositeLit, key *ast.KeyValueExpr, field string) bool {
	declared := x.Declared(x.Stmt(literal))
	if len(declared) != 1 {
		return false
	}
	payload, call := declared[0], x.site.At(x.call).Src
	var target *ast.SelectorExpr
	for _, id := range x.Uses(payload) {
		selector, _ := x.Parent(id).(*ast.SelectorExpr)
		switch {
		case !edit.Holds(x.Body, id):
			return false
		case selector == nil || !slices.Contains(x.Writes(payload), id):
		case target != nil || selector.Sel.Name != field:
			return false
		default:
			target = selector
		}
	}
	if target == nil || x.Parent(x.Parent(target)) != x.Body || target.Pos() > call.Pos() || !x.SameAt(key.Value, target.Pos()) || !x.Steady(key.Value, literal.Pos()) {
		return false
	}
	x.DeleteElement(literal.Elts, key)
	x.InsertAfter(x.Stmt(target), payload.Name()+"."+x.name+" = "+x.joined(key.Value, target))
	return true
}

// joined spells the key followed by the changing value.
func (x fixer) joined(key, changing ast.Expr) string {
	if isString(x.Info.TypeOf(changing)) {
		return x.Text(key) + ` + "-" + ` + x.Text(changing)
	}
	return x.Qualified(changing.Pos(), "fmt", "Sprintf") + `("%s-%v", ` + x.Text(key) + ", " + x.Text(changing) + ")"
}

func isString(t types.Type) bool { return types.Identical(types.Default(t), types.Typ[types.String]) }
