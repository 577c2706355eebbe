package sim

import (
	"go/token"
	"math"

	"github.com/retryvet/retryvet/internal/ir"
)

func (m *machine) binary(n *ir.Node) *Value {
	op := n.Token()
	x := m.eval(n.Kids[0])
	switch op {
	case token.LAND, token.LOR:
		// A right side without calls can wait, so that the statement that asks can say what it wants.
		if x.Known() || n.Kids[1].Contains(func(n *ir.Node) bool { return n.Op == ir.Call }) {
			if m.decide(x, op == token.LAND, n) == (op == token.LOR) {
				return m.boolean(n, op == token.LOR, x)
			}
			return m.eval(n.Kids[1])
		}
		return m.combine(n, op, x, m.eval(n.Kids[1]))
	case token.NEQ:
		return m.not(n, m.compare(n, token.EQL, x, m.eval(n.Kids[1])))
	case token.EQL, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return m.compare(n, op, x, m.eval(n.Kids[1]))
	}
	return m.arithmetic(n, op, x, m.eval(n.Kids[1]))
}

// holdsFor evaluates a condition lazily, passing down what its statement wants.
func (m *machine) holdsFor(n *ir.Node, want bool, statement *ir.Node) bool {
	switch {
	case n.Op == ir.Unary && n.Token() == token.NOT:
		return !m.holdsFor(n.Kids[0], !want, statement)
	case n.Op == ir.Binary && n.Token() == token.LAND:
		return m.holdsFor(n.Kids[0], want, statement) && m.holdsFor(n.Kids[1], want, statement)
	case n.Op == ir.Binary && n.Token() == token.LOR:
		return m.holdsFor(n.Kids[0], want, statement) || m.holdsFor(n.Kids[1], want, statement)
	}
	if n.Op == ir.Binary && n.Kids[1].Op == ir.Nil && n.Kids[0].Op == ir.Var && !m.nearby() {
		// Most conditions are "err != nil" in a callee, with a known answer that nobody asks about later.
		if x := m.eval(n.Kids[0]); x.Kind != Unknown {
			return (x.Kind == Nil) == (n.Token() == token.EQL)
		}
	}
	return m.decide(m.eval(n), want, statement)
}

// nearby reports whether the frame is the root's text, the loop's, or one of their direct callees.
func (m *machine) nearby() bool {
	near := func(f *Frame) bool {
		return f != nil && (f.Func == m.plan.Target.Root || m.focus != nil && f.Func == m.focus.Frame.Func)
	}
	return near(m.frame) || near(m.frame.Parent)
}

func (m *machine) combine(n *ir.Node, op token.Token, operands ...*Value) *Value {
	v := m.derive(boolType, n, uint64(op), operands...)
	v.test = &condition{op: op, x: operands[0], y: operands[len(operands)-1]}
	return v
}

func (m *machine) not(n *ir.Node, x *Value) *Value {
	v := m.combine(n, token.NOT, x)
	if x.Known() {
		v.Kind, v.Int = Constant, 1-x.Int
	}
	return v
}

func (m *machine) compare(n *ir.Node, op token.Token, x, y *Value) *Value {
	if x.Known() && !y.Known() || x.Kind == Nil || x.Kind == Error && x.Str != "" && y.Kind != Nil || y.Taint.Has(FromFailure) && !x.Taint.Has(FromFailure) {
		x, y, op = y, x, mirrored[op]
	}
	if op == token.EQL && y.Kind != Nil && x.Type.Is(ir.Error) && x.Type.Kind == ir.Interface {
		return m.errorIs(n, x, y, false)
	}
	if x.Type.Kind == ir.Bool && y.Known() && !x.Known() {
		if y.Int == 0 {
			return m.not(n, x)
		}
		return x
	}
	v := m.derive(boolType, n, uint64(op), x, y)
	v.test = &condition{op: op, x: x, y: y, point: m.point(n)}
	if truth, known := evaluate(op, x, y); known {
		v.Kind = Constant
		if v.Taint &^= FromRandom; truth {
			v.Int = 1
		}
	} else if x.Taint.Has(FromFailure) {
		// A loop over a table makes this comparison once for each entry.
		if v.test.test = codeTest(op, x, y); y.Known() {
			v.test.point = mix(v.test.point, y.ID)
		}
	}
	return v
}

func evaluate(op token.Token, x, y *Value) (truth, known bool) {
	switch {
	case x.Known() && y.Known() && x.Type.Kind == ir.String:
		return holds(x.Str, op, y.Str), true
	case x.Known() && y.Known() && (x.Type.Kind == ir.Float || y.Type.Kind == ir.Float):
		return holds(x.Float(), op, y.Float()), true
	case x.Known() && y.Known():
		return holds(x.Int, op, y.Int), true
	case op != token.EQL:
		return false, false
	case y.Kind == Nil:
		return x.Kind == Nil, x.Kind != Unknown || x.nonNil
	case y.Known() && y.Type.Kind == ir.String && y.Str == "":
		return false, x.nonNil || x.Taint.Has(FromRandom)
	}
	return true, x == y
}

func (m *machine) arithmetic(n *ir.Node, op token.Token, x, y *Value) *Value {
	t := n.Type
	if t == ir.Untyped {
		t = x.Type
	}
	v := m.derive(t, n, uint64(op), x, y)
	if t.Kind == ir.String {
		v.Str, v.nonNil = x.template()+y.template(), x.Str != "" || y.Str != ""
		if len(v.Str) > maxText {
			v.Str = v.Str[:maxText]
		} else if x.Known() && y.Known() {
			v.settle(0, v.Str)
		}
		return v
	}
	if x.Kind != Constant || y.Kind != Constant {
		return v
	}
	if t.Kind == ir.Float {
		if result, ok := computeFloat(op, x.Float(), y.Float()); ok {
			v.settle(int64(math.Float64bits(result)), "")
		}
	} else if result, ok := computeInt(op, x.Int, y.Int); ok {
		if t.Kind == ir.Uint && result < 0 && op == token.SUB {
			result = math.MaxInt64
		}
		v.settle(result, "")
	}
	return v
}

// maxText bounds the strings that a run builds.
const maxText = 4096

// settle turns a derived value into the constant that it was computed to be.
func (v *Value) settle(number int64, text string) *Value {
	v.Kind, v.Int, v.Str = Constant, number, text
	if !v.Taint.Has(FromRandom) {
		if v.ID = mix(uint64(number), 3); text != "" {
			v.ID = hashText(text)
		}
		v.shape = v.ID
	}
	return v
}

// template returns a string with "?" for the parts that are not known.
func (v *Value) template() string {
	if v.Type.Kind == ir.String && (v.Kind == Constant || v.Str != "" && v.Node != nil && v.Node.Op != ir.Global) {
		return v.Str
	}
	return "?"
}

func computeInt(op token.Token, x, y int64) (int64, bool) {
	switch op {
	case token.ADD:
		return x + y, true
	case token.SUB:
		return x - y, true
	case token.MUL:
		return x * y, true
	case token.AND:
		return x & y, true
	case token.OR:
		return x | y, true
	case token.SHL:
		return x << uint64(y), true
	case token.SHR:
		return x >> uint64(y), true
	}
	switch {
	case y != 0 && op == token.QUO:
		return x / y, true
	case y != 0 && op == token.REM:
		return x % y, true
	}
	return 0, false
}

func computeFloat(op token.Token, x, y float64) (float64, bool) {
	switch op {
	case token.ADD:
		return x + y, true
	case token.SUB:
		return x - y, true
	case token.MUL:
		return x * y, true
	}
	return x / y, op == token.QUO && y != 0
}

func (m *machine) convert(n *ir.Node, x *Value) *Value {
	t := n.Type
	if !t.IsScalar() && (x.Type.Kind != ir.String || t.Kind == ir.Interface) {
		if x.Kind == Function && t.Name != "" {
			named := *x
			named.Type = t
			return &named
		}
		return x
	}
	v := m.derive(t, n, 0, x)
	v.ID, v.shape, v.nonNil, v.test = x.ID, x.Shape(m.time), x.nonNil, x.test
	switch from := x.Type; {
	case from.Kind == ir.String && t.Kind == ir.String:
		v.Kind, v.Str = x.Kind, x.Str
	case x.Kind != Constant || from.Kind == ir.String || t.Kind == ir.String:
	case t.Kind == ir.Float:
		v.settle(int64(math.Float64bits(x.Float())), "")
	case from.Kind != ir.Float:
		v.settle(x.Int, "")
	case math.Abs(x.Float()) < math.MaxInt64:
		v.settle(int64(x.Float()), "")
	default:
		v.settle(math.MinInt64, "") // as on amd64
	}
	return v
}
