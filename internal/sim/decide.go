package sim

import (
	"go/token"
	"math"

	"github.com/retryvet/retryvet/internal/ir"
)

// condition is the structure of a bool that is computed from others or by a comparison.
type condition struct {
	op   token.Token
	x, y *Value
	test *Test
	// point names the place where it was computed.
	point uint64
}

// Branch is the outcome of one condition.
type Branch struct {
	// Choice would fix this outcome. It is meaningful only if Free.
	Choice
	// Free is set when the other outcome is possible too.
	Free bool
	// Value is the condition. If it is a comparison, it is X Op Y.
	Value *Value
	Op    token.Token
	X, Y  *Value
	// Test is set when the condition looks at an error.
	Test *Test
	// Statement is the If, loop or select that asked.
	Statement *ir.Node
}

// Flipped returns the choice that takes the other way.
func (b *Branch) Flipped() Choice { return Choice{Point: b.Point, Late: b.Late, Take: !b.Take} }

// facts holds what the decisions so far imply.
type facts struct {
	decided map[uint64]*Branch
	// ranges bounds unknown integers, and equals binds unknowns to constants.
	ranges map[uint64][2]int64
	equals map[uint64]uint64
	// identified is set once the failure has turned out to be one particular error.
	identified bool
}

// fixed is the statement of a condition that plans cannot choose.
var fixed = new(ir.Node)

// decide returns the truth of a bool. If it is not known, the plan or else want settles it.
func (m *machine) decide(v *Value, want bool, statement *ir.Node) bool {
	c := v.test
	if c == nil {
		c = &condition{point: m.point(statement)}
		if v.Node != nil {
			c.point = mix(c.point, uint64(v.Node.ID))
		}
	}
	switch c.op {
	case token.NOT:
		return !m.decide(c.x, !want, statement)
	case token.LAND:
		return m.decide(c.x, want, statement) && m.decide(c.y, want, statement)
	case token.LOR:
		return m.decide(c.x, want, statement) || m.decide(c.y, want, statement)
	}
	branch := Branch{Value: v, Op: c.op, X: c.x, Y: c.y, Test: c.test, Statement: statement}
	if branch.Test == nil && v.Taint.Has(FromFailure) && !v.Known() {
		branch.Test = &Test{Kind: Unreadable}
	}
	if earlier := m.facts.decided[v.ID]; earlier != nil && !v.Known() {
		branch.Choice, branch.Free = earlier.Choice, earlier.Free
		return m.note(&branch)
	}
	if truth, known := m.facts.truth(v, c); known {
		branch.Take = truth
		return m.note(&branch)
	}
	branch.Choice, branch.Free = m.choose(c.point, m.prefer(v, c, want)), statement != fixed
	m.facts.learn(v, c, &branch)
	if c.op == token.EQL && !branch.Take && c.y.Kind == Nil && c.x.Type.Is(ir.Error) && c.x.Taint.Has(FromRemote) && c.x.Born > m.trace.Begin {
		defer m.noteMadeError(c.x)
	}
	return m.note(&branch)
}

// prefer overrides want where the plain case is known: the failure matches no
// test, other errors are nil, and no signal has come.
func (m *machine) prefer(v *Value, c *condition, want bool) bool {
	switch {
	case c.test != nil && c.test.Kind != Aside:
		return false
	case c.op == token.EQL && c.y.Kind == Nil:
		if c.x.Taint.Has(FromFailure) {
			return false
		}
		return want && c.x.Type.Kind != ir.Map || c.x.Type.Is(ir.Error)
	}
	return want
}

func (m *machine) choose(point uint64, take bool) Choice {
	choice := Choice{Point: point, Late: m.trace.Failed != nil, Take: take}
	overridden := false
	for _, planned := range m.plan.Choices {
		if planned.Point == point && (planned.Late == choice.Late || !planned.Late && !overridden) {
			choice.Take, overridden = planned.Take, planned.Late
		}
	}
	return choice
}

func (m *machine) note(branch *Branch) bool {
	if branch.Free || m.trace.Begin > 0 && (branch.Test != nil || branch.X != nil && branch.X.Type.IsInteger() || m.nearby()) {
		node := branch.Value.Node
		if node == nil || branch.Value.test == nil {
			node = branch.Statement
		}
		m.record(&Event{Kind: Branched, Node: node, Branch: branch})
	}
	return branch.Take
}

func (m *machine) point(n *ir.Node) uint64 { return mix(m.frame.point, uint64(n.ID)) }

func (f *facts) truth(v *Value, c *condition) (truth, known bool) {
	switch {
	case v.Known():
		return v.Int != 0, true
	case f.identified && c.test != nil && c.test.identifies():
		return false, true
	case c.y == nil || !c.y.Known() && c.y.Kind != Nil:
		return false, false
	}
	if equal, bound := f.equals[c.x.ID]; bound && c.op == token.EQL {
		return equal == c.y.ID, true
	}
	bounds, bounded := f.ranges[c.x.ID]
	if !bounded || !c.y.Type.IsInteger() {
		return false, false
	}
	if c.op == token.EQL {
		outside := c.y.Int < bounds[0] || c.y.Int > bounds[1]
		return !outside, outside || bounds[0] == bounds[1]
	}
	low, high := holds(bounds[0], c.op, c.y.Int), holds(bounds[1], c.op, c.y.Int)
	return low, low == high
}

func (f *facts) learn(v *Value, c *condition, branch *Branch) {
	f.decided[v.ID] = branch
	f.identified = f.identified || branch.Take && c.test != nil && c.test.identifies()
	if c.y == nil || !c.y.Known() && c.y.Kind != Nil {
		return
	}
	if c.op == token.EQL && branch.Take {
		if f.equals == nil {
			f.equals = map[uint64]uint64{}
		}
		f.equals[c.x.ID] = c.y.ID
	}
	if !c.y.Type.IsInteger() || c.y.Int == math.MaxInt64 || c.y.Int == math.MinInt64 {
		return
	}
	op, n := c.op, c.y.Int
	if !branch.Take {
		op = negated[op]
	}
	switch op {
	case token.EQL:
		f.narrow(c.x, n, n)
	case token.LSS:
		f.narrow(c.x, math.MinInt64, n-1)
	case token.LEQ:
		f.narrow(c.x, math.MinInt64, n)
	case token.GTR:
		f.narrow(c.x, n+1, math.MaxInt64)
	case token.GEQ:
		f.narrow(c.x, n, math.MaxInt64)
	}
}

func (f *facts) narrow(v *Value, low, high int64) {
	if bounds, ok := f.ranges[v.ID]; ok {
		low, high = max(low, bounds[0]), min(high, bounds[1])
	} else if f.ranges == nil {
		f.ranges = map[uint64][2]int64{}
	}
	f.ranges[v.ID] = [2]int64{low, high}
}

// isNil reports whether a value is nil on this path.
func (m *machine) isNil(v *Value, n *ir.Node) bool {
	return m.decide(m.compare(n, token.EQL, v, m.null(v.Type, nil)), true, n)
}

var (
	negated  = map[token.Token]token.Token{token.LSS: token.GEQ, token.LEQ: token.GTR, token.GTR: token.LEQ, token.GEQ: token.LSS}
	mirrored = map[token.Token]token.Token{token.EQL: token.EQL, token.LSS: token.GTR, token.LEQ: token.GEQ, token.GTR: token.LSS, token.GEQ: token.LEQ}
)

func holds[T int64 | float64 | string](x T, op token.Token, y T) bool {
	switch op {
	case token.LSS:
		return x < y
	case token.LEQ:
		return x <= y
	case token.GTR:
		return x > y
	case token.GEQ:
		return x >= y
	}
	return x == y
}
