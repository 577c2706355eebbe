package analyzer

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/summary"
)

// checker runs the rules on one package.
type checker struct {
	pass    *analysis.Pass
	config  *Config
	rules   []*rule.Rule
	context *rule.Context
	finder  *site.Finder
	checked map[*site.Site][]found
	found   []found
	result  *report.Result
}

// found is a finding with the rule and the site that it came from.
type found struct {
	rule.Finding
	rule *rule.Rule
	// advice is set for a finding of -strict.
	advice bool
	root   *ir.Func
}

func run(pass *analysis.Pass, config *Config, index *summary.Index) *report.Result {
	maxWait, _ := config.maxWait()
	c := &checker{
		pass: pass, config: config, rules: config.rules(), context: &rule.Context{Index: index, MaxWait: maxWait},
		finder: site.NewFinder(index), checked: map[*site.Site][]found{}, result: new(report.Result),
	}
	files := c.reportedFiles()
	for _, fn := range index.Locals {
		if fn.Lit != nil && fileOf(files, fn.Decl) != nil {
			c.contain(fn.Decl, func() { c.checkFunc(fn) })
		}
	}
	for _, decl := range index.Oversized {
		if fileOf(files, decl) != nil {
			c.skip(decl, fmt.Sprintf("it is larger than %d KiB", summary.MaxFunctionSize>>10))
		}
	}
	c.report(files)
	return c.result
}

// reportedFiles returns the files that may get findings.
func (c *checker) reportedFiles() []*ast.File {
	return slices.DeleteFunc(slices.Clone(c.pass.Files), func(file *ast.File) bool {
		return !c.config.Tests && summary.IsTest(c.pass.Fset, file) || !c.config.Generated && summary.IsGenerated(file)
	})
}

func fileOf(files []*ast.File, n ast.Node) *ast.File {
	for _, file := range files {
		if file.FileStart <= n.Pos() && n.Pos() <= file.FileEnd {
			return file
		}
	}
	return nil
}

// contain keeps a fault of retryvet's own, in one function, from ending the run.
func (c *checker) contain(decl ast.Node, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			c.skip(decl, fmt.Sprintf("internal error: %v", cause))
		}
	}()
	work()
}

func (c *checker) skip(decl ast.Node, reason string) {
	what := fmt.Sprintf("%s (%s)", declName(decl), c.pass.Fset.Position(decl.Pos()))
	c.result.Skipped = append(c.result.Skipped, report.Skip{What: what, Reason: reason})
}

func (c *checker) checkFunc(fn *ir.Func) {
	var listed []*ir.Node
	for _, s := range c.finder.In(fn) {
		if anchor := s.Anchor(); s.Listed() && !slices.Contains(listed, anchor) {
			listed = append(listed, anchor)
			entry := s.Inventory()
			entry.Range, entry.Function = c.rangeOf(anchor.Src), declName(fn.Decl)
			c.result.Sites = append(c.result.Sites, entry)
		}
		for _, f := range c.check(s) {
			if !c.inherited(s, f) {
				c.add(f)
			}
		}
		if len(c.checked[s]) == 0 {
			s.Release()
		}
	}
	for _, r := range c.rules {
		if r.CheckFunc != nil {
			for _, f := range r.CheckFunc(c.context, fn) {
				c.add(found{Finding: f, rule: r, root: fn})
			}
		}
	}
}

// check runs the rules on a site. Of findings with one cause, the earliest rule's stays.
func (c *checker) check(s *site.Site) []found {
	all, done := c.checked[s]
	if done {
		return all
	}
	collect := func(r *rule.Rule, findings []rule.Finding, advice bool) {
		for _, f := range findings {
			if !slices.ContainsFunc(all, func(other found) bool {
				return f.Cause != nil && other.Cause == f.Cause && (other.rule == r || advice) || advice && !other.advice && other.rule == r || slices.Contains(supersedes[other.rule], r) && !advice
			}) {
				all = append(all, found{Finding: f, rule: r, advice: advice, root: s.Root})
			}
		}
	}
	for _, r := range c.rules {
		if r.Check != nil {
			collect(r, r.Check(c.context, s), false)
		}
	}
	for _, r := range c.rules {
		if c.config.Strict || c.hasIgnore(s.Root) {
			collect(r, advise(c.context, r, s), true)
		}
	}
	c.checked[s] = all
	return all
}

func advise(context *rule.Context, r *rule.Rule, s *site.Site) []rule.Finding {
	if r.Advise == nil || s.Kind != site.Retry {
		return nil
	}
	return r.Advise(context, s)
}

// inherited reports whether the helper that holds the loop has the finding whoever calls it.
func (c *checker) inherited(s *site.Site, f found) bool {
	if again := s.Loop.AgainFrame; again != nil && s.Loop.Node.Op == ir.Lit && again.Func != s.Root && again.Func.Decl != nil && !s.Owns(f.Cause) && f.At.Op == ir.Call {
		// Both functions of a cycle are sites. The finding stays with the one that holds more than the call.
		if slices.ContainsFunc(c.finder.In(again.Func), func(other *site.Site) bool {
			return slices.ContainsFunc(c.check(other), func(twin found) bool {
				return twin.rule == f.rule && (twin.At.Op != ir.Call || other.Root.Decl.Pos() < s.Root.Decl.Pos())
			})
		}) {
			return true
		}
	}
	for _, inner := range s.Inner() {
		if slices.ContainsFunc(c.check(inner), func(other found) bool {
			return other.rule == f.rule && other.Cause == f.Cause && (!f.advice || other.Remedy == f.Remedy)
		}) {
			return true
		}
	}
	return false
}

// add keeps a finding unless its place already has one of that rule.
func (c *checker) add(f found) {
	if f.At == nil || f.At.Src == nil {
		return
	}
	if !slices.ContainsFunc(c.found, func(other found) bool {
		return other.rule == f.rule && other.At.Src == f.At.Src && (!f.advice || !other.advice || other.Remedy == f.Remedy)
	}) {
		c.found = append(c.found, f)
	}
}
