package lower

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/ir"
)

// target is an enclosing statement that a plain break or continue can reach.
type target struct {
	id     int64
	isLoop bool
}

// label holds the numbers of the nodes that jumps to a label reach.
type label struct {
	// statement serves break and continue, forward and backward serve goto.
	statement, forward, backward int64
}

func (l *Lowerer) label(id *ast.Ident) *label {
	object := l.info.ObjectOf(id)
	if l.labels[object] == nil {
		l.labels[object] = new(label)
	}
	return l.labels[object]
}

func (l *Lowerer) number(id *int64) int64 {
	if *id == 0 {
		l.lastJump++
		*id = l.lastJump
	}
	return *id
}

// enter makes n the target of jumps until the returned function is called.
func (l *Lowerer) enter(n *ir.Node, name *label, isLoop bool) (leave func()) {
	l.number(&n.Int)
	if name != nil {
		name.statement = n.Int
	}
	l.targets = append(l.targets, target{n.Int, isLoop})
	return func() { l.targets = l.targets[:len(l.targets)-1] }
}

func (l *Lowerer) jump(s *ast.BranchStmt) *ir.Node {
	n := l.node(ir.Break, s)
	if s.Tok == token.CONTINUE {
		n.Op = ir.Continue
	}
	switch {
	case s.Tok == token.FALLTHROUGH:
		n.Op = ir.Block
	case s.Tok == token.GOTO:
		name := l.label(s.Label)
		if object := l.info.ObjectOf(s.Label); object != nil && object.Pos() < s.Pos() {
			n.Op, n.Int = ir.Continue, l.number(&name.backward)
		} else {
			n.Int = l.number(&name.forward)
		}
	case s.Label != nil:
		n.Int = l.label(s.Label).statement
	default:
		for _, outer := range slices.Backward(l.targets) {
			if outer.isLoop || s.Tok == token.BREAK {
				n.Int = outer.id
				break
			}
		}
	}
	return n
}

// statements lowers a list. What precedes a label becomes a Block that a forward
// goto leaves, and what follows it a Loop that a backward goto goes round.
func (l *Lowerer) statements(list []ast.Stmt) []*ir.Node {
	nodes := make([]*ir.Node, 0, len(list))
	var labels []int
	for _, s := range list {
		if labeled, ok := s.(*ast.LabeledStmt); ok {
			if name := l.label(labeled.Label); name.forward != 0 {
				skipped := l.node(ir.Block, nil, nodes...)
				skipped.Int = name.forward
				if len(labels) == 0 {
					nodes = []*ir.Node{skipped}
				} else { // stay inside the loops of earlier labels, which later gotos may need
					from := labels[len(labels)-1]
					skipped.Kids = slices.Clone(nodes[from:])
					skipped.Src = nodes[from].Src
					nodes = append(nodes[:from], skipped)
				}
			}
			labels = append(labels, len(nodes))
			nodes = append(nodes, l.node(ir.Block, labeled, l.stmt(s, nil)))
			continue
		}
		nodes = append(nodes, l.stmt(s, nil))
	}
	for _, from := range slices.Backward(labels) {
		labeled := nodes[from].Src.(*ast.LabeledStmt)
		if id := l.label(labeled.Label).backward; id != 0 {
			leave := l.node(ir.Break, nil)
			body := l.node(ir.Block, nil, append(slices.Clone(nodes[from:]), leave)...)
			loop := l.node(ir.Loop, labeled, l.truth(), l.node(ir.Block, nil), body)
			loop.Int, loop.Flags, leave.Int = id, ir.Goto, id
			nodes = append(nodes[:from], loop)
		}
	}
	return nodes
}
