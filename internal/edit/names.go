package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// localName is a name that a fix has introduced in a declaration.
type localName struct {
	decl ast.Decl
	name string
}

// Lookup returns what a name means at a place in the file, or nil.
func (e *Editor) Lookup(at token.Pos, name string) types.Object {
	_, obj := e.scope(at).LookupParent(name, at)
	return obj
}

func (e *Editor) scope(at token.Pos) *types.Scope {
	file := e.Info.Scopes[e.File]
	if inner := file.Innermost(at); inner != nil {
		return inner
	}
	return file
}

// Fresh returns a name for a local variable, constant or label: the first choice that means
// nothing in the declaration around a place, else the first with a number. There is no such
// thing for package-level names, as a fix in another file could choose the same.
func (e *Editor) Fresh(at token.Pos, choices ...string) string {
	i := slices.IndexFunc(e.File.Decls, func(d ast.Decl) bool { return d.Pos() <= at && at <= d.End() })
	if i < 0 {
		return e.spoil()
	}
	decl, mentioned := e.File.Decls[i], map[string]bool{}
	for id := range references(decl) {
		mentioned[id.Name] = true
	}
	for n := 0; ; n++ {
		name := choices[0] + strconv.Itoa(n-len(choices)+2)
		if n < len(choices) {
			name = choices[n]
		}
		local := localName{decl, name}
		if !mentioned[name] && e.Lookup(at, name) == nil && !slices.Contains(e.names, local) && !slices.Contains(e.batch.names, local) {
			e.names = append(e.names, local)
			return name
		}
	}
}

// Builtin returns the name of a predeclared object, which must not be shadowed at the place.
func (e *Editor) Builtin(at token.Pos, name string) string {
	if e.Lookup(at, name) != types.Universe.Lookup(name) {
		return e.spoil()
	}
	return name
}

// Visible returns the local variables in scope at a place, the nearest declaration first.
func (e *Editor) Visible(at token.Pos) []*types.Var {
	var visible []*types.Var
	for scope := e.scope(at); scope != e.Info.Scopes[e.File]; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && e.Lookup(at, name) == v {
				visible = append(visible, v)
			}
		}
	}
	slices.SortFunc(visible, func(a, b *types.Var) int { return int(b.Pos() - a.Pos()) })
	return visible
}

// Upper returns a name as a later word of an identifier.
func Upper(name string) string {
	runes := []rune(name)
	return string(unicode.ToUpper(runes[0])) + string(runes[1:])
}

// Lower returns a name as the first word of a local identifier.
func Lower(name string) string {
	end := strings.IndexFunc(name, unicode.IsLower)
	switch {
	case end < 0:
		return strings.ToLower(name)
	case end > 1 && name[end:] != "s": // the last capital starts the next word
		end--
	}
	return strings.ToLower(name[:end]) + name[end:]
}
