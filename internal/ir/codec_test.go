package ir_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/retryvet/retryvet/internal/ir"
)

// local are the fields that mean nothing in another package. Every other one must travel,
// so the generator works by reflection, and a field that the codec forgets fails the test.
var local = map[string]bool{"Func.Name": true, "Func.Decl": true, "Node.ID": true, "Node.Src": true, "Node.Memo": true}

type generator struct {
	*rand.Rand
	types []*ir.Type
}

func (g *generator) fill(v reflect.Value, depth int) {
	switch {
	case v.CanInt():
		v.SetInt(int64(g.Uint64()) >> g.IntN(64))
	case v.CanUint():
		v.SetUint(g.Uint64() >> g.IntN(64))
	case v.Kind() == reflect.Bool:
		v.SetBool(g.IntN(2) == 0)
	case v.Kind() == reflect.String:
		v.SetString([]string{"", "err", "database/sql.Tx", "grüß\x00\xff", "err2"}[g.IntN(5)])
	case v.Kind() == reflect.Slice:
		size := g.IntN(depth + 1)
		if size > 0 || v.Type().Elem().Kind() == reflect.Pointer { // as Decode leaves empty ones
			v.Set(reflect.MakeSlice(v.Type(), size, size))
		}
		for i := range size {
			g.fill(v.Index(i), depth-1)
		}
	case v.Type() == reflect.TypeFor[*ir.Type]() && len(g.types) > 0 && g.IntN(2) == 0:
		v.Set(reflect.ValueOf(g.types[g.IntN(len(g.types))])) // shared, and maybe its own element
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		if t, ok := v.Interface().(*ir.Type); ok {
			g.types = append(g.types, t)
		}
		for field, value := range v.Elem().Fields() {
			if !local[v.Type().Elem().Name()+"."+field.Name] {
				g.fill(value, depth)
			}
		}
	default:
		panic("cannot generate a " + v.Type().String())
	}
}

func TestDecodeReversesEncode(t *testing.T) {
	for seed := range uint64(200) {
		var want *ir.Func
		(&generator{Rand: rand.New(rand.NewPCG(seed, 0))}).fill(reflect.ValueOf(&want).Elem(), 4)
		want.Name = "example.com/db.Retry"
		const firstID = 100
		wantID := uint32(firstID)
		if seed%10 == 0 {
			want.Lit = nil
		} else {
			want.Lit.Walk(func(n *ir.Node) bool {
				wantID++
				n.ID = wantID
				return true
			})
		}
		data, lastID := want.Encode(), uint32(firstID)
		got := ir.Decode(want.Name, data, &lastID)
		if !reflect.DeepEqual(got, want) || lastID != wantID {
			t.Fatalf("seed %d: got %+v with IDs up to %d, want %+v up to %d", seed, got, lastID, want, wantID)
		}
		if renumbered := ir.Decode(want.Name, data, &lastID); !bytes.Equal(renumbered.Encode(), data) {
			t.Fatalf("seed %d: a decoded function encodes differently", seed)
		}
	}
}
