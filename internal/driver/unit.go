package driver

import (
	"go/types"
	"strconv"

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
	// cause is the unit whose Error keeps this one from being analyzed; it may be itself.
	cause *unit

	// wanted is set if an importer may be checked from source, and so need the types and the fact.
	wanted bool
	// importersDone counts the importers that need nothing more.
	importersDone int
	// worthExport is set if later runs are likely to want the types too.
	worthExport bool
	// exportData holds cached types until an importer asks for them.
	exportData []byte
	types      *types.Package

	// fact returns the fact, if the unit has one and it is wanted.
	fact func() (analysis.Fact, error)
}

// An entry is what the cache holds of an analyzed package.
type entry struct {
	// API changes whenever the types that importers see do.
	API cache.Key
	// Fact is the hash of the fact as JSON, and its key in the cache. It is zero if there is none.
	Fact cache.Key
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

// finish frees what was held only for the unit's sake.
func (u *unit) finish() {
	for i := range u.Files {
		u.Files[i].Content = nil
	}
	for _, imported := range u.imports {
		if imported.importersDone++; imported.importersDone == len(imported.importers) {
			imported.fact, imported.exportData = nil, nil
		}
	}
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
		hash.Strings(imported.ID).Keys(imported.entry.API, imported.entry.Fact)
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
