package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/summary"
)

// Finder finds sites, on demand. It is not safe for concurrent use.
type Finder struct {
	index *summary.Index
	found map[*ir.Func][]*Site
	hops  map[*ir.Func]int
	// retries holds the loops that have turned out to be retries for some caller.
	retries map[*ir.Node]bool
}

// NewFinder returns a finder over the functions of an index.
func NewFinder(index *summary.Index) *Finder {
	return &Finder{index: index, found: map[*ir.Func][]*Site{}, hops: map[*ir.Func]int{}, retries: map[*ir.Node]bool{}}
}

// Limits on the search in one function.
const (
	// maxHops is how many calls away from a loop a caller that gives it no callback is still tried.
	maxHops           = 2
	maxLoopsPerTarget = 4
	maxDiscoveryRuns  = 12
	// maxUsedWeight is the size of the largest such function that is tried from its callers.
	maxUsedWeight = 1200
	// maxRootSteps bounds the work on the calls of one function that give no callback.
	maxRootSteps = 200_000
)

// In returns the sites that a function holds or reaches, in source order.
func (f *Finder) In(root *ir.Func) []*Site {
	sites, done := f.found[root]
	if done || root.Lit == nil || !root.Is(ir.Retries) {
		return sites
	}
	f.found[root] = nil
	steps := 0
	for _, target := range f.targets(root) {
		if steps > maxRootSteps && target.Node.Op == ir.Call && !givesCallback(target.Node) {
			continue
		}
		for _, s := range f.discover(target) {
			if steps += s.explore(); s.Kind != Other {
				sites = append(sites, s)
			}
		}
	}
	f.found[root] = sites
	return sites
}

func (f *Finder) targets(root *ir.Func) []*sim.Target {
	var targets []*sim.Target
	var path []*ir.Node
	var visit func(n *ir.Node)
	visit = func(n *ir.Node) {
		path = append(path, n)
		if n.Is(ir.Candidate) || n.Op == ir.Call && f.worthTrying(root, n) {
			target := &sim.Target{Root: root, Node: n, Path: make(map[*ir.Node]bool, len(path))}
			for _, outer := range path {
				target.Path[outer] = true
			}
			targets = append(targets, target)
		}
		for _, kid := range n.Kids {
			visit(kid)
		}
		path = path[:len(path)-1]
	}
	visit(root.Lit)
	return targets
}

// worthTrying reports whether a call may run a retry that depends on its caller.
func (f *Finder) worthTrying(root *ir.Func, call *ir.Node) bool {
	fn, isDriver := f.callee(call)
	switch {
	case isDriver:
		return true
	case !fn.Is(ir.Retries):
		return false
	case givesCallback(call):
		return true
	}
	return fn.Lit != nil && addsKnowledge(root, call) && fn.Weight <= maxUsedWeight && f.distance(fn) < maxHops
}

func (f *Finder) callee(call *ir.Node) (fn *ir.Func, isDriver bool) {
	switch ref := call.Kids[0]; ref.Op {
	case ir.FuncRef:
		callee := f.index.Callee(ref)
		return callee.Func, callee.Driver != nil
	case ir.Field:
		return f.index.Func(ref.Aux), false
	case ir.Global:
		return f.index.Func(ref.Str), false
	}
	return nil, false
}

// addsKnowledge reports whether a call passes anything but the root's own parameters,
// of which the root knows no more than the callee does.
func addsKnowledge(root *ir.Func, call *ir.Node) bool {
	return slices.ContainsFunc(slices.Concat(call.Kids[0].Kids, call.Kids[1:]), func(arg *ir.Node) bool {
		for arg.Op == ir.Field || arg.Op == ir.Copy || arg.Op == ir.Addr {
			arg = arg.Kids[0]
		}
		return arg.Op != ir.Var || arg.Int >= int64(len(root.Lit.Kids[0].Kids))
	})
}

func givesCallback(call *ir.Node) bool {
	return slices.ContainsFunc(call.Kids[1:], func(arg *ir.Node) bool { return arg.Type.Kind == ir.FuncKind && len(arg.Type.Items) > 0 })
}

// distance counts the calls from a function to the nearest one that lists a retry.
func (f *Finder) distance(fn *ir.Func) int {
	if hops, known := f.hops[fn]; known {
		return hops
	}
	f.hops[fn] = maxHops
	hops := maxHops
	for _, s := range f.In(fn) {
		if s.InRoot() || s.Supplied {
			hops = 0
		} else {
			hops = min(hops, len(s.Inner()))
		}
	}
	// A runner of an interface's method shows as a retry only once it is given an operation.
	if hops > 0 && fn.Lit.Contains(func(n *ir.Node) bool {
		return n.Is(ir.Candidate) && n.Op != ir.Call && n.Contains(func(n *ir.Node) bool { return n.Op == ir.Call && n.Kids[0].Is(ir.Dynamic) && n.Type.Kind == ir.Bool })
	}) && fn.Does.Has(catalog.Pauses) {
		hops = 0
	}
	f.hops[fn] = hops
	return hops
}

// discover finds the loops that a target can reach, each with a plan that gets there.
func (f *Finder) discover(target *sim.Target) []*Site {
	var sites []*Site
	search := newSearch(f.index, sim.Plan{Target: target}, maxDiscoveryRuns)
	for trace := search.next(); trace != nil; trace = search.next() {
		for _, loop := range trace.Loops {
			if len(sites) < maxLoopsPerTarget && !slices.ContainsFunc(sites, func(s *Site) bool { return s.Loop.Key == loop.Key }) {
				plan := trace.Plan
				plan.Focus, plan.Rounds = loop.Key, 2
				sites = append(sites, &Site{finder: f, Target: target, Loop: loop, plan: plan})
			}
		}
		if len(sites) > 0 {
			break
		}
		search.branch(trace, trace.Events[max(0, len(trace.Events)-2*maxDiscoveryRuns):], func(*sim.Event) bool { return true })
	}
	return sites
}

// Straight runs a function along its plainest path, with nothing failing. The
// site that it returns has no loop, and serves to place and name the events.
func Straight(index *summary.Index, fn *ir.Func) (*Site, *sim.Trace) {
	target := &sim.Target{Root: fn, Node: fn.Lit}
	return &Site{Target: target}, sim.Run(index, sim.Plan{Target: target})
}
