package summary

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// inherited are the actions that a function takes over from its callees.
const inherited = catalog.Remote | catalog.Loads | catalog.Saves | catalog.Creates | catalog.Sends | catalog.Begins |
	catalog.Pauses | catalog.Blocks | catalog.HTTP | catalog.Random | catalog.Clock | catalog.Spawns | catalog.Closes

// Weights, in nodes, up to which a function keeps its body.
const (
	maxWeight      = 2500
	maxPlainWeight = 120
)

// inferTraits fills in the traits of the local functions and marks their candidates.
func (x *Index) inferTraits() {
	x.refs = make(map[*ir.Func][]*ir.Func, len(x.Locals))
	callers := map[*ir.Func][]*ir.Func{}
	for _, fn := range x.Locals {
		x.scan(fn)
		for _, ref := range x.refs[fn] {
			callers[ref] = append(callers[ref], fn)
		}
	}
	x.propagate(callers)
	for _, fn := range x.Locals {
		if fn.Lit != nil && x.markCandidates(fn) {
			fn.Traits |= ir.Retries
		}
	}
	x.propagate(callers)
	weighing := map[*ir.Func]bool{}
	for _, fn := range x.Locals {
		x.weigh(fn, weighing)
		if fn.Lit != nil && fn.Is(ir.Retries|ir.HigherOrder) {
			x.markPromising(fn.Lit)
		}
	}
}

// scan records what a function does by itself, and what it refers to.
func (x *Index) scan(fn *ir.Func) {
	var refs []*ir.Func
	seen := map[*ir.Func]bool{}
	refer := func(ref *ir.Func) {
		if ref != nil && !seen[ref] {
			seen[ref], refs = true, append(refs, ref)
		}
	}
	for _, target := range fn.Targets {
		refer(x.Func(target))
	}
	var does catalog.Action
	if fn.Lit != nil {
		if slices.ContainsFunc(fn.Lit.Kids[0].Kids, func(param *ir.Node) bool { return param.Type.Kind == ir.FuncKind }) {
			fn.Traits |= ir.HigherOrder
		}
		fn.Lit.Walk(func(n *ir.Node) bool {
			fn.Weight++
			does |= x.ownActions(n)
			switch n.Op {
			case ir.FuncRef:
				callee := x.Callee(n)
				refer(callee.Func)
				if callee.Driver != nil {
					fn.Traits |= ir.Retries
				}
				if callee.Listed {
					refer(x.declaredIn(callee))
				}
			case ir.Global:
				refer(x.Func(n.Str))
			case ir.Field:
				if Settable(n.Type) {
					refer(x.Func(n.Aux))
				}
			}
			return true
		})
	}
	if !fn.Is(ir.Opaque) {
		fn.Does = does & inherited
	}
	x.refs[fn] = refs
}

// declaredIn returns the summary that carries a callee's directive, if it has one.
func (x *Index) declaredIn(callee *Callee) *ir.Func {
	if fn := x.Func(callee.Name); fn.Is(ir.Opaque | ir.Declared) {
		return fn
	}
	return nil
}

// ownActions returns what one node does, leaving aside the bodies of local callees.
func (x *Index) ownActions(n *ir.Node) catalog.Action {
	switch n.Op {
	case ir.FuncRef:
		if timers[n.Str] {
			return catalog.Pauses
		}
		return x.Callee(n).Actions()
	case ir.Call:
		if callee := n.Kids[0]; callee.Op != ir.FuncRef && callee.Op != ir.Lit {
			return Guess(catalog.Last(callee.String()), callee.Type, false)
		}
	case ir.Recv:
		if n.Type.Is(ir.Time) {
			return catalog.Pauses
		}
		return catalog.Blocks
	case ir.Go, ir.Send:
		return catalog.Spawns
	}
	return 0
}

var timers = map[string]bool{"time.After": true, "time.NewTimer": true, "time.NewTicker": true, "time.Tick": true}

func (x *Index) propagate(callers map[*ir.Func][]*ir.Func) {
	pending := slices.Clone(x.Locals)
	for _, fn := range x.Locals {
		for _, ref := range x.refs[fn] {
			inherit(fn, ref)
		}
	}
	for len(pending) > 0 {
		fn := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, caller := range callers[fn] {
			if inherit(caller, fn) {
				pending = append(pending, caller)
			}
		}
	}
}

func inherit(fn, from *ir.Func) (changed bool) {
	if fn.Is(ir.Opaque) {
		return false
	}
	does, traits := fn.Does|from.Does&inherited, fn.Traits|from.Traits&ir.Retries
	if from.Is(ir.Abstract) && from.Lit == nil && !fn.Is(ir.Abstract) {
		does = fn.Does // reading a field does not run the constructor that set it
	}
	changed = does != fn.Does || traits != fn.Traits
	fn.Does, fn.Traits = does, traits
	return changed
}

func (x *Index) weigh(fn *ir.Func, started map[*ir.Func]bool) {
	refs, local := x.refs[fn]
	if !local || started[fn] {
		return
	}
	started[fn] = true
	total := fn.Weight
	for _, ref := range refs {
		if x.weigh(ref, started); Transparent(ref) {
			total += min(ref.Weight, maxWeight)
		}
	}
	fn.Weight = total
}

// Transparent reports whether a function's body is worth following wherever it is
// called, and so is exported: a helper that runs callbacks, or a function of modest
// size that does I/O, handles errors, makes a policy or is tiny.
func Transparent(fn *ir.Func) bool {
	switch {
	case fn.Lit == nil || fn.Is(ir.Opaque|ir.Declared):
		return false
	case fn.Is(ir.HigherOrder) && (fn.Is(ir.Retries) || fn.Does.Has(catalog.Begins)):
		return true
	case fn.Weight > maxWeight:
		return false
	case fn.Does != 0 || fn.Is(ir.HigherOrder|ir.Retries|ir.Abstract):
		return true
	case fn.Is(ir.Generated):
		return false
	}
	telling := func(v *ir.Node) bool { return v.Type.Is(ir.Error|ir.Duration|ir.Policy) || v.Type.Kind == ir.FuncKind }
	results := fn.Lit.Kids[1].Kids
	return fn.Weight <= maxPlainWeight || slices.ContainsFunc(fn.Lit.Kids[0].Kids, telling) ||
		len(results) == 1 && (telling(results[0]) || results[0].Type.Kind == ir.Bool || results[0].Type.Item(0).Is(ir.Policy))
}

// markPromising flags the blocks in which a retry or a callback may run.
func (x *Index) markPromising(n *ir.Node) bool {
	promising := n.Is(ir.Candidate) ||
		n.Op == ir.FuncRef && x.Callee(n).MayRetry() ||
		n.Op == ir.Var && n.Type.Kind == ir.FuncKind && len(n.Type.Items) > 0 && n.Src != nil
	for _, kid := range n.Kids {
		promising = x.markPromising(kid) || promising
	}
	if promising && (n.Op == ir.Block || n.Op == ir.If) {
		n.Flags |= ir.Promising
	}
	return promising
}
