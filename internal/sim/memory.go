package sim

import (
	"math"
	"slices"
	"strconv"

	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/summary"
)

const latest = math.MaxInt

// make returns a new value that equals no other.
func (m *machine) make(kind Kind, t *ir.Type, n *ir.Node) *Value {
	if len(m.spare) == 0 {
		m.spare = make([]Value, 16)
	}
	v := &m.spare[0]
	m.spare = m.spare[1:]
	m.made++
	v.Kind, v.Type, v.Node, v.Born, v.ID = kind, t, n, m.time, mix(m.made, 1)
	if n != nil {
		v.shape = mix(uint64(n.ID), 2)
	}
	return v
}

// derive returns an unknown that is a function, named by salt, of the operands.
func (m *machine) derive(t *ir.Type, n *ir.Node, salt uint64, operands ...*Value) *Value {
	v := m.make(Unknown, t, n)
	v.From, v.ID, v.shape = operands, salt, salt
	for _, operand := range operands {
		v.ID = mix(v.ID, operand.ID+uint64(operand.changes()))
		v.shape = mix(v.shape, operand.Shape(m.time))
		v.Taint |= operand.Taint
	}
	return v
}

// changes counts the stores to a value, so that results computed from it are not reused after one.
func (v *Value) changes() (count int) {
	for i := range v.stores {
		if !v.stores[i].Lazy {
			count++
		}
	}
	return count
}

func (m *machine) constant(t *ir.Type, n *ir.Node, number int64, text string) *Value {
	return m.make(Constant, t, n).settle(number, text)
}

var (
	boolType   = &ir.Type{Kind: ir.Bool}
	intType    = &ir.Type{Kind: ir.Int}
	stringType = &ir.Type{Kind: ir.String}
	errorType  = &ir.Type{Name: "error", Kind: ir.Interface, Roles: ir.Error}
)

func (m *machine) boolean(n *ir.Node, truth bool, from ...*Value) *Value {
	v := m.make(Constant, boolType, n)
	if v.From = from; truth {
		return v.settle(1, "")
	}
	return v.settle(0, "")
}

func (m *machine) null(t *ir.Type, n *ir.Node) *Value {
	v := m.make(Nil, t, n)
	v.ID, v.shape = 0, 0
	return v
}

func (m *machine) zero(t *ir.Type, n *ir.Node) *Value {
	switch {
	case t.IsScalar():
		return m.constant(t, n, 0, "")
	case t.Kind == ir.Struct:
		return m.make(Object, t, n)
	case t.Kind == ir.OtherKind:
		return m.make(Unknown, t, n)
	}
	return m.null(t, n)
}

// outer returns an unknown that existed before the run, such as a parameter.
func (m *machine) outer(t *ir.Type, n *ir.Node, id uint64) *Value {
	v := m.make(Unknown, t, n)
	v.Born, v.ID, v.shape = 0, id, id
	return m.asHandle(v)
}

// asHandle gives an unknown of a transaction type the transaction that someone else began.
func (m *machine) asHandle(v *Value) *Value {
	if v.Tx == nil && v.Type.Is(ir.Tx) {
		v.Tx = &Tx{ID: v.ID, Born: v.Born, Handle: v}
	}
	return v
}

// part returns a field or element, making it up when nothing has set it.
func (m *machine) part(v *Value, key string, t *ir.Type, n *ir.Node) *Value {
	for i := len(v.stores) - 1; i >= 0; i-- {
		switch store := &v.stores[i]; store.Key {
		case key:
			if !v.aged || store.Time > 0 || t.Kind == ir.FuncKind || t.Kind == ir.Interface || store.Lazy {
				return store.Value
			}
		case Whole:
			return m.part(store.Value, key, t, n)
		}
	}
	var part *Value
	if v.Kind == Object && v.rest == nil && !v.aged {
		part = m.zero(t, n)
		part.Born = v.Born
	} else if part = m.initial(v, t, n); part == nil {
		part = m.unknownPart(v, key, t, n)
	}
	if v.Kind != Nil && v.Kind != Constant {
		v.stores = append(v.stores, Store{Key: key, Value: part, Lazy: true, embedded: byValue(t)})
	}
	return part
}

func (m *machine) unknownPart(v *Value, key string, t *ir.Type, n *ir.Node) *Value {
	base, salt := v.Original(), hashText(key)
	part := m.make(Unknown, t, n)
	part.Parent, part.Key, part.Born, part.Taint = base, key, base.Born, base.Taint
	part.ID, part.shape = mix(base.ID, salt), mix(base.shape, salt)
	if base.Born == 0 && base.Type.Kind != ir.Struct {
		part.Taint |= FromShared
	}
	if base.Tx != nil && !t.IsScalar() && !t.Is(ir.Error|ir.Context) {
		part.Tx = base.Tx
	}
	return m.asHandle(part)
}

// initial returns what the only constructor of an unknown struct put in a field, if that is known.
func (m *machine) initial(v *Value, t *ir.Type, n *ir.Node) *Value {
	if n == nil || n.Op != ir.Field || v.Original().Born != 0 && !v.aged || !summary.Settable(t) || m.constructing > 1 {
		return nil
	}
	field := m.index.Func(n.Aux)
	if field == nil || len(field.Targets) != 1 {
		return nil
	}
	made := m.construct(m.index.Func(field.Targets[0]), n.Aux[:len(n.Aux)-len(n.Str)-1])
	if made == nil {
		return nil
	}
	if value := made.Get(n.Str, latest); value != nil && (value.Kind != Unknown || value.Call != nil && !value.Call.IsOperation()) && value.Kind != Nil {
		return value
	}
	return nil
}

// construct runs a constructor outside time and returns the struct of the given type that it made.
func (m *machine) construct(fn *ir.Func, owner string) *Value {
	if made, done := m.constructed[owner]; done || fn == nil || fn.Lit == nil {
		return made
	}
	m.constructed[owner] = nil
	m.quietly(fn, func(v *Value) {
		if v.Type.Name == owner {
			m.constructed[owner] = v
		}
	})
	return m.constructed[owner]
}

// copyOf returns a struct's copy, or that of an object that a Clone method copies.
func (m *machine) copyOf(v *Value, n *ir.Node) *Value {
	const maxNesting = 8
	return m.copyTo(maxNesting, v, n)
}

// byValue reports whether a type is a struct whose fields are followed.
func byValue(t *ir.Type) bool { return t.Kind == ir.Struct && !t.Is(ir.Time) }

func (m *machine) copyTo(depth int, v *Value, n *ir.Node) *Value {
	if v.Kind != Object && v.Kind != Unknown {
		return v
	}
	copied := m.make(Object, v.Type, n)
	copied.ID, copied.shape, copied.Taint, copied.Tx, copied.aged = v.ID, v.shape, v.Taint, v.Tx, v.aged
	for source := v; source != nil; {
		parts := source.Parts(latest)
		if copied.rest = source.rest; source.Kind == Unknown {
			copied.rest = source
		}
		source = nil
		for _, part := range parts {
			if part.Key == Whole {
				source = part.Value
			} else if copied.Get(part.Key, latest) == nil {
				if part.embedded && depth > 0 {
					part.Value = m.copyTo(depth-1, part.Value, n)
				}
				copied.stores = append(copied.stores, part)
			}
		}
	}
	return copied
}

// place is somewhere that can be assigned.
type place struct {
	in    *Value
	key   string
	index *Value
}

func (m *machine) placeOf(n *ir.Node) place {
	switch n.Op {
	case ir.Var:
		if n.Is(ir.Define) || m.frame.cells[n.Int] == nil {
			m.frame.cells[n.Int] = m.make(Cell, n.Type, n)
			if !n.Is(ir.Define) {
				m.frame.cells[n.Int].Born = 0
			}
		}
		return place{in: m.frame.cells[n.Int]}
	case ir.Global:
		return place{in: m.global(n)}
	case ir.Field:
		return place{in: m.eval(n.Kids[0]), key: n.Str}
	case ir.Index:
		in, index := m.eval(n.Kids[0]), m.eval(n.Kids[1])
		return place{in: in, key: indexKey(index), index: index}
	case ir.Deref:
		return m.pointee(m.eval(n.Kids[0]), n.Type)
	}
	return place{}
}

func (m *machine) pointee(pointer *Value, t *ir.Type) place {
	switch {
	case pointer.Kind == Reference:
		return place{in: pointer.Parent, key: pointer.Key}
	case t.Kind == ir.Struct:
		return place{in: pointer}
	}
	return place{in: pointer, key: "*"}
}

func indexKey(index *Value) string {
	switch text, isText := index.Text(); {
	case isText:
		return "[" + text
	case index.Known():
		return "[" + strconv.FormatInt(index.Int, 10)
	}
	return "#" + strconv.FormatUint(index.ID, 36)
}

func (m *machine) read(p place, t *ir.Type, n *ir.Node) *Value {
	switch {
	case p.in == nil:
		return m.make(Unknown, t, n)
	case p.in.Kind == Cell:
		if len(p.in.stores) == 0 {
			p.in.stores = append(p.in.stores, Store{Value: m.outer(t, p.in.Node, p.in.ID), Lazy: true})
		}
		return p.in.stores[len(p.in.stores)-1].Value
	case p.key == Whole:
		return p.in
	}
	return m.part(p.in, p.key, t, n)
}

// write assigns to a place. A struct is overwritten where it is, because pointers to it are the struct.
func (m *machine) write(p place, v *Value, target *ir.Node) {
	if p.in == nil || p.in.Kind == Nil || p.in.Kind == Constant {
		return
	}
	old := p.in.Get(p.key, latest)
	if byValue(target.Type) && old != nil && old != v && (old.Kind == Object || old.Kind == Unknown) &&
		(p.key != Whole || p.in.Kind == Cell) {
		p = place{in: old}
	}
	if p.key == Whole && p.in.Kind != Cell {
		v = m.copyOf(v, target) // so that no value can come to stand for itself
	}
	m.tick()
	p.in.stores = append(p.in.stores, Store{Time: m.time, Key: p.key, Value: v, Index: p.index, embedded: byValue(target.Type) && p.key != Whole})
	if p.in.Kind == List && p.index != nil && p.index.Known() && uint64(p.index.Int) < uint64(len(p.in.Items)) {
		p.in.Items = slices.Clone(p.in.Items)
		p.in.Items[p.index.Int] = v
	}
	if m.openLoops > 0 {
		m.loopWrites = append(m.loopWrites, p)
	}
	if m.trace.Begin > 0 && p.in.Born < m.trace.Begin && m.constructing == 0 {
		m.record(&Event{Kind: Stored, Node: target, Receiver: p.in, Name: p.key, Args: []*Value{v}, Old: old, Index: p.index})
	}
}

// forget replaces what a pointer, map or variable holds by an unknown that came from the given value.
func (m *machine) forget(v, from *Value, n *ir.Node) {
	p, t := place{in: v}, v.Type
	switch v.Kind {
	case Reference:
		p = place{in: v.Parent, key: v.Key}
		if t = ir.Untyped; v.Parent.Get(v.Key, latest) != nil {
			t = v.Parent.Get(v.Key, latest).Type
		}
		if v.Parent.Kind == Cell {
			t = v.Parent.Type
		}
	case Cell, Object, Unknown:
	default:
		return
	}
	unknown := m.make(Unknown, t, n)
	unknown.Call, unknown.Taint, unknown.From, unknown.Tx = from.Call, from.Taint, from.From, v.Tx
	unknown.shape = mix(from.shape, v.shape)
	if unknown.Key = p.key; p.in.Kind == Cell && p.in.Node != nil {
		unknown.Key = p.in.Node.Str
	}
	if from.Parent != nil {
		unknown.From = []*Value{from}
	}
	m.tick()
	p.in.stores = append(p.in.stores, Store{Time: m.time, Key: p.key, Value: unknown})
}

func (m *machine) global(n *ir.Node) *Value {
	cell := m.globals[n.Str]
	if cell != nil {
		return cell
	}
	cell = m.make(Cell, n.Type, n)
	cell.Born, cell.shape, m.globals[n.Str] = 0, hashText(n.Str), cell
	value := m.outer(n.Type, n, hashText(n.Str))
	value.Str, value.Taint = n.Str, FromShared
	cell.stores = []Store{{Value: value, Lazy: true}}
	var initial *Value
	if fn := m.index.Func(n.Str); fn != nil && fn.Lit != nil && m.constructing < 3 {
		initial = m.quietly(fn, nil)
	}
	switch {
	case n.Type.Is(ir.Error) && n.Type.Kind != ir.Struct:
		value.Kind, value.Taint = Error, 0
		if initial != nil {
			value.From = []*Value{initial}
		}
	case initial != nil && (initial.Kind != Unknown || initial.Call != nil):
		cell.stores[0].Value = initial
	}
	return cell
}
