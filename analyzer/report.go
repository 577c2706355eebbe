package analyzer

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/report"
)

// report turns what was found into diagnostics and results, file by file.
func (c *checker) report(files []*ast.File) {
	slices.SortStableFunc(c.found, func(a, b found) int { return cmp.Compare(a.At.Src.Pos(), b.At.Src.Pos()) })
	for _, file := range files {
		ignores := c.readDirectives(file)
		var batch *edit.Batch
		for _, f := range c.found {
			if fileOf([]*ast.File{file}, f.At.Src) == nil || ignores.silence(f.rule.Name, f.At.Src) || f.advice && !c.config.Strict {
				continue
			}
			var edits []analysis.TextEdit
			if f.Fix != nil {
				if batch == nil {
					batch = edit.NewBatch(c.pass, file)
				}
				c.contain(f.root.Decl, func() { edits = batch.Try(f.Fix) })
			}
			c.emit(file, f, edits)
		}
		ignores.reportUnused()
	}
	for _, skip := range c.result.Skipped {
		if len(files) > 0 { // the other drivers have no channel but diagnostics
			c.pass.Report(analysis.Diagnostic{Pos: files[0].Package, Message: printable("skipped " + skip.What + ": " + skip.Reason)})
		}
	}
}

func (c *checker) emit(file *ast.File, f found, edits []analysis.TextEdit) {
	src := f.At.Src
	finding := report.Finding{
		Rule: f.rule.Name, Severity: f.rule.Severity, Range: c.rangeOf(src),
		Message:  printable(f.Problem + "; " + f.Remedy),
		Function: declName(enclosingDecl(file, src)), Code: code(src),
		Fix: report.Fix{Message: printable(capitalize(f.Remedy))},
	}
	if f.advice {
		finding.Severity = report.Warning
	}
	start, end := span(src)
	diagnostic := analysis.Diagnostic{
		Pos: start, End: end, Category: finding.Rule, Message: finding.Rule + ": " + finding.Message,
		SuggestedFixes: []analysis.SuggestedFix{{Message: finding.Fix.Message, TextEdits: edits}},
	}
	for _, e := range edits {
		offsets := c.pass.Fset.File(e.Pos)
		finding.Fix.Edits = append(finding.Fix.Edits, report.Edit{Start: offsets.Offset(e.Pos), End: offsets.Offset(max(e.Pos, e.End)), NewText: string(e.NewText)})
	}
	for _, related := range f.Related {
		if related.Node == nil || related.Node.Src == nil || related.Node.Src == src {
			continue
		}
		finding.Related = append(finding.Related, report.Related{Range: c.rangeOf(related.Node.Src), Message: printable(related.Message)})
		if !c.config.OmitRelated {
			start, end := span(related.Node.Src)
			diagnostic.Related = append(diagnostic.Related, analysis.RelatedInformation{Pos: start, End: end, Message: printable(related.Message)})
		}
	}
	c.result.Findings = append(c.result.Findings, finding)
	c.pass.Report(diagnostic)
}

// span returns a short range for a node: code review tools show a finding only if all its lines changed.
func span(n ast.Node) (start, end token.Pos) {
	switch n := n.(type) {
	case *ast.CallExpr:
		return n.Pos(), n.Fun.End()
	case *ast.ForStmt, *ast.RangeStmt:
		return n.Pos(), n.Pos() + token.Pos(len("for"))
	case *ast.SelectStmt:
		return n.Pos(), n.Pos() + token.Pos(len("select"))
	case *ast.IfStmt:
		return n.Cond.Pos(), n.Cond.End()
	case *ast.LabeledStmt:
		return n.Pos(), n.Colon
	case *ast.GoStmt:
		return n.Pos(), n.Pos() + token.Pos(len("go"))
	case *ast.FuncDecl:
		return n.Name.Pos(), n.Name.End()
	case *ast.CaseClause:
		return n.Pos(), n.Colon
	case *ast.CommClause:
		return n.Pos(), n.Colon
	case *ast.CompositeLit:
		return n.Pos(), n.Lbrace + 1
	case *ast.ReturnStmt:
		return n.Pos(), n.Pos() + token.Pos(len("return"))
	}
	return n.Pos(), n.End()
}

func (c *checker) rangeOf(n ast.Node) report.Range {
	start, end := span(n)
	from, to := c.pass.Fset.Position(start), c.pass.Fset.Position(end)
	return report.Range{
		File:  from.Filename,
		Start: report.Position{Offset: from.Offset, Line: from.Line, Column: from.Column},
		End:   report.Position{Offset: to.Offset, Line: to.Line, Column: to.Column},
	}
}

// code prints the head of a node for a fingerprint, which edits to its body must not change.
func code(n ast.Node) string {
	switch n := n.(type) {
	case *ast.CallExpr:
		return types.ExprString(n.Fun)
	case ast.Expr:
		return types.ExprString(n)
	case *ast.SendStmt:
		return types.ExprString(n.Chan) + " <-"
	case *ast.GoStmt:
		return "go " + code(n.Call)
	case *ast.LabeledStmt:
		return n.Label.Name + ":"
	case *ast.ForStmt, *ast.RangeStmt:
		return "for"
	case *ast.Comment:
		return n.Text
	}
	return ""
}

func enclosingDecl(file *ast.File, n ast.Node) ast.Node {
	for _, decl := range file.Decls {
		if decl.Pos() <= n.Pos() && n.End() <= decl.End() {
			if group, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					if spec.Pos() <= n.Pos() && n.End() <= spec.End() {
						return spec
					}
				}
			}
			return decl
		}
	}
	return nil
}

// declName returns "Func", "Type.Method" or a variable's name.
func declName(decl ast.Node) string {
	switch decl := decl.(type) {
	case *ast.ValueSpec:
		return decl.Names[0].Name
	case *ast.FuncDecl:
		if decl.Recv.NumFields() > 0 {
			for n := range ast.Preorder(decl.Recv.List[0].Type) {
				if id, ok := n.(*ast.Ident); ok {
					return id.Name + "." + decl.Name.Name
				}
			}
		}
		return decl.Name.Name
	}
	return ""
}

// printable keeps a message on one line, whatever the user's constants hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

func capitalize(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
