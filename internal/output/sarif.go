package output

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rewrite"
	"github.com/retryvet/retryvet/internal/source"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// object is a SARIF object. The format nests too deeply for a type for each;
// the tests hold the output to its schema instead.
type object = map[string]any

// sarifEscapes keeps text from being read as a link or a placeholder (SARIF 2.1.0, 3.11.5 and 3.11.6).
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifText(text string) string { return sarifEscapes.Replace(plaintext.Line(text)) }

func writeSARIF(w io.Writer, r *Report) error {
	results := make([]object, len(r.Findings))
	for i, finding := range r.Findings {
		var err error
		if results[i], err = r.sarifResult(finding); err != nil {
			return err
		}
	}
	skipped := make([]object, len(r.Skipped))
	for i, skip := range r.Skipped {
		skipped[i] = object{"level": "error", "message": object{"text": sarifText("skipped " + skip.What + ": " + skip.Reason)}}
	}
	return plaintext.WriteJSON(w, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": toolName, "version": r.Version, "rules": r.sarifRules()}},
			"columnKind":  "utf16CodeUnits",
			"invocations": []object{{"executionSuccessful": len(skipped) == 0, "toolExecutionNotifications": skipped}},
			"results":     results,
		}},
	}, "  ")
}

func (r *Report) sarifRules() []object {
	rules := make([]object, len(r.Rules))
	for i, doc := range r.Rules {
		rules[i] = object{
			"id":                   doc.Name,
			"shortDescription":     object{"text": doc.Summary},
			"fullDescription":      object{"text": doc.Summary},
			"help":                 object{"text": doc.Page(), "markdown": doc.Page()},
			"defaultConfiguration": object{"level": doc.Severity},
			"properties":           object{"tags": []string{"reliability"}, "problem.severity": doc.Severity},
		}
	}
	return rules
}

func (r *Report) sarifResult(finding Finding) (object, error) {
	location, err := r.sarifLocation(finding.Range)
	if err != nil {
		return nil, err
	}
	result := object{
		"ruleId":              finding.Rule,
		"level":               finding.Severity,
		"locations":           []object{location},
		"partialFingerprints": object{toolName + "/v1": finding.Fingerprint},
	}
	lines := r.paragraphs(finding, sarifText)
	var relatedLocations []object
	for i, related := range finding.Related {
		location, err := r.sarifLocation(related.Range)
		if err != nil {
			return nil, err
		}
		location["id"], location["message"] = i+1, object{"text": sarifText(related.Message)}
		relatedLocations = append(relatedLocations, location)
		// GitHub shows a related location only where the message links to it.
		lines = append(lines, fmt.Sprintf("[%s](%d)", sarifText(related.Message), i+1))
	}
	result["message"] = object{"text": strings.Join(lines, "\n")}
	if relatedLocations != nil {
		result["relatedLocations"] = relatedLocations
	}
	suggestion, err := r.suggestion(finding)
	if suggestion != nil {
		result["fixes"] = []object{r.sarifFix(finding, suggestion)}
	}
	return result, err
}

func (r *Report) sarifFix(finding Finding, suggestion *rewrite.Suggestion) object {
	// Without an end column the region would leave out the last line's ending.
	// A byte order mark lies outside every text region.
	old := strings.TrimPrefix(suggestion.OldText, source.BOM)
	deleted := object{
		"startLine":   suggestion.FirstLine,
		"startColumn": 1,
		"endLine":     suggestion.FirstLine + strings.Count(old, "\n"),
		"endColumn":   1 + utf16Length(old[strings.LastIndex(old, "\n")+1:]),
	}
	return object{
		"description": object{"text": sarifText(finding.Fix.Message)},
		"artifactChanges": []object{{
			"artifactLocation": r.sarifArtifact(finding.Range.File),
			"replacements": []object{{
				"deletedRegion":   deleted,
				"insertedContent": object{"text": strings.TrimPrefix(suggestion.NewText, source.BOM)},
			}},
		}},
	}
}

func (r *Report) sarifLocation(at report.Range) (object, error) {
	start, end, err := r.columns(at, utf16Length)
	return object{"physicalLocation": object{
		"artifactLocation": r.sarifArtifact(at.File),
		"region":           object{"startLine": at.Start.Line, "startColumn": start, "endLine": at.End.Line, "endColumn": end},
	}}, err
}

func (r *Report) sarifArtifact(file string) object {
	// GitHub shows no alert on a path that leads through a symlink.
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	// A colon in a relative URI's first segment would make that a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: source.Relative(r.Root, file)}).EscapedPath(), ":", "%3A")
	return object{"uri": uri, "uriBaseId": "%SRCROOT%"}
}

func utf16Length(text string) int { return len(utf16.Encode([]rune(text))) }
