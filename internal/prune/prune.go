// Package prune parses a file without the parts that nobody will read.
package prune

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// Parse parses src without comments. A declared function has its body only if
// needsBody says so. Outside such bodies, function literals are emptied, and so
// are composite literals of 4 KiB or more that hold only numbers and strings.
// Lines keep their numbers, but offsets do not.
func Parse(fset *token.FileSet, path string, src []byte, needsBody func(*ast.FuncType) bool) (*ast.File, error) {
	cuts := findCuts(src)
	file, err := parse(fset, path, apply(src, cuts))
	if err == nil {
		if fewer := spare(cuts, src, file, needsBody); len(fewer) < len(cuts) {
			fset.RemoveFile(fset.File(file.FileStart))
			file, err = parse(fset, path, apply(src, fewer))
		}
	}
	if err != nil {
		// Only the whole source can say whether and where it is wrong.
		if file, err = parse(fset, path, src); err != nil {
			return nil, err
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Body != nil && !needsBody(decl.Type) {
				decl.Body = nil
			}
		case *ast.GenDecl:
			if decl.Tok == token.VAR {
				ast.Inspect(decl, emptyFuncLit)
			}
		}
	}
	return file, nil
}

func parse(fset *token.FileSet, path string, src []byte) (*ast.File, error) {
	return parser.ParseFile(fset, path, src, parser.SkipObjectResolution)
}

// spare returns the cuts less the needed bodies. file is src with all cuts applied.
func spare(cuts []cut, src []byte, file *ast.File, needsBody func(*ast.FuncType) bool) []cut {
	needed := map[int]bool{}
	for _, decl := range file.Decls {
		if decl, ok := decl.(*ast.FuncDecl); ok && needsBody(decl.Type) {
			needed[int(decl.Pos()-file.FileStart)] = true
		}
	}
	if len(needed) == 0 {
		return cuts
	}
	var fewer []cut
	// A declaration has moved up by what was cut before it, not counting comments in its own signature.
	removed := make([]int, len(cuts)+1)
	for i, cut := range cuts {
		removed[i+1] = removed[i] + cut.end - cut.start - countLines(src[cut.start:cut.end])
		before := i
		for cut.decl != noDecl && before > 0 && cuts[before-1].start > cut.decl {
			before--
		}
		if cut.decl == noDecl || !needed[cut.decl-removed[before]] {
			fewer = append(fewer, cut)
		}
	}
	return fewer
}

// emptyFuncLit gives a literal the body "for {}", which suits any signature.
func emptyFuncLit(node ast.Node) bool {
	literal, ok := node.(*ast.FuncLit)
	if ok {
		at := literal.Body.Lbrace
		literal.Body.List = []ast.Stmt{&ast.ForStmt{For: at, Body: &ast.BlockStmt{Lbrace: at, Rbrace: at}}}
	}
	return !ok
}
