package driver

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

// A universe holds one types.Package for each path, whether it was checked from
// source or read from the cache, so that no package is decoded twice.
type universe struct {
	// scopes is locked to decode export data, which adds to the scopes of
	// indirect imports that others may be reading.
	scopes sync.RWMutex
	// index guards packages, and the types of the units that come from the cache.
	index    sync.Mutex
	packages map[string]*types.Package
}

func newUniverse() *universe {
	return &universe{packages: map[string]*types.Package{"unsafe": types.Unsafe}}
}

// add records a unit that was checked from source.
func (v *universe) add(u *unit) {
	forgetInnerScopes(u.types.Scope())
	if !u.isTestVariant() {
		v.index.Lock()
		defer v.index.Unlock()
		v.packages[u.Path] = u.types
	}
}

// forgetInnerScopes frees the names declared in files and functions. They take
// a third of a package's memory, and export data shows that importers need none.
func forgetInnerScopes(scope *types.Scope) {
	for inner := range scope.Children() {
		forgetInnerScopes(inner)
		*inner = types.Scope{}
	}
}

// read calls use at a time when no package changes.
func (v *universe) read(use func() error) error {
	v.scopes.RLock()
	defer v.scopes.RUnlock()
	return use()
}

// load gives types to those of the units that came from the cache.
func (v *universe) load(units []*unit) error {
	v.index.Lock()
	missing := slices.ContainsFunc(units, func(u *unit) bool { return u.types == nil })
	v.index.Unlock()
	if !missing {
		return nil
	}
	v.scopes.Lock()
	defer v.scopes.Unlock()
	v.index.Lock()
	defer v.index.Unlock()
	for _, u := range units {
		if u.types != nil {
			continue
		}
		pkg, err := gcexportdata.Read(bytes.NewReader(u.exportData), token.NewFileSet(), v.packages, u.Path)
		if err != nil {
			return fmt.Errorf("reading the cached types of %s: %w", u.Path, err)
		}
		u.types, u.exportData = pkg, nil
	}
	return nil
}

func (r *run) saveTypes(u *unit) {
	if r.store == nil || !u.worthExport {
		return
	}
	// Without a file set there are no positions, which an edit would shift.
	var data bytes.Buffer
	if gcexportdata.Write(&data, nil, u.types) == nil {
		r.store.PutBytes(u.exportKey(), data.Bytes())
	}
}
