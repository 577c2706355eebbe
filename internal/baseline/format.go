// Package baseline reads and writes the file that lists accepted findings.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/fingerprint"
	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/source"
)

// formatVersion is the format that is written. Every older one must still be read.
const formatVersion = 1

type header struct {
	Version int `json:"retryvet-baseline"`
}

var (
	codeHash       = regexp.MustCompile(`^[0-9a-f]{16}$`)
	conflictMarker = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
)

// Parse returns the entries of a baseline: JSON Lines, of which the first is a header.
func Parse(text string) ([]fingerprint.Key, error) {
	lines := strings.Split(strings.TrimPrefix(text, source.BOM), "\n")
	var head header
	if err := json.Unmarshal([]byte(lines[0]), &head); err != nil || head.Version < 1 {
		return nil, fmt.Errorf(`line 1 is not a header such as {"retryvet-baseline":%d}`, formatVersion)
	}
	if head.Version > formatVersion {
		return nil, fmt.Errorf("it has format %d, and this retryvet reads up to format %d; upgrade retryvet", head.Version, formatVersion)
	}
	var entries []fingerprint.Key
	for i, line := range lines[1:] {
		if strings.TrimSpace(line) == "" {
			continue
		}
		entry, err := parseEntry(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+2, err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func parseEntry(line string) (fingerprint.Key, error) {
	var entry fingerprint.Key
	if conflictMarker.MatchString(line) {
		return entry, errors.New("a merge conflict is unresolved; keep the lines of both sides")
	}
	if err := json.Unmarshal([]byte(line), &entry); err != nil {
		return entry, err
	}
	if entry.File == "" || entry.Rule == "" || !codeHash.MatchString(entry.Code) {
		return entry, errors.New(`an entry needs a "file", a "rule" and a "code" of 16 hexadecimal digits`)
	}
	return entry, nil
}

// Format returns the text of a baseline. Entries are sorted and each has a line
// to itself, so that changes to different files merge.
func Format(entries []fingerprint.Key) (string, error) {
	var text strings.Builder
	if err := plaintext.WriteJSON(&text, header{formatVersion}, ""); err != nil {
		return "", err
	}
	for _, entry := range slices.SortedFunc(slices.Values(entries), compare) {
		if err := plaintext.WriteJSON(&text, entry, ""); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

func compare(a, b fingerprint.Key) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Code, b.Code))
}
