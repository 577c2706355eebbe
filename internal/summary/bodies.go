package summary

import (
	"go/ast"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
)

// Origin says whose code a package is.
type Origin uint8

// The standard library is known through the catalog alone.
const (
	Standard Origin = iota
	Dependency
	Own
)

// OriginOf tells a package's origin from its module, whose path is empty for
// the standard library and for packages outside any module.
func OriginOf(pkgPath, modulePath, moduleVersion string) Origin {
	switch {
	case modulePath == "std" || modulePath == "cmd":
		return Standard
	case modulePath == "":
		if catalog.IsStandard(pkgPath) {
			return Standard
		}
		return Own
	case moduleVersion == "":
		return Own
	}
	return Dependency
}

// NeedsBody reports whether the summary of a package reads the body of a
// function with this signature. In dependencies those are the possible retry
// helpers, their options and error classifiers.
func NeedsBody(origin Origin, signature *ast.FuncType) bool {
	if origin != Dependency {
		return origin == Own
	}
	results := signature.Results.NumFields()
	if results == 0 {
		return false
	}
	last := typeName(signature.Results.List[len(signature.Results.List)-1].Type)
	for _, param := range signature.Params.List {
		if callback, ok := param.Type.(*ast.FuncType); ok {
			if callback.Results.NumFields() > 0 && last == "error" {
				return true
			}
			continue
		}
		name := typeName(param.Type)
		if name == "error" && last == "bool" || last == "error" && namesCallback(name) {
			return true
		}
	}
	return false
}

func namesCallback(name string) bool {
	for _, suffix := range [...]string{"Func", "Fn", "Operation", "Action", "Callback"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}

func typeName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.IndexExpr:
		return typeName(expr.X)
	}
	return ""
}
