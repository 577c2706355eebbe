package catalog_test

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/catalog"
)

// notAtHand starts the names that belong to libraries, or to versions of them, that no
// module under testdata requires. Every other name must be found.
var notAtHand = []string{
	"github.com/apple/foundationdb/", "github.com/boltdb/", "github.com/dgraph-io/badger.", "github.com/go-redis/",
	"github.com/grafana/dskit/", "github.com/jinzhu/gorm.", "xorm.io/",
	"github.com/gofrs/uuid.", "github.com/oklog/ulid.", "github.com/rs/xid.", "github.com/satori/go.uuid.", "github.com/segmentio/ksuid.",
	// pgx v4
	"github.com/jackc/pgx/pgxpool.Connect",
	// failsafe-go before v0.9
	"github.com/failsafe-go/failsafe-go.Get", "github.com/failsafe-go/failsafe-go.Run", "github.com/failsafe-go/failsafe-go.NewExecutor",
	"github.com/failsafe-go/failsafe-go/retrypolicy.RetryPolicyBuilder.", "github.com/failsafe-go/failsafe-go/retrypolicy.WithDefaults",
}

func keys[V any](table map[string]V) []string { return slices.Sorted(maps.Keys(table)) }

// TestTablesNameRealDeclarations checks the catalog against the source of the libraries.
func TestTablesNameRealDeclarations(t *testing.T) {
	functions := slices.Concat(keys(catalog.Drivers), keys(catalog.Policies), keys(catalog.Markers), keys(catalog.Pacers), keys(catalog.Calls))
	typeNames := slices.Concat(keys(catalog.PolicyFields), keys(catalog.PolicyTypes), keys(catalog.TransactionTypes), keys(catalog.CarrierTypes))
	real := loadDeclarations(t, slices.Concat(functions, typeNames))
	mustFind := func(name string, otherNames ...string) (objects []types.Object) {
		for _, name := range append(otherNames, name) {
			objects = append(objects, real.lookUp(name)...)
		}
		if len(objects) == 0 && !slices.ContainsFunc(notAtHand, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			t.Errorf("no library declares %s", name)
		}
		return objects
	}

	for _, name := range typeNames {
		for _, object := range mustFind(name) {
			if declared, ok := object.(*types.TypeName); !ok || declared.IsAlias() {
				t.Errorf("%s is not a defined type in %s", name, object.Pkg().Path())
			}
		}
	}
	for owner, fields := range catalog.PolicyFields {
		for field, setting := range fields {
			for _, field := range []string{field, setting.Needs} {
				if field != "" {
					mustFind(owner+"."+field, owner+".Set"+field)
				}
			}
		}
	}
	for _, name := range functions {
		for _, object := range mustFind(name) {
			if signature, ok := object.Type().(*types.Signature); ok {
				checkParameters(t, name, object.Pkg().Path(), signature.Params())
			}
		}
	}
}

// checkParameters checks the positions that the catalog gives for a function, as one major version declares it.
func checkParameters(t *testing.T, name, path string, params *types.Tuple) {
	t.Helper()
	_, rest := split(name)
	driver, isDriver := catalog.Find(catalog.Drivers, path+"."+rest)
	if isDriver && driver.Protocol != catalog.Request && !isCallback(params, driver.Body) {
		t.Errorf("%s.%s has no callback at position %d: %v", path, rest, driver.Body, params)
	}
	settings, _ := catalog.Find(catalog.Policies, path+"."+rest)
	for _, setting := range slices.Concat(settings, driver.Settings) {
		// Options are variadic in some versions and absent from others.
		if setting.Arg > params.Len() && setting.Knob != catalog.Inner {
			t.Errorf("%s.%s has no parameter %d: %v", path, rest, setting.Arg-1, params)
		}
	}
}

func isCallback(params *types.Tuple, position int) bool {
	if position >= params.Len() {
		return false
	}
	_, ok := params.At(position).Type().Underlying().(*types.Signature)
	return ok
}
