package driver

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/cache"
	"github.com/retryvet/retryvet/internal/golist"
)

// A run is the state of one call of Run.
type run struct {
	analyzer *analysis.Analyzer
	store    *cache.Cache
	salt     cache.Key
	sizes    types.Sizes
	fset     *token.FileSet
	// units come after their imports.
	units    []*unit
	byPath   map[string]*unit
	universe *universe
}

func newRun(options Options, listing *golist.Listing, store *cache.Cache) *run {
	r := &run{
		analyzer: options.Analyzer,
		store:    store,
		salt:     cache.NewHash(options.Settings, listing.Arch).Sum(),
		sizes:    types.SizesFor("gc", listing.Arch),
		fset:     token.NewFileSet(),
		units:    link(listing.Packages),
		byPath:   map[string]*unit{},
		universe: newUniverse(),
	}
	for _, u := range r.units {
		if !u.isTestVariant() {
			r.byPath[u.Path] = u
		}
	}
	return r
}

// plan finds what the cache can answer before anything is analyzed, and marks
// the packages whose types the rest may need. That must be settled in advance:
// once cached types have mentioned a package, it cannot be checked from source.
func (r *run) plan() {
	for _, u := range r.units {
		if !u.inheritCause() && !slices.ContainsFunc(u.imports, func(imported *unit) bool { return imported.entry == nil }) {
			r.lookUp(u)
		}
	}
	for _, u := range slices.Backward(r.units) {
		if u.cause == nil && !r.satisfied(u) {
			for _, imported := range u.imports {
				imported.wanted = true
				imported.worthExport = imported.worthExport || worthExport(imported, u)
			}
		}
	}
}

// worthExport chooses the packages whose types are cached. Export data repeats
// all that it refers to, so writing it for every package can cost more than the
// rest of the run. It pays for the dependencies that the user's code imports, and
// for the unchanged imports of a package that is being worked on.
func worthExport(imported, importer *unit) bool {
	if imported.isTestVariant() || !importer.Editable {
		return false
	}
	return !imported.Editable || imported.entry != nil && importer.entry == nil
}

func (r *run) lookUp(u *unit) {
	u.setKey(r.salt)
	if cached := new(entry); r.store.Get(u.entryKey(), cached) {
		u.entry = cached
	}
}

// satisfied reports whether the cache has all that is wanted of the unit.
func (r *run) satisfied(u *unit) bool {
	if u.entry == nil || !u.wanted {
		return u.entry != nil
	}
	if !r.loadFact(u) {
		u.entry = nil
		return false
	}
	if u.exportData == nil {
		u.exportData, _ = r.store.GetBytes(u.exportKey())
	}
	return u.exportData != nil
}

// inheritCause reports whether the unit, or anything that it imports, is broken.
func (u *unit) inheritCause() bool {
	for _, imported := range u.imports {
		if u.cause == nil {
			u.cause = imported.cause
		}
	}
	return u.cause != nil
}

// process completes a unit whose imports are complete.
func (r *run) process(u *unit) {
	if u.inheritCause() {
		return
	}
	if u.entry == nil {
		r.lookUp(u)
	}
	if r.satisfied(u) {
		return
	}
	if err := r.fromSource(u); err != nil {
		u.Error, u.cause = err.Error(), u
	}
}

func (r *run) fromSource(u *unit) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("internal error: %v", problem)
		}
	}()
	source, err := r.parse(u)
	defer source.release(r.fset)
	if err != nil {
		return err
	}
	if err := r.universe.load(u.imports); err != nil {
		return err
	}
	if err := r.universe.read(func() error { return r.checkAndAnalyze(u, source) }); err != nil {
		return err
	}
	r.universe.add(u)
	return nil
}

func (r *run) checkAndAnalyze(u *unit, source *source) error {
	info, err := r.check(u, source)
	if err != nil {
		return err
	}
	if u.entry == nil {
		fresh := &entry{API: r.apiKey(u)}
		if u.wantsAnalysis() {
			var fact analysis.Fact
			if fact, fresh.Result, err = r.analyze(u, source, info); err != nil {
				return err
			}
			if fresh.Fact, err = r.saveFact(u, fact); err != nil {
				return err
			}
		}
		u.entry = fresh
		r.store.Put(u.entryKey(), fresh)
	}
	r.saveTypes(u)
	return nil
}
