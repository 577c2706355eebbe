package sim

import (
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
		if input.Type.Is(ir.Policy) || input.Type.Item(0).Is(ir.Policy) || input == e.Receiver && driver.Protocol == catalog.Request || isPolicyArg(e, input) {
			p.read(input, 0)
		}
	}
	for ctx := p[catalog.Context].Source; ctx != nil && ctx.Call != nil && ctx.Call.Callee != nil; ctx = ContextIn(ctx.Call.Inputs()) {
		if settings, ok := catalog.Find(catalog.Policies, ctx.Call.Callee.Name); ok { // CockroachDB's options travel in the context
			p.apply(settings, ctx.Call.Args, 0)
			if len(ctx.Call.Args) == 2 && ctx.Call.Args[1].Known() && ctx.Call.Args[1].Int == 0 {
				p[catalog.Attempts] = Knob{Source: ctx.Call.Args[1]}
			}
			break
		}
	}
	if ctx := &p[catalog.Context]; ctx.Source != nil {
		ctx.Set = LifeOf(ctx.Source).Ends()
	}
	return p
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
			if source.Kind == List || source.Kind == Nil {
				p[catalog.Attempts], p[catalog.Delay] = Knob{Set: true, Known: true, Number: float64(len(source.Items) + 1), Source: source}, Knob{Set: true}
			} else {
				p.read(source, depth+1)
			}
		default:
			p.set(setting, source)
		}
	}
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
	if knob.Known && knob.Number <= 0 && setting.ZeroLifts {
		knob = Knob{Source: source}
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
	name := origin.Str
	switch {
	case origin.Call != nil && origin.Call.Callee != nil:
		name = origin.Call.Callee.Name
	case v.function != nil && v.function.ref != nil:
		name = v.function.ref.Str
	}
	settings, listed := catalog.Find(catalog.Policies, name)
	switch call := origin.Call; {
	case listed && call != nil && depth < maxPolicyDepth:
		if call.Receiver != nil {
			p.read(call.Receiver, depth+1)
		}
		p.apply(settings, flatten(call.Args), depth)
	case listed:
		p.apply(settings, nil, depth)
	case origin.Kind == Object && isStruct:
		for _, setting := range fields {
			if !setting.Unknown && setting.Knob != catalog.Classifier {
				p.set(setting, &Value{Kind: Constant, Type: intType, Node: origin.Node})
			}
		}
	default:
		p.blur(v, fields)
	}
	for _, part := range v.Parts(latest) {
		if setting, ok := fields[part.Key]; ok && !part.Lazy {
			p.set(setting, part.Value)
		} else if part.Key == Whole && depth < maxPolicyDepth {
			p.read(part.Value, depth+1)
		}
	}
}

// blur makes unknown all that a policy which cannot be read may set.
func (p *Policy) blur(v *Value, fields map[string]catalog.Setting) {
	knobs := []catalog.Knob{catalog.Attempts, catalog.Elapsed, catalog.Delay, catalog.Factor, catalog.Jitter, catalog.Context}
	switch name := catalog.Versionless(v.Type.Name + v.Type.Item(0).Name); {
	case len(fields) > 0:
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
