package summary

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// findImplementations adds an entry for each interface method with implementations
// in sight: those of this package for its own interfaces, and, for methods that take
// a callback, those of the direct imports too.
func (x *Index) findImplementations(tests bool) {
	declared := func(pos token.Pos) bool {
		return tests || !strings.HasSuffix(x.pass.Fset.Position(pos).Filename, "_test.go")
	}
	local := namedTypes(x.pass.Pkg)
	local = slices.DeleteFunc(local, func(t *types.Named) bool { return !declared(t.Obj().Pos()) })
	byMethod := map[string][]*types.Func{}
	index := func(all []*types.Named, want func(*types.Func) bool) {
		for _, named := range all {
			for method := range named.Methods() {
				if want(method) {
					byMethod[method.Name()] = append(byMethod[method.Name()], method)
				}
			}
		}
	}
	index(local, func(method *types.Func) bool { return x.local[x.lowerer.Name(method)] != nil })
	for _, pkg := range x.pass.Pkg.Imports() {
		if x.factOf(pkg.Path()) != nil {
			index(namedTypes(pkg), func(method *types.Func) bool {
				// Only exported types are sure to be there when an import is read from export data.
				return token.IsExported(catalog.Last(x.lowerer.Type(method.Signature().Recv().Type()).Name)) && takesCallback(method) && x.Func(x.lowerer.Name(method)).Is(ir.Retries)
			})
		}
	}

	methods := map[string]*types.Func{}
	for _, named := range local {
		if iface, ok := named.Underlying().(*types.Interface); ok {
			for method := range iface.ExplicitMethods() {
				methods[x.lowerer.Name(method)] = method
			}
		}
	}
	for selector, selection := range x.pass.TypesInfo.Selections {
		if method, ok := selection.Obj().(*types.Func); ok && byMethod[method.Name()] != nil && takesCallback(method) &&
			types.IsInterface(method.Signature().Recv().Type()) && declared(selector.Pos()) {
			methods[x.lowerer.Name(method)] = method.Origin()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		if known := x.Func(name); known == nil || known.Decl == nil && !known.Is(ir.Retries|ir.Opaque) && x.local[name] == nil {
			x.addImplementations(name, methods[name], byMethod[methods[name].Name()])
		}
	}
}

func (x *Index) addImplementations(name string, method *types.Func, candidates []*types.Func) {
	iface, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	if !ok {
		return
	}
	fn := &ir.Func{Name: name, Traits: ir.Abstract}
	for _, candidate := range candidates {
		if receiver := candidate.Signature().Recv().Type(); !catalog.StandInWords.In(catalog.Last(x.lowerer.Type(receiver).Name)) && implements(receiver, iface) && !decorates(receiver, iface) {
			fn.Targets = append(fn.Targets, x.lowerer.Name(candidate))
		}
	}
	if takesCallback(method) {
		fn.Traits |= ir.HigherOrder
	}
	// Of several implementations, only one that re-runs a callback speaks for the rest.
	if len(fn.Targets) == 1 || len(fn.Targets) > 1 && takesCallback(method) {
		slices.Sort(fn.Targets)
		x.add(fn)
	}
}

func namedTypes(pkg *types.Package) []*types.Named {
	var all []*types.Named
	for _, name := range pkg.Scope().Names() {
		if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
			if named, ok := typeName.Type().(*types.Named); ok {
				all = append(all, named)
			}
		}
	}
	return all
}

func takesCallback(fn *types.Func) bool {
	for param := range fn.Signature().Params().Variables() {
		if callback, ok := param.Type().Underlying().(*types.Signature); ok && callback.Results().Len() > 0 {
			return true
		}
	}
	return false
}

// implements compares the shapes of methods only, so that generic types match too.
func implements(t types.Type, iface *types.Interface) bool {
	for method := range iface.Methods() {
		found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name())
		fn, ok := found.(*types.Func)
		if !ok || !sameShape(fn.Signature().Params(), method.Signature().Params()) || !sameShape(fn.Signature().Results(), method.Signature().Results()) {
			return false
		}
	}
	return true
}

func sameShape(a, b *types.Tuple) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		s, t := a.At(i).Type(), b.At(i).Type()
		_, isCallback := s.Underlying().(*types.Signature)
		_, isParam := s.(*types.TypeParam)
		if !isCallback && !isParam && !types.Identical(s, t) {
			return false
		}
	}
	return true
}

// decorates reports whether t wraps another implementation, which proves that there is one.
func decorates(t types.Type, iface *types.Interface) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return true // an adapter such as http.HandlerFunc
	}
	for field := range fields.Fields() {
		if types.IsInterface(field.Type()) && implements(field.Type(), iface) {
			return true
		}
	}
	return false
}
