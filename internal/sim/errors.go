package sim

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// TestKind is a way of looking at an error.
type TestKind uint8

// The kinds.
const (
	// Unreadable is a test whose meaning is not known.
	Unreadable TestKind = iota
	// IsNamed compares with the sentinel, or asks the predicate, called Name.
	IsNamed
	// HasType looks for the type called Name.
	HasType
	// HasCode compares a string with Name; HasNumber and HasGRPCCode compare a number, by Op, with Number.
	HasCode
	HasNumber
	HasGRPCCode
	// HasText looks for Name in the message.
	HasText
	// Aside looks at something that does not tell one kind of failure from another.
	Aside
)

// Test is a question about the failure.
type Test struct {
	Kind TestKind
	Name string
	// Message is a sentinel's text, if known.
	Message string
	Op      token.Token
	Number  int64
	// Divisor is set where the number is divided first, as in code/100.
	Divisor int64
	// Sentinel is set for an error variable, as opposed to a predicate.
	Sentinel bool
	// Against is the constant or sentinel in the source.
	Against *Value
	// HiddenBy is the call, if any, that cut the failure out of the error's chain.
	HiddenBy *Value
}

// Holds answers the test for a failure of the catalog.
func (t *Test) Holds(f *catalog.Failure) (truth, known bool) {
	switch t.Kind {
	case IsNamed:
		return slices.Contains(f.Names, t.Name), t.Sentinel || t.Listed()
	case HasType:
		return slices.Contains(f.Types, t.Name), true
	case HasCode:
		return slices.Contains(f.Codes, t.Name) || f.Text != "" && f.Text == t.Name, true
	case HasText:
		return strings.Contains(strings.ToLower(f.Text), strings.ToLower(t.Name)) || f.Status != 0 && t.Name == strconv.FormatInt(f.Status, 10), true
	case HasGRPCCode:
		const unknownCode = 2
		if f.GRPC == 0 {
			return holds(unknownCode, t.Op, t.Number), true
		}
		return holds(f.GRPC, t.Op, t.Number), true
	case HasNumber:
		if f.Status != 0 || len(f.Numbers) == 0 {
			return holds(f.Status/max(t.Divisor, 1), t.Op, t.Number), true
		}
		return slices.ContainsFunc(f.Numbers, func(n int64) bool { return holds(n, t.Op, t.Number) }), true
	}
	return false, false
}

// identifies reports whether an error that passes the test can pass no other of its kind.
func (t *Test) identifies() bool { return t.Kind == IsNamed && t.Sentinel }

// Readable reports whether the test can be answered for the failures of the catalog.
func (t *Test) Readable() bool {
	return t.Kind != Unreadable && (t.Kind != IsNamed || t.Sentinel || t.Listed())
}

// Listed reports whether the test picks out some failure of the catalog.
func (t *Test) Listed() bool {
	return slices.ContainsFunc(catalog.Failures, func(f catalog.Failure) bool {
		if t.Kind == IsNamed {
			return slices.Contains(f.Names, t.Name)
		}
		truth, _ := t.Holds(&f)
		return truth
	})
}

// String names what the test looks for.
func (t *Test) String() string {
	switch {
	case t.Against != nil && t.Against.Node != nil && t.Against.Node.Aux != "" && t.Kind == HasGRPCCode:
		return catalog.Short(t.Against.Node.Aux)
	case t.Kind == HasNumber || t.Kind == HasGRPCCode:
		if t.Op == token.EQL {
			return strconv.FormatInt(t.Number, 10)
		}
		return t.Op.String() + strconv.FormatInt(t.Number, 10)
	case t.Kind == HasText:
		return strconv.Quote(t.Name)
	case t.Kind == HasCode:
		return strings.Trim(strconv.Quote(t.Name), `"`)
	}
	return catalog.Short(t.Name)
}

// failure returns the error of a call that the plan makes fail.
func (m *machine) failure(e *Event) *Value {
	v := m.make(Error, errorType, e.Node)
	v.ID, v.shape, v.Taint, v.Call = mix(e.Key, 16), 0, FromFailure, e
	return v
}

// IsFailure reports whether the value is the very error that the failed call returned.
func (v *Value) IsFailure() bool { return v.Kind == Error && v.Call != nil && v.Call.Failed }

// makeError returns a new error. Those among its inputs that it wraps go in Items.
func (m *machine) makeError(e *Event, wrapped []*Value) *Value {
	v := m.derive(errorType, e.Node, uint64(e.Node.ID), e.Inputs()...)
	v.Kind, v.Call, v.Items = Error, e, wrapped
	return v
}

// Chain returns an error and those that it wraps.
func (v *Value) Chain() []*Value {
	chain := []*Value{v}
	for i := 0; i < len(chain) && len(chain) < maxItems; i++ {
		inner := chain[i].Items
		if chain[i].Kind == Object {
			for _, part := range chain[i].Parts(latest) {
				inner = append(inner[:len(inner):len(inner)], part.Value)
			}
		}
		for _, item := range inner {
			if (item.Type.Is(ir.Error) || item.Kind == List) && item.Kind != Nil && !slices.Contains(chain, item) {
				chain = append(chain, item)
			}
		}
	}
	return chain
}

// ask returns the unknown answer to a test of the failure.
func (m *machine) ask(n *ir.Node, failure *Value, test *Test) *Value {
	salt := mix(hashText(test.Name), uint64(test.Kind))
	v := m.derive(boolType, n, salt, failure)
	v.test = &condition{point: mix(m.point(n), salt), test: test}
	return v
}

// answer returns the known answer to a test, and keeps the test for the record.
func (m *machine) answer(n *ir.Node, err *Value, truth bool, test *Test) *Value {
	v := m.boolean(n, truth, err)
	v.test = &condition{test: test}
	if !truth && err.Taint.Has(FromFailure) {
		for _, link := range err.Chain() {
			if link.Kind == Error && len(link.Items) == 0 && link.Call != nil &&
				slices.ContainsFunc(link.From, printsFailure) {
				test.HiddenBy = link
			}
		}
	}
	return v
}

// printsFailure reports whether an operand of a message is the failure or its text.
func printsFailure(v *Value) bool {
	if v.Call != nil && v.Call.Name == "Error" && v.Call.Receiver != nil {
		v = v.Call.Receiver
	}
	return slices.ContainsFunc(v.Chain(), (*Value).IsFailure)
}

func (m *machine) errorIs(n *ir.Node, err, target *Value, unwrap bool) *Value {
	test := &Test{Kind: IsNamed, Name: catalog.Versionless(target.Str), Sentinel: true, Against: target}
	switch {
	case target.Kind == Nil:
		return m.compare(n, token.EQL, err, target)
	case target.Known() && target.Node != nil && target.Node.Aux != "":
		test.Name = catalog.Versionless(target.Node.Aux)
	case target.Kind == Object && target.Get("Number", latest) != nil:
		test = &Test{Kind: HasNumber, Op: token.EQL, Number: target.Get("Number", latest).Int, Against: target}
	case target.Kind != Error || target.Str == "":
		test = &Test{Kind: Unreadable, Name: strconv.FormatUint(target.ID, 36)}
	case len(target.From) > 0 && len(target.From[0].From) > 0:
		test.Message, _ = target.From[0].From[0].Text()
	}
	chain := err.Chain()
	if !unwrap {
		chain = chain[:1]
	}
	if slices.ContainsFunc(chain, func(link *Value) bool { return link.ID == target.ID && link.Kind != Nil }) {
		return m.answer(n, err, true, test)
	}
	for _, link := range chain {
		if link.IsFailure() || link.Kind == Unknown && link.Taint.Has(FromFailure) {
			return m.ask(n, link, test)
		}
		if link.Kind == Unknown && !m.isNil(link, n) || test.Kind == Unreadable && link.Kind != Nil && link.Kind != Unknown {
			return m.derive(boolType, n, 17, link, target)
		}
	}
	return m.answer(n, err, false, test)
}

// errorAs looks for a type in an error, and returns what it finds and whether it does.
func (m *machine) errorAs(n *ir.Node, err *Value, t *ir.Type, unwrap bool) (found, ok *Value) {
	test := &Test{Kind: HasType, Name: catalog.Versionless(t.Name)}
	chain := err.Chain()
	if !unwrap {
		chain = chain[:1]
	}
	for _, link := range chain {
		if link.Kind == Object && (link.Type.Name == t.Name || t.Kind == ir.Interface) || t.Name == "error" && link.Kind != Nil {
			return link, m.answer(n, err, true, test)
		}
		if link.IsFailure() || link.Kind == Unknown && !m.isNil(link, n) || link.Kind == Error && link.Call != nil && link.Call.Callee != nil && !link.Call.Callee.Listed && len(link.Items) == 0 {
			found = m.part(link, "("+t.Name, t, n)
			found.nonNil = true
			if !link.Taint.Has(FromFailure) {
				return found, m.derive(boolType, n, 18, found)
			}
			return found, m.ask(n, link, test)
		}
	}
	return m.zero(t, n), m.answer(n, err, false, test)
}

// codeTest describes the comparison of a part of the failure with a constant.
func codeTest(op token.Token, x, y *Value) *Test {
	switch text, isText := y.Text(); {
	case y.Kind == Nil || catalog.DetailWords.In(x.Key):
		return &Test{Kind: Aside}
	case isText && op == token.EQL:
		return &Test{Kind: HasCode, Name: text, Against: y}
	case y.Known() && y.Type.Name == catalog.GRPCCode:
		return &Test{Kind: HasGRPCCode, Op: op, Number: y.Int, Against: y}
	case y.Known() && y.Type.IsInteger() && y.Int < 100 && x.Call != nil && x.Call.Failed:
		return nil // a count that the failed call returned
	case y.Known() && y.Type.IsInteger() && !y.Type.Is(ir.Duration) && (x.Node == nil || x.Node.Op != ir.Builtin):
		test := &Test{Kind: HasNumber, Op: op, Number: y.Int, Against: y}
		if x.Node != nil && x.Node.Op == ir.Binary && x.Node.Token() == token.QUO && len(x.From) == 2 && x.From[1].Known() {
			test.Divisor = x.From[1].Int
		}
		return test
	case y.Kind == Unknown && y.Str != "" && y.Node != nil && y.Node.Op == ir.Global && op == token.EQL:
		return &Test{Kind: IsNamed, Name: catalog.Versionless(y.Str), Sentinel: true, Against: y}
	}
	return nil
}

// predicateTest describes an opaque call that says yes or no to the failure.
func predicateTest(e *Event) *Test {
	if e.Callee == nil || e.Failed {
		return nil
	}
	text := slices.IndexFunc(e.Args, func(arg *Value) bool { return arg.Known() && arg.Type.Kind == ir.String })
	switch name := catalog.Versionless(e.Callee.Name); {
	case e.Callee.Package == "strings" && len(e.Args) == 2 && e.Args[1].Known():
		if e.Name == "EqualFold" || len(e.Args[1].Str) == 2 {
			return &Test{Kind: HasCode, Name: e.Args[1].Str, Against: e.Args[1]}
		}
		return &Test{Kind: HasText, Name: e.Args[1].Str, Against: e.Args[1]}
	case len(e.Results) > 1:
		return nil
	case text >= 0:
		return &Test{Kind: HasCode, Name: e.Args[text].Str, Against: e.Args[text]}
	case len(e.Args) == 0:
		return &Test{Kind: IsNamed, Name: "method." + e.Name}
	case len(e.Inputs()) == 1:
		return &Test{Kind: IsNamed, Name: name}
	}
	return nil
}

// handleError makes the calls that only wrap, make or look at errors. It returns nil for others.
func (m *machine) handleError(e *Event, signature *ir.Type) *Value {
	var errs []*Value
	given := e.Node.Op == ir.Call && slices.ContainsFunc(e.Node.Kids[1:], func(arg *ir.Node) bool { return arg.Type.Is(ir.Error) })
	for _, arg := range flatten(e.Args) {
		if arg.Type.Is(ir.Error) {
			if given = true; arg.Kind != Nil {
				errs = append(errs, arg)
			}
		}
	}
	if len(signature.Items) != 1 {
		return nil
	}
	makes := e.Callee != nil && e.Callee.MakesError
	switch result := signature.Items[0]; {
	case result.Kind == ir.Bool && given && len(errs) == 0 && len(e.Inputs()) == 1:
		return m.boolean(e.Node, false) // no predicate accepts nil
	case result.Kind == ir.Bool && len(errs) == 1 && len(e.Inputs()) == 1 && e.Callee != nil && e.Callee.Listed:
		if hidden := m.answer(e.Node, errs[0], false, predicateTest(e)); hidden.test.test != nil && hidden.test.test.HiddenBy != nil {
			return hidden
		}
		return nil
	case !result.Is(ir.Error) && !isMarker(e) || makes && !given && len(e.Args) > 0 && e.Args[0].Type.Kind == ir.SliceKind:
		return nil // an aggregate of no errors is nil
	case e.Does.Has(catalog.Pauses) || !makes && (!given || ContextIn(e.Args) != nil || e.Receiver != nil && !e.Does.Has(catalog.Pure) && e.Node.Kids[0].Is(ir.Dynamic)):
		return nil
	case given && len(errs) == 0 && (!makes || catalog.Verb(e.Name) != "new" && catalog.Verb(e.Name) != "errorf"):
		return m.null(result, e.Node)
	case len(errs) == 1 && errs[0].Kind == Unknown && !makes:
		return errs[0]
	case len(errs) == 1 && errs[0].Kind == Unknown && m.isNil(errs[0], e.Node):
		return m.null(result, e.Node)
	}
	e.Does = catalog.Pure
	return m.makeError(m.record(e), errs)
}

func isMarker(e *Event) bool {
	if e.Callee == nil {
		return false
	}
	_, ok := catalog.Find(catalog.Markers, e.Callee.Name)
	return ok
}
