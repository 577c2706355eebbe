package edit

import (
	"go/types"
)

// IsError reports whether a type is error itself.
func IsError(t types.Type) bool {
	return t != nil && types.Identical(t, types.Universe.Lookup("error").Type())
}

// IsContext reports whether a type is context.Context.
func IsContext(t types.Type) bool { return t != nil && types.Unalias(t).String() == "context.Context" }

// IsDuration reports whether a type is time.Duration.
func IsDuration(t types.Type) bool { return t != nil && types.Unalias(t).String() == "time.Duration" }

// HasMethod reports whether a variable of a type has an exported method.
func HasMethod(t types.Type, name string) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return method != nil
}
