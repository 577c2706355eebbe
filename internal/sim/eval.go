package sim

import (
	"go/token"
	"slices"
	"strconv"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

func (m *machine) eval(n *ir.Node) *Value {
	m.step()
	switch n.Op {
	case ir.Const, ir.Nil:
		return literal(n)
	case ir.Var, ir.Global, ir.Deref:
		return m.read(m.placeOf(n), n.Type, n)
	case ir.Field:
		return m.field(m.eval(n.Kids[0]), n)
	case ir.Index:
		return m.lookUp(n, m.eval(n.Kids[0]), m.eval(n.Kids[1]))
	case ir.Slice:
		return m.slice(n)
	case ir.Addr:
		return m.address(n)
	case ir.Copy:
		return m.copyOf(m.eval(n.Kids[0]), n)
	case ir.Unary:
		return m.unary(n)
	case ir.Binary:
		return m.binary(n)
	case ir.Recv:
		return m.receive(n, m.eval(n.Kids[0]), nil)
	case ir.FuncRef, ir.Lit:
		return m.functionValue(n)
	case ir.Call:
		return m.call(n)
	case ir.Builtin:
		return m.builtin(n)
	case ir.Convert:
		return m.convert(n, m.eval(n.Kids[0]))
	case ir.Assert:
		return m.assert(n, m.eval(n.Kids[0]))
	case ir.Composite:
		return m.composite(n)
	}
	if n.Is(ir.Received) {
		return m.received
	}
	return m.derive(n.Type, n, uint64(n.ID), m.evalAll(n.Kids)...)
}

// literal returns the value of a constant or nil, which all runs share.
func literal(n *ir.Node) *Value {
	if n.Memo == nil {
		v := &Value{Kind: Nil, Type: n.Type, Node: n}
		if n.Op == ir.Const {
			v.settle(n.Int, n.Str)
		}
		n.Memo = v
	}
	return n.Memo.(*Value)
}

func (m *machine) evalAll(nodes []*ir.Node) []*Value {
	values := make([]*Value, len(nodes))
	for i, n := range nodes {
		values[i] = m.eval(n)
	}
	if len(values) == 1 && values[0].Kind == Tuple {
		return values[0].Items
	}
	return values
}

func (m *machine) tuple(n *ir.Node, items ...*Value) *Value {
	if len(items) == 1 {
		return items[0]
	}
	v := m.make(Tuple, ir.Untyped, n)
	v.Items = items
	return v
}

// withOK yields a value alone, or with its bool where the node asks for both.
func (m *machine) withOK(n *ir.Node, v, ok *Value) *Value {
	if n.Is(ir.CommaOK) {
		return m.tuple(n, v, ok)
	}
	return v
}

func (m *machine) field(v *Value, n *ir.Node) *Value {
	if call := v.Original().Call; call != nil && v.Get(n.Str, latest) == nil {
		switch {
		case n.Type.Is(ir.Error) && call.carried != nil:
			return call.carried
		case n.Str == "StatusCode" && call.Fallible && !call.Failed:
			return m.constant(n.Type, n, 200, "")
		}
	}
	part := m.part(v, n.Str, n.Type, n)
	if n.Str == "StatusCode" && part.Kind == Unknown && part.Taint.Has(FromFailure) && m.plan.Status {
		m.facts.narrow(part, 400, 599)
	}
	return part
}

func (m *machine) lookUp(n *ir.Node, in, index *Value) *Value {
	key := indexKey(index)
	if in.Kind == List && index.Known() && uint64(index.Int) < uint64(len(in.Items)) {
		return in.Items[index.Int]
	}
	if found := in.Get(key, latest); found != nil && in.Kind == Object {
		return m.withOK(n, found, m.boolean(n, true))
	}
	if in.Type.Kind == ir.Map && (in.Kind == Nil || in.Kind == Object && in.rest == nil && !in.aged) {
		entries := in.Parts(latest)
		slices.Reverse(entries)
		if index.Taint.Has(FromFailure) {
			for _, entry := range entries {
				if entry.Index != nil && m.matches(n, index, entry.Index) {
					return m.withOK(n, entry.Value, m.boolean(n, true))
				}
			}
		}
		if index.Taint.Has(FromFailure) || len(entries) == 0 || index.Known() && !slices.ContainsFunc(entries, func(s Store) bool { return s.Index == nil || !s.Index.Known() }) {
			return m.withOK(n, m.zero(n.Type, n), m.boolean(n, false))
		}
	}
	v := in.Get(key, latest)
	if v == nil {
		v = m.unknownPart(in, key, n.Type, n)
		v.From, v.Taint, v.shape = []*Value{index}, v.Taint|index.Taint, mix(in.shape, index.Shape(m.time))
		if in.Kind != Constant && in.Kind != Nil {
			in.stores = append(in.stores, Store{Key: key, Value: v, Index: index, Lazy: true})
		}
	}
	return m.withOK(n, v, m.derive(boolType, n, 4, v))
}

// matches decides whether a value equals one entry of a table.
func (m *machine) matches(n *ir.Node, v, entry *Value) bool {
	equal := m.compare(n, token.EQL, v, entry)
	if equal.test != nil {
		equal.test.point = mix(m.point(n), entry.ID)
	}
	return m.decide(equal, false, n)
}

func (m *machine) slice(n *ir.Node) *Value {
	x, low, high := m.eval(n.Kids[0]), m.eval(n.Kids[1]), m.eval(n.Kids[2])
	if high.Known() && high.Int == 0 && n.Type.Kind == ir.SliceKind {
		return m.list(n.Type, n, nil)
	}
	v := m.derive(n.Type, n, 5, x, low, high)
	v.nonNil = x.nonNil
	return v
}

func (m *machine) list(t *ir.Type, n *ir.Node, items []*Value) *Value {
	v := m.derive(t, n, 6, items...)
	v.Kind, v.Items, v.From = List, items, nil
	return v
}

func (m *machine) address(n *ir.Node) *Value {
	operand := n.Kids[0]
	if operand.Op == ir.Composite || byValue(operand.Type) {
		v := m.eval(operand)
		if v.Kind == Unknown {
			v.nonNil = true
		}
		return v
	}
	return m.reference(n, m.placeOf(operand))
}

func (m *machine) reference(n *ir.Node, p place) *Value {
	v := m.make(Reference, n.Type, n)
	if p.in == nil {
		v.Kind = Unknown
		return v
	}
	v.Parent, v.Key, v.shape = p.in, p.key, mix(p.in.shape, hashText(p.key))
	return v
}

func (m *machine) unary(n *ir.Node) *Value {
	x := m.eval(n.Kids[0])
	switch n.Token() {
	case token.NOT:
		return m.not(n, x)
	case token.SUB:
		return m.arithmetic(n, token.SUB, m.zero(n.Type, n), x)
	}
	return m.derive(n.Type, n, uint64(n.Tok), x)
}

func (m *machine) composite(n *ir.Node) *Value {
	if n.Type.Kind == ir.SliceKind && !slices.ContainsFunc(n.Kids, func(kid *ir.Node) bool { return kid.Op == ir.Pair }) {
		items := make([]*Value, len(n.Kids))
		for i, kid := range n.Kids {
			items[i] = m.eval(kid)
		}
		return m.list(n.Type, n, items)
	}
	v := m.make(Object, n.Type, n)
	if v.aged = m.constructing > 0 && n.Type.Kind != ir.Map && !n.Type.Is(ir.Policy) && m.onObject != nil; len(n.Kids) == 0 && n.Type.Kind == ir.Struct {
		v.ID = hashText(n.Type.Name) // context keys
	}
	v.shape = hashText(n.Type.Name)
	for _, kid := range n.Kids {
		store := Store{Time: m.time, Key: kid.Str, embedded: byValue(kid.Type)}
		switch {
		case kid.Op != ir.Pair:
			store.Key, store.Value = "["+strconv.Itoa(len(v.stores)), m.eval(kid)
		case len(kid.Kids) == 1:
			store.Value = m.eval(kid.Kids[0])
		default:
			store.Index = m.eval(kid.Kids[0])
			store.Key, store.Value = indexKey(store.Index), m.eval(kid.Kids[1])
		}
		v.Taint |= store.Value.Taint & FromFailure
		v.stores = append(v.stores, store)
	}
	if m.onObject != nil {
		m.onObject(v)
	}
	return v
}

func (m *machine) assert(n *ir.Node, x *Value) *Value {
	t := n.Type
	if x.Kind == Error && x.Str == "" {
		found, ok := m.errorAs(n, x, t, false)
		return m.withOK(n, found, ok)
	}
	concrete := x.Type.Kind != ir.Interface && x.Type.Kind != ir.OtherKind
	if equal, bound := m.facts.equals[x.ID]; x.Kind == Nil || bound && equal == 0 ||
		concrete && t.Kind != ir.Interface && t.Name != x.Type.Name && t.Kind != ir.OtherKind {
		return m.withOK(n, m.zero(t, n), m.boolean(n, false))
	}
	if concrete && t.Kind != ir.Interface {
		return m.withOK(n, x, m.boolean(n, true))
	}
	ok := m.derive(boolType, n, hashText(t.Name), x)
	if x.Kind != Unknown || t.Kind == ir.Interface && !t.Is(ir.Tx) {
		return m.withOK(n, x, ok)
	}
	key := "(" + t.Name
	v := x.Get(key, latest)
	if v == nil {
		v = m.unknownPart(x, key, t, n)
		v.ID, v.shape, v.nonNil, v.Tx = x.ID, x.shape, true, x.Tx
		if x.Call.Is("context.Context.Value") {
			v.Born = x.Call.Receiver.Root().Born
			if isHandle, listed := catalog.Find(catalog.TransactionTypes, t.Name); listed && !isHandle && v.Tx == nil {
				v.Tx = &Tx{ID: v.ID, Born: v.Born, Handle: v} // a pool is not passed in a context
			}
		}
		x.stores = append(x.stores, Store{Key: key, Value: m.asHandle(v), Lazy: true})
	}
	return m.withOK(n, v, ok)
}
