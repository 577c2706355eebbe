// Package inventory prints the retries that an analysis found, for -list.
package inventory

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

const unknown = "unknown"

// WriteText writes one line for each site, with paths as seen from dir.
func WriteText(w io.Writer, dir string, sites []report.Site) error {
	for _, site := range sites {
		if _, err := fmt.Fprintln(w, plaintext.Line(source.Place(dir, site.Range)+": "+describe(site))); err != nil {
			return err
		}
	}
	return nil
}

func describe(site report.Site) string {
	what := strings.TrimSpace(site.Form + " " + site.Driver)
	if site.Function != "" {
		what += " in " + site.Function
	}
	attempts := fmt.Sprint(amount(site.Attempts))
	if site.TotalAttempts != site.Attempts {
		attempts += fmt.Sprintf(" (%v with nested retries)", amount(site.TotalAttempts))
	}
	pause := fmt.Sprint(amount(site.FirstPause))
	if site.LongestPause != site.FirstPause {
		pause += fmt.Sprint(" to ", amount(site.LongestPause))
	}
	if site.Jitter {
		pause += " with jitter"
	}
	cancellable := "not cancellable"
	if site.Cancellable {
		cancellable = "cancellable"
	}
	return fmt.Sprintf("%s; transaction: %s; errors: %s; attempts: %s; pause: %s; total wait: %v; %s",
		what, site.Transaction, strings.Join(retriedErrors(site), ", "), attempts, pause, amount(site.TotalWait), cancellable)
}

type jsonSite struct {
	File          string   `json:"file"`
	Line          int      `json:"line"`
	Column        int      `json:"column"`
	Function      string   `json:"function"`
	Form          string   `json:"form"`
	Driver        string   `json:"driver,omitempty"`
	Transaction   string   `json:"transaction"`
	Errors        []string `json:"errors"`
	Attempts      any      `json:"attempts"`
	TotalAttempts any      `json:"total_attempts"`
	FirstPause    any      `json:"first_pause_seconds"`
	LongestPause  any      `json:"longest_pause_seconds"`
	TotalWait     any      `json:"total_wait_seconds"`
	Jitter        bool     `json:"jitter"`
	Cancellable   bool     `json:"cancellable"`
}

// WriteJSON writes the sites as one JSON object, with paths as seen from dir.
func WriteJSON(w io.Writer, dir string, sites []report.Site) error {
	list := make([]jsonSite, len(sites))
	for i, site := range sites {
		list[i] = jsonSite{
			File:          filepath.ToSlash(source.Display(dir, site.Range.File)),
			Line:          site.Range.Start.Line,
			Column:        site.Range.Start.Column,
			Function:      site.Function,
			Form:          site.Form,
			Driver:        site.Driver,
			Transaction:   site.Transaction,
			Errors:        retriedErrors(site),
			Attempts:      amount(site.Attempts),
			TotalAttempts: amount(site.TotalAttempts),
			FirstPause:    seconds(site.FirstPause),
			LongestPause:  seconds(site.LongestPause),
			TotalWait:     seconds(site.TotalWait),
			Jitter:        site.Jitter,
			Cancellable:   site.Cancellable,
		}
	}
	return plaintext.WriteJSON(w, struct {
		Version int        `json:"version"`
		Sites   []jsonSite `json:"sites"`
	}{1, list}, "  ")
}

func retriedErrors(site report.Site) []string {
	if len(site.Errors) == 0 {
		return []string{unknown}
	}
	return site.Errors
}

// amount returns the value, or the word for one that is not a number.
func amount[T int | time.Duration](value T) any {
	switch value {
	case report.Unknown:
		return unknown
	case report.Unlimited:
		return "unlimited"
	}
	return value
}

func seconds(duration time.Duration) any {
	if duration < 0 {
		return amount(duration)
	}
	return duration.Seconds()
}
