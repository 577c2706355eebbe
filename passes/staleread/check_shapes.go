package staleread

import (
	"math"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// loadOf returns the call before the retry from which a value, or the object that it is a part of, was read.
func loadOf(v *sim.Value) *sim.Event {
	if call := v.Source().Call; call != nil && call.Round == 0 && call.Does.Has(catalog.Loads) && call.IsOperation() {
		return call
	}
	return nil
}

// current returns what an object stands for at a time: itself, or what replaced it in place.
func current(v *sim.Value, time int) *sim.Value {
	for {
		parts := v.Parts(time)
		if len(parts) == 0 || parts[len(parts)-1].Key != sim.Whole {
			return v
		}
		v = parts[len(parts)-1].Value
	}
}

// resent finds an old object that is itself the argument of the write.
func (f *fault) resent() bool {
	for _, arg := range f.write.Args {
		object := current(arg, f.write.Time)
		origin := object.Original()
		if origin.Kind != sim.Unknown || !f.repeat.Outer(origin) || !arg.Type.Is(ir.ToStruct|ir.Versioned) && arg.Type.Kind != ir.Struct || f.mayBeRefreshed(arg) {
			continue
		}
		f.stale, f.load = arg, loadOf(object)
		if f.load == nil {
			// The caller's object, given a new version on purpose, is its desired state.
			if arg.Type.Is(ir.Versioned) && f.write.Does.Has(catalog.Guarded) && origin.Root().Call == nil && !f.restamped(arg) {
				return true
			}
		} else if f.restamped(arg) && !f.readsAgain(f.load) {
			continue // it came from somewhere else, and is meant to replace what is there
		} else if f.write.Does.Has(catalog.Guarded) || f.write.Tx == nil && sameSubject(f.load, f.write) {
			return true
		} else if f.write.Tx != nil && f.load.SQL.Table != "" && strings.EqualFold(f.load.SQL.Table, f.write.SQL.Table) {
			return true
		}
	}
	return false
}

// sameSubject reports whether a load and a write go to one service.
func sameSubject(load, write *sim.Event) bool {
	return load.Callee != nil && write.Callee != nil && strings.TrimSuffix(load.Callee.Name, load.Name) == strings.TrimSuffix(write.Callee.Name, write.Name)
}

// restamped reports whether an object has been given another version.
func (f *fault) restamped(object *sim.Value) bool {
	return object.Find(f.write.Time, func(v *sim.Value) bool {
		return slices.ContainsFunc(v.Parts(f.write.Time), func(part sim.Store) bool {
			return !part.Lazy && (catalog.VersionWords.Ends(part.Key) || part.Key == "ObjectMeta" || part.Key == sim.Whole && part.Time > f.repeat.Begin && v.Type.Kind == ir.Struct && part.Value.Taint.Has(sim.FromRemote))
		})
	}) != nil
}

// mayBeRefreshed reports whether code out of sight gets the object between the two writes.
func (f *fault) mayBeRefreshed(object *sim.Value) bool {
	return slices.ContainsFunc(site.Between(f.repeat.Trace, f.repeat.Begin, f.write.Time), func(e *sim.Event) bool {
		return e.Kind == sim.Called && !e.Does.Has(catalog.Saves|catalog.Pure|catalog.Observes) &&
			(e.IsOperation() && (slices.Contains(e.Args, object) && len(e.Results) < 2 || e.Callback) || e.Name == "DeepCopyInto")
	})
}

// overwritten finds an old map or list, edited before the retry, that is laid over the reloaded object.
func (f *fault) overwritten() bool {
	first := f.repeat.Failed
	for _, arg := range f.write.Args {
		if !arg.Type.Is(ir.Versioned) || f.repeat.Outer(current(arg, f.write.Time).Original()) {
			continue
		}
		reload := current(arg, f.write.Time).Original().Root().Call
		arg.Walk(f.write.Time, func(holder *sim.Value) bool {
			for _, part := range holder.Parts(f.write.Time) {
				old := editedPart(part.Value)
				if part.Lazy || old == nil || old.Key != part.Key || !f.repeat.Outer(part.Value) {
					continue
				}
				load := loadOf(old)
				if slices.ContainsFunc(first.Args, old.Within) && first.Key == f.write.Key || load != nil && reload != nil && reload.Name == load.Name && site.Compare(load, reload) == site.Same {
					f.stale, f.load, f.overwrite = part.Value, load, holder
				}
			}
			return f.overwrite == nil && !f.repeat.Outer(holder)
		})
	}
	return f.overwrite != nil
}

// editedPart returns the old object's map or list that v is an edited form of, or nil.
func editedPart(v *sim.Value) *sim.Value {
	switch {
	case v.Type.Kind == ir.Map && v.Parent != nil && slices.ContainsFunc(v.Parts(math.MaxInt), func(part sim.Store) bool { return !part.Lazy }):
		return v
	case v.Type.Kind == ir.SliceKind && v.Node != nil && v.Node.Str == "append" && len(v.From) > 0 && v.From[0].Parent != nil:
		return v.From[0]
	}
	return nil
}

// derived finds a value computed from an earlier read of the very row or key that is written.
func (f *fault) derived() bool {
	inputs := slices.Clone(f.write.Args)
	if f.write.SQL.Kind != sqltext.None && f.write.Receiver != nil {
		inputs = append(inputs, f.write.Receiver) // a query builder holds the values
	}
	for _, input := range inputs {
		if input.Type.Is(ir.Context) {
			continue
		}
		input.Walk(f.write.Time, func(v *sim.Value) bool {
			load := loadOf(v)
			if load == nil || v.Kind != sim.Unknown {
				return f.load == nil
			}
			if !catalog.IdentityWords.Ends(v.Key) && (v != input || f.write.Does.Has(catalog.Guarded)) && sameRecord(load, f.write) && !f.readsAgain(load) {
				f.stale, f.load = v, load
			}
			return false
		})
	}
	return f.load != nil
}

func sameRecord(load, write *sim.Event) bool {
	if load.SQL.Kind != sqltext.None || write.SQL.Kind != sqltext.None {
		return write.SQL.Kind == sqltext.Update && load.SQL.Table != "" && strings.EqualFold(load.SQL.Table, write.SQL.Table)
	}
	isKey := func(v *sim.Value) bool {
		return v.Type.Kind == ir.String && v.Str != "" || v.Type.IsScalar() && !v.Known()
	}
	read, written := slices.IndexFunc(load.Args, isKey), slices.IndexFunc(write.Args, isKey)
	return read >= 0 && written >= 0 && load.Args[read].ID == write.Args[written].ID &&
		(sameSubject(load, write) || load.Does.Has(catalog.Carries) && write.Does.Has(catalog.Carries))
}

// readsAgain reports whether the attempt reads the record itself, and so can compare.
func (f *fault) readsAgain(load *sim.Event) bool {
	return slices.ContainsFunc(f.repeat.WayRound(), func(e *sim.Event) bool {
		return e.IsOperation() && e.Does.Has(catalog.Loads) && (sameRecord(e, f.write) || e.Name == load.Name && e.SQL.Kind == sqltext.None)
	})
}
