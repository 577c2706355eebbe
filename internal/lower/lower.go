// Package lower turns type-checked syntax into the form of package ir.
package lower

import (
	"go/ast"
	"go/types"

	"github.com/retryvet/retryvet/internal/ir"
)

// Lowerer lowers the functions of one package.
type Lowerer struct {
	info   *types.Info
	lastID *uint32
	types  map[types.Type]*ir.Type
	names  map[types.Object]string
	fields map[*types.Var]string
	nodes  []ir.Node

	// The state of the function at hand.
	vars     map[*types.Var]int
	varCount int
	targets  []target
	lastJump int64
	labels   map[types.Object]*label
}

// New returns a Lowerer that numbers its nodes from *lastID on.
func New(info *types.Info, lastID *uint32) *Lowerer {
	return &Lowerer{
		info: info, lastID: lastID,
		types: map[types.Type]*ir.Type{}, names: map[types.Object]string{}, fields: map[*types.Var]string{},
		vars: map[*types.Var]int{}, labels: map[types.Object]*label{},
	}
}

// Func lowers a declared function that has a body.
func (l *Lowerer) Func(decl *ast.FuncDecl, object *types.Func) *ir.Func {
	l.reset()
	lit := l.function(decl, object.Signature(), decl.Body)
	return &ir.Func{Name: l.Name(object), Lit: lit, Vars: l.varCount, Decl: decl}
}

// Initializer lowers a package variable's initial value as a function that returns it.
func (l *Lowerer) Initializer(spec *ast.ValueSpec, object types.Object, value ast.Expr) *ir.Func {
	l.reset()
	result := l.temporary(l.Type(object.Type()))
	body := l.node(ir.Block, value, l.node(ir.Return, value, l.expr(value)))
	lit := l.node(ir.Lit, value, l.node(ir.Block, nil), l.node(ir.Block, nil, result), body)
	return &ir.Func{Name: l.Name(object), Traits: ir.Abstract, Lit: lit, Vars: l.varCount, Decl: spec}
}

func (l *Lowerer) reset() {
	clear(l.vars)
	clear(l.labels)
	l.varCount, l.lastJump, l.targets = 0, 0, l.targets[:0]
}

func (l *Lowerer) function(src ast.Node, signature *types.Signature, body *ast.BlockStmt) *ir.Node {
	params, results := l.node(ir.Block, nil), l.node(ir.Block, nil)
	if receiver := signature.Recv(); receiver != nil {
		params.Kids = append(params.Kids, l.variable(receiver, nil))
	}
	for param := range signature.Params().Variables() {
		params.Kids = append(params.Kids, l.variable(param, nil))
	}
	for result := range signature.Results().Variables() {
		results.Kids = append(results.Kids, l.variable(result, nil))
	}
	lit := l.node(ir.Lit, src, params, results, l.block(body, body.List))
	lit.Type = l.Type(signature)
	if signature.Variadic() {
		lit.Flags |= ir.Spread
	}
	return lit
}

// node allocates in batches, since a package has some ten nodes for each line.
func (l *Lowerer) node(op ir.Op, src ast.Node, kids ...*ir.Node) *ir.Node {
	if len(l.nodes) == 0 {
		l.nodes = make([]ir.Node, 128)
	}
	n := &l.nodes[0]
	l.nodes = l.nodes[1:]
	*l.lastID++
	n.Op, n.ID, n.Type, n.Kids, n.Src = op, *l.lastID, ir.Untyped, kids, src
	return n
}

func (l *Lowerer) variable(v *types.Var, src ast.Node) *ir.Node {
	index, ok := l.vars[v]
	if !ok {
		index = l.varCount
		l.vars[v] = index
		l.varCount++
	}
	n := l.node(ir.Var, src)
	n.Int, n.Str, n.Type = int64(index), v.Name(), l.Type(v.Type())
	return n
}

func (l *Lowerer) temporary(t *ir.Type) *ir.Node {
	n := l.node(ir.Var, nil)
	n.Int, n.Type, n.Flags = int64(l.varCount), t, ir.Define
	l.varCount++
	return n
}

// use returns a new node that reads the variable that n declares.
func (l *Lowerer) use(n *ir.Node) *ir.Node {
	use := l.node(ir.Var, n.Src)
	use.Int, use.Str, use.Type = n.Int, n.Str, n.Type
	return use
}
