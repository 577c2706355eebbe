package plaintext

import (
	"encoding/json"
	"math/rand"
	"strings"
	"testing"
	"testing/quick"
	"unicode"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		`café "世界" a\b`:         `café "世界" a\b`,
		"a\nb\r\x1b[2J\u202e":   `a\nb\r\x1b[2J\u202e`,
		"caf\xe9":               `caf\xe9`,
		" ::error::x":           ` :\x3aerror::x`,
		"a::b":                  "a::b",
		"x ##[group] ##vso[a]b": `x ##\x5bgroup] ##vso\x5ba]b`,
	} {
		if got := Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLineIsAlwaysPrintable(t *testing.T) {
	printable := func(raw []byte, text string) bool {
		line := Line(string(raw) + text)
		return !strings.ContainsFunc(line, func(c rune) bool { return !unicode.IsGraphic(c) }) && Line(line) == line
	}
	if err := quick.Check(printable, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"db.Ping() fails; cap it: now": "db.Ping() fails; cap it: now",
		"a *sql.Tx, and _x_":           "a `*sql.Tx`, and `_x_`",
		"@team #1 <b> [a](b) :tada:":   "`@team` `#1` `<b>` `[a](b)` `:tada:`",
		"https://a.test WWW.a.test":    "`https://a.test` `WWW.a.test`",
		"`a``b":                        "``` `a``b ```",
		"a\n# b":                       "`a\\n#` b",
	} {
		if got := Markdown(text); got != want {
			t.Errorf("Markdown(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSONHoldsNoLogCommand(t *testing.T) {
	const text = `\###[error]`
	var encoded strings.Builder
	if err := WriteJSON(&encoded, text, ""); err != nil {
		t.Fatal(err)
	}
	var decoded string
	if err := json.Unmarshal([]byte(encoded.String()), &decoded); err != nil || decoded != text || strings.Contains(encoded.String(), "##") {
		t.Errorf("%s decodes to %q, %v", &encoded, decoded, err)
	}
}
