package sim

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/summary"
)

var withValue = &summary.Callee{Name: "context.WithValue"}

// intrinsic makes the library calls whose exact meaning decides paths. It returns nil for others.
func (m *machine) intrinsic(e *Event, signature *ir.Type) *Value {
	switch pkg := e.Callee.Package; {
	case pkg == "errors" || strings.HasSuffix(pkg, "/errors") || strings.HasSuffix(pkg, "errors") && e.Callee.Func == nil:
		return m.errorsCall(e, signature)
	case pkg == "fmt":
		return m.format(e)
	case pkg == "context":
		return m.contextCall(e)
	case pkg == "slices":
		return m.searchList(e)
	case pkg == "math" || pkg == "math/rand" || pkg == "math/rand/v2":
		return m.mathCall(e, signature.Item(0))
	case pkg == "net/http" || pkg == catalog.RetryableHTTP:
		return m.httpCall(e, signature)
	case pkg == "time" && e.Name == "Reset" && len(e.Args) == 1:
		e.Receiver.stores = append(e.Receiver.stores, Store{Time: m.time, Key: "Reset", Value: e.Args[0]})
	case pkg == "google.golang.org/grpc/status" && e.Name == "Code" && len(e.Args) == 1 && e.Args[0].Kind == Nil:
		return m.zero(signature.Item(0), e.Node)
	case e.Receiver != nil && (e.Callee.Func == nil || e.Callee.Func.Lit == nil):
		return m.accessor(e, signature)
	}
	return nil
}

func (m *machine) errorsCall(e *Event, signature *ir.Type) *Value {
	n, args := e.Node, e.Args
	switch {
	case e.Receiver != nil:
	case e.Name == "Is" && len(args) == 2:
		return m.errorIs(n, args[0], args[1], true)
	case e.Name == "AsType" && len(args) == 1:
		found, ok := m.errorAs(n, args[0], signature.Item(0), true)
		return m.tuple(n, found, ok)
	case e.Name == "As" && len(args) == 2 && n.Op == ir.Call && len(n.Kids) == 3 && n.Kids[2].Op == ir.Addr:
		target := n.Kids[2].Kids[0]
		found, ok := m.errorAs(n, args[0], target.Type, true)
		if p := m.pointee(args[1], target.Type); p.in.Kind == Cell {
			p.in.stores = append(p.in.stores, Store{Time: m.time, Value: found})
		} else {
			m.write(p, found, target)
		}
		return ok
	case (e.Name == "Unwrap" || e.Name == "Cause") && len(args) == 1:
		if chain := args[0].Chain(); e.Name == "Cause" {
			return chain[len(chain)-1]
		} else if len(chain) > 1 {
			return chain[1]
		}
		return args[0]
	case e.Name == "Join" && len(flatten(args)) == 0:
		return m.null(errorType, n)
	case e.Name == "Join":
		errs := slices.DeleteFunc(slices.Clone(flatten(args)), func(err *Value) bool { return err.Kind == Nil })
		if len(errs) == 0 {
			return m.null(errorType, n)
		}
		return m.makeError(e, errs)
	}
	return nil
}

func (m *machine) format(e *Event) *Value {
	if e.Name != "Sprintf" && e.Name != "Errorf" || len(e.Args) == 0 {
		return nil
	}
	operands := flatten(e.Args[1:])
	var wrapped []*Value
	var text strings.Builder
	for rest := e.Args[0].template(); rest != ""; {
		before, after, found := strings.Cut(rest, "%")
		text.WriteString(before)
		verb := strings.IndexFunc(after, func(r rune) bool { return !strings.ContainsRune("+-# 0123456789.[]", r) })
		if !found || verb < 0 {
			break
		}
		if rest = after[verb+1:]; after[verb] == '%' || len(operands) == 0 {
			continue
		}
		switch operand := operands[0]; {
		case after[verb] == 'w' && operand.Kind != Nil:
			wrapped = append(wrapped, operand)
		case operand.Known() && operand.Type.IsInteger():
			text.WriteString(strconv.FormatInt(operand.Int, 10))
		default:
			text.WriteString(operand.template())
		}
		operands = operands[1:]
	}
	if e.Name == "Errorf" {
		if !e.Args[0].Known() {
			wrapped = slices.DeleteFunc(slices.Clone(operands), func(v *Value) bool { return !v.Type.Is(ir.Error) })
		}
		return m.makeError(m.record(e), wrapped)
	}
	v := m.derive(stringType, e.Node, 19, e.Args...)
	v.Str, v.nonNil = text.String()[:min(text.Len(), maxText)], true
	return v
}

func (m *machine) contextCall(e *Event) *Value {
	switch ctx := ContextIn(e.Inputs()); {
	case ctx == nil:
	case e.Name == "Err" || e.Name == "Cause":
		return m.contextError(e.Node, ctx)
	case e.Name == "Value" && len(e.Args) == 1:
		for v := ctx; v != nil && v.Call != nil; v = ContextIn(v.Call.Inputs()) {
			if v.Call.Is("context.WithValue") && v.Call.Args[1].ID == e.Args[0].ID {
				return v.Call.Args[2]
			}
		}
		v := m.derive(ir.Untyped, e.Node, 20, e.Args[0])
		v.Call = &Event{Callee: e.Callee, Receiver: ctx}
		if life := LifeOf(ctx); life.Source != nil {
			v.Call.Receiver = life.Source
		} else if !life.Detached {
			return m.null(ir.Untyped, e.Node)
		}
		return v
	}
	return nil
}

func (m *machine) contextError(n *ir.Node, ctx *Value) *Value {
	ended := m.ended(n, ctx)
	v := m.make(Unknown, errorType, n)
	v.From, v.Taint = []*Value{ctx}, FromSignal
	switch {
	case ended.Known() && ended.Int == 0:
		v.Kind = Nil
	case ended.Known() || m.signalled:
		v.Kind, v.Str, v.ID = Error, "context.Canceled", hashText("context.Canceled")
	}
	return v
}

func (m *machine) searchList(e *Event) *Value {
	if len(e.Args) != 2 || e.Args[0].Kind != List || len(e.Args[0].Items) > maxItems {
		return nil
	}
	switch e.Name {
	case "Contains":
		return m.boolean(e.Node, slices.ContainsFunc(e.Args[0].Items, func(item *Value) bool { return m.matches(e.Node, e.Args[1], item) }))
	case "ContainsFunc":
		return m.boolean(e.Node, slices.ContainsFunc(e.Args[0].Items, func(item *Value) bool {
			return m.decide(m.apply(e.Args[1], []*Value{item}, e.Node), false, e.Node)
		}))
	}
	return nil
}

var mathFunctions = map[string]func(x, y float64) float64{
	"Pow": math.Pow, "Min": math.Min, "Max": math.Max,
	"Exp2":  func(x, _ float64) float64 { return math.Exp2(x) },
	"Floor": func(x, _ float64) float64 { return math.Floor(x) },
	"Ceil":  func(x, _ float64) float64 { return math.Ceil(x) },
}

// mathCall computes with constants. A random number stands as its upper bound.
func (m *machine) mathCall(e *Event, t *ir.Type) *Value {
	if slices.ContainsFunc(e.Args, func(arg *Value) bool { return arg.Kind != Constant }) {
		return nil
	}
	v := m.derive(t, e.Node, hashText(e.Name), e.Args...)
	if compute := mathFunctions[e.Name]; compute != nil && len(e.Args) > 0 {
		return v.settle(int64(math.Float64bits(compute(e.Args[0].Float(), e.Args[len(e.Args)-1].Float()))), "")
	}
	if !e.Does.Has(catalog.Random) {
		return nil
	}
	v.ID, v.shape, v.Taint, v.Call = mix(m.made, 21), hashText(e.Name), v.Taint|FromRandom, m.record(e)
	switch {
	case e.Name == "Float64" || e.Name == "Float32":
		return v.settle(int64(math.Float64bits(1)), "")
	case len(e.Args) == 1 && t.IsInteger():
		return v.settle(e.Args[0].Int, "")
	}
	return v
}

var headerType = &ir.Type{Name: "net/http.Header", Kind: ir.Map}

// The part of a request that holds its context.
const requestContext = "ctx"

func (m *machine) httpCall(e *Event, signature *ir.Type) *Value {
	n, args := e.Node, e.Args
	switch {
	case strings.HasPrefix(e.Name, "NewRequest") && len(args) >= 3:
		request := m.make(Object, signature.Item(0), n)
		request.rest = m.make(Unknown, request.Type, n)
		set := func(key string, v *Value) {
			request.stores = append(request.stores, Store{Time: m.time, Key: key, Value: v})
		}
		if len(args) == 4 {
			set(requestContext, args[0])
			args = args[1:]
		}
		set("Method", args[0])
		set("URL", args[1])
		set("Body", args[2])
		if slices.Contains(catalog.InMemoryReaders, args[2].Type.Name) {
			m.part(request, "GetBody", ir.Untyped, nil).nonNil = true
		}
		set("Header", m.make(Object, headerType, n))
		return m.tuple(n, request, m.null(errorType, n))
	case e.Name == "FromRequest" && len(args) == 1:
		return m.tuple(n, args[0], m.null(errorType, n))
	case e.Is("net/http.Request.Context"):
		return m.part(e.Receiver, requestContext, signature.Item(0), nil)
	case e.Is("net/http.Request.WithContext") || e.Is("net/http.Request.Clone"):
		m.part(e.Receiver, "Body", bodyType, nil) // the copy shares it
		copied := m.copyOf(e.Receiver, n)
		copied.stores = append(copied.stores, Store{Time: m.time, Key: requestContext, Value: args[0]})
		return copied
	case (e.Is("net/http.Header.Set") || e.Is("net/http.Header.Add")) && len(args) == 2:
		m.write(place{in: e.Receiver, key: indexKey(args[0]), index: args[0]}, args[1], n)
		return args[1]
	case e.Is("net/http.Header.Get") && len(args) == 1:
		return e.Receiver.Get(indexKey(args[0]), latest)
	case e.Name == "DefaultRetryPolicy" || e.Name == "ErrorPropagatedRetryPolicy":
		return m.tuple(n, m.testWith(n, catalog.ServerOrTransport, args[1:]...), m.null(errorType, n))
	}
	return nil
}

// accessor reads GetX and SetX on an opaque receiver as its field X.
func (m *machine) accessor(e *Event, signature *ir.Type) *Value {
	r := e.Receiver
	if len(e.Name) <= 3 || e.Callee.Listed || r.Kind != Object && r.Kind != Unknown || r.Taint.Has(FromFailure) {
		return nil
	}
	isData := r.Type.Kind != ir.Interface || r.Type.Is(ir.Versioned)
	switch verb, field := e.Name[:3], e.Name[3:]; {
	case verb == "Get" && isData && len(e.Args) == 0 && len(signature.Items) == 1 && !signature.Items[0].Is(ir.Error|ir.Tx):
		return m.part(r, field, signature.Items[0], nil)
	case verb == "Set" && isData && len(e.Args) == 1 && len(signature.Items) == 0:
		m.write(place{in: r, key: field}, e.Args[0], e.Node)
		return e.Args[0]
	}
	return nil
}
