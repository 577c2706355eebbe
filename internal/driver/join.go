package driver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/report"
)

// join gathers the results of the processed units.
func join(units []*unit) *Outcome {
	outcome := &Outcome{Digests: map[string][32]byte{}}
	digests := map[string][32]byte{}
	for _, u := range units {
		switch {
		case u.cause == u:
			reason := strings.Join(strings.Fields(u.Error), " ")
			outcome.Skipped = append(outcome.Skipped, report.Skip{What: u.Path, Reason: reason})
		case !u.Target:
		case u.cause != nil:
			reason := "depends on " + u.cause.Path + ", which was skipped"
			outcome.Skipped = append(outcome.Skipped, report.Skip{What: u.Path, Reason: reason})
		case u.entry.Result != nil:
			outcome.Findings = append(outcome.Findings, u.entry.Result.Findings...)
			outcome.Sites = append(outcome.Sites, u.entry.Result.Sites...)
			outcome.Skipped = append(outcome.Skipped, u.entry.Result.Skipped...)
			for _, file := range u.Files {
				digests[file.Path] = file.Digest
			}
		}
	}
	outcome.Findings = sortedSet(outcome.Findings, func(a, b report.Finding) int {
		return cmp.Or(compareRanges(a.Range, b.Range), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	outcome.Sites = sortedSet(outcome.Sites, func(a, b report.Site) int {
		return cmp.Or(compareRanges(a.Range, b.Range), cmp.Compare(a.Form, b.Form), cmp.Compare(a.Driver, b.Driver))
	})
	outcome.Skipped = sortedSet(outcome.Skipped, func(a, b report.Skip) int {
		return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Reason, b.Reason))
	})
	for _, finding := range outcome.Findings {
		if digest, ok := digests[finding.Range.File]; ok {
			outcome.Digests[finding.Range.File] = digest
		}
	}
	return outcome
}

func compareRanges(a, b report.Range) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Start.Line, b.Start.Line),
		cmp.Compare(a.Start.Column, b.Start.Column),
		cmp.Compare(a.End.Offset, b.End.Offset),
	)
}

func sortedSet[T any](items []T, compare func(a, b T) int) []T {
	slices.SortStableFunc(items, compare)
	return slices.CompactFunc(items, func(a, b T) bool { return compare(a, b) == 0 })
}
