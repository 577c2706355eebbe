package output

import (
	"io"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Skipped  []jsonSkip    `json:"skipped"`
}

type jsonFinding struct {
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	jsonRange
	Function    string        `json:"function"`
	Message     string        `json:"message"`
	Help        string        `json:"help"`
	Related     []jsonRelated `json:"related"`
	Fix         jsonFix       `json:"fix"`
	Fingerprint string        `json:"fingerprint"`
}

type jsonRange struct {
	File  string       `json:"file"`
	Start jsonPosition `json:"start"`
	End   jsonPosition `json:"end"`
}

type jsonPosition struct {
	Offset int `json:"offset"`
	Line   int `json:"line"`
	Column int `json:"column"`
}

type jsonRelated struct {
	jsonRange
	Message string `json:"message"`
}

type jsonFix struct {
	Message string    `json:"message"`
	Edit    *jsonEdit `json:"edit,omitempty"`
}

type jsonEdit struct {
	Start   int    `json:"start"`
	End     int    `json:"end"`
	NewText string `json:"new_text"`
}

type jsonSkip struct {
	What   string `json:"what"`
	Reason string `json:"reason"`
}

func writeJSON(w io.Writer, r *Report) error {
	document := jsonReport{Version: 1, Findings: []jsonFinding{}, Skipped: []jsonSkip{}}
	for _, finding := range r.Findings {
		entry := jsonFinding{
			Rule:        finding.Rule,
			Severity:    finding.Severity,
			jsonRange:   r.jsonRange(finding.Range),
			Function:    finding.Function,
			Message:     finding.Message,
			Help:        r.ruleDoc(finding.Rule).Summary,
			Related:     []jsonRelated{},
			Fix:         jsonFix{Message: finding.Fix.Message},
			Fingerprint: finding.Fingerprint,
		}
		for _, related := range finding.Related {
			entry.Related = append(entry.Related, jsonRelated{r.jsonRange(related.Range), related.Message})
		}
		suggestion, err := r.suggestion(finding)
		if err != nil {
			return err
		}
		if suggestion != nil {
			entry.Fix.Edit = new(jsonEdit(suggestion.Edit))
		}
		document.Findings = append(document.Findings, entry)
	}
	for _, skip := range r.Skipped {
		document.Skipped = append(document.Skipped, jsonSkip(skip))
	}
	return plaintext.WriteJSON(w, document, "  ")
}

func (r *Report) jsonRange(at report.Range) jsonRange {
	return jsonRange{source.Relative(r.Root, at.File), jsonPosition(at.Start), jsonPosition(at.End)}
}
