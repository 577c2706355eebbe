package analyzer_test

import (
	"bytes"
	"encoding/gob"
	"maps"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/ruletest"
)

// Every driver's cache is keyed by the bytes of the facts.
func TestFactsAreReproducible(t *testing.T) {
	t.Parallel()
	var first map[string][]byte
	// Each load orders the files' positions anew, and each run the maps.
	for range 2 {
		loaded := load(t, ruletest.Module(t), "./model/helpers/wrap", "./model/helpers/store", "./model/transactions/...", "./directives/declared/remote")
		for range 4 {
			facts := map[string][]byte{}
			for _, action := range stock(t, analyzer.New(analyzer.Config{}).Requires[0], loaded) {
				for _, fact := range action.AllPackageFacts() {
					var encoded bytes.Buffer
					if err := gob.NewEncoder(&encoded).Encode(fact.Fact); err != nil {
						t.Fatal(err)
					}
					facts[fact.Package.Path()] = encoded.Bytes()
				}
			}
			if len(facts) < len(loaded) {
				t.Fatalf("%d facts for %d packages", len(facts), len(loaded))
			}
			if first == nil {
				first = facts
			} else if !maps.EqualFunc(first, facts, bytes.Equal) {
				t.Fatal("two runs gave different facts")
			}
		}
	}
}
