package sim

import (
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// Request is what an HTTP call sends.
type Request struct {
	// Method is nil if it cannot be told. URL has "?" for its unknown parts.
	Method *Value
	URL    string
	// Message is the *http.Request, if the call is given one.
	Message, Body *Value
}

// classify works out what an opaque call does from its arguments: its transaction, SQL or HTTP request.
func (m *machine) classify(e *Event, signature *ir.Type) {
	if len(signature.Items) == 2 && signature.Items[0].Name == ir.HTTPResponse && e.Does.Has(catalog.Remote) &&
		slices.ContainsFunc(e.Args, func(arg *Value) bool { return arg.Type.Name == ir.HTTPRequest }) {
		e.Does = catalog.Calls["net/http.Client.Do"]
	}
	if e.Does.Has(catalog.HTTP) {
		m.classifyRequest(e)
		return
	}
	if signature.Item(0).Kind == ir.Chan && ContextIn(e.Args) != nil && e.Callee != nil && !e.Callee.Listed {
		e.Does |= catalog.Remote // its failures come on the channel
	}
	if e.Does == catalog.Pure && ContextIn(e.Args) != nil && signature.Item(len(signature.Items)-1).Is(ir.Error) && (e.Callee == nil || !e.Callee.Listed) {
		e.Does = catalog.Remote // whatever its name, what takes a context asks someone else
	}
	if e.Does.Has(catalog.Sends) && (e.Callee == nil || !e.Callee.Listed) && !e.Does.Has(catalog.Carries) && len(signature.Items) > 1 && ContextIn(e.Args) == nil && !catalog.PlainSends[catalog.Verb(e.Name)] {
		e.Does &^= catalog.Sends // TransferFromBlob makes a transfer, but not at the bank
	}
	if r := e.Receiver; r != nil && e.Callee != nil && (r.Kind == Error || r.Type.Is(ir.Error) || e.Name == "Unwrap" || e.Name == "Cause") && !r.Type.Is(ir.Carrier) {
		e.Does = catalog.Pure // it only looks at an error
	}
	e.Tx = transactionOf(e)
	switch verb := catalog.Verb(e.Name); {
	case e.Callee != nil && e.Callee.Listed && e.Does.Has(catalog.Idempotent|catalog.Sends):
	case signature.Item(0).Is(ir.Tx) && e.Does.Has(catalog.Remote) && !e.Does.Has(catalog.Loads):
		e.Does = catalog.Remote | catalog.Begins
	case e.Tx != nil && verb == "commit":
		e.Does = e.Does&catalog.Carries | catalog.Remote | catalog.Commits
	case e.Tx != nil && verb == "rollback":
		e.Does = e.Does&catalog.Carries | catalog.RollsBack
	case e.Name == "Invoke" && len(e.Args) > 2 && strings.HasPrefix(e.Args[1].Str, "/"): // a gRPC method, by its path
		method := e.Args[1].Str[strings.LastIndexByte(e.Args[1].Str, '/')+1:]
		e.Does = catalog.Remote | catalog.Verbs[catalog.Verb(method)]&(catalog.Loads|catalog.Saves|catalog.Creates|catalog.Sends)
	case e.Does.Has(catalog.Remote | catalog.Iterates):
		m.classifyStatement(e, verb)
	}
	if e.Does.Has(catalog.Saves) && catalog.Verb(e.Name) == "update" && slices.ContainsFunc(e.Args, func(arg *Value) bool { return arg.Type.Is(ir.Versioned) }) {
		e.Does |= catalog.Guarded
	}
	if e.Does.Has(catalog.Begins) && !signature.Item(0).Is(ir.Tx) && !e.Does.Has(catalog.Carries) && e.Receiver != nil && e.Callee != nil && e.Callee.Listed {
		e.Receiver.Tx = &Tx{ID: mix(m.made, 15), Born: m.time + 1, Begin: e, Handle: e.Receiver} // xorm turns the session into one
	}
}

func (m *machine) classifyStatement(e *Event, verb string) {
	e.SQL = statementOf(e)
	const storage = catalog.Loads | catalog.Saves | catalog.Creates | catalog.Sends | catalog.Streams
	switch kind := e.SQL.Kind; {
	case kind == sqltext.None:
	case verb == "prepare":
		e.SQL = sqltext.Statement{}
	case kind == sqltext.Select:
		e.Does = e.Does&^storage | catalog.Loads
	case e.SQL.Writes():
		if e.Does = e.Does&^(storage&^catalog.Loads) | catalog.Saves; kind == sqltext.Insert && !e.SQL.Upsert {
			e.Does |= catalog.Creates
		}
		if e.SQL.Versioned {
			e.Does |= catalog.Guarded
		}
	}
}

// maxChain is how many calls of a query builder are read.
const maxChain = 12

// statementOf finds the SQL text among a call's arguments or in the chain of calls
// that built its receiver. For an ORM, it puts a statement together from the chain.
func statementOf(e *Event) sqltext.Statement {
	var built sqltext.Statement
	orm := e.Does.Has(catalog.Carries) && e.Callee != nil && e.Callee.Listed
	for call, i := e, 0; call != nil && i < maxChain; i++ {
		for _, text := range textsIn(call.Args) {
			if statement := sqltext.Parse(text); statement.Kind != sqltext.None {
				// A part of the text that is not known may be a subquery.
				statement.Computed = statement.Computed || slices.ContainsFunc(call.Args, func(arg *Value) bool { return arg.Str == text && !arg.Known() })
				return statement
			}
			lower := strings.ToLower(text)
			built.Accumulates = built.Accumulates || sqltext.Accumulates(text)
			built.Upsert = built.Upsert || strings.Contains(lower, "conflict") || strings.Contains(lower, "duplicate") || strings.Contains(lower, "ignore")
			built.Versioned = built.Versioned || call.Name == "Where" && catalog.VersionWords.In(text)
			built.Keyed = built.Keyed || slices.ContainsFunc(strings.Fields(text), catalog.IsKeyName)
		}
		name := strings.TrimPrefix(call.Name, "New")
		built.Upsert = built.Upsert || strings.Contains(name, "Conflict") || name == "Clauses" || name == "Ignore"
		if kind := builders[name]; kind != sqltext.None && (orm || call != e && catalog.Verb(e.Name) == "exec") {
			built.Kind = kind
		}
		if built.Table == "" && len(call.Args) > 0 && (name == "Model" || name == "Table" || builders[name] != sqltext.None) {
			if built.Table = catalog.Last(call.Args[0].Type.Name); call.Args[0].Known() && name != "Update" {
				built.Table = call.Args[0].Str
			}
		}
		if call.Receiver == nil {
			break
		}
		if call = call.Receiver.Original().Call; call != nil && call.IsOperation() && catalog.Verb(call.Name) != "prepare" {
			break
		}
	}
	if built.Kind == sqltext.None {
		return sqltext.Statement{}
	}
	return built
}

var builders = map[string]sqltext.Kind{
	"Insert": sqltext.Insert, "Create": sqltext.Insert, "CreateInBatches": sqltext.Insert,
	"Update": sqltext.Update, "Updates": sqltext.Update, "UpdateColumn": sqltext.Update, "UpdateColumns": sqltext.Update, "Save": sqltext.Update,
	"Delete": sqltext.Delete,
	"Select": sqltext.Select, "First": sqltext.Select, "Take": sqltext.Select, "Find": sqltext.Select, "Count": sqltext.Select, "Last": sqltext.Select,
}

// textsIn returns the strings among the arguments, and those that they wrap.
func textsIn(args []*Value) []string {
	var texts []string
	var collect func(v *Value, depth int)
	collect = func(v *Value, depth int) {
		if v.Type.Kind == ir.String && v.template() != "?" {
			texts = append(texts, v.Str)
			return
		}
		if depth == 0 || v.Type.Is(ir.Context) {
			return
		}
		if call := v.Original().Call; call != nil && !call.IsOperation() {
			for _, arg := range call.Args {
				collect(arg, depth-1)
			}
		}
		for _, part := range v.Parts(latest) {
			if part.Key == "SQL" || v.Type.Kind == ir.Map && part.Value.Call != nil {
				collect(part.Value, depth-1)
			}
		}
	}
	for _, arg := range args {
		collect(arg, 2)
	}
	return texts
}

// transactionOf finds the transaction that a call's receiver or arguments hold.
func transactionOf(e *Event) *Tx {
	var find func(v *Value, depth int) *Tx
	find = func(v *Value, depth int) *Tx {
		if v.Tx != nil || depth == 0 || v.Kind != Object {
			return v.Tx
		}
		for _, part := range v.Parts(latest) {
			if tx := find(part.Value, depth-1); tx != nil && !part.Value.Type.Is(ir.Context) {
				return tx
			}
		}
		return nil
	}
	var ambient *Tx
	for _, input := range e.Inputs() {
		if tx := find(input, 2); tx != nil && !input.Type.Is(ir.Context) {
			return tx
		} else if tx != nil {
			ambient = tx
		}
	}
	// A transaction in a context reaches only code that looks for it there.
	if ambient != nil && e.Callee != nil && (ambient.inContext && strings.Contains(e.Callee.Package, "mongo") ||
		e.Callee.Package == "context" || e.Callee.Func != nil || e.Node.Op == ir.Call && e.Node.Kids[0].Is(ir.Dynamic) && !e.Does.Has(catalog.Sends)) {
		return ambient
	}
	return nil
}

// transactionBody returns the callback that a call runs once, in a transaction.
func transactionBody(e *Event) *Value {
	if e.Does.Has(catalog.Defers) || !e.Does.Has(catalog.Remote|catalog.Transacts) {
		return nil
	}
	for _, arg := range e.Args {
		if arg.Type.Kind == ir.FuncKind && arg.Kind != Nil && (arg.Type.Is(ir.TakesTx) || e.Does.Has(catalog.Transacts)) {
			return arg
		}
	}
	return nil
}

// transact begins a transaction, runs the callback in it and ends it. It returns the error.
func (m *machine) transact(e *Event, callback *Value) *Value {
	signature := &ir.Type{Kind: ir.FuncKind, Items: []*ir.Type{errorType}}
	step := func(name string, does catalog.Action, tx *Tx) (*Event, *Value) {
		event := &Event{Kind: Called, Node: e.Node, Name: name, Does: does, Tx: tx, Implicit: true}
		return event, m.perform(event, signature)
	}
	begin, err := step("Begin", catalog.Remote|catalog.Begins, e.Tx)
	if err.Kind != Nil {
		return err
	}
	tx := &Tx{ID: mix(m.made, 15), Born: begin.Time, Begin: begin, Outer: e.Tx, Managed: true}
	result := m.apply(callback, m.callbackArgs(e, callback, tx), e.Node)
	e.Results = result.Items
	if err = lastOf(result); err.Type.Is(ir.Error) && !m.isNil(err, e.Node) {
		step("Rollback", catalog.RollsBack, tx)
		return err
	}
	_, err = step("Commit", catalog.Remote|catalog.Commits, tx)
	return err
}

// callbackArgs makes up the arguments that a library passes to a callback.
func (m *machine) callbackArgs(e *Event, callback *Value, tx *Tx) []*Value {
	var params []*ir.Node
	switch f := callback.function; {
	case f == nil:
	case f.lit != nil:
		params = f.lit.Kids[0].Kids
	default:
		if fn := m.index.Callee(f.ref).Func; fn != nil && fn.Lit != nil {
			params = fn.Lit.Kids[0].Kids[min(len(f.ref.Kids), len(fn.Lit.Kids[0].Kids)):]
		}
	}
	args := make([]*Value, len(params))
	for i, param := range params {
		v := m.make(Unknown, param.Type, param)
		v.nonNil, args[i] = true, v
		if ctx := ContextIn(e.Args); ctx != nil && param.Type.Is(ir.Context) {
			v.From, v.Call = []*Value{ctx}, &Event{Callee: withValue, Args: []*Value{ctx, v, v}}
			if len(params) > 1 || tx == nil {
				v.Tx = ctx.Tx
				continue
			}
			tx.inContext = true
		}
		if tx != nil && !param.Type.IsScalar() {
			v.Tx, tx.Handle = tx, v
		}
	}
	if len(params) == 0 && tx != nil && callback.Literal() == nil {
		handle := m.make(Unknown, ir.Untyped, e.Node)
		handle.Tx = tx
		return []*Value{handle}
	}
	return args
}

func (m *machine) classifyRequest(e *Event) {
	request := &Request{}
	e.Request = request
	for _, arg := range e.Args {
		switch {
		case strings.HasSuffix(arg.Type.Name, "http.Request"):
			request.Message = arg
			request.Method, request.Body = m.part(arg, "Method", stringType, nil), m.part(arg, "Body", bodyType, nil)
			if url := arg.Get("URL", latest); url != nil {
				request.URL = url.Str
			}
		case arg.Type.Is(ir.Reader):
			request.Body = arg
		case request.URL == "":
			request.URL = arg.Str
		}
	}
	if request.Message == nil {
		request.Method = m.constant(stringType, nil, 0, strings.ToUpper(catalog.Verb(e.Name)))
	}
	switch method, known := request.Method.Text(); {
	case !known:
	case catalog.ReadOnlyMethods[method] || method == "":
		e.Does |= catalog.Loads
	case !catalog.UnsafeMethods[method]:
		e.Does |= catalog.Saves
	case !catalog.QueryWords.In(request.URL):
		e.Does |= catalog.Sends
	}
}

var bodyType = &ir.Type{Name: "io.ReadCloser", Kind: ir.Interface, Roles: ir.Reader}

// Context returns the context that a request was given, or nil if that is not known.
func (r *Request) Context(time int) *Value { return r.Message.Get(requestContext, time) }
