package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/directive"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/lower"
)

// Index finds functions by name, in one package and in what it imports.
// It is not safe for concurrent use.
type Index struct {
	*source
	lowerer *lower.Lowerer
	lastID  uint32
	// Locals are the package's functions and variable initializers, in source order.
	Locals []*ir.Func
	// Oversized are the functions past MaxFunctionSize, which are treated as opaque.
	Oversized []*ast.FuncDecl

	local   map[string]*ir.Func
	decoded map[string]*ir.Func
	callees map[string]*Callee
	// refs holds the functions, fields and variables that each local body names.
	refs map[*ir.Func][]*ir.Func
}

// MaxFunctionSize is the size, in bytes of source, of the largest function that is analyzed.
const MaxFunctionSize = 1 << 20

func build(src *source, bodies Origin, tests bool) *Index {
	x := &Index{source: src, local: map[string]*ir.Func{}, decoded: map[string]*ir.Func{}, callees: map[string]*Callee{}}
	x.lowerer = lower.New(src.pass.TypesInfo, &x.lastID)
	for _, file := range src.pass.Files {
		if tests || !IsTest(src.pass.Fset, file) {
			x.addFile(file, bodies)
		}
	}
	if bodies == Own {
		x.findSetters()
		x.findImplementations(tests)
	}
	x.inferTraits()
	return x
}

func (x *Index) addFile(file *ast.File, bodies Origin) {
	var traits ir.Trait
	if bodies == Own && IsGenerated(file) {
		traits = ir.Generated
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			object, ok := x.pass.TypesInfo.Defs[decl.Name].(*types.Func)
			switch {
			case !ok || decl.Body == nil || !NeedsBody(bodies, decl.Type):
			case decl.End()-decl.Pos() > MaxFunctionSize:
				x.Oversized = append(x.Oversized, decl)
			default:
				fn := x.lowerer.Func(decl, object)
				fn.Traits |= traits
				x.add(fn)
				if bodies == Own {
					declare(fn, directive.Declared(decl.Doc))
				}
			}
		case *ast.GenDecl:
			if bodies == Own {
				x.addDeclarations(decl, traits)
			}
		}
	}
}

func (x *Index) add(fn *ir.Func) {
	x.Locals = append(x.Locals, fn)
	x.local[fn.Name] = fn
}

func (x *Index) addDeclarations(decl *ast.GenDecl, traits ir.Trait) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			if decl.Tok != token.VAR || len(spec.Values) != len(spec.Names) || traits != 0 {
				continue
			}
			for i, name := range spec.Names {
				if object := x.pass.TypesInfo.Defs[name]; object != nil {
					x.add(x.lowerer.Initializer(spec, object, spec.Values[i]))
				}
			}
		case *ast.TypeSpec:
			if iface, ok := spec.Type.(*ast.InterfaceType); ok {
				x.addDeclaredMethods(iface)
			}
		}
	}
}

func (x *Index) addDeclaredMethods(iface *ast.InterfaceType) {
	for _, method := range iface.Methods.List {
		verbs := append(directive.Declared(method.Doc), directive.Declared(method.Comment)...)
		if len(verbs) > 0 && len(method.Names) == 1 {
			if object := x.pass.TypesInfo.Defs[method.Names[0]]; object != nil {
				fn := &ir.Func{Name: x.lowerer.Name(object), Traits: ir.Abstract}
				declare(fn, verbs)
				x.add(fn)
			}
		}
	}
}

func declare(fn *ir.Func, verbs []string) {
	for _, verb := range verbs {
		switch verb {
		case directive.Retries:
			fn.Traits |= ir.Declared | ir.Retries | ir.HigherOrder
		case directive.Idempotent:
			fn.Traits |= ir.Opaque
			fn.Does = catalog.Remote | catalog.Idempotent
		case directive.Effect:
			fn.Traits |= ir.Opaque
			fn.Does = catalog.Remote | catalog.Sends
		}
	}
}

// configured returns the verbs that the settings give a function.
func (d Declarations) configured(name string) []string {
	var verbs []string
	for verb, names := range map[string]*[]string{directive.Retries: d.Retries, directive.Idempotent: d.Idempotent, directive.Effect: d.Effect} {
		if names != nil && slices.Contains(*names, name) {
			verbs = append(verbs, verb)
		}
	}
	slices.Sort(verbs)
	return verbs
}

// Func returns the summary of a function, interface method, field or variable, or nil.
func (x *Index) Func(name string) *ir.Func {
	if fn, ok := x.local[name]; ok {
		return fn
	}
	fn, ok := x.decoded[name]
	if !ok {
		if entry := x.findEntry(name); entry != nil {
			fn = ir.Decode(name, entry.Data, &x.lastID)
		}
		x.decoded[name] = fn
	}
	return fn
}

// SameFile reports whether two nodes of the package are in one file.
func (x *Index) SameFile(a, b ast.Node) bool {
	return x.pass.Fset.File(a.Pos()) == x.pass.Fset.File(b.Pos())
}
