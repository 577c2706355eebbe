package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/ir"
)

// chain turns the clauses of a switch into nested Ifs.
func (l *Lowerer) chain(clauses []ast.Stmt, test func(ast.Expr) *ir.Node, body func(i int) *ir.Node) *ir.Node {
	rest := l.node(ir.Block, nil)
	for i, clause := range clauses {
		if clause.(*ast.CaseClause).List == nil {
			rest = body(i)
		}
	}
	for i, clause := range slices.Backward(clauses) {
		var condition *ir.Node
		for _, e := range clause.(*ast.CaseClause).List {
			next := test(e)
			if condition != nil {
				next = l.binary(e, token.LOR, condition, next)
			}
			next.Type = l.Type(types.Typ[types.Bool])
			condition = next
		}
		if condition != nil {
			rest = l.node(ir.If, clause, condition, body(i), rest)
		}
	}
	return rest
}

// maxFallthrough bounds how many following clauses one clause's body repeats.
const maxFallthrough = 8

func (l *Lowerer) valueSwitch(s *ast.SwitchStmt, name *label) *ir.Node {
	whole, test := l.node(ir.Block, s), l.expr
	if s.Tag != nil {
		value := l.expr(s.Tag)
		tag := l.temporary(value.Type)
		tag.Str = value.String()
		whole.Kids = append(whole.Kids, l.assign(s.Tag, []*ir.Node{tag}, []*ir.Node{value}))
		test = func(e ast.Expr) *ir.Node { return l.binary(e, token.EQL, l.use(tag), l.expr(e)) }
	}
	defer l.enter(whole, name, false)()
	clauses := s.Body.List
	whole.Kids = append(whole.Kids, l.chain(clauses, test, func(i int) *ir.Node {
		list := clauses[i].(*ast.CaseClause).Body
		for next := i + 1; next < min(len(clauses), i+maxFallthrough) && fallsThrough(list); next++ {
			list = slices.Concat(list[:len(list)-1], clauses[next].(*ast.CaseClause).Body)
		}
		return l.block(clauses[i], list)
	}))
	return whole
}

func fallsThrough(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	branch, ok := list[len(list)-1].(*ast.BranchStmt)
	return ok && branch.Tok == token.FALLTHROUGH
}

func (l *Lowerer) typeSwitch(s *ast.TypeSwitchStmt, name *label) *ir.Node {
	var guard ast.Expr
	switch assign := s.Assign.(type) {
	case *ast.AssignStmt:
		guard = assign.Rhs[0]
	case *ast.ExprStmt:
		guard = assign.X
	}
	value := l.expr(ast.Unparen(guard).(*ast.TypeAssertExpr).X)
	operand := l.temporary(value.Type)
	whole := l.node(ir.Block, s, l.assign(guard, []*ir.Node{operand}, []*ir.Node{value}))
	defer l.enter(whole, name, false)()
	assert := func(src ast.Node, t types.Type) *ir.Node {
		n := l.node(ir.Assert, src, l.use(operand))
		n.Type = l.Type(t)
		return n
	}
	test := func(e ast.Expr) *ir.Node {
		if l.info.Types[e].IsNil() {
			return l.binary(e, token.EQL, l.use(operand), l.node(ir.Nil, e))
		}
		holds := l.node(ir.Builtin, e, assert(e, l.info.TypeOf(e)))
		holds.Str, holds.Kids[0].Flags = ir.Holds, ir.CommaOK
		return holds
	}
	whole.Kids = append(whole.Kids, l.chain(s.Body.List, test, func(i int) *ir.Node {
		clause := s.Body.List[i].(*ast.CaseClause)
		body := l.block(clause, clause.Body)
		if bound, ok := l.info.Implicits[clause].(*types.Var); ok {
			place, value := l.variable(bound, nil), l.use(operand)
			place.Flags |= ir.Define
			if len(clause.List) == 1 && place.Type != operand.Type {
				value = assert(clause, bound.Type())
			}
			body.Kids = slices.Insert(body.Kids, 0, l.assign(clause, []*ir.Node{place}, []*ir.Node{value}))
		}
		return body
	}))
	return whole
}

func (l *Lowerer) selectStmt(s *ast.SelectStmt, name *label) *ir.Node {
	n := l.node(ir.Select, s)
	defer l.enter(n, name, false)()
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CommClause)
		operation, take := l.orEmpty(clause.Comm), l.node(ir.Block, nil)
		if operation.Op == ir.Assign {
			take, operation = operation, operation.Kids[operation.Int]
			if operation.Op == ir.Copy {
				operation = operation.Kids[0]
			}
			received := l.node(ir.Unknown, operation.Src)
			received.Flags, received.Type = ir.Received, operation.Type
			take.Kids[take.Int] = received
		}
		n.Kids = append(n.Kids, l.node(ir.Case, clause, operation, take, l.block(clause, clause.Body)))
	}
	return n
}
