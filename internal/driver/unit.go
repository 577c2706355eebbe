package driver

import (
	"crypto/sha256"
	"go/types"
	"strconv"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/cache"
	"github.com/retryvet/retryvet/internal/golist"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/summary"
)

// A unit is a package and what the run knows of it.
type unit struct {
	*golist.Package
	origin             summary.Origin
	imports, importers []*unit

	// key covers all that the package's types and fact depend on.
	key cache.Key
	// entry is set once the package is analyzed or found in the cache.
	entry *entry
	// factKey is the hash of entry.Fact.
	factKey cache.Key
	// cause is the unit whose Error keeps this one from being analyzed; it may be itself.
	cause *unit

	// typesWanted is set if an importer may have to be type-checked.
	typesWanted bool
	// worthExport is set if later runs are likely to want the types too.
	worthExport bool
	// exportData holds cached types until an importer asks for them.
	exportData []byte
	types      *types.Package

	decodeFact sync.Once
	fact       analysis.Fact
}

// An entry is what the cache holds of an analyzed package.
type entry struct {
	// API changes whenever the types that importers see do.
	API cache.Key
	// Fact is JSON, or empty if the package has none.
	Fact []byte
	// Result is set for targets.
	Result *report.Result
}

// link returns a unit for each package, in the same order.
func link(packages []*golist.Package) []*unit {
	units := make([]*unit, len(packages))
	byID := make(map[string]*unit, len(packages))
	for i, pkg := range packages {
		u := &unit{Package: pkg}
		module := u.module()
		u.origin = summary.OriginOf(pkg.Path, module.Path, module.Version)
		for _, id := range pkg.Imports {
			imported := byID[id]
			if imported == nil {
				u.Error = "import cycle through " + id
				break
			}
			u.imports = append(u.imports, imported)
			imported.importers = append(imported.importers, u)
		}
		if u.Error != "" {
			u.cause = u
		}
		units[i], byID[pkg.ID] = u, u
	}
	return units
}

// module returns the unit's module, or the zero one.
func (u *unit) module() analysis.Module {
	if u.Module == nil {
		return analysis.Module{}
	}
	return *u.Module
}

// isTestVariant reports whether another unit may have the same path.
func (u *unit) isTestVariant() bool { return u.ID != u.Path }

// wantsAnalysis is false for the standard library, and once only types are missing.
func (u *unit) wantsAnalysis() bool {
	return u.entry == nil && (u.Target || u.origin != summary.Standard)
}

// wantsWhole reports whether the unit is to be read with all its bodies and comments.
func (u *unit) wantsWhole() bool {
	return u.wantsAnalysis() && (u.Target || u.origin == summary.Own)
}

func (u *unit) setEntry(e *entry) {
	u.entry, u.factKey = e, sha256.Sum256(e.Fact)
}

// setKey needs the entries of the imports. It takes their API and facts and not
// their source, so that an edit which changes neither goes no further.
func (u *unit) setKey(salt cache.Key) {
	module := u.module()
	hash := cache.NewHash(u.ID, module.Path, module.Version, module.GoVersion).Keys(salt)
	for _, file := range u.Files {
		hash.Strings(file.Path).Keys(file.Digest)
	}
	for _, imported := range u.imports {
		hash.Strings(imported.ID).Keys(imported.entry.API, imported.factKey)
	}
	u.key = hash.Sum()
}

func (u *unit) entryKey() cache.Key {
	return cache.NewHash("entry", strconv.FormatBool(u.Target)).Keys(u.key).Sum()
}

// exportKey rests on the API, so that the types outlive an edit to a body.
func (u *unit) exportKey() cache.Key {
	return cache.NewHash("types", u.ID).Keys(u.entry.API).Sum()
}
