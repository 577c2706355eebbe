package sim

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/retryvet/retryvet/internal/ir"
)

// Kind is how much is known of a Value.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota
	Nil
	// Constant has Int, Str or Float, by its type.
	Constant
	// Object is a struct or map made during the run. A pointer to a struct is the struct itself.
	Object
	// List is a slice with known Items; Tuple holds several results.
	List
	Tuple
	// Function is a closure, a declared function or a bound method.
	Function
	// Cell is a variable, and Reference points to a part of Parent.
	Cell
	Reference
	// Error is a non-nil error.
	Error
)

// Taint is a set of things that a value depends on.
type Taint uint16

// The taints.
const (
	// FromFailure depends on the injected failure.
	FromFailure Taint = 1 << iota
	FromClock
	FromRandom
	// FromSignal depends on a context or channel.
	FromSignal
	// FromOpaque depends on a call that may keep state.
	FromOpaque
	// FromShared depends on memory that others may change.
	FromShared
	// FromRemote depends on the result of a remote call, and FromStream on the next item of a stream.
	FromRemote
	FromStream
)

// Has reports whether any of the given taints is in the set.
func (t Taint) Has(some Taint) bool { return t&some != 0 }

// Value is what an expression yields in one run.
type Value struct {
	Kind  Kind
	Taint Taint
	// nonNil is an Unknown that cannot be nil or empty; aged was made by a constructor long ago.
	nonNil, aged bool
	// Born is the time from which it exists; 0 is before the run.
	Born int
	Int  int64
	// Str is a constant's text, the known parts of an unknown string, or a variable's or sentinel's name.
	Str  string
	Type *ir.Type
	Node *ir.Node
	// From holds the values that it was computed from, and Items its elements.
	From, Items []*Value
	// Call is the call that returned it.
	Call *Event
	// Parent and Key are set for a part of an unknown value.
	Parent *Value
	Key    string
	Tx     *Tx

	// ID is equal for values that are certainly equal. shape is equal also for
	// those that differ only by being loaded or drawn again.
	ID, shape uint64
	stores    []Store
	// rest supplies the parts of an Object that have no store; if nil, they are zero.
	rest     *Value
	test     *condition
	function *function
}

// Store is one assignment to a part of a value.
type Store struct {
	Time  int
	Key   string
	Value *Value
	// Index is the key as a value, for a map.
	Index *Value
	// Lazy is a part that was only looked at.
	Lazy bool
	// embedded is a struct held by value, which a copy of its holder copies too.
	embedded bool
}

// Whole is the key of a store that replaces everything.
const Whole = ""

// Known reports whether the value is a constant that is the same in every run.
func (v *Value) Known() bool { return v.Kind == Constant && !v.Taint.Has(FromRandom) }

// Text returns the value of a constant string.
func (v *Value) Text() (string, bool) {
	return v.Str, v != nil && v.Kind == Constant && v.Type.Kind == ir.String
}

// Float returns a constant number. For a random one it is the upper bound.
func (v *Value) Float() float64 {
	if v.Type.Kind == ir.Float {
		return math.Float64frombits(uint64(v.Int))
	}
	return float64(v.Int)
}

// Root returns the outermost value that v is a part of.
func (v *Value) Root() *Value {
	for v.Parent != nil {
		v = v.Parent
	}
	return v
}

// Original returns the unknown value that v is a copy of, or v.
func (v *Value) Original() *Value {
	for v.rest != nil {
		v = v.rest
	}
	return v
}

// Source returns the value that v is a part of, or a copy of a part of.
func (v *Value) Source() *Value {
	for v = v.Original(); v.Parent != nil && v.Kind != Reference; {
		v = v.Parent.Original()
	}
	return v
}

// Get returns the part with this key as it was at the given time, if it was set or looked at.
func (v *Value) Get(key string, time int) *Value {
	for i := len(v.stores) - 1; i >= 0; i-- {
		switch store := &v.stores[i]; {
		case store.Time > time:
		case store.Key == key:
			return store.Value
		case store.Key == Whole && v.Kind != Cell:
			return store.Value.Get(key, time)
		}
	}
	return nil
}

// Parts returns the stores in force at the given time, newest first. If the value
// was replaced whole, that store is the last.
func (v *Value) Parts(time int) []Store {
	var parts []Store
	for _, store := range slices.Backward(v.stores) {
		if store.Time > time || slices.ContainsFunc(parts, func(s Store) bool { return s.Key == store.Key }) {
			continue
		}
		if parts = append(parts, store); store.Key == Whole {
			break
		}
	}
	return parts
}

// maxVisited bounds a walk over the values that one is made of.
const maxVisited = 2000

// Walk calls visit on v and, where that returns true, on what v holds at the
// given time and on what it was computed from.
func (v *Value) Walk(time int, visit func(*Value) bool) {
	seen := map[*Value]bool{}
	var walk func(*Value)
	walk = func(v *Value) {
		if v == nil || seen[v] || len(seen) > maxVisited {
			return
		}
		if seen[v] = true; !visit(v) {
			return
		}
		replaced := false
		for _, part := range v.Parts(time) {
			if replaced = part.Key == Whole; !part.Lazy || len(part.Value.stores) > 0 {
				walk(part.Value)
			}
		}
		if replaced {
			return
		}
		for _, from := range v.From {
			walk(from)
		}
		for _, item := range v.Items {
			walk(item)
		}
		walk(v.rest)
		if v.Kind == Reference {
			walk(v.Parent.Get(v.Key, time))
		}
	}
	walk(v)
}

// Find returns the first value in a Walk that match accepts, or nil.
func (v *Value) Find(time int, match func(*Value) bool) *Value {
	var found *Value
	v.Walk(time, func(v *Value) bool {
		if found == nil && match(v) {
			found = v
		}
		return found == nil
	})
	return found
}

// Within reports whether v is whole, or a part of it.
func (v *Value) Within(whole *Value) bool {
	for ; v != nil; v = v.Parent {
		if v == whole || v.Original() == whole {
			return true
		}
	}
	return false
}

// Shape returns a hash of the value at the given time that does not change when
// the same thing is loaded again or drawn from a random source.
func (v *Value) Shape(time int) uint64 { return v.shapeAt(time, 3) }

func (v *Value) shapeAt(time, depth int) uint64 {
	sum := v.shape
	if depth == 0 || len(v.stores) == 0 {
		return sum
	}
	for _, part := range v.Parts(time) {
		if shape := part.Value.shapeAt(time, depth-1); part.Key == Whole {
			sum += shape - v.shape
		} else if !part.Lazy || shape != part.Value.shape {
			sum += mix(hashText(part.Key), shape)
		}
	}
	return sum
}

var seed = maphash.MakeSeed()

func hashText(text string) uint64 { return maphash.String(seed, text) }

func mix(a, b uint64) uint64 {
	a = (a ^ b ^ a>>29) * 0x9e3779b97f4a7c15
	return (a^a>>32)*0xbf58476d1ce4e5b9 + b
}
