// Package fingerprint identifies findings without their line numbers, so that
// they can be recognised after the code has moved.
package fingerprint

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// Key identifies a finding. Baselines store keys, so the way that they are
// made is part of the baseline format.
type Key struct {
	// File is relative and slash-separated.
	File     string `json:"file"`
	Function string `json:"function"`
	Rule     string `json:"rule"`
	// Code is a hash of the reported syntax.
	Code string `json:"code"`
	// Message only tells equal keys apart. It is not stored, as releases reword it.
	Message string `json:"-"`
}

// Keys returns the key of each finding, with paths relative to root.
func Keys(root string, findings []report.Finding) []Key {
	keys := make([]Key, len(findings))
	for i, finding := range findings {
		keys[i] = Key{
			File:     source.Relative(root, finding.Range.File),
			Function: finding.Function,
			Rule:     finding.Rule,
			Code:     hash(finding.Code)[:16],
			Message:  finding.Message,
		}
	}
	return keys
}

// Sums returns a distinct fingerprint for each key. Equal keys are numbered in order.
func Sums(keys []Key) []string {
	seen := map[Key]int{}
	sums := make([]string, len(keys))
	for i, key := range keys {
		key.Message = ""
		sums[i] = hash(key.File, key.Function, key.Rule, key.Code, strconv.Itoa(seen[key]))[:32]
		seen[key]++
	}
	return sums
}

func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// likenesses lists what two keys must share to match, the closest match first.
var likenesses = []func(Key) Key{
	func(k Key) Key { return k },
	func(k Key) Key { k.Message = ""; return k },
	// The function has moved to another file, or its file was renamed.
	func(k Key) Key { k.Message, k.File = "", ""; return k },
}

// Match pairs each known key with at most one current key. It says which
// current keys found a partner, and returns the known keys that did not.
func Match(known, current []Key) (matched []bool, gone []Key) {
	matched = make([]bool, len(current))
	gone = known
	for _, likeness := range likenesses {
		waiting := map[Key][]int{}
		for i, key := range current {
			if !matched[i] {
				waiting[likeness(key)] = append(waiting[likeness(key)], i)
			}
		}
		var left []Key
		for _, key := range gone {
			if partners := waiting[likeness(key)]; len(partners) > 0 {
				matched[partners[0]] = true
				waiting[likeness(key)] = partners[1:]
			} else {
				left = append(left, key)
			}
		}
		gone = left
	}
	return matched, gone
}
