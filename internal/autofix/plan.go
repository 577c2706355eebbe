// Package autofix chooses the fixes that keep the code compiling, and writes them.
package autofix

import (
	"maps"
	"slices"

	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rewrite"
	"github.com/retryvet/retryvet/internal/source"
)

// Analyze repeats an analysis with some files replaced.
type Analyze func(overlay map[string][]byte) (*driver.Outcome, error)

// Plan is a set of fixes that type-check together.
type Plan struct {
	// Changes is sorted by path.
	Changes []Change
	// Refused lists the findings whose edits were left out.
	Refused []Refusal
	// After is the analysis of the code with Changes made.
	After *driver.Outcome
}

// Change is the new text of one file, and the findings that it fixes.
type Change struct {
	Path, Before, After string
	Fixed               []report.Finding
}

// Refusal says why a finding's edits were left out.
type Refusal struct {
	Finding report.Finding
	Reason  string
}

// NewPlan plans the edits of findings, which come from the analysis before.
// It writes nothing.
func NewPlan(before *driver.Outcome, findings []report.Finding, analyze Analyze) (*Plan, error) {
	p := &planner{Plan: Plan{After: before}, files: source.NewFiles(before.Digests), analyze: analyze}
	withEdits := slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool { return len(f.Fix.Edits) == 0 })
	if err := p.add(withEdits); err != nil {
		return nil, err
	}
	return &p.Plan, nil
}

type planner struct {
	Plan
	files    *source.Files
	analyze  Analyze
	accepted []report.Finding
}

// add accepts as many of the findings as it can. It tries all at once, which
// costs one analysis, and halves them only to find one that breaks the code.
func (p *planner) add(findings []report.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	reason, err := p.try(slices.Concat(p.accepted, findings))
	switch {
	case err != nil || reason == "":
		return err
	case len(findings) == 1:
		p.Refused = append(p.Refused, Refusal{findings[0], reason})
		return nil
	}
	if err := p.add(findings[:len(findings)/2]); err != nil {
		return err
	}
	return p.add(findings[len(findings)/2:])
}

// try makes findings the plan, or returns the reason why they cannot be.
func (p *planner) try(findings []report.Finding) (reason string, err error) {
	changes, invalid := p.changes(findings)
	if invalid != nil {
		return invalid.Error(), nil //nolint:nilerr // It refuses these fixes, not the plan.
	}
	overlay := map[string][]byte{}
	for _, change := range changes {
		overlay[change.Path] = []byte(change.After)
	}
	after, err := p.analyze(overlay)
	if err != nil {
		return "", err
	}
	if skip, broken := newSkip(p.After.Skipped, after.Skipped); broken {
		return "the result does not type-check: " + skip.Reason, nil
	}
	p.accepted, p.Changes, p.After = findings, changes, after
	return "", nil
}

func (p *planner) changes(findings []report.Finding) ([]Change, error) {
	byFile := map[string][]report.Finding{}
	for _, finding := range findings {
		byFile[finding.Range.File] = append(byFile[finding.Range.File], finding)
	}
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		file, err := p.files.Read(path)
		if err != nil {
			return nil, err
		}
		var edits []report.Edit
		for _, finding := range byFile[path] {
			edits = append(edits, finding.Fix.Edits...)
		}
		after, err := rewrite.Apply(file.Text, edits)
		if err != nil {
			return nil, err
		}
		changes = append(changes, Change{Path: path, Before: file.Text, After: after, Fixed: byFile[path]})
	}
	return changes, nil
}
