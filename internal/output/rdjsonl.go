package output

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// rdDiagnostic is reviewdog's Diagnostic message.
type rdDiagnostic struct {
	Message          string         `json:"message"`
	Location         rdLocation     `json:"location"`
	Severity         string         `json:"severity"`
	Source           rdSource       `json:"source"`
	Code             rdCode         `json:"code"`
	Suggestions      []rdSuggestion `json:"suggestions,omitempty"`
	RelatedLocations []rdRelated    `json:"related_locations,omitempty"`
}

type rdSource struct {
	Name string `json:"name"`
}

type rdCode struct {
	Value string `json:"value"`
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range"`
}

type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

// rdPosition counts bytes, as Go does. With no column, a range is whole lines.
type rdPosition struct {
	Line   int `json:"line"`
	Column int `json:"column,omitempty"`
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

type rdRelated struct {
	Message  string     `json:"message"`
	Location rdLocation `json:"location"`
}

func writeRDJSONL(w io.Writer, r *Report) error {
	for _, finding := range r.Findings {
		diagnostic, err := r.rdDiagnostic(finding)
		if err != nil {
			return err
		}
		var line bytes.Buffer
		if err := plaintext.WriteJSON(&line, diagnostic, ""); err != nil {
			return err
		}
		// reviewdog gives up on the whole report at a longer line.
		if line.Len() >= bufio.MaxScanTokenSize {
			diagnostic.Suggestions = nil
		}
		if err := plaintext.WriteJSON(w, diagnostic, ""); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) rdDiagnostic(finding Finding) (rdDiagnostic, error) {
	diagnostic := rdDiagnostic{
		Message:  strings.Join(r.paragraphs(finding, plaintext.Markdown), "\n\n"),
		Location: r.rdLocation(finding.Range),
		Severity: strings.ToUpper(string(finding.Severity)),
		Source:   rdSource{toolName},
		Code:     rdCode{finding.Rule},
	}
	for _, related := range finding.Related {
		// reviewdog starts a paragraph with this text, and a link to the place follows.
		message := "Related: " + plaintext.Markdown(related.Message)
		diagnostic.RelatedLocations = append(diagnostic.RelatedLocations, rdRelated{message, r.rdLocation(related.Range)})
	}
	suggestion, err := r.suggestion(finding)
	if suggestion != nil {
		lines := rdRange{rdPosition{Line: suggestion.FirstLine}, rdPosition{Line: suggestion.LastLine}}
		diagnostic.Suggestions = []rdSuggestion{{lines, suggestion.Lines()}}
	}
	return diagnostic, err
}

// rdLocation is relative to the working directory, since reviewdog itself adds
// the path from the repository's root.
func (r *Report) rdLocation(at report.Range) rdLocation {
	return rdLocation{
		Path:  source.Relative(r.Dir, at.File),
		Range: rdRange{rdPosition{at.Start.Line, at.Start.Column}, rdPosition{at.End.Line, at.End.Column}},
	}
}
