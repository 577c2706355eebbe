package summary

import (
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// Callee joins what the catalog, the summaries and the vocabulary say of a function.
type Callee struct {
	Name, Method, Package string
	Does                  catalog.Action
	// Listed is set when Does comes from the catalog or a directive, not from a guess.
	Listed bool
	// Func is its summary, if there is one and the catalog does not override it.
	Func   *ir.Func
	Driver *catalog.Driver
	// MakesError is set when its only work is to return an error.
	MakesError bool
}

// Callee describes the function that a FuncRef names.
func (x *Index) Callee(ref *ir.Node) *Callee {
	callee, ok := x.callees[ref.Str]
	if !ok {
		callee = x.describe(ref)
		x.callees[ref.Str] = callee
	}
	return callee
}

func (x *Index) describe(ref *ir.Node) *Callee {
	c := &Callee{Name: ref.Str, Method: catalog.Last(ref.Str), Package: ref.Aux}
	fn := x.Func(c.Name)
	if verbs := x.declarations.configured(c.Name); len(verbs) > 0 {
		fn = &ir.Func{Name: c.Name}
		declare(fn, verbs)
	}
	driver, isDriver := catalog.Find(catalog.Drivers, c.Name)
	_, isPolicy := catalog.Find(catalog.Policies, c.Name)
	_, isMarker := catalog.Find(catalog.Markers, c.Name)
	does, listed := catalog.ActionOf(c.Package, c.Name)
	_, exact := catalog.Find(catalog.Calls, c.Name)
	switch {
	case fn.Is(ir.Opaque):
		c.Does, c.Listed = fn.Does, true
	case fn.Is(ir.Declared):
		c.Driver, c.Does, c.Listed = &catalog.Declared, catalog.Remote, true
	case isDriver:
		c.Driver, c.Does, c.Listed = &driver, catalog.Remote, true
		if driver.Protocol == catalog.Request {
			c.Does = catalog.Calls["net/http.Client.Do"]
		}
	case isPolicy || isMarker:
		c.Does, c.Listed = catalog.Pure, true
	case listed && (exact || c.Package != x.pass.Pkg.Path() || fn == nil && does.Has(catalog.Remote)):
		c.Does, c.Listed = does, exact || !does.Has(catalog.Remote)
	case observes(c, ref):
		c.Does, c.Listed = catalog.Observes|catalog.Verbs[catalog.Verb(c.Method)]&catalog.Exits, true
	default:
		c.Func, c.Does = fn, Guess(c.Method, ref.Type, catalog.IsStandard(c.Package))
	}
	if results := ref.Type.Items; len(results) == 1 && results[0].Is(ir.Error) && c.Driver == nil && !c.Func.Is(ir.HigherOrder) && (c.Func == nil || !c.Func.Does.Has(catalog.Remote)) {
		switch named, isMethod := catalog.ErrorWords.Ends(c.Method) && !strings.HasSuffix(c.Method, "Status") || catalog.Verb(c.Method) == "err", len(ref.Kids) > 0; {
		case !isMethod && (named || results[0].Kind != ir.Interface || catalog.ErrorWords.Ends(c.Package)), isMethod && c.Method == "Errorf":
			c.MakesError, c.Does = true, catalog.Pure
		case isMethod && named && !c.Listed && !listed:
			c.Does = 0 // it hands over an error from earlier
		}
	}
	return c
}

// observes recognizes home-made loggers, whose bodies would only add noise.
func observes(c *Callee, ref *ir.Node) bool {
	if ref.Type.Item(len(ref.Type.Items) - 1).Is(ir.Error) {
		return false
	}
	if len(ref.Kids) > 0 {
		owner := catalog.Last(ref.Kids[0].Type.Name)
		if ref.Kids[0].Type.Is(ir.Observer) || strings.HasSuffix(owner, "Logger") || owner == "logger" {
			return true
		}
	}
	return catalog.ObserverWords[c.Package[strings.LastIndexByte(c.Package, '/')+1:]]
}

// Guess says what a function of this name and signature does. Of the standard
// library, only what the catalog lists is remote.
func Guess(name string, signature *ir.Type, standard bool) catalog.Action {
	does, last := catalog.Verbs[catalog.Verb(name)], signature.Item(len(signature.Items)-1)
	if len(signature.Items) > 0 {
		does &^= catalog.Exits
	}
	switch {
	case last.Is(ir.Carrier) && !last.Is(ir.Error):
		if command, ok := catalog.RedisCommands[name]; ok {
			does = command
		}
		return does&^catalog.Observes | catalog.Remote | catalog.Carries
	case last.Is(ir.Error):
		if does &^= catalog.Observes | catalog.Copies; standard {
			return does & (catalog.Streams | catalog.Closes | catalog.Rewinds | catalog.Iterates)
		}
		if does.Has(catalog.Pure) {
			return does
		}
		if len(signature.Items) > 1 && does.Has(catalog.Pauses) {
			does ^= catalog.Pauses | catalog.Blocks
		}
		return does | catalog.Remote
	case len(signature.Items) > 0 && last.Kind != ir.Bool:
		does &^= catalog.Pauses | catalog.Sends | catalog.Closes | catalog.Observes
	}
	if standard {
		does &^= catalog.Sends
	}
	return does &^ (catalog.Saves | catalog.Creates | catalog.Loads)
}

// Actions returns what a call may do, looking into the callee's summary if it has one.
func (c *Callee) Actions() catalog.Action {
	if c.Func != nil && !c.Func.Is(ir.Abstract) {
		return c.Func.Does
	}
	return c.Does
}

// MayRetry reports whether a call may run a retry.
func (c *Callee) MayRetry() bool { return c.Driver != nil || c.Func.Is(ir.Retries) }
