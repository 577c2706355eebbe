package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/retryvet/retryvet/internal/ir"
)

func (l *Lowerer) block(src ast.Node, list []ast.Stmt) *ir.Node {
	n := l.node(ir.Block, src)
	n.Kids = l.statements(list)
	if len(n.Kids) > 0 && leaves(n.Kids[len(n.Kids)-1]) {
		n.Flags |= ir.Leaves
	}
	return n
}

func leaves(n *ir.Node) bool {
	switch n.Op {
	case ir.Return, ir.Break, ir.Continue:
		return true
	case ir.Builtin:
		return n.Str == "panic"
	case ir.If:
		return leaves(n.Kids[1]) && leaves(n.Kids[2])
	}
	return n.Is(ir.Leaves)
}

// after runs a statement's init clause before it.
func (l *Lowerer) after(init, n *ir.Node) *ir.Node {
	if init == nil {
		return n
	}
	block := l.node(ir.Block, n.Src, init, n)
	if leaves(n) {
		block.Flags |= ir.Leaves
	}
	return block
}

func (l *Lowerer) optional(s ast.Stmt) *ir.Node {
	if s == nil {
		return nil
	}
	return l.stmt(s, nil)
}

func (l *Lowerer) orEmpty(s ast.Stmt) *ir.Node {
	if s == nil {
		return l.node(ir.Block, nil)
	}
	return l.stmt(s, nil)
}

func (l *Lowerer) stmt(s ast.Stmt, name *label) *ir.Node {
	switch s := s.(type) {
	case *ast.BlockStmt:
		return l.block(s, s.List)
	case *ast.ExprStmt:
		return l.expr(s.X)
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			values := l.values(s.Rhs)
			return l.assign(s, l.places(s.Lhs), values)
		}
		return l.update(s, s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, l.expr(s.Rhs[0]))
	case *ast.IncDecStmt:
		one := l.node(ir.Const, nil)
		one.Int, one.Type = 1, l.Type(types.Typ[types.Int])
		if s.Tok == token.INC {
			return l.update(s, s.X, token.ADD, one)
		}
		return l.update(s, s.X, token.SUB, one)
	case *ast.DeclStmt:
		return l.declaration(s)
	case *ast.IfStmt:
		return l.after(l.optional(s.Init), l.node(ir.If, s, l.expr(s.Cond), l.block(s.Body, s.Body.List), l.orEmpty(s.Else)))
	case *ast.ForStmt:
		init, condition := l.optional(s.Init), l.truth()
		if s.Cond != nil {
			condition = l.expr(s.Cond)
		}
		return l.after(init, l.loop(l.node(ir.Loop, s, condition, l.orEmpty(s.Post)), s.Body, name))
	case *ast.RangeStmt:
		operand, places := l.expr(s.X), l.node(ir.Block, nil)
		for _, place := range [...]ast.Expr{s.Key, s.Value} {
			if place != nil {
				places.Kids = append(places.Kids, l.places([]ast.Expr{place})...)
			}
		}
		return l.loop(l.node(ir.Range, s, operand, places), s.Body, name)
	case *ast.SwitchStmt:
		return l.after(l.optional(s.Init), l.valueSwitch(s, name))
	case *ast.TypeSwitchStmt:
		return l.after(l.optional(s.Init), l.typeSwitch(s, name))
	case *ast.SelectStmt:
		return l.selectStmt(s, name)
	case *ast.LabeledStmt:
		return l.stmt(s.Stmt, l.label(s.Label))
	case *ast.BranchStmt:
		return l.jump(s)
	case *ast.ReturnStmt:
		return l.node(ir.Return, s, l.values(s.Results)...)
	case *ast.GoStmt:
		return l.node(ir.Go, s, l.expr(s.Call))
	case *ast.DeferStmt:
		return l.node(ir.Defer, s, l.expr(s.Call))
	case *ast.SendStmt:
		return l.node(ir.Send, s, l.expr(s.Chan), l.value(s.Value))
	}
	return l.node(ir.Block, s)
}

func (l *Lowerer) truth() *ir.Node {
	n := l.node(ir.Const, nil)
	n.Int, n.Type = 1, l.Type(types.Typ[types.Bool])
	return n
}

// places lowers the left side of an assignment; the blank identifier becomes Nil.
func (l *Lowerer) places(list []ast.Expr) []*ir.Node {
	nodes := make([]*ir.Node, len(list))
	for i, e := range list {
		if id, ok := e.(*ast.Ident); ok && id.Name == "_" {
			nodes[i] = l.node(ir.Nil, e)
		} else {
			nodes[i] = l.expr(e)
		}
	}
	return nodes
}

func (l *Lowerer) assign(src ast.Node, places, values []*ir.Node) *ir.Node {
	n := l.node(ir.Assign, src, append(places, values...)...)
	n.Int = int64(len(places))
	return n
}

func (l *Lowerer) update(src ast.Stmt, place ast.Expr, op token.Token, operand *ir.Node) *ir.Node {
	old := l.expr(place)
	sum := l.binary(src, op, old, operand)
	sum.Type = old.Type
	return l.assign(src, []*ir.Node{l.expr(place)}, []*ir.Node{sum})
}

func (l *Lowerer) declaration(s *ast.DeclStmt) *ir.Node {
	block := l.node(ir.Block, s)
	if decl, ok := s.Decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
		for _, spec := range decl.Specs {
			spec := spec.(*ast.ValueSpec)
			names := make([]ast.Expr, len(spec.Names))
			for i, name := range spec.Names {
				names[i] = name
			}
			values := l.values(spec.Values)
			block.Kids = append(block.Kids, l.assign(spec, l.places(names), values))
		}
	}
	return block
}

func (l *Lowerer) loop(n *ir.Node, body *ast.BlockStmt, name *label) *ir.Node {
	defer l.enter(n, name, true)()
	n.Kids = append(n.Kids, l.block(body, body.List))
	return n
}
