package summary

import (
	"go/token"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// Settable reports whether the value that a constructor gives a field of this type matters to a retry.
func Settable(t *ir.Type) bool {
	return t.Kind == ir.FuncKind || t.Kind == ir.Interface && !t.Is(ir.Error|ir.Context|ir.Reader|ir.Observer) ||
		t.IsInteger() || t.Is(ir.Policy) || t.Name == "net/http.Client"
}

// findSetters adds an entry for each field that only its type's one constructor
// sets, and drops the initializers of variables that change later.
func (x *Index) findSetters() {
	// A nil entry stands for several functions.
	setters, makers := map[string]*ir.Func{}, map[string]*ir.Func{}
	var fields []*ir.Node
	note := func(table map[string]*ir.Func, name string, fn *ir.Func) (first bool) {
		earlier, seen := table[name]
		if table[name] = fn; seen && earlier != fn {
			table[name] = nil
		}
		return !seen
	}
	set := func(field *ir.Node, fn *ir.Func) {
		if Settable(field.Type) && note(setters, field.Aux, fn) {
			fields = append(fields, field)
		}
	}
	changed := map[string]bool{}
	write := func(place *ir.Node, fn *ir.Func) {
		for ; place.Op == ir.Field || place.Op == ir.Index || place.Op == ir.Deref; place = place.Kids[0] {
			if place.Op == ir.Field {
				set(place, fn)
			}
		}
		if place.Op == ir.Global {
			changed[place.Str] = true
		}
	}
	for _, fn := range x.Locals {
		if fn.Lit == nil {
			continue
		}
		fn.Lit.Walk(func(n *ir.Node) bool {
			switch n.Op {
			case ir.Assign:
				for _, place := range n.Kids[:n.Int] {
					write(place, fn)
				}
			case ir.Addr:
				write(n.Kids[0], fn)
			case ir.Composite:
				note(makers, n.Type.Name, fn)
			case ir.Pair:
				if n.Aux != "" {
					set(n, fn)
				}
			}
			return true
		})
	}
	x.Locals = slices.DeleteFunc(x.Locals, func(fn *ir.Func) bool {
		if !fn.Is(ir.Abstract) || fn.Lit == nil || !changed[fn.Name] && telling(fn.Lit) {
			return false
		}
		delete(x.local, fn.Name)
		return !fn.Lit.Kids[2].Contains(func(n *ir.Node) bool { return n.Op == ir.Lit }) // its closures may hold retries
	})
	for _, field := range fields {
		owner, fn := strings.TrimSuffix(field.Aux, "."+field.Str), setters[field.Aux]
		// Other packages can set an exported field, but seldom replace behaviour.
		private := !token.IsExported(field.Str) || field.Type.Kind == ir.FuncKind
		if fn != nil && private && makers[owner] == fn && !fn.Is(ir.Abstract) && owner == x.pass.Pkg.Path()+"."+catalog.Last(owner) && worthRunning(fn, field) {
			x.add(&ir.Func{Name: field.Aux, Traits: ir.Abstract, Targets: []string{fn.Name}})
		}
	}
}

// worthRunning is false for a field that the constructor only copies from a parameter.
func worthRunning(constructor *ir.Func, field *ir.Node) bool {
	if field.Op != ir.Pair {
		return true
	}
	value := field.Kids[0]
	for value.Op == ir.Field || value.Op == ir.Copy {
		value = value.Kids[0]
	}
	return value.Op != ir.Var || value.Int >= int64(len(constructor.Lit.Kids[0].Kids))
}

// telling reports whether a variable's initial value is a constant, a table, an
// error, a function or a policy, and not a container that fills up later.
func telling(initializer *ir.Node) bool {
	t, value := initializer.Kids[1].Kids[0].Type, initializer.Kids[2].Kids[0].Kids[0]
	switch t.Kind {
	case ir.SliceKind, ir.Map:
		return value.Op == ir.Composite && len(value.Kids) > 0
	case ir.Bool:
		return false
	}
	return t.IsScalar() || t.Is(ir.Error) || Settable(t) && t.Kind != ir.Interface || t.Is(ir.Policy)
}
