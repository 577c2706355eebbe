// Package output writes findings in the command's formats.
package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rewrite"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/source"
)

const toolName = "retryvet"

// Report is everything that a format may need.
type Report struct {
	// Findings are written in this order.
	Findings []Finding
	Skipped  []report.Skip
	Rules    []rule.Doc
	Version  string
	// Dir is the working directory and Root the top of its repository.
	Dir, Root string
	Files     *source.Files
	// Terminal adds source lines and a count to the text format, and Color colours them.
	Terminal, Color bool
}

// Finding is a finding with the fingerprint that it has among all of a run's
// findings, reported or not.
type Finding struct {
	report.Finding
	Fingerprint string
}

var formats = []struct {
	name  string
	write func(io.Writer, *Report) error
}{
	{"text", writeText},
	{"json", writeJSON},
	{"sarif", writeSARIF},
	{"rdjsonl", writeRDJSONL},
	{"github", writeGitHub},
	{"gitlab", writeGitLab},
}

// Formats lists the names of the formats.
func Formats() []string {
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = format.name
	}
	return names
}

// CheckFormat returns an error that lists the formats unless name is one.
func CheckFormat(name string) error {
	_, err := writerOf(name)
	return err
}

// Write writes the report in the named format.
func Write(w io.Writer, format string, r *Report) error {
	write, err := writerOf(format)
	if err != nil {
		return err
	}
	return write(w, r)
}

func writerOf(name string) (func(io.Writer, *Report) error, error) {
	for _, format := range formats {
		if format.name == name {
			return format.write, nil
		}
	}
	return nil, fmt.Errorf("unknown format %q; the formats are %s", name, strings.Join(Formats(), ", "))
}

// suggestion returns a finding's edits as one replacement, or nil if it has
// none that -fix would make.
func (r *Report) suggestion(finding Finding) (*rewrite.Suggestion, error) {
	if len(finding.Fix.Edits) == 0 {
		return nil, nil
	}
	file, err := r.Files.Read(finding.Range.File)
	if err != nil {
		return nil, err
	}
	suggestion, err := rewrite.Suggest(file.Text, finding.Fix.Edits)
	if err != nil {
		return nil, nil //nolint:nilerr // A faulty edit must not cost the user the finding.
	}
	return &suggestion, nil
}

// columns returns a range's columns, from 1, in the unit that length counts.
func (r *Report) columns(at report.Range, length func(string) int) (start, end int, err error) {
	file, err := r.Files.Read(at.File)
	if err != nil {
		return 0, 0, err
	}
	return 1 + length(file.Before(at.Start)), 1 + length(file.Before(at.End)), nil
}

func (r *Report) ruleDoc(name string) rule.Doc {
	for _, doc := range r.Rules {
		if doc.Name == name {
			return doc
		}
	}
	return rule.Doc{}
}

// paragraphs returns the message, the fix and where to find help, for formats
// that have one text for all three. Escape makes the user's words safe.
func (r *Report) paragraphs(finding Finding, escape func(string) string) []string {
	paragraphs := []string{escape(finding.Message)}
	if finding.Fix.Message != "" {
		paragraphs = append(paragraphs, "Fix: "+escape(finding.Fix.Message))
	}
	if doc := r.ruleDoc(finding.Rule); doc.Name != "" {
		paragraphs = append(paragraphs, "Help: "+toolName+" -explain "+doc.Name)
	}
	return paragraphs
}
