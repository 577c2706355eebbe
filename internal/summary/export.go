package summary

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// Fact is the summary of a package. It repeats the entries of other packages that
// its own refer to, because go vet hands on only the facts of direct imports.
type Fact struct {
	// Entries are sorted by name.
	Entries []Entry
}

// Entry is one encoded ir.Func.
type Entry struct {
	Name string
	Data []byte
	// Refs names the entries that its body or targets refer to.
	Refs []string
	// Relayed is a retrying method, which importers pass on: its type can
	// reach a package that does not import the type's own.
	Relayed bool
}

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return "retryvet summary" }

func (f *Fact) find(name string) *Entry {
	i, found := slices.BinarySearchFunc(f.Entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return nil
	}
	return &f.Entries[i]
}

func (s *source) factOf(path string) *Fact {
	i, found := slices.BinarySearchFunc(s.imports, path, func(i imported, path string) int { return strings.Compare(i.path, path) })
	if !found {
		return nil
	}
	return s.imports[i].fact
}

func (s *source) findEntry(name string) *Entry {
	for _, pkg := range s.imports {
		if entry := pkg.fact.find(name); entry != nil {
			return entry
		}
	}
	return nil
}

func (x *Index) export() *Fact {
	entries := map[string]Entry{}
	var include func(name string)
	include = func(name string) {
		if _, done := entries[name]; done {
			return
		}
		var entry *Entry
		if fn := x.local[name]; fn != nil {
			entry = x.entryOf(fn)
		} else {
			entry = x.findEntry(name)
		}
		if entry != nil {
			entries[name] = *entry
			for _, ref := range entry.Refs {
				include(ref)
			}
		}
	}
	for _, fn := range x.Locals {
		if token.IsExported(catalog.Last(fn.Name)) && x.worthExporting(fn) {
			include(fn.Name)
		}
	}
	if x.origin == Own {
		for _, pkg := range x.imports {
			for _, entry := range pkg.fact.Entries {
				if entry.Relayed {
					include(entry.Name)
				}
			}
		}
	}
	return &Fact{slices.SortedFunc(maps.Values(entries), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })}
}

func (x *Index) worthExporting(fn *ir.Func) bool {
	if fn.Lit == nil {
		return true
	}
	result := fn.Lit.Type.Item(len(fn.Lit.Type.Items) - 1)
	if x.origin == Dependency {
		return fn.Is(ir.Retries) && fn.Is(ir.HigherOrder) || result.Kind == ir.Bool
	}
	return Transparent(fn) || fn.Does != 0 || fn.Is(ir.Declared) || result.Is(ir.Error)
}

func (x *Index) entryOf(fn *ir.Func) *Entry {
	isMethod := strings.Count(strings.TrimPrefix(fn.Name, x.pass.Pkg.Path()), ".") > 1
	entry := &Entry{Name: fn.Name, Relayed: x.origin == Own && isMethod && token.IsExported(catalog.Last(fn.Name)) &&
		(fn.Is(ir.Retries) && fn.Is(ir.HigherOrder) || fn.Is(ir.Opaque))}
	exported := *fn
	if fn.Lit != nil && !Transparent(fn) {
		// The exact weight would change with every edit, and importers' cached results with it.
		exported.Lit, exported.Vars, exported.Weight = nil, 0, maxWeight+1
	} else {
		for _, ref := range x.refs[fn] {
			entry.Refs = append(entry.Refs, ref.Name)
		}
	}
	entry.Data = exported.Encode()
	return entry
}
