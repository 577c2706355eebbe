// Package report holds what an analysis yields, free of syntax trees and types,
// so that it can be cached, compared and printed.
package report

import "time"

// Result is the analyzer's result for one package, or several of them joined.
type Result struct {
	Findings []Finding
	Sites    []Site
	Skipped  []Skip
}

// Severity says how much harm a rule's faults do.
type Severity string

// An Error loses or repeats data; everything else is a Warning.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Position is a place in a file. Line and Column count from 1, Column in bytes.
type Position struct {
	Offset, Line, Column int
}

// Range is a stretch of the file at the absolute path File. End is exclusive.
type Range struct {
	File       string
	Start, End Position
}

// Finding is one fault.
type Finding struct {
	Rule     string
	Severity Severity
	Range    Range
	// Message is one line with no rule prefix and no line numbers.
	Message string
	// Function names the enclosing declaration, as in "Store.Save".
	Function string
	// Code is the reported syntax, printed without comments or layout.
	Code    string
	Related []Related
	Fix     Fix
}

// Related is another place that explains a finding.
type Related struct {
	Range   Range
	Message string
}

// Fix is the change that removes a finding. Without Edits, Message is the whole suggestion.
type Fix struct {
	Message string
	// Edits lie in the finding's file, sorted. They overlap neither each other
	// nor the edits of another finding.
	Edits []Edit
}

// Edit replaces the bytes from Start up to End with NewText.
type Edit struct {
	Start, End int
	NewText    string
}

// Skip names something that could not be analyzed.
type Skip struct {
	// What is a package path or a function, with its place.
	What   string
	Reason string
}

// Counts and durations that are not a number.
const (
	Unknown   = -1
	Unlimited = -2
)

// Site describes one retry.
type Site struct {
	Range    Range
	Function string
	// Form is "for", "range", "goto", "recursion", "second try", "library" or "helper".
	Form string
	// Driver names the library function or helper that repeats, if one does.
	Driver string
	// Transaction is "owns", "inside" or "none".
	Transaction string
	// Errors lists the failures that go round: "any", "unknown", or their names and codes.
	Errors []string
	// Attempts counts the first one too. TotalAttempts includes nested retries.
	// Each may be Unknown or Unlimited.
	Attempts, TotalAttempts int
	// FirstPause, LongestPause and TotalWait, the worst case, may be Unknown; TotalWait also Unlimited.
	FirstPause, LongestPause, TotalWait time.Duration
	Jitter                              bool
	// Cancellable is set when a context or stop signal ends the retry.
	Cancellable bool
}
