package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"github.com/retryvet/retryvet/internal/ir"
)

// value lowers an expression that is passed or assigned, so a struct is copied.
func (l *Lowerer) value(e ast.Expr) *ir.Node { return l.copied(l.expr(e)) }

func (l *Lowerer) copied(n *ir.Node) *ir.Node {
	if n.Type.Kind != ir.Struct || n.Op == ir.Composite || n.Op == ir.Call || n.Type.Is(ir.Time) {
		return n
	}
	copied := l.node(ir.Copy, n.Src, n)
	copied.Type = n.Type
	return copied
}

func (l *Lowerer) values(list []ast.Expr) []*ir.Node {
	nodes := make([]*ir.Node, len(list))
	for i, e := range list {
		nodes[i] = l.value(e)
	}
	return nodes
}

func (l *Lowerer) expr(e ast.Expr) *ir.Node {
	e = ast.Unparen(e)
	typed := l.info.Types[e]
	var n *ir.Node
	switch {
	case typed.Value != nil:
		return l.constant(e, typed)
	case typed.IsNil():
		n = l.node(ir.Nil, e)
	default:
		n = l.operation(e)
	}
	if n.Type == ir.Untyped {
		n.Type = l.Type(typed.Type)
	}
	if n.Type.Kind == ir.Tuple && (n.Op == ir.Index || n.Op == ir.Recv) {
		n.Type, n.Flags = n.Type.Item(0), n.Flags|ir.CommaOK
	}
	return n
}

func (l *Lowerer) constant(e ast.Expr, typed types.TypeAndValue) *ir.Node {
	n := l.node(ir.Const, e)
	n.Type = l.Type(typed.Type)
	switch n.Type.Kind {
	case ir.Bool:
		if constant.BoolVal(typed.Value) {
			n.Int = 1
		}
	case ir.String:
		n.Str = constant.StringVal(typed.Value)
	case ir.Int, ir.Uint:
		var exact bool
		if n.Int, exact = constant.Int64Val(constant.ToInt(typed.Value)); !exact {
			n.Int = math.MaxInt64
		}
	case ir.Float:
		f, _ := constant.Float64Val(typed.Value)
		n.Int = int64(math.Float64bits(f))
	default:
		n.Op = ir.Unknown
	}
	if named := l.namedConstant(e); named != nil {
		n.Aux = l.Name(named)
	}
	if n.Type.Is(ir.Duration) && l.hasUnit(e) {
		n.Flags |= ir.Scaled
	}
	return n
}

func (l *Lowerer) namedConstant(e ast.Expr) *types.Const {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	id, _ := e.(*ast.Ident)
	named, _ := l.info.Uses[id].(*types.Const)
	return named
}

// hasUnit reports whether a constant expression mentions a constant of type Duration.
func (l *Lowerer) hasUnit(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			if named := l.namedConstant(id); named != nil && l.Type(named.Type()).Is(ir.Duration) {
				return true
			}
		}
	}
	return false
}

func (l *Lowerer) operation(e ast.Expr) *ir.Node {
	switch e := e.(type) {
	case *ast.Ident:
		return l.ident(e, e)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.FuncLit:
		outer := l.targets
		l.targets = nil
		defer func() { l.targets = outer }()
		if signature, ok := l.info.TypeOf(e).(*types.Signature); ok {
			return l.function(e, signature, e.Body)
		}
	case *ast.CompositeLit:
		return l.composite(e)
	case *ast.IndexExpr:
		if l.info.Types[e.Index].IsType() {
			return l.expr(e.X)
		}
		return l.node(ir.Index, e, l.expr(e.X), l.expr(e.Index))
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.SliceExpr:
		n := l.node(ir.Slice, e, l.expr(e.X))
		for _, bound := range [...]ast.Expr{e.Low, e.High} {
			if bound == nil {
				n.Kids = append(n.Kids, l.node(ir.Nil, nil))
			} else {
				n.Kids = append(n.Kids, l.expr(bound))
			}
		}
		return n
	case *ast.StarExpr:
		return l.node(ir.Deref, e, l.expr(e.X))
	case *ast.TypeAssertExpr:
		n := l.node(ir.Assert, e, l.expr(e.X))
		n.Type = l.Type(l.info.TypeOf(e.Type))
		if _, ok := l.info.TypeOf(e).(*types.Tuple); ok {
			n.Flags |= ir.CommaOK
		}
		return n
	case *ast.UnaryExpr:
		op := ir.Unary
		switch e.Op {
		case token.AND:
			op = ir.Addr
		case token.ARROW:
			op = ir.Recv
		}
		n := l.node(op, e, l.expr(e.X))
		n.Tok = uint8(e.Op)
		return n
	case *ast.BinaryExpr:
		return l.binary(e, e.Op, l.expr(e.X), l.expr(e.Y))
	}
	return l.node(ir.Unknown, e)
}

func (l *Lowerer) binary(src ast.Node, op token.Token, x, y *ir.Node) *ir.Node {
	n := l.node(ir.Binary, src, x, y)
	n.Tok = uint8(op)
	return n
}

func (l *Lowerer) ident(id *ast.Ident, src ast.Expr) *ir.Node {
	switch object := l.info.ObjectOf(id).(type) {
	case *types.Var:
		if object.Pkg() == nil || object.Parent() != object.Pkg().Scope() {
			n := l.variable(object, src)
			if l.info.Defs[id] != nil {
				n.Flags |= ir.Define
			}
			return n
		}
		n := l.node(ir.Global, src)
		n.Str, n.Type = l.Name(object), l.Type(object.Type())
		return n
	case *types.Func:
		return l.funcRef(object, src)
	}
	return l.node(ir.Unknown, src)
}

func (l *Lowerer) funcRef(fn *types.Func, src ast.Expr, receiver ...*ir.Node) *ir.Node {
	n := l.node(ir.FuncRef, src, receiver...)
	n.Str = l.Name(fn)
	if fn.Pkg() != nil {
		n.Aux = fn.Pkg().Path()
	}
	return n
}

func (l *Lowerer) selector(e *ast.SelectorExpr) *ir.Node {
	selection := l.info.Selections[e]
	if selection == nil {
		return l.ident(e.Sel, e)
	}
	if selection.Kind() == types.MethodExpr {
		return l.funcRef(selection.Obj().(*types.Func), e)
	}
	n, t, path := l.expr(e.X), selection.Recv(), selection.Index()
	if selection.Kind() == types.MethodVal {
		path = path[:len(path)-1]
	}
	for _, index := range path {
		owner := structOf(t)
		if owner == nil {
			return l.node(ir.Unknown, e, n)
		}
		field := owner.Field(index)
		n = l.node(ir.Field, nil, n)
		n.Str, n.Aux, n.Type = field.Name(), l.fieldName(t, field), l.Type(field.Type())
		t = field.Type()
	}
	fn, isMethod := selection.Obj().(*types.Func)
	if !isMethod {
		n.Src = e
		return n
	}
	receiver := l.Type(fn.Signature().Recv().Type())
	switch {
	case receiver.Kind == ir.Pointer && n.Type.Kind != ir.Pointer && n.Type.Kind != ir.Struct:
		n = l.node(ir.Addr, n.Src, n)
		n.Type = receiver
	case receiver.Kind == ir.Struct && !receiver.Is(ir.Time):
		n = l.node(ir.Copy, n.Src, n)
		n.Type = receiver
	}
	n = l.funcRef(fn, e, n)
	if types.IsInterface(t) {
		n.Flags |= ir.Dynamic
	}
	return n
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	owner, _ := t.Underlying().(*types.Struct)
	return owner
}

func (l *Lowerer) fieldName(owner types.Type, field *types.Var) string {
	name, ok := l.fields[field]
	if !ok {
		name = l.Type(owner).Name + "." + field.Name()
		l.fields[field] = name
	}
	return name
}

func (l *Lowerer) call(e *ast.CallExpr) *ir.Node {
	callee := l.info.Types[ast.Unparen(e.Fun)]
	var n *ir.Node
	switch {
	case callee.IsType() && len(e.Args) == 1:
		return l.node(ir.Convert, e, l.value(e.Args[0]))
	case callee.IsBuiltin():
		n = l.node(ir.Builtin, e)
		if id, ok := ast.Unparen(e.Fun).(*ast.Ident); ok {
			n.Str = id.Name
		}
	default:
		n = l.node(ir.Call, e, l.expr(e.Fun))
	}
	for _, arg := range e.Args {
		if !l.info.Types[arg].IsType() {
			n.Kids = append(n.Kids, l.value(arg))
		}
	}
	if e.Ellipsis.IsValid() {
		n.Flags |= ir.Spread
	}
	return n
}

// maxElements keeps data tables out of summaries. Tables of error codes are far shorter.
const maxElements = 128

func (l *Lowerer) composite(e *ast.CompositeLit) *ir.Node {
	t := l.info.TypeOf(e)
	if t == nil || len(e.Elts) > maxElements && structOf(t) == nil && !hasFuncLit(e) {
		return l.node(ir.Unknown, e)
	}
	n, owner := l.node(ir.Composite, e), structOf(t)
	n.Kids = make([]*ir.Node, len(e.Elts))
	for i, element := range e.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		switch {
		case owner != nil:
			field := owner.Field(min(i, owner.NumFields()-1))
			if keyed {
				element = pair.Value
				if id, ok := pair.Key.(*ast.Ident); ok {
					if named, ok := l.info.Uses[id].(*types.Var); ok {
						field = named
					}
				}
			}
			n.Kids[i] = l.node(ir.Pair, e.Elts[i], l.value(element))
			n.Kids[i].Str, n.Kids[i].Aux, n.Kids[i].Type = field.Name(), l.fieldName(t, field), l.Type(field.Type())
		case keyed:
			n.Kids[i] = l.node(ir.Pair, pair, l.expr(pair.Key), l.value(pair.Value))
		default:
			n.Kids[i] = l.value(element)
		}
	}
	return n
}

func hasFuncLit(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if _, ok := n.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}
