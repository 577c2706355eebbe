// Package ir is a small tree form of Go functions. It needs neither syntax nor
// go/types, so it can travel between packages as an analysis fact.
package ir

import (
	"go/ast"
	"go/token"

	"github.com/retryvet/retryvet/internal/catalog"
)

// Op is the kind of a Node.
type Op uint8

// Expressions, with their operands in Kids.
const (
	Unknown Op = iota // anything not modelled; Kids are evaluated
	Const             // Int, or Str, by Type; a float's bits are in Int
	Nil
	Var       // Int numbers it within its top-level function; Str is its name
	Global    // Str is "path.name"
	FuncRef   // Str is its name, Aux its package; Kids: the receiver, if any
	Lit       // Kids: Block of parameters, Block of results, body
	Field     // Kids: object; Str is the field, Aux "path.Type.field"
	Index     // Kids: container, key
	Slice     // Kids: container, bounds
	Deref     // Kids: pointer
	Addr      // Kids: place
	Copy      // Kids: a struct that is passed or assigned by value
	Unary     // Tok
	Binary    // Tok
	Recv      // Kids: channel
	Call      // Kids: callee, arguments; Int links a first try to its repeat
	Builtin   // Str is its name
	Convert   // Kids: operand
	Assert    // Kids: operand; Type is the asserted one
	Composite // Kids: Pairs, or elements
	Pair      // Kids: key and value, or only the value of field Str
)

// Statements. Switches become Ifs, and gotos become Loops and Breaks.
const (
	Block    Op = iota + Pair + 1 // Int, if not 0, lets a Break leave it
	Assign                        // Kids: Int places, then the values
	If                            // Kids: condition, then, else
	Loop                          // Kids: condition, post statement, body; Int numbers it
	Range                         // Kids: operand, Block of key and value, body; Int numbers it
	Select                        // Kids: Cases; Int numbers it
	Case                          // Kids: Send, Recv or empty Block; assignment of what came; body
	Break                         // Int is the statement to leave
	Continue                      // Int is the loop to go round
	Return
	Go
	Defer
	Send // Kids: channel, value
)

// Flag is a set of marks on a Node.
type Flag uint16

// The marks.
const (
	// Define is a Var that this statement declares.
	Define Flag = 1 << iota
	// CommaOK is an Index, Assert or Recv that also yields a bool.
	CommaOK
	// Spread is a Call with "...", or a Lit whose last parameter has it.
	Spread
	// Dynamic is a FuncRef to an interface method.
	Dynamic
	// Goto is a Loop made by a backward goto.
	Goto
	// Leaves is a Block that ends in a jump.
	Leaves
	// Candidate is a loop, a recursive Lit or call, or a second try that may be a retry.
	Candidate
	// Lead is the first try before a Candidate.
	Lead
	// Promising is a Block in which a retry or a callback may run.
	Promising
	// Received stands in a Case's assignment for what came from the channel.
	Received
	// Scaled is a constant Duration that was written with a unit.
	Scaled
)

// Node is an expression or a statement.
type Node struct {
	Op    Op
	Tok   uint8
	Flags Flag
	// ID tells apart all the nodes that one package sees.
	ID   uint32
	Int  int64
	Str  string
	Aux  string
	Type *Type
	Kids []*Node
	// Src is nil in functions of other packages.
	Src ast.Node
	// Memo is the simulator's place for what it need work out only once.
	Memo any
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flag) bool { return n.Flags&flags != 0 }

// Token returns the operator of a Unary or Binary.
func (n *Node) Token() token.Token { return token.Token(n.Tok) }

// Walk calls visit on the node and, where it returns true, on the nodes below.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// Contains reports whether match accepts the node or one below it.
func (n *Node) Contains(match func(*Node) bool) bool {
	if match(n) {
		return true
	}
	for _, kid := range n.Kids {
		if kid.Contains(match) {
			return true
		}
	}
	return false
}

// Trait is a set of things that a function may do, itself or through others.
type Trait uint8

// The traits.
const (
	// Retries holds a Candidate or calls a retry driver.
	Retries Trait = 1 << iota
	// HigherOrder takes a function.
	HigherOrder
	// Declared is under //retryvet:retries.
	Declared
	// Opaque is declared idempotent or an effect, so its body is not looked into.
	Opaque
	// Generated is in a generated file.
	Generated
	// Abstract is an interface method, field or variable: Targets or Lit say what it holds.
	Abstract
)

// Func is the summary of a function.
type Func struct {
	Name   string
	Traits Trait
	// Does joins the actions of the calls that it may make.
	Does catalog.Action
	// Weight is its size in nodes, with the callees that have bodies.
	Weight int
	// Lit is its body, or nil if only the traits are known. The receiver is the first parameter.
	Lit  *Node
	Vars int
	// Targets are an interface method's implementations, or the function that sets a field.
	Targets []string
	// Decl is nil in other packages.
	Decl ast.Node
}

// Is reports whether the function has any of the traits.
func (f *Func) Is(traits Trait) bool { return f != nil && f.Traits&traits != 0 }

// Holds is the Builtin that yields only the bool of the Assert below it.
const Holds = "holds"
