package fingerprint

import (
	"math/rand"
	"slices"
	"testing"

	"github.com/retryvet/retryvet/internal/report"
)

func TestSumsIgnorePlaceAndWording(t *testing.T) {
	finding := func(root string, line int, message string) report.Finding {
		at := report.Range{File: root + "/db/a.go", Start: report.Position{Line: line}}
		return report.Finding{Rule: "unbounded", Function: "Wait", Code: "for", Range: at, Message: message}
	}
	before := Sums(Keys("/x", []report.Finding{finding("/x", 1, "a"), finding("/x", 5, "b")}))
	after := Sums(Keys("/y", []report.Finding{finding("/y", 20, "c"), finding("/y", 30, "c")}))
	if !slices.Equal(before, after) || before[0] == before[1] {
		t.Errorf("before %v, after %v", before, after)
	}
}

func TestMatch(t *testing.T) {
	old := Key{File: "a.go", Function: "F", Rule: "r", Code: "1", Message: "old"}
	twin, moved, renamed := old, old, old
	twin.Message, moved.File, renamed.Function = "new", "b.go", "G"
	for name, test := range map[string]struct {
		current []Key
		matched []bool
		gone    int
	}{
		"reworded":         {[]Key{twin}, []bool{true}, 0},
		"twin added above": {[]Key{twin, old}, []bool{false, true}, 0},
		"moved":            {[]Key{moved}, []bool{true}, 0},
		"copied":           {[]Key{moved, twin}, []bool{false, true}, 0},
		"other function":   {[]Key{renamed}, []bool{false}, 1},
	} {
		if matched, gone := Match([]Key{old}, test.current); !slices.Equal(matched, test.matched) || len(gone) != test.gone {
			t.Errorf("%s: matched %v, gone %v", name, matched, gone)
		}
	}
}

func TestMatchPairsKeysOneToOne(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	keys := func() []Key {
		word := func() string { return string(rune('a' + random.Intn(2))) }
		list := make([]Key, random.Intn(12))
		for i := range list {
			list[i] = Key{word(), word(), word(), word(), word()}
		}
		return list
	}
	for range 500 {
		known, added := keys(), keys()
		current := slices.Concat(known, added)
		random.Shuffle(len(current), func(i, j int) { current[i], current[j] = current[j], current[i] })
		matched, gone := Match(known, current)
		if fresh := slices.DeleteFunc(matched, func(m bool) bool { return m }); len(gone) > 0 || len(fresh) != len(added) {
			t.Fatalf("known %v, added %v: %d new, gone %v", known, added, len(fresh), gone)
		}
	}
}
