package ir

// Kind is the kind of a type's underlying type.
type Kind uint8

// The kinds. Arrays count as slices.
const (
	OtherKind Kind = iota
	Bool
	Int
	Uint
	Float
	String
	Struct
	Pointer
	SliceKind
	Map
	Chan
	FuncKind
	Interface
	Tuple
)

// Role is a set of things that a type is for.
type Role uint16

// The roles.
const (
	Error Role = 1 << iota
	Context
	Duration
	Time
	// Reader can be read, and so used up.
	Reader
	// Tx is a transaction handle; TakesTx is a function that is given one.
	Tx
	TakesTx
	// Versioned is a Kubernetes object.
	Versioned
	// Carrier holds the error of the call that returned it.
	Carrier
	// Policy configures a retry library.
	Policy
	// ToStruct is a pointer to a struct.
	ToStruct
	// Observer is a logger, tracer or metric.
	Observer
)

// Type is what the model needs of a Go type.
type Type struct {
	// Name is "path.Name", also for a pointer to it. An unnamed interface goes by "interface.Method".
	Name  string
	Kind  Kind
	Roles Role
	// Items are a tuple's parts, a function's results, or a container's element.
	Items []*Type
	// Reads has a bit for each parameter of a function that can be read, but not written or rewound.
	Reads uint16
}

// Untyped stands where a type is not known.
var Untyped = new(Type)

// Is reports whether the type has any of the roles.
func (t *Type) Is(roles Role) bool { return t.Roles&roles != 0 }

// IsInteger reports whether the type is a signed or unsigned integer.
func (t *Type) IsInteger() bool { return t.Kind == Int || t.Kind == Uint }

// IsScalar reports whether the type is a bool, a number or a string.
func (t *Type) IsScalar() bool { return Bool <= t.Kind && t.Kind <= String }

// Item returns Items[i], or Untyped.
func (t *Type) Item(i int) *Type {
	if 0 <= i && i < len(t.Items) {
		return t.Items[i]
	}
	return Untyped
}

// Results returns the types of the values that a call of this type yields.
func (t *Type) Results() []*Type {
	if t.Kind == Tuple {
		return t.Items
	}
	return []*Type{t}
}

// Fallible reports whether a call of this type yields an error.
func (t *Type) Fallible() bool {
	if t.Kind == Tuple {
		return t.Item(len(t.Items) - 1).Is(Error)
	}
	return t.Is(Error)
}

// HTTP types, which several parts of the model know by name.
const (
	HTTPRequest  = "net/http.Request"
	HTTPResponse = "net/http.Response"
)
