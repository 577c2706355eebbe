// Package directive parses //retryvet: comments.
package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"strings"
)

// Prefix starts every directive.
const Prefix = "//retryvet:"

// The verbs.
const (
	Ignore     = "ignore"
	Retries    = "retries"
	Idempotent = "idempotent"
	Effect     = "effect"
)

// Directive is one parsed comment.
type Directive struct {
	Verb string
	// Rules are those that an ignore directive silences.
	Rules []string
}

// Parse reads a comment. It returns a zero Directive for one that is no directive.
func Parse(comment string) (Directive, error) {
	text, ok := strings.CutPrefix(comment, Prefix)
	if !ok {
		return Directive{}, nil
	}
	text, _, _ = strings.Cut(text, " // ")
	words := strings.Fields(text)
	if len(words) == 0 || !strings.HasPrefix(text, words[0]) {
		return Directive{}, errors.New("the directive must follow the colon with no space")
	}
	switch verb := words[0]; verb {
	case Retries, Idempotent, Effect:
		return Directive{Verb: verb}, nil
	case Ignore:
		if len(words) < 3 {
			return Directive{}, errors.New("write " + Prefix + "ignore <rule> <reason>")
		}
		return Directive{Verb: verb, Rules: strings.Split(words[1], ",")}, nil
	}
	return Directive{}, fmt.Errorf("unknown directive %q; the directives are ignore, retries, idempotent and effect", words[0])
}

// Declared returns the verbs with which a doc comment describes its function.
func Declared(doc *ast.CommentGroup) []string {
	if doc == nil {
		return nil
	}
	var verbs []string
	for _, comment := range doc.List {
		if parsed, _ := Parse(comment.Text); parsed.Verb != "" && parsed.Verb != Ignore {
			verbs = append(verbs, parsed.Verb)
		}
	}
	return verbs
}
