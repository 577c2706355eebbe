// Package rule defines what a rule is and what it hands to the analyzer.
package rule
