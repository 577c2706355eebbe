package ir

import (
	"go/ast"
	"strconv"

	"github.com/retryvet/retryvet/internal/catalog"
)

// String spells an expression for a message, without arguments: "tx.Exec".
func (n *Node) String() string {
	switch n.Op {
	case Var:
		return n.Str
	case Const:
		if n.Type.Kind == String {
			return strconv.Quote(n.Str)
		}
		if n.Type.IsInteger() {
			return strconv.FormatInt(n.Int, 10)
		}
	case Global:
		return catalog.Last(n.Str)
	case FuncRef:
		if len(n.Kids) > 0 {
			return qualify(n.Kids[0], catalog.Last(n.Str))
		}
		if n.Src != nil && isBare(n) {
			return catalog.Last(n.Str)
		}
		return catalog.Short(n.Str)
	case Field:
		if n.Src == nil && n.Contains(func(n *Node) bool { return n.Src != nil }) { // an embedded field that the source skips
			return n.Kids[0].String()
		}
		return qualify(n.Kids[0], n.Str)
	case Index, Slice, Deref, Addr, Copy, Call, Convert, Assert, Recv, Go, Defer, Send:
		return n.Kids[0].String()
	case Builtin:
		return n.Str
	case Lit:
		return "the function literal"
	}
	return "the value"
}

// qualify keeps a selector short by leaving out receivers that are calls.
func qualify(receiver *Node, name string) string {
	if receiver.Contains(func(n *Node) bool { return n.Op == Call || n.Op == Composite || n.Op == Unknown }) {
		return name
	}
	return receiver.String() + "." + name
}

func isBare(n *Node) bool {
	_, ok := n.Src.(*ast.Ident)
	return ok
}
