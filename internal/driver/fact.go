package driver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/cache"
)

// saveFact keeps a fresh fact for the unit's importers and for later runs, and returns its key.
func (r *run) saveFact(u *unit, fact analysis.Fact) (cache.Key, error) {
	if fact == nil {
		return cache.Key{}, nil
	}
	// Unlike gob, JSON gives the same bytes in every process.
	data, err := json.Marshal(fact)
	if err != nil {
		return cache.Key{}, err
	}
	key := sha256.Sum256(data)
	r.store.PutBytes(key, data)
	u.fact = func() (analysis.Fact, error) { return fact, nil }
	return key, nil
}

// loadFact reports false if the cache has lost the fact that the unit's entry names.
func (r *run) loadFact(u *unit) bool {
	if u.fact != nil || u.entry.Fact == (cache.Key{}) {
		return true
	}
	data, ok := r.store.GetBytes(u.entry.Fact)
	if ok {
		u.fact = sync.OnceValues(func() (analysis.Fact, error) {
			fact := reflect.New(reflect.TypeOf(r.analyzer.Requires[0].FactTypes[0]).Elem()).Interface()
			return fact.(analysis.Fact), json.Unmarshal(data, fact)
		})
	}
	return ok
}

// importFact copies the fact of a direct import into target.
func (u *unit) importFact(pkg *types.Package, target analysis.Fact) bool {
	for _, imported := range u.imports {
		if imported.types != pkg || imported.fact == nil {
			continue
		}
		fact, err := imported.fact()
		if err != nil {
			panic(fmt.Errorf("the fact of %s does not survive JSON: %w", imported.Path, err))
		}
		reflect.ValueOf(target).Elem().Set(reflect.ValueOf(fact).Elem())
		return true
	}
	return false
}
