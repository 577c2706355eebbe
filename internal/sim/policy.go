package sim

import (
	"math"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// Policy is how a library driver is configured at one call.
type Policy [catalog.Knobs]Knob

// Knob is one setting of a Policy. The zero Knob has no effect.
type Knob struct {
	// Set says that it has an effect; Known, that Number tells which.
	Set, Known bool
	Number     float64
	// Source is the argument or field that set or lifted it, unless it is a default.
	Source *Value
}

// policyOf reads the settings of a driver's call.
func policyOf(e *Event, driver *catalog.Driver) *Policy {
	p := new(Policy)
	p.apply(driver.Settings, e.Args, 0)
	for _, input := range e.Inputs() {
		if input.Type.Is(ir.Policy) || input.Type.Item(0).Is(ir.Policy) || isOption(input) || isPolicyArg(e, input) {
			p.read(input, 0)
		}
	}
	if driver.Protocol == catalog.Request {
		p.readRequest(e)
	}
	for ctx := p[catalog.Context].Source; ctx != nil && ctx.Call != nil && ctx.Call.Callee != nil; ctx = ContextIn(ctx.Call.Inputs()) {
		if settings, ok := catalog.Find(catalog.Policies, ctx.Call.Callee.Name); ok { // CockroachDB's options travel in the context
			p.apply(settings, ctx.Call.Args, 0)
			break
		}
	}
	p.settleContext()
	if elapsed := p[catalog.Elapsed]; elapsed.Known && elapsed.Number <= 0 { // the time is up after the first attempt
		p[catalog.Attempts] = Knob{Set: true, Known: true, Number: 1}
	}
	return p
}

// PolicyOfPacer reads the settings behind a call of a pacer.
func PolicyOfPacer(e *Event, pacer catalog.Pacer) *Policy {
	p := new(Policy)
	p.apply(pacer.Settings, nil, 0)
	p.read(e.Receiver, 0)
	p.settleContext()
	return p
}

// settleContext keeps the context only if it can end.
func (p *Policy) settleContext() {
	if ctx := &p[catalog.Context]; ctx.Source != nil {
		ctx.Set = LifeOf(ctx.Source).Ends()
	}
}

// readRequest applies the client behind a standard one, and the context of the request.
func (p *Policy) readRequest(e *Event) {
	if e.Receiver != nil && !e.Receiver.Type.Is(ir.Policy) {
		p.read(e.Receiver, 0)
	}
	for _, arg := range e.Args {
		if ctx := arg.Get(requestContext, latest); ctx != nil && ctx.Type.Is(ir.Context) {
			p[catalog.Context] = Knob{Set: true, Source: ctx}
		}
	}
}

// originName names the call, variable or function that a value comes from.
func originName(v *Value) string {
	switch origin := v.Original(); {
	case origin.Call != nil && origin.Call.Callee != nil:
		return origin.Call.Callee.Name
	case v.function != nil && v.function.ref != nil:
		return v.function.ref.Str
	default:
		return origin.Str
	}
}

// isOption recognizes an option whose type is not exported, as Firestore's are not.
func isOption(v *Value) bool {
	_, listed := catalog.Find(catalog.Policies, originName(v))
	return listed && !v.Type.Is(ir.Context)
}

// isPolicyArg recognizes a home-made policy, which only the parameter's type shows to be one.
func isPolicyArg(e *Event, input *Value) bool {
	family := e.Callee.Driver
	return family != nil && len(e.Args) > 1 && input == e.Args[1] &&
		(family.Family == catalog.Backoff4 || family.Family == catalog.Sethvargo && len(family.Settings) == 1)
}

const maxPolicyDepth = 12

func (p *Policy) apply(settings []catalog.Setting, args []*Value, depth int) {
	for _, setting := range settings {
		var source *Value
		if setting.Arg > len(args) {
			continue
		} else if setting.Arg > 0 {
			source = args[setting.Arg-1]
		}
		switch setting.Knob {
		case catalog.Inner:
			for _, inner := range args[setting.Arg-1:] {
				if inner == source || inner.Type.Is(ir.Policy) && inner.Type.Name == source.Type.Name || inner.Type.Kind == ir.FuncKind && source.Type.Kind == ir.FuncKind {
					p.read(inner, depth+1)
				}
			}
		case catalog.Curve:
			var curve Policy
			curve.read(source, depth+1)
			copy(p[catalog.Delay:catalog.Context], curve[catalog.Delay:catalog.Context])
			if curve[catalog.Attempts].Set { // a home-made curve may stop by itself
				p[catalog.Attempts] = curve[catalog.Attempts]
			}
		case catalog.Waits:
			p.readWaits(source, depth)
		case catalog.Factory:
			p.readFactory(source, depth)
		default:
			p.set(setting, source)
		}
	}
}

// readWaits applies a slice of pauses. The last one is a ceiling too, as an endless retry repeats it.
func (p *Policy) readWaits(waits *Value, depth int) {
	if waits.Kind == List || waits.Kind == Nil {
		p[catalog.Attempts] = Knob{Set: true, Known: true, Number: float64(len(waits.Items) + 1), Source: waits}
		p[catalog.Delay] = Knob{Set: true, Source: waits}
		return
	}
	p.read(waits, depth+1)
	if count, factor := p[catalog.Attempts], p[catalog.Factor]; count.Known && factor.Known && !p[catalog.MaxDelay].Set {
		p[catalog.MaxDelay] = Knob{Set: true, Known: p[catalog.Delay].Known, Number: p[catalog.Delay].Number * math.Pow(factor.Number, count.Number-2)}
	}
}

// readFactory applies the listed constructors whose results a function literal returns.
func (p *Policy) readFactory(factory *Value, depth int) {
	if factory.Literal() == nil {
		return
	}
	factory.Literal().Walk(func(n *ir.Node) bool {
		if n.Op == ir.Return && len(n.Kids) == 1 && n.Kids[0].Op == ir.Call {
			settings, _ := catalog.Find(catalog.Policies, n.Kids[0].Kids[0].Str)
			p.apply(settings, nil, depth+1)
		}
		return true
	})
}

func (p *Policy) set(setting catalog.Setting, source *Value) {
	knob := Knob{Set: true, Source: source}
	switch {
	case setting.Unknown:
	case source == nil:
		knob.Known, knob.Number = true, setting.Value
	case source.Kind == Nil:
		knob.Set = false
	case source.Kind == Constant:
		knob.Known, knob.Number = true, source.Float()+setting.Plus
	}
	switch zero := setting.Zero; {
	case !knob.Known:
	case zero == catalog.ZeroLifts && knob.Number <= 0, zero == catalog.ZeroLiftsLessOnce && knob.Number == setting.Plus:
		knob = Knob{Source: source}
	case zero == catalog.ZeroKeeps && knob.Number <= 0:
		return
	case zero == catalog.ZeroOnce, zero == catalog.ZeroLiftsLessOnce:
		knob.Number = max(knob.Number, 1)
	}
	p[setting.Knob] = knob
}

// read applies a value that stands for a policy or an option.
func (p *Policy) read(v *Value, depth int) {
	if v.Kind == List || v.Kind == Nil {
		for _, item := range v.Items {
			p.read(item, depth+1)
		}
		return
	}
	fields, isStruct := catalog.Find(catalog.PolicyFields, v.Type.Name)
	origin := v.Original()
	settings, listed := catalog.Find(catalog.Policies, originName(v))
	isLiteral := origin.Kind == Object && isStruct
	switch call := origin.Call; {
	case listed && call != nil && depth < maxPolicyDepth:
		if call.Receiver != nil {
			p.read(call.Receiver, depth+1)
		}
		last := max(len(call.Args)-1, 0) // only the last argument can be variadic
		p.apply(settings, slices.Concat(call.Args[:last], flatten(call.Args[last:])), depth)
	case listed:
		p.apply(settings, nil, depth)
	case isLiteral:
		for _, setting := range fields {
			if setting.Arg == 0 && !setting.Unknown {
				p.set(setting, nil)
			} else if !setting.Unknown && setting.Knob != catalog.Classifier {
				p.set(setting, &Value{Kind: Constant, Type: intType, Node: origin.Node})
			}
		}
	default:
		p.blur(v, fields)
	}
	for _, part := range slices.Backward(v.Parts(latest)) {
		switch setting, ok := fields[part.Key]; {
		case part.Key == Whole && depth < maxPolicyDepth:
			p.read(part.Value, depth+1)
			isLiteral = false
		case !ok || part.Lazy || part.Key == Whole:
		case isLiteral && setting.Needs != "" && v.Get(setting.Needs, latest) == nil:
			p[setting.Knob] = Knob{}
		default:
			p.set(setting, part.Value)
		}
	}
}

// blur makes unknown all that a policy which cannot be read may set.
func (p *Policy) blur(v *Value, fields map[string]catalog.Setting) {
	knobs := []catalog.Knob{catalog.Attempts, catalog.Elapsed, catalog.Delay, catalog.Factor, catalog.Jitter, catalog.Context}
	switch name := catalog.Versionless(v.Type.Name + v.Type.Item(0).Name); {
	case len(fields) > 1: // the fields are all that there is to it
		knobs = knobs[:0]
		for _, setting := range fields {
			knobs = append(knobs, setting.Knob)
		}
	case v.Type.Kind == ir.FuncKind && !v.Type.Is(ir.Policy):
		knobs = knobs[2:5]
	case !strings.Contains(strings.ToLower(catalog.Last(name)), "backoff") && !strings.HasPrefix(name, "github.com/cenkalti"):
		knobs = append(knobs, catalog.Classifier)
	}
	for _, knob := range knobs {
		if knob != catalog.Context || !p[knob].Set {
			p[knob] = Knob{Set: true}
		}
	}
}
