// Package plaintext keeps text from users' code and file names from being read
// as a terminal sequence, a CI command or markup.
package plaintext

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// logCommand matches the commands that GitHub's and Azure's runners obey in a
// job's log: "::" at the start of a line, "##[" and "##vso[" anywhere.
var logCommand = regexp.MustCompile(`^[\s\pZ]*::|##(vso)?\[`)

// Line returns text as one inert line. Whatever is not printable, and the last
// character of a log command's marker, is written as in a Go string.
func Line(text string) string {
	var line strings.Builder
	for len(text) > 0 {
		char, size := utf8.DecodeRuneInString(text)
		if invalid := char == utf8.RuneError && size == 1; unicode.IsGraphic(char) && !invalid {
			line.WriteRune(char)
		} else {
			line.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return logCommand.ReplaceAllStringFunc(line.String(), func(marker string) string {
		last := len(marker) - 1
		return marker[:last] + `\x` + strconv.FormatUint(uint64(marker[last]), 16)
	})
}

var (
	// inertWord matches words that mean nothing to GitHub's or GitLab's Markdown.
	inertWord = regexp.MustCompile(`^[\pL\pM\pN(),.;'"/-]*:?$`)
	backticks = regexp.MustCompile("`+")
)

// Markdown returns text as one line of Markdown that renders as that text, for
// use after other text on the line. It sets risky words as code, because a
// backslash does not stop mentions and links, and is noise where a review bot
// prints the message as it is.
func Markdown(text string) string {
	words := strings.Split(Line(text), " ")
	for i, word := range words {
		if inertWord.MatchString(word) && !strings.Contains(strings.ToLower(word), "www.") {
			continue
		}
		fence, padding := "`", ""
		for _, run := range backticks.FindAllString(word, -1) {
			fence, padding = max(fence, run+"`"), " "
		}
		code := strings.TrimRight(word, ",.;")
		words[i] = fence + padding + code + padding + fence + word[len(code):]
	}
	return strings.Join(words, " ")
}

// Count returns a number with its noun, as in "1 finding" and "2 findings".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
