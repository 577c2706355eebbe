package sim

import (
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

func (m *machine) builtin(n *ir.Node) *Value {
	if n.Str == ir.Holds {
		return m.eval(n.Kids[0]).Items[1]
	}
	args := m.evalAll(n.Kids)
	switch n.Str {
	case "len":
		return m.length(n, args[0])
	case "append":
		return m.appendTo(n, args[0], args[1:])
	case "make":
		return m.makeBuiltin(n, args)
	case "new":
		if len(args) == 1 && args[0].Type.Kind == ir.Struct {
			return args[0]
		}
		if n.Type.Is(ir.ToStruct) {
			return m.composite(&ir.Node{ID: n.ID, Type: n.Type, Src: n.Src})
		}
		cell := m.make(Cell, ir.Untyped, n)
		for _, initial := range args {
			cell.stores = []Store{{Time: m.time, Value: initial}}
		}
		return m.reference(n, place{in: cell})
	case "min", "max":
		return m.extreme(n, n.Str == "min", args)
	case "clear":
		if args[0].Type.Kind == ir.Map {
			m.write(place{in: args[0]}, m.make(Object, args[0].Type, n), n)
		}
	case "delete":
		m.write(place{in: args[0], key: indexKey(args[1])}, m.make(Unknown, ir.Untyped, n), n)
	case "copy":
		m.forget(args[0], m.derive(args[0].Type, n, 7, args[1]), n)
	case "close":
		m.record(&Event{Kind: Called, Node: n, Name: n.Str, Does: catalog.Closes, Args: args})
	case "panic":
		m.crash()
	case "recover":
		return m.null(n.Type, n)
	}
	return m.derive(n.Type, n, hashText(n.Str), args...)
}

func (m *machine) length(n *ir.Node, x *Value) *Value {
	v := m.derive(intType, n, 8, x)
	switch {
	case x.Kind == List || x.Kind == Nil:
		v.settle(int64(len(x.Items)), "")
		v.Taint = 0
	case x.Known():
		v.settle(int64(len(x.Str)), "")
	case x.nonNil && x.Type.Kind == ir.String:
		m.facts.narrow(v, 1, maxText)
	}
	return v
}

// maxItems bounds the lists that a run keeps exactly.
const maxItems = 256

func (m *machine) appendTo(n *ir.Node, base *Value, more []*Value) *Value {
	exact := base.Kind == List || base.Kind == Nil
	if n.Is(ir.Spread) && len(more) == 1 {
		if more[0].Kind == List || more[0].Kind == Nil {
			more = more[0].Items
		} else {
			exact = false
		}
	}
	if !exact || len(base.Items)+len(more) > maxItems {
		return m.derive(n.Type, n, 9, append([]*Value{base}, more...)...)
	}
	v := m.list(n.Type, n, slices.Concat(base.Items, more))
	v.From = []*Value{base}
	return v
}

func (m *machine) makeBuiltin(n *ir.Node, args []*Value) *Value {
	switch {
	case n.Type.Kind == ir.Map:
		v := m.make(Object, n.Type, n)
		v.aged = m.constructing > 0
		return v
	case n.Type.Kind == ir.SliceKind && len(args) > 0 && args[0].Known() && args[0].Int == 0 && m.constructing == 0:
		return m.list(n.Type, n, nil)
	}
	v := m.make(Unknown, n.Type, n)
	v.nonNil = true
	return v
}

func (m *machine) extreme(n *ir.Node, least bool, args []*Value) *Value {
	v := m.derive(n.Type, n, hashText(n.Str), args...)
	if slices.ContainsFunc(args, func(arg *Value) bool { return arg.Kind != Constant || arg.Type.Kind == ir.String }) {
		return v
	}
	op, best := token.GTR, args[0]
	if least {
		op = token.LSS
	}
	for _, arg := range args[1:] {
		if holds(arg.Float(), op, best.Float()) {
			best = arg
		}
	}
	return v.settle(best.Int, "")
}
