package analyzer

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/directive"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

// directiveRule reports directives that are malformed, misplaced or unused.
var directiveRule = &rule.Rule{Doc: rule.Doc{Name: "directive", Severity: report.Warning}}

// ignore is one rule named by an ignore directive, with the lines that it covers.
type ignore struct {
	comment  *ast.Comment
	rule     string
	from, to int
	used     bool
}

type ignores struct {
	*checker
	file *ast.File
	all  []*ignore
}

// readDirectives reports the faulty directives of a file and returns its ignores.
func (c *checker) readDirectives(file *ast.File) *ignores {
	set := &ignores{checker: c, file: file}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			parsed, err := directive.Parse(comment.Text)
			switch {
			case err != nil:
				set.complain(comment, "malformed directive", err.Error())
			case parsed.Verb == directive.Ignore:
				set.add(comment, group, parsed.Rules)
			case parsed.Verb != "" && !documentsFunction(file, group):
				set.complain(comment, directive.Prefix+parsed.Verb+" has no effect here", "move it to the doc comment of a function or interface method")
			}
		}
	}
	return set
}

func (s *ignores) add(comment *ast.Comment, group *ast.CommentGroup, rules []string) {
	from, to := s.covered(comment, group)
	for _, name := range rules {
		if _, err := Explain(name); err != nil {
			problem, remedy, _ := strings.Cut(err.Error(), "; ")
			s.complain(comment, problem, remedy)
		} else {
			s.all = append(s.all, &ignore{comment: comment, rule: name, from: from, to: to})
		}
	}
}

// covered returns the lines of the statement or declaration that starts on the
// comment's own line, or else on the line below its group.
func (s *ignores) covered(comment *ast.Comment, group *ast.CommentGroup) (from, to int) {
	line := func(n ast.Node) (first, last int) {
		return s.pass.Fset.Position(n.Pos()).Line, s.pass.Fset.Position(n.End()).Line
	}
	own, _ := line(comment)
	_, below := line(group)
	from, to = below+1, below+1
	trailing := false
	ast.Inspect(s.file, func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		first, last := line(n)
		if (first == own || last == own) && n.Pos() < comment.Pos() {
			trailing = true
		}
		if first == from {
			to = max(to, last)
		}
		return first <= from && own <= last
	})
	if trailing {
		return own, own
	}
	return from, to
}

func documentsFunction(file *ast.File, group *ast.CommentGroup) bool {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Doc == group {
				return true
			}
		case *ast.InterfaceType:
			if slices.ContainsFunc(n.Methods.List, func(method *ast.Field) bool {
				return len(method.Names) == 1 && (method.Doc == group || method.Comment == group)
			}) {
				return true
			}
		}
	}
	return false
}

// silence reports whether a directive covers a finding.
func (s *ignores) silence(rule string, at ast.Node) (silenced bool) {
	line := s.pass.Fset.Position(at.Pos()).Line
	for _, ignore := range s.all {
		if ignore.rule == rule && ignore.from <= line && line <= ignore.to {
			ignore.used, silenced = true, true
		}
	}
	return silenced
}

func (s *ignores) reportUnused() {
	for _, ignore := range s.all {
		if !ignore.used && s.config.Runs(ignore.rule) {
			s.complain(ignore.comment, fmt.Sprintf("no %s finding is here to ignore", ignore.rule), "remove the directive")
		}
	}
}

// hasIgnore reports whether a function has an ignore directive. Its advice is then worked out
// even without -strict: the directive is not unused if the code is checked that way elsewhere.
func (c *checker) hasIgnore(fn *ir.Func) bool {
	if fn.Decl == nil {
		return false
	}
	from := fn.Decl.Pos()
	if decl, ok := fn.Decl.(*ast.FuncDecl); ok && decl.Doc != nil {
		from = decl.Doc.Pos()
	}
	return slices.ContainsFunc(fileOf(c.pass.Files, fn.Decl).Comments, func(group *ast.CommentGroup) bool {
		return from <= group.Pos() && group.Pos() < fn.Decl.End() &&
			slices.ContainsFunc(group.List, func(comment *ast.Comment) bool {
				return strings.HasPrefix(comment.Text, directive.Prefix+directive.Ignore)
			})
	})
}

func (s *ignores) complain(comment *ast.Comment, problem, remedy string) {
	s.emit(s.file, found{rule: directiveRule, Finding: rule.Finding{At: &ir.Node{Src: comment}, Problem: problem, Remedy: remedy}}, nil)
}
