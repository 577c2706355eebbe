// Package sim runs a function on unknown values, makes one of its calls fail, and
// records what happens. Everything that retryvet knows about a retry is read from
// such traces.
//
// A run follows a single path. Where a condition is not known it takes a default
// way, unless the Plan says otherwise; other paths are other runs.
package sim

import (
	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sqltext"
	"github.com/retryvet/retryvet/internal/summary"
)

// Plan says which path a run takes.
type Plan struct {
	Target *Target
	// Focus is the Key of the Loop under study. With none, the run only finds loops.
	Focus   uint64
	Choices []Choice
	// Fail is the Key of the call that fails, with an HTTP status instead of an error if Status is set.
	Fail   uint64
	Status bool
	// Persist makes it fail in every round, not just the first.
	Persist bool
	// Cancel ends all contexts at the first failure.
	Cancel bool
	// Shallow leaves the larger functions that do I/O opaque.
	Shallow bool
	// Rounds is the number of rounds after which the run is cut off.
	Rounds int
}

// Choice fixes the outcome of a condition.
type Choice struct {
	Point uint64
	// Late applies only after the first failure, and then overrides an earlier choice.
	Late bool
	Take bool
}

// With returns the plan with one more choice.
func (p Plan) With(choice Choice) Plan {
	p.Choices = append(p.Choices[:len(p.Choices):len(p.Choices)], choice)
	return p
}

// Target is the place in a root function at or below which a retry is looked for.
type Target struct {
	Root *ir.Func
	// Node is a loop, a call, or the root's own Lit if it calls itself.
	Node *ir.Node
	// Path holds the nodes that enclose it, and itself.
	Path map[*ir.Node]bool
}

// Loop is one activation of something that may be a retry.
type Loop struct {
	Key uint64
	// Node is a loop, a driver's call, a first try, or a recursive function's Lit.
	Node  *ir.Node
	Frame *Frame
	// These are set for a library call. Body is its callback.
	Call   *Event
	Body   *Value
	Driver *catalog.Driver
	Policy *Policy
	// Again is the call by which a recursion or second try went round, made in AgainFrame.
	Again      *ir.Node
	AgainFrame *Frame
}

// Frame is one call of a function or closure whose body is run.
type Frame struct {
	Parent *Frame
	// Func is the declared function whose text holds Lit.
	Func *ir.Func
	Lit  *ir.Node
	// Call is the call in Parent that made the frame.
	Call *ir.Node
	// Args are the arguments, a receiver first.
	Args []*Value
	// Supplied is set for a callback or dynamic method that came from the root function.
	Supplied bool
	Depth    int

	cells    []*Value
	returned *ir.Node
	deferred []func()
	// point names the frame by its calls' places, and route by their callees.
	point, route uint64
	// hurry prefers the ways out of a loop that has run long enough.
	hurry bool
}

// Variable returns a variable's value at the given time, or nil.
func (f *Frame) Variable(v *ir.Node, time int) *Value {
	if cell := f.cells[v.Int]; cell != nil {
		return cell.Get(Whole, time)
	}
	return nil
}

// EventKind is the kind of an Event.
type EventKind uint8

// The kinds.
const (
	// Called is a call whose body is not run.
	Called EventKind = iota
	// Paused waits for Duration; Args are the contexts and channels that can end the wait.
	Paused
	// Sent and Received are operations on the channel in Receiver.
	Sent
	Received
	// Spawned is a go statement.
	Spawned
	// Stored assigns Args[0] to the part Name of Receiver, which is older than the retry.
	Stored
	// Branched is a condition, described by Branch.
	Branched
	// Nested is the end of an inner retry in which the failure was repeated.
	Nested
	// Returned leaves Frame with Results.
	Returned
)

// After is the Round of events that follow the retry.
const After = -1

// Event is one step of a run.
type Event struct {
	Kind EventKind
	// Round counts from 1; it is 0 before the retry.
	Time, Round int
	Node        *ir.Node
	Frame       *Frame

	// Callee is nil for a call of an unknown function value.
	Callee *summary.Callee
	// Name is the method, function or variable that is called.
	Name          string
	Does          catalog.Action
	Receiver      *Value
	Args, Results []*Value
	// Signature is the type of the function that is called.
	Signature *ir.Type
	// Key is equal for the same call in different rounds.
	Key uint64
	// Fallible calls can be made to fail, and Failed ones were.
	Fallible, Failed bool
	// Supplied is a call, by a helper, of a function that came from the root.
	Supplied bool
	// Retried is a request of a retrying client, which closes the answers that it turns down.
	Retried bool
	// Implicit is a step that a library takes inside the call.
	Implicit bool
	// Callback is a call of a function that the root was given.
	Callback bool
	SQL      sqltext.Statement
	Request  *Request
	Tx       *Tx

	Duration   *Value
	Old, Index *Value
	Branch     *Branch
	// Attempts is how many a Nested retry made, or 0 if that is not known.
	Attempts int

	// carried is the error that a Carries call holds.
	carried *Value
}

// IsOperation reports whether the event is a call that reaches a server or the disk.
func (e *Event) IsOperation() bool { return e.Kind == Called && e.Does.Has(catalog.Remote) }

// Inputs returns the receiver, if any, and the arguments.
func (e *Event) Inputs() []*Value {
	if e.Receiver == nil {
		return e.Args
	}
	return append([]*Value{e.Receiver}, e.Args...)
}

// Is reports whether the event is a call of the named function, in any major version.
func (e *Event) Is(name string) bool {
	return e != nil && e.Callee != nil && catalog.Versionless(e.Callee.Name) == name
}

// Tx is a transaction or a savepoint.
type Tx struct {
	ID   uint64
	Born int
	// Begin is nil when the transaction was begun before the run.
	Begin  *Event
	Handle *Value
	// Outer is set for a savepoint.
	Outer *Tx
	// Managed is ended by the function that began it.
	Managed bool
	// inContext is carried by a context, as in MongoDB.
	inContext bool
}

// Trace is the record of one run.
type Trace struct {
	Plan   Plan
	Events []*Event
	// Loops are those met at or below the target; with a focus, only that one.
	Loops []*Loop
	// Begin and End are the times of the retry. End is 0 if the run was cut off inside it.
	Begin, End int
	Rounds     int
	// Failed is the first call that failed, and FailedAt the time at which that was known.
	Failed   *Event
	FailedAt int
	// Made is set when no call failed, but the code made this error of what Failed returned.
	Made *Value
	// HeldBack is set when Shallow kept a function from being followed.
	HeldBack bool
	// Crashed is set when the run ended in a panic or exit.
	Crashed bool
	// Supplied is set when the attempt ran a callback or method that came from the root.
	Supplied bool
	// Exit is how the function with the retry returned, and Return how the root did.
	Exit, Return *Event
	Steps        int
}

// Left reports whether the retry ended.
func (t *Trace) Left() bool { return t.End > 0 }
