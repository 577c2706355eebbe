package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// settleImports type-checks the changes to the code and returns those to the imports that go
// with them, along with the batch's slots should the fix be accepted.
func (b *Batch) settleImports(code []change, wanted []newImport) ([]change, map[newImport]change, bool) {
	wanted = slices.SortedFunc(slices.Values(wanted), func(x, y newImport) int { return cmp.Compare(x.path, y.path) })
	afterClause := b.src.offset(b.file.Name.End())
	trial := change{afterClause, afterClause, ""}
	for _, imp := range wanted {
		trial.text += "; import " + imp.name + " " + strconv.Quote(imp.path)
	}
	unused, ok := b.typeCheck(append([]change{trial}, code...))
	if !ok {
		return nil, nil, false
	}
	wanted = slices.DeleteFunc(wanted, func(imp newImport) bool { return slices.Contains(unused, imp.path) })
	var dropped []*ast.ImportSpec
	for _, spec := range b.file.Imports {
		blank := spec.Name != nil && spec.Name.Name == "_" // a named import takes over its work
		if !blank && slices.Contains(unused, importPath(spec)) ||
			blank && slices.ContainsFunc(wanted, func(imp newImport) bool { return imp.path == importPath(spec) }) {
			dropped = append(dropped, spec)
		}
	}
	if len(wanted)+len(dropped) == 0 {
		return nil, b.slots, true
	}
	changes, slots, ok := b.editImportLines(wanted, dropped)
	if !ok {
		changes, slots = b.rewriteImports(wanted, dropped), b.slots
	}
	return changes, slots, b.compiles(slices.Concat(changes, code))
}

func (b *Batch) isSlot(c change) bool {
	return slices.Contains(slices.Collect(maps.Values(b.slots)), c)
}

// editImportLines adds and removes single lines in groups that exist and stay. Fixes that
// need the same import make the same insertion, which drivers merge, and each import has an
// offset to itself, because golangci-lint merges only neighbours.
func (b *Batch) editImportLines(wanted []newImport, dropped []*ast.ImportSpec) ([]change, map[newImport]change, bool) {
	var changes []change
	for _, spec := range dropped {
		start, end, whole := b.extent(spec.Pos(), spec.End())
		if !whole || b.src.blank(b.src.lineStart(start-1), start) && b.src.blank(end, b.src.nextLine(end)) ||
			len(b.kin(importPath(spec), dropped)) == 0 {
			return nil, nil, false
		}
		changes = append(changes, change{start, end, ""})
	}
	slots := maps.Clone(b.slots)
	for _, imp := range wanted {
		if _, ok := slots[imp]; !ok {
			places := slices.DeleteFunc(b.placesFor(imp.path, dropped), func(c change) bool {
				return slices.ContainsFunc(slices.Collect(maps.Values(slots)), c.clashes)
			})
			if len(places) == 0 {
				return nil, nil, false
			}
			slots[imp] = places[0]
		}
		changes = append(changes, slots[imp])
	}
	return changes, slots, true
}

// kin returns the remaining imports, on lines of their own in parentheses, that are standard if pkgPath is.
func (b *Batch) kin(pkgPath string, dropped []*ast.ImportSpec) []*ast.ImportSpec {
	return slices.DeleteFunc(slices.Clone(b.file.Imports), func(spec *ast.ImportSpec) bool {
		_, _, whole := b.extent(spec.Pos(), spec.End())
		return !whole || slices.Contains(dropped, spec) || b.standard(importPath(spec)) != b.standard(pkgPath)
	})
}

// placesFor lists insertions of an import, the one that keeps the group sorted first.
func (b *Batch) placesFor(pkgPath string, dropped []*ast.ImportSpec) []change {
	quoted := strconv.Quote(pkgPath)
	var earlier, later []change
	for _, spec := range b.kin(pkgPath, dropped) {
		start, end, _ := b.extent(spec.Pos(), spec.End())
		if importPath(spec) < pkgPath {
			lineEnd := start + len(strings.TrimRight(b.src.text[start:end], "\r\n"))
			earlier = []change{{lineEnd, lineEnd, "\n\t" + quoted}, {end, end, "\t" + quoted + "\n"}}
			continue
		}
		later = append(later, change{start, start, "\t" + quoted + "\n"})
		if at := b.src.offset(spec.Pos()); spec.Doc == nil {
			later = append(later, change{at, at, quoted + "\n\t"})
		}
		break
	}
	return append(earlier, later...)
}

// rewriteImports replaces whole import declarations, for changes to their shape. Other
// fixes that change the imports must then wait for the next run.
func (b *Batch) rewriteImports(wanted []newImport, dropped []*ast.ImportSpec) []change {
	var changes []change
	for _, decl := range b.file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			break
		}
		var cuts []change
		for _, spec := range dropped {
			if group.Pos() <= spec.Pos() && spec.End() <= group.End() {
				start, end, _ := b.extent(spec.Pos(), spec.End())
				cuts = append(cuts, change{start, end, ""})
			}
		}
		if len(cuts)+len(wanted) > 0 {
			changes, wanted = append(changes, b.rewriteGroup(group, cuts, wanted)...), nil
		}
	}
	if len(wanted) > 0 {
		at := b.src.nextLine(b.src.offset(b.file.Name.End()))
		text, _ := formatDeclarations("\nimport " + b.importList("", wanted) + "\n") // an empty result fails the type check
		return []change{{at, at, text}}
	}
	changes, _ = b.formatted(changes) // likewise
	return changes
}

func (b *Batch) rewriteGroup(group *ast.GenDecl, cuts []change, wanted []newImport) []change {
	if len(cuts) == len(group.Specs) && len(wanted) == 0 {
		start, end, _ := b.extent(group.Pos(), group.End())
		return []change{{start, end, ""}}
	}
	if group.Lparen.IsValid() {
		start, end := b.src.offset(group.Lparen), b.src.offset(group.Rparen)
		kept, _ := b.src.apply(start+1, end, cuts)
		return []change{{start, end + 1, b.importList(kept, wanted)}}
	}
	start := b.src.offset(group.Specs[0].Pos())
	end, kept := b.src.nextLine(start), ""
	if len(cuts) == 0 {
		kept = b.src.slice(start, end)
	}
	return []change{{start, end, b.importList(kept, wanted) + "\n"}}
}

// importList writes what follows the keyword: the kept lines, with standard packages before them and others after.
func (b *Batch) importList(kept string, wanted []newImport) string {
	if kept = strings.TrimSpace(kept); kept == "" && len(wanted) == 1 {
		return strconv.Quote(wanted[0].path)
	}
	var before, after string
	for _, imp := range wanted {
		if b.standard(imp.path) {
			before += strconv.Quote(imp.path) + "\n"
		} else {
			after += strconv.Quote(imp.path) + "\n"
		}
	}
	if lines := strings.Split(kept, "\n"); kept != "" {
		if !b.namesStandard(lines[0]) {
			before += "\n"
		}
		if kept += "\n"; b.namesStandard(lines[len(lines)-1]) {
			kept += "\n"
		}
	} else {
		before += "\n"
	}
	return "(\n" + strings.TrimSpace(before+kept+after) + "\n)"
}

func (b *Batch) namesStandard(line string) bool {
	_, rest, quoted := strings.Cut(line, `"`)
	pkgPath, _, _ := strings.Cut(rest, `"`)
	return quoted && b.standard(pkgPath)
}
