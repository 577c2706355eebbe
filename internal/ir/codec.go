package ir

import (
	"encoding/binary"

	"github.com/retryvet/retryvet/internal/catalog"
)

// Encode returns the function as bytes. Equal functions give equal bytes.
//
// Each function is encoded alone, so that an importer decodes only those that it
// calls; gob would repeat its type descriptions for every one.
func (f *Func) Encode() []byte {
	e := encoder{strings: map[string]int{}, types: map[*Type]int{}}
	e.number(int64(f.Traits), int64(f.Does), int64(f.Weight), int64(f.Vars), int64(len(f.Targets)))
	for _, target := range f.Targets {
		e.text(target)
	}
	if f.Lit != nil {
		e.node(f.Lit)
	}
	return e.data
}

type encoder struct {
	data    []byte
	strings map[string]int
	types   map[*Type]int
}

func (e *encoder) number(values ...int64) {
	for _, value := range values {
		e.data = binary.AppendVarint(e.data, value)
	}
}

// text writes a string's length and bytes, or the negative number of an earlier one.
func (e *encoder) text(s string) {
	if s == "" {
		e.number(0)
		return
	}
	if n, seen := e.strings[s]; seen {
		e.number(int64(-n))
		return
	}
	e.strings[s] = len(e.strings) + 1
	e.number(int64(len(s)))
	e.data = append(e.data, s...)
}

func (e *encoder) typ(t *Type) {
	if n, seen := e.types[t]; seen {
		e.number(int64(n))
		return
	}
	e.types[t] = len(e.types) + 1
	e.number(0, int64(t.Kind), int64(t.Roles), int64(t.Reads), int64(len(t.Items)))
	e.text(t.Name)
	for _, item := range t.Items {
		e.typ(item)
	}
}

func (e *encoder) node(n *Node) {
	e.number(int64(n.Op), int64(n.Tok), int64(n.Flags), n.Int, int64(len(n.Kids)))
	e.text(n.Str)
	e.text(n.Aux)
	e.typ(n.Type)
	for _, kid := range n.Kids {
		e.node(kid)
	}
}

// Decode reverses Encode, numbering the nodes from *lastID on.
func Decode(name string, data []byte, lastID *uint32) *Func {
	d := decoder{data: data, lastID: lastID}
	f := &Func{Name: name, Traits: Trait(d.number()), Does: catalog.Action(d.number()), Weight: int(d.number()), Vars: int(d.number())}
	for range d.number() {
		f.Targets = append(f.Targets, d.text())
	}
	if len(d.data) > 0 {
		f.Lit = d.node()
	}
	return f
}

type decoder struct {
	data    []byte
	strings []string
	types   []*Type
	lastID  *uint32
}

func (d *decoder) number() int64 {
	value, size := binary.Varint(d.data)
	d.data = d.data[size:]
	return value
}

func (d *decoder) text() string {
	n := d.number()
	switch {
	case n == 0:
		return ""
	case n < 0:
		return d.strings[-n-1]
	}
	s := string(d.data[:n])
	d.data = d.data[n:]
	d.strings = append(d.strings, s)
	return s
}

func (d *decoder) typ() *Type {
	if n := d.number(); n > 0 {
		return d.types[n-1]
	}
	t := &Type{Kind: Kind(d.number()), Roles: Role(d.number()), Reads: uint16(d.number()), Items: make([]*Type, d.number()), Name: d.text()}
	d.types = append(d.types, t)
	for i := range t.Items {
		t.Items[i] = d.typ()
	}
	return t
}

func (d *decoder) node() *Node {
	*d.lastID++
	n := &Node{ID: *d.lastID, Op: Op(d.number()), Tok: uint8(d.number()), Flags: Flag(d.number()), Int: d.number()}
	n.Kids = make([]*Node, d.number())
	n.Str, n.Aux, n.Type = d.text(), d.text(), d.typ()
	for i := range n.Kids {
		n.Kids[i] = d.node()
	}
	return n
}
