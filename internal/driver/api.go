package driver

import (
	"go/types"

	"github.com/retryvet/retryvet/internal/cache"
)

// apiKey hashes what importers can see of a checked unit. Export data would not
// do: its bytes depend on whether the imports came from source or from the cache.
func (r *run) apiKey(u *unit) cache.Key {
	if !u.Editable || u.isTestVariant() {
		return u.key
	}
	hash := cache.NewHash(u.Path, u.types.Name()).Keys(r.salt)
	mentioned := map[*types.Package]bool{u.types: true, types.Unsafe: true}
	qualify := func(pkg *types.Package) string {
		if !mentioned[pkg] {
			mentioned[pkg] = true
			hash.Keys(r.byPath[pkg.Path()].entry.API)
		}
		return pkg.Path()
	}
	scope := u.types.Scope()
	for _, name := range scope.Names() {
		object := scope.Lookup(name)
		// An exported declaration may lead to any unexported type.
		if _, isType := object.(*types.TypeName); !isType && !object.Exported() {
			continue
		}
		hash.Strings(types.ObjectString(object, qualify))
		switch object := object.(type) {
		case *types.Const:
			hash.Strings(object.Val().ExactString())
		case *types.TypeName:
			if named, ok := object.Type().(*types.Named); ok {
				for method := range named.Methods() {
					hash.Strings(types.ObjectString(method, qualify))
				}
				// After "type T other.U" the unexported members are another package's.
				for _, owner := range memberOwners(named.Underlying()) {
					hash.Strings(qualify(owner))
				}
			}
		}
	}
	return hash.Sum()
}

func memberOwners(typ types.Type) (owners []*types.Package) {
	switch typ := typ.(type) {
	case *types.Struct:
		for field := range typ.Fields() {
			if !field.Exported() {
				owners = append(owners, field.Pkg())
			}
		}
	case *types.Interface:
		for method := range typ.ExplicitMethods() {
			if !method.Exported() {
				owners = append(owners, method.Pkg())
			}
		}
	}
	return owners
}
