package directive_test

import (
	"go/ast"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/directive"
)

func ignoring(rules ...string) directive.Directive {
	return directive.Directive{Verb: directive.Ignore, Rules: rules}
}

var wellFormed = map[string]directive.Directive{
	"//retryvet:retries":                          {Verb: directive.Retries},
	"//retryvet:idempotent keyed by the order ID": {Verb: directive.Idempotent},
	"//retryvet:effect // rings a bell":           {Verb: directive.Effect},
	"//retryvet:ignore backoff it is local":       ignoring("backoff"),
	"//retryvet:ignore\tbackoff\tlocal":           ignoring("backoff"),
	"//retryvet:ignore backoff,budget on purpose": ignoring("backoff", "budget"),
	"//retryvet:ignore budget http://wiki/retry":  ignoring("budget"),
	"// retryvet:ignore backoff prose":            {},
	"/*retryvet:retries*/":                        {},
	"//nolint:retryvet":                           {},
	"//retryvet is a linter":                      {},
	"":                                            {},
}

// malformed gives a part of each comment's error.
var malformed = map[string]string{
	"//retryvet:":                           "no space",
	"//retryvet: retries":                   "no space",
	"//retryvet:ignore":                     "<rule> <reason>",
	"//retryvet:ignore backoff":             "<rule> <reason>",
	"//retryvet:ignore backoff  ":           "<rule> <reason>",
	"//retryvet:ignore backoff // a remark": "<rule> <reason>",
	"//retryvet:Ignore backoff local":       `"Ignore"`,
	"//retryvet:retry":                      "ignore, retries, idempotent and effect",
}

func TestParse(t *testing.T) {
	for comment, want := range wellFormed {
		if got, err := directive.Parse(comment); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", comment, got, err, want)
		}
	}
	for comment, want := range malformed {
		if _, err := directive.Parse(comment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", comment, err, want)
		}
	}
}

func TestDeclared(t *testing.T) {
	doc := &ast.CommentGroup{List: []*ast.Comment{
		{Text: "// Do retries."}, {Text: "//retryvet:retries"}, {Text: "//retryvet:ignore backoff local"}, {Text: "//retryvet:typo"}, {Text: "//retryvet:effect"},
	}}
	if got, want := directive.Declared(doc), []string{directive.Retries, directive.Effect}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := directive.Declared(nil); got != nil {
		t.Errorf("got %q from no comment", got)
	}
}

func FuzzParse(f *testing.F) {
	for comment := range wellFormed {
		f.Add(comment)
	}
	for comment := range malformed {
		f.Add(comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		parsed, err := directive.Parse(comment)
		accepted := parsed.Verb != ""
		switch {
		case accepted && err != nil:
			t.Errorf("both %+v and %v", parsed, err)
		case strings.HasPrefix(comment, directive.Prefix) != (accepted || err != nil):
			t.Errorf("%+v, %v: exactly the comments with the prefix must be accepted or refused", parsed, err)
		case accepted && !strings.HasPrefix(comment, directive.Prefix+parsed.Verb):
			t.Errorf("the verb %q does not follow the prefix", parsed.Verb)
		case (parsed.Verb == directive.Ignore) != (len(parsed.Rules) > 0):
			t.Errorf("%+v: rules belong to ignore, and it needs them", parsed)
		case err != nil && strings.ContainsAny(err.Error(), "\r\n"):
			t.Errorf("the error %q is not one line", err)
		}
	})
}
