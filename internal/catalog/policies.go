package catalog

import (
	"math"
	"strings"
	"time"
)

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
	// Factory is a function literal that makes a policy.
	Factory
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
	Zero Zero
	// Needs names a field without which this one has no effect in a struct literal.
	Needs   string
	Unknown bool
}

// Zero says what a setting of zero or less means.
type Zero uint8

// The meanings.
const (
	// ZeroCounts takes the number as it is.
	ZeroCounts Zero = iota
	// ZeroLifts removes the limit.
	ZeroLifts
	// ZeroKeeps leaves the default in force.
	ZeroKeeps
	// ZeroOnce still allows the first attempt.
	ZeroOnce
	// ZeroLiftsLessOnce removes the limit if the argument is 0, and is ZeroOnce below that.
	ZeroLiftsLessOnce
)

// Fibonacci is the Factor of pauses that each last as long as the two before.
const Fibonacci = math.Phi

const (
	millisecond = float64(time.Millisecond)
	second      = float64(time.Second)
	minute      = float64(time.Minute)
)

func fixed(knob Knob, value float64) Setting { return Setting{Knob: knob, Value: value} }
func arg(knob Knob, position int) Setting    { return Setting{Knob: knob, Arg: position + 1} }
func unknown(knob Knob) Setting              { return Setting{Knob: knob, Unknown: true} }
func limit(knob Knob) Setting                { return Setting{Knob: knob, Arg: 1, Zero: ZeroLifts} }
func lifted(knob Knob) Setting               { return Setting{Knob: knob, Zero: ZeroLifts} }
func retries(position int) Setting {
	return Setting{Knob: Attempts, Arg: position + 1, Plus: 1, Zero: ZeroOnce}
}

func (s Setting) atZero(meaning Zero) Setting {
	s.Zero = meaning
	return s
}

var (
	exponential  = []Setting{fixed(Delay, 500*millisecond), fixed(Factor, 1.5), fixed(MaxDelay, minute), fixed(Jitter, 0.5)}
	httpDefaults = []Setting{fixed(Attempts, 5), fixed(Delay, second), fixed(Factor, 2), fixed(MaxDelay, 30*second)}
	flat         = []Setting{fixed(Factor, 1), fixed(Jitter, 0)}
	// otherCurve hides the pauses by their factor, which a later setting of Delay leaves alone.
	otherCurve = unknown(Factor)
	jittered   = fixed(Jitter, 1)
	policy     = failsafe + "/retrypolicy"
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

	Avast + ":New,NewWithData":                    append(avastDefaults[:len(avastDefaults):len(avastDefaults)], arg(Inner, 0)),
	Avast + ":Attempts":                           {arg(Attempts, 0)},
	Avast + "/v4:Attempts":                        {limit(Attempts)},
	Avast + "/v5:Attempts":                        {limit(Attempts)},
	Avast + ":UntilSucceeded":                     {lifted(Attempts)},
	Avast + ":Delay":                              {arg(Delay, 0)},
	Avast + ":MaxDelay":                           {limit(MaxDelay)},
	Avast + ":DelayType":                          {arg(Inner, 0)},
	Avast + ":FixedDelay":                         flat,
	Avast + ":BackOffDelay":                       {fixed(Factor, 2), fixed(Jitter, 0)},
	Avast + ":CombineDelay":                       {otherCurve, unknown(Jitter)},
	Avast + ":RandomDelay,FullJitterBackoffDelay": {otherCurve, jittered},
	Avast + ":Context":                            {arg(Context, 0)},
	Avast + ":RetryIf":                            {arg(Classifier, 0)},
	Avast + ":AttemptsForError":                   {},
	Avast + ":LastErrorOnly,MaxJitter,OnRetry,WrapContextErrorWithLastError,WithTimer": {},

	Sethvargo + ":NewConstant":        {arg(Delay, 0)},
	Sethvargo + ":NewExponential":     {arg(Delay, 0), fixed(Factor, 2)},
	Sethvargo + ":NewFibonacci":       {arg(Delay, 0), fixed(Factor, Fibonacci)},
	Sethvargo + ":WithMaxRetries":     {arg(Inner, 1), retries(0)},
	Sethvargo + ":WithMaxDuration":    {arg(Inner, 1), arg(Elapsed, 0)},
	Sethvargo + ":WithCappedDuration": {arg(Inner, 1), arg(MaxDelay, 0)},
	Sethvargo + ":WithJitter":         {arg(Inner, 1), arg(Jitter, 0)},
	Sethvargo + ":WithJitterPercent":  {arg(Inner, 1), jittered},
	Sethvargo + ":WithFullJitter":     {arg(Inner, 0), jittered},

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

	gax + ":WithRetry":                       {unknown(Attempts), unknown(Classifier), unknown(Delay), arg(Factory, 0)},
	gax + ":OnCodes,OnHTTPCodes,OnErrorFunc": {lifted(Attempts), jittered},
	gax + ":WithTimeout":                     {limit(Elapsed)},
	gax + ":WithPath,WithGRPCOptions":        {},

	failsafe + ":With,NewExecutor,Executor.Compose":             {arg(Inner, 0)},
	failsafe + ".Executor:WithContext":                          {arg(Context, 0)},
	failsafe + ".Executor:OnDone,OnSuccess,OnFailure":           {},
	policy + ":NewBuilder,Builder,NewWithDefaults,WithDefaults": {fixed(Attempts, 3)},

	failsafe + ".DelayablePolicyBuilder:WithDelay":         {arg(Delay, 0)},
	failsafe + ".DelayablePolicyBuilder:WithDelayFunc":     {unknown(Delay)},
	failsafe + ".FailurePolicyBuilder:OnSuccess,OnFailure": {},

	failsafe + ".FailurePolicyBuilder:HandleErrors,HandleErrorTypes,HandleIf,HandleResult": {unknown(Classifier)},
	builder("AbortOnErrors,AbortOnErrorTypes,AbortIf,AbortOnResult"):                       {unknown(Classifier)},
	builder("Build,ReturnLastFailure,OnRetry,OnRetryScheduled,OnRetriesExceeded,OnAbort"):  {},

	builder("WithMaxRetries"):              {retries(0).atZero(ZeroLifts)},
	builder("WithMaxAttempts"):             {limit(Attempts)},
	builder("WithMaxDuration"):             {limit(Elapsed)},
	builder("WithBackoff"):                 {arg(Delay, 0), arg(MaxDelay, 1), fixed(Factor, 2)},
	builder("WithBackoffFactor"):           {arg(Delay, 0), arg(MaxDelay, 1), arg(Factor, 2)},
	builder("WithRandomDelay"):             {unknown(Delay), jittered},
	builder("WithJitter,WithJitterFactor"): {arg(Jitter, 0)},

	dskit + ":New": {arg(Context, 0), arg(Inner, 1), fixed(Factor, 2), jittered},

	crdb + ":WithMaxRetries":  {retries(1).atZero(ZeroLiftsLessOnce)},
	crdb + ":WithNoRetries":   {fixed(Attempts, 1)},
	crdb + ":WithRetryPolicy": {arg(Inner, 1)},

	"cloud.google.com/go/firestore:MaxAttempts":                      {arg(Attempts, 0)},
	"cloud.google.com/go/firestore:ReadOnly":                         {fixed(Attempts, 1)},
	"cloud.google.com/go/datastore:MaxAttempts":                      {arg(Attempts, 0).atZero(ZeroKeeps)},
	"cloud.google.com/go/datastore:ReadOnly,BeginLater,WithReadTime": {},
})

// PolicyFields gives the settings held by the fields of policy structs. In a
// struct literal, a field that is left out counts as zero. The field "" is the type itself.
var PolicyFields = map[string]map[string]Setting{
	backoffOld + ".ExponentialBackOff": exponentialFields(""),
	Backoff4 + ".ExponentialBackOff":   exponentialFields("Stop"),
	backoffOld + ".StopBackOff":        {"": fixed(Attempts, 1)},
	backoffOld + ".ConstantBackOff":    {"Interval": arg(Delay, 0)},
	backoffOld + ".ZeroBackOff":        {},
	Wait + ".Backoff": {
		"Steps": arg(Attempts, 0), "Duration": arg(Delay, 0), "Factor": arg(Factor, 0),
		"Jitter": arg(Jitter, 0), "Cap": limit(StopDelay),
	},
	RetryableHTTP + ".Client": {
		"RetryMax": retries(0), "RetryWaitMin": arg(Delay, 0), "RetryWaitMax": arg(MaxDelay, 0),
		"CheckRetry": arg(Classifier, 0), "Backoff": otherCurve,
	},
	dskit + ".Config": {"MinBackoff": arg(Delay, 0), "MaxBackoff": arg(MaxDelay, 0), "MaxRetries": limit(Attempts)},
	jpillora + ".Backoff": {
		"Min": arg(Delay, 0).atZero(ZeroKeeps), "Max": arg(MaxDelay, 0).atZero(ZeroKeeps),
		"Factor": arg(Factor, 0).atZero(ZeroKeeps), "Jitter": arg(Jitter, 0),
	},
	retrier + ".Retrier":              {"Jitter": arg(Jitter, 0)}, // through SetJitter
	crdb + ".LimitBackoffRetryPolicy": {"RetryLimit": retries(0).atZero(ZeroLiftsLessOnce), "Delay": arg(Delay, 0)},
	crdb + ".ExpBackoffRetryPolicy": {
		"": fixed(Factor, 2), "RetryLimit": retries(0).atZero(ZeroLiftsLessOnce), "BaseDelay": arg(Delay, 0), "MaxDelay": limit(MaxDelay),
	},
}

// exponentialFields describes cenkalti's ExponentialBackOff. When its time is up, v4 returns
// the pause in its field stop, which is zero unless the constructor set it.
func exponentialFields(stop string) map[string]Setting {
	elapsed := limit(Elapsed)
	elapsed.Needs = stop
	return map[string]Setting{
		"InitialInterval": arg(Delay, 0), "Multiplier": arg(Factor, 0), "MaxInterval": arg(MaxDelay, 0),
		"RandomizationFactor": arg(Jitter, 0), "MaxElapsedTime": elapsed,
	}
}

// builder names methods of failsafe's retry policy builder, under both names that its type has had.
func builder(methods string) string {
	return policy + ":Builder." + strings.ReplaceAll(methods, ",", ",Builder.") + ",RetryPolicyBuilder." + strings.ReplaceAll(methods, ",", ",RetryPolicyBuilder.")
}

// PolicyTypes are the types of the arguments that a driver reads as policies.
var PolicyTypes = expand(map[string]bool{
	backoffOld + ":BackOff,BackOffContext,ExponentialBackOff,ConstantBackOff,ZeroBackOff,StopBackOff,RetryOption": true,
	Avast + ":Option,Retrier,RetrierWithData":         true,
	Sethvargo + ":Backoff,BackoffFunc":                true,
	Wait + ":Backoff":                                 true,
	RetryableHTTP + ":Client":                         true,
	dskit + ":Backoff":                                true,
	jpillora + ":Backoff":                             true,
	retrier + ":Retrier":                              true,
	gax + ":CallOption":                               true,
	failsafe + ":Executor,Policy":                     true,
	policy + ":RetryPolicy":                           true,
	"cloud.google.com/go/firestore:TransactionOption": true,
	"cloud.google.com/go/datastore:TransactionOption": true,
})
