package catalog

import "time"

// Knob is one property of a retry policy.
type Knob uint8

// The knobs. Durations are in nanoseconds. A knob that is not set has no effect:
// no cap, no pause, no cancellation.
const (
	// Attempts counts the first one too.
	Attempts Knob = iota
	// Elapsed caps the time of the whole retry.
	Elapsed
	// Delay is the first pause, which grows by Factor up to MaxDelay.
	Delay
	Factor
	MaxDelay
	// StopDelay ends the retry when a pause would pass it.
	StopDelay
	// Jitter is positive when pauses vary. Up to 1 it is a share of the pause; above, a duration.
	Jitter
	// Context is a context or stop channel.
	Context
	// Classifier is a func(error) bool.
	Classifier
	// Inner is not a knob: it stands for an argument that is itself a policy.
	Inner
	// Curve is like Inner, but only the pauses are taken.
	Curve
	// Waits is a slice of pauses, one for each repeat.
	Waits
	// Knobs is the number of knobs.
	Knobs = Inner
)

// Setting says where a knob's value comes from.
type Setting struct {
	Knob Knob
	// Arg is one more than the position of the argument with the value. If 0, it is Value.
	Arg   int
	Value float64
	// Plus is added to the argument: 1 where it counts retries, not attempts.
	Plus float64
	// ZeroLifts is set where a sum of zero or less means no limit.
	ZeroLifts bool
	Unknown   bool
}

const (
	millisecond = float64(time.Millisecond)
	second      = float64(time.Second)
	minute      = float64(time.Minute)
	golden      = 1.618
)

func fixed(knob Knob, value float64) Setting { return Setting{Knob: knob, Value: value} }
func arg(knob Knob, position int) Setting    { return Setting{Knob: knob, Arg: position + 1} }
func unknown(knob Knob) Setting              { return Setting{Knob: knob, Unknown: true} }
func limit(knob Knob) Setting                { return Setting{Knob: knob, Arg: 1, ZeroLifts: true} }
func lifted(knob Knob) Setting               { return Setting{Knob: knob, ZeroLifts: true} }
func retries(position int) Setting           { return Setting{Knob: Attempts, Arg: position + 1, Plus: 1} }

var (
	exponential  = []Setting{fixed(Delay, 500*millisecond), fixed(Factor, 1.5), fixed(MaxDelay, minute), fixed(Jitter, 0.5)}
	httpDefaults = []Setting{fixed(Attempts, 5), fixed(Delay, second), fixed(Factor, 2), fixed(MaxDelay, 30*second)}
	flat         = []Setting{fixed(Factor, 1), fixed(Jitter, 0)}
	policy       = failsafe + "/retrypolicy"
)

// Policies gives the settings made by constructors, options and package
// variables. A method applies its settings on top of its receiver's.
var Policies = expand(map[string][]Setting{
	backoffOld + ":NewExponentialBackOff":        append(append([]Setting{fixed(Elapsed, 15*minute)}, exponential...), arg(Inner, 0)),
	backoffOld + ":NewConstantBackOff":           append([]Setting{arg(Delay, 0)}, flat...),
	backoffOld + ":WithMaxRetries":               {arg(Inner, 0), retries(1)},
	backoffOld + ":WithContext":                  {arg(Inner, 0), arg(Context, 1)},
	backoffOld + ":WithMaxElapsedTime":           {limit(Elapsed)},
	backoffOld + ":WithInitialInterval":          {arg(Delay, 0)},
	backoffOld + ":WithMaxInterval":              {arg(MaxDelay, 0)},
	backoffOld + ":WithMultiplier":               {arg(Factor, 0)},
	backoffOld + ":WithRandomizationFactor":      {arg(Jitter, 0)},
	backoffOld + ":WithMaxTries":                 {limit(Attempts)},
	backoffOld + ":WithBackOff":                  {arg(Curve, 0)},
	backoffOld + ":WithNotify,WithClockProvider": {},

	Avast + ":New,NewWithData": append(avastDefaults[:len(avastDefaults):len(avastDefaults)], arg(Inner, 0)),
	Avast + ":Attempts":        {arg(Attempts, 0)},
	Avast + "/v4:Attempts":     {limit(Attempts)},
	Avast + "/v5:Attempts":     {limit(Attempts)},
	Avast + ":UntilSucceeded":  {lifted(Attempts)},
	Avast + ":Delay":           {arg(Delay, 0)},
	Avast + ":MaxDelay":        {limit(MaxDelay)},
	Avast + ":MaxJitter":       {arg(Jitter, 0)},
	Avast + ":DelayType":       {arg(Inner, 0)},
	Avast + ":FixedDelay":      flat,
	Avast + ":BackOffDelay":    {fixed(Factor, 2), fixed(Jitter, 0)},
	Avast + ":CombineDelay,RandomDelay,FullJitterBackoffDelay": {unknown(Delay)},
	Avast + ":Context":          {arg(Context, 0)},
	Avast + ":RetryIf":          {arg(Classifier, 0)},
	Avast + ":AttemptsForError": {},
	Avast + ":LastErrorOnly,OnRetry,WrapContextErrorWithLastError,WithTimer": {},

	Sethvargo + ":NewConstant":        {arg(Delay, 0)},
	Sethvargo + ":NewExponential":     {arg(Delay, 0), fixed(Factor, 2)},
	Sethvargo + ":NewFibonacci":       {arg(Delay, 0), fixed(Factor, golden)},
	Sethvargo + ":WithMaxRetries":     {arg(Inner, 1), retries(0)},
	Sethvargo + ":WithMaxDuration":    {arg(Inner, 1), arg(Elapsed, 0)},
	Sethvargo + ":WithCappedDuration": {arg(Inner, 1), arg(MaxDelay, 0)},
	Sethvargo + ":WithJitter":         {arg(Inner, 1), arg(Jitter, 0)},
	Sethvargo + ":WithJitterPercent":  {arg(Inner, 1), fixed(Jitter, 1)},

	ClientGo + ":DefaultRetry":   {fixed(Attempts, 5), fixed(Delay, 10*millisecond), fixed(Jitter, 0.1)},
	ClientGo + ":DefaultBackoff": {fixed(Attempts, 4), fixed(Delay, 10*millisecond), fixed(Factor, 5), fixed(Jitter, 0.1)},

	RetryableHTTP + ":NewClient":             httpDefaults,
	RetryableHTTP + ".Client:StandardClient": {},

	retrier + ":New":                           {arg(Waits, 0), arg(Classifier, 1)},
	retrier + ":ConstantBackoff":               {retries(0), arg(Delay, 1)},
	retrier + ":ExponentialBackoff":            {retries(0), arg(Delay, 1), fixed(Factor, 2)},
	retrier + ":LimitedExponentialBackoff":     {retries(0), arg(Delay, 1), fixed(Factor, 2), arg(MaxDelay, 2)},
	retrier + ".Retrier:WithInfiniteRetry":     {lifted(Attempts)},
	retrier + ".Retrier:WithSurfaceWorkErrors": {},

	gax + ":WithRetry":   {lifted(Attempts), unknown(Classifier), unknown(Delay)},
	gax + ":WithTimeout": {arg(Elapsed, 0)},

	failsafe + ":With,NewExecutor":                                                                 {arg(Inner, 0)},
	failsafe + ".Executor:WithContext":                                                             {arg(Context, 0)},
	policy + ":NewBuilder,Builder,NewWithDefaults,WithDefaults":                                    {fixed(Attempts, 3)},
	policy + ".Builder:Build,ReturnLastFailure,OnRetry,OnRetryScheduled,OnRetriesExceeded,OnAbort": {},
	policy + ".Builder:WithMaxRetries":                                                             {{Knob: Attempts, Arg: 1, Plus: 1, ZeroLifts: true}},
	policy + ".Builder:WithMaxAttempts":                                                            {limit(Attempts)},
	policy + ".Builder:WithMaxDuration":                                                            {limit(Elapsed)},
	policy + ".Builder:WithDelay":                                                                  {arg(Delay, 0)},
	policy + ".Builder:WithBackoff":                                                                {arg(Delay, 0), arg(MaxDelay, 1), fixed(Factor, 2)},
	policy + ".Builder:WithJitter,WithJitterFactor":                                                {arg(Jitter, 0)},
	policy + ".Builder:HandleErrors,HandleErrorTypes,HandleIf,HandleResult,AbortOnErrors,AbortOnErrorTypes,AbortIf,AbortOnResult": {unknown(Classifier)},

	crdb + ":WithMaxRetries":  {{Knob: Attempts, Arg: 2, Plus: 1}},
	crdb + ":WithNoRetries":   {fixed(Attempts, 1)},
	crdb + ":WithRetryPolicy": {unknown(Attempts), unknown(Delay)},

	"cloud.google.com/go/firestore:MaxAttempts": {arg(Attempts, 0)},
	"cloud.google.com/go/firestore:ReadOnly":    {fixed(Attempts, 1)},
	"cloud.google.com/go/datastore:MaxAttempts": {arg(Attempts, 0)},
})

// PolicyFields gives the settings held by the fields of policy structs. In a
// struct literal, a field that is left out counts as zero.
var PolicyFields = map[string]map[string]Setting{
	backoffOld + ".ExponentialBackOff": {
		"InitialInterval": arg(Delay, 0), "Multiplier": arg(Factor, 0), "MaxInterval": arg(MaxDelay, 0),
		"RandomizationFactor": arg(Jitter, 0), "MaxElapsedTime": limit(Elapsed),
	},
	backoffOld + ".ConstantBackOff": {"Interval": arg(Delay, 0)},
	backoffOld + ".ZeroBackOff":     {},
	Wait + ".Backoff": {
		"Steps": arg(Attempts, 0), "Duration": arg(Delay, 0), "Factor": arg(Factor, 0),
		"Jitter": arg(Jitter, 0), "Cap": limit(StopDelay),
	},
	RetryableHTTP + ".Client": {
		"RetryMax": retries(0), "RetryWaitMin": arg(Delay, 0), "RetryWaitMax": arg(MaxDelay, 0),
		"CheckRetry": arg(Classifier, 0), "Backoff": unknown(Delay),
	},
}

// PolicyTypes are the types of the arguments that a driver reads as policies.
var PolicyTypes = expand(map[string]bool{
	backoffOld + ":BackOff,BackOffContext,ExponentialBackOff,ConstantBackOff,ZeroBackOff,StopBackOff,RetryOption": true,
	Avast + ":Option,Retrier,RetrierWithData":         true,
	Sethvargo + ":Backoff,BackoffFunc":                true,
	Wait + ":Backoff":                                 true,
	RetryableHTTP + ":Client":                         true,
	retrier + ":Retrier":                              true,
	gax + ":CallOption":                               true,
	failsafe + ":Executor,Policy":                     true,
	policy + ":RetryPolicy":                           true,
	"cloud.google.com/go/firestore:TransactionOption": true,
	"cloud.google.com/go/datastore:TransactionOption": true,
})
