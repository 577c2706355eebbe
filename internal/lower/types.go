package lower

import (
	"go/types"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// Name returns "path.Name" for a package-level object and "path.Type.Method" for a method.
func (l *Lowerer) Name(object types.Object) string {
	if name, ok := l.names[object]; ok {
		return name
	}
	name := object.Name()
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		name = typeName(fn.Origin().Signature().Recv().Type()) + "." + name
	} else if object.Pkg() != nil {
		name = object.Pkg().Path() + "." + name
	}
	l.names[object] = name
	return name
}

func typeName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return typeName(t.Elem())
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return t.Obj().Name()
		}
		return t.Obj().Pkg().Path() + "." + t.Obj().Name()
	case *types.Interface:
		if t.NumMethods() > 0 {
			return "interface." + t.Method(t.NumMethods()-1).Name()
		}
	}
	return ""
}

// Type describes a type.
func (l *Lowerer) Type(t types.Type) *ir.Type {
	if t == nil {
		return ir.Untyped
	}
	if known, ok := l.types[t]; ok {
		return known
	}
	described := &ir.Type{Name: typeName(t)}
	l.types[t] = described
	if _, isParam := types.Unalias(t).(*types.TypeParam); isParam {
		return described
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		described.Kind = basicKind(under)
	case *types.Struct:
		described.Kind = ir.Struct
	case *types.Pointer:
		described.Kind = ir.Pointer
		if _, ok := under.Elem().Underlying().(*types.Struct); ok {
			described.Roles |= ir.ToStruct
		}
	case *types.Slice:
		described.Kind, described.Items = ir.SliceKind, []*ir.Type{l.Type(under.Elem())}
	case *types.Array:
		described.Kind, described.Items = ir.SliceKind, []*ir.Type{l.Type(under.Elem())}
	case *types.Map:
		described.Kind, described.Items = ir.Map, []*ir.Type{l.Type(under.Elem())}
	case *types.Chan:
		described.Kind, described.Items = ir.Chan, []*ir.Type{l.Type(under.Elem())}
	case *types.Interface:
		described.Kind = ir.Interface
	case *types.Tuple:
		described.Kind, described.Items = ir.Tuple, l.typesOf(under)
	case *types.Signature:
		described.Kind, described.Items = ir.FuncKind, l.typesOf(under.Results())
		for i, param := range l.typesOf(under.Params()) {
			if param.Is(ir.Tx) {
				described.Roles |= ir.TakesTx
			}
			if param.Is(ir.Reader) && param.Kind == ir.Interface && !strings.Contains(param.Name, "Seek") {
				described.Reads |= 1 << i
			}
		}
	}
	if described.Name != "" {
		described.Roles |= l.roles(t, described)
	}
	return described
}

func (l *Lowerer) typesOf(tuple *types.Tuple) []*ir.Type {
	items := make([]*ir.Type, tuple.Len())
	for i := range items {
		items[i] = l.Type(tuple.At(i).Type())
	}
	return items
}

func basicKind(basic *types.Basic) ir.Kind {
	switch info := basic.Info(); {
	case info&types.IsBoolean != 0:
		return ir.Bool
	case info&types.IsUnsigned != 0:
		return ir.Uint
	case info&types.IsInteger != 0:
		return ir.Int
	case info&types.IsFloat != 0:
		return ir.Float
	case info&types.IsString != 0:
		return ir.String
	}
	return ir.OtherKind
}

func (l *Lowerer) roles(t types.Type, described *ir.Type) ir.Role {
	name := described.Name
	switch name {
	case "error":
		return ir.Error
	case "time.Duration":
		if described.Kind == ir.Int {
			return ir.Duration
		}
		return 0
	case "time.Time":
		return ir.Time
	}
	// Each &T{} has a pointer type of its own, and finding methods is the costly part.
	if pointer, ok := t.(*types.Pointer); ok {
		return l.Type(pointer.Elem()).Roles &^ (ir.Duration | ir.Context)
	}
	roles := methodRoles(t, described.Kind)
	if isTx, listed := catalog.Find(catalog.TransactionTypes, name); listed {
		if roles &^= ir.Tx; isTx {
			roles |= ir.Tx
		}
	}
	if _, ok := catalog.Find(catalog.PolicyTypes, name); ok {
		roles |= ir.Policy
	}
	_, carries := catalog.Find(catalog.CarrierTypes, name)
	if pkg := name[:max(0, strings.LastIndexByte(name, '.'))]; carries ||
		strings.HasSuffix(name, catalog.RedisCommandSuffix) && catalog.RedisPackages[catalog.Versionless(pkg)] {
		roles |= ir.Carrier
	}
	if catalog.ObserverWords.Ends(catalog.Last(name)) && roles == 0 && described.Kind == ir.Interface {
		roles |= ir.Observer
	}
	return roles
}

func methodRoles(t types.Type, kind ir.Kind) ir.Role {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.NumMethods() == 0 && kind != ir.Struct && kind != ir.Interface {
		return 0
	}
	signature := func(name string) *types.Signature {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if fn, ok := found.(*types.Func); ok {
			return fn.Signature()
		}
		return nil
	}
	method := func(name string, params, results int) bool {
		s := signature(name)
		return s != nil && (params < 0 || s.Params().Len() == params && s.Results().Len() == results)
	}
	var roles ir.Role
	if method("Error", 0, 1) && types.Identical(signature("Error").Results().At(0).Type(), types.Typ[types.String]) {
		roles |= ir.Error
	}
	if kind == ir.Interface && method("Deadline", 0, 2) && method("Done", 0, 1) {
		roles |= ir.Context
	}
	if method("Read", 1, 2) && (kind != ir.Interface || !method("Write", 1, 2)) {
		if _, ok := signature("Read").Params().At(0).Type().(*types.Slice); ok {
			roles |= ir.Reader
		}
	}
	if method("Rollback", -1, 0) && method("Commit", -1, 0) {
		roles |= ir.Tx
	}
	if method("GetResourceVersion", 0, 1) {
		roles |= ir.Versioned
	}
	return roles
}
