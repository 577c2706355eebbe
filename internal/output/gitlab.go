package output

import (
	"io"
	"strings"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// gitlabIssue is an entry of a Code Quality report. GitLab reads a subset of
// Code Climate's format; Content and OtherLocations are for its other readers.
type gitlabIssue struct {
	Description    string           `json:"description"`
	CheckName      string           `json:"check_name"`
	Fingerprint    string           `json:"fingerprint"`
	Severity       string           `json:"severity"`
	Location       gitlabLocation   `json:"location"`
	Content        gitlabContent    `json:"content"`
	OtherLocations []gitlabLocation `json:"other_locations,omitempty"`
}

type gitlabContent struct {
	Body string `json:"body"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
	End   int `json:"end"`
}

var gitlabSeverity = map[report.Severity]string{report.Error: "critical", report.Warning: "major"}

func writeGitLab(w io.Writer, r *Report) error {
	issues := make([]gitlabIssue, len(r.Findings))
	for i, finding := range r.Findings {
		issues[i] = gitlabIssue{
			Description: finding.Rule + ": " + plaintext.Line(finding.Message),
			CheckName:   finding.Rule,
			Fingerprint: finding.Fingerprint,
			Severity:    gitlabSeverity[finding.Severity],
			Location:    r.gitlabLocation(finding.Range),
			Content:     gitlabContent{finding.Rule + ": " + strings.Join(r.paragraphs(finding, plaintext.Markdown), "\n\n")},
		}
		for _, related := range finding.Related {
			issues[i].OtherLocations = append(issues[i].OtherLocations, r.gitlabLocation(related.Range))
		}
	}
	return plaintext.WriteJSON(w, issues, "  ")
}

func (r *Report) gitlabLocation(at report.Range) gitlabLocation {
	return gitlabLocation{source.Relative(r.Root, at.File), gitlabLines{at.Start.Line, at.End.Line}}
}
