package rewrite

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/retryvet/retryvet/internal/plaintext"
)

// Diff returns a unified diff of the file at a slash-separated path, in the
// form that "git apply" and "patch -p1" read.
func Diff(path, before, after string) string {
	return udiff.Unified(label("a/"+path), label("b/"+path), before, after)
}

// label writes a path as git does: a tab ends one that has spaces, and one that
// is not safe to print is quoted, with octal escapes.
func label(path string) string {
	if plaintext.Line(path) == path {
		if strings.Contains(path, " ") {
			return path + "\t"
		}
		return path
	}
	var quoted strings.Builder
	for _, b := range []byte(path) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' || b == '#' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}
