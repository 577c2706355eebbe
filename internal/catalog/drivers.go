package catalog

// Protocol is how a driver learns from its callback whether to go again.
type Protocol uint8

// The protocols.
const (
	// AnyError repeats on each error that carries no Stop marker.
	AnyError Protocol = iota
	// Marked repeats only on an error that carries an Again marker.
	Marked
	// Classified repeats on the errors that Test or the policy's classifier accepts.
	Classified
	// Condition repeats on (false, nil) and stops on any error.
	Condition
	// Request has no callback: it sends an HTTP request again.
	Request
)

// Driver is a library function that repeats a callback.
type Driver struct {
	// Family names the library, so that markers of another are not taken for its own.
	Family   string
	Protocol Protocol
	// Body is the position of the callback.
	Body int
	// Test is the predicate that stands for a built-in classifier.
	Test string
	// Transaction is set when each attempt runs in a transaction of its own.
	Transaction bool
	// Settings are applied in order; then the receiver and the other arguments are read as policies.
	Settings []Setting
}

// Marker is a function that tells a driver what to do with an error.
type Marker struct {
	Family string
	Again  bool
}

// The families whose fixes differ.
const (
	Backoff4      = "github.com/cenkalti/backoff/v4"
	Backoff5      = "github.com/cenkalti/backoff/v5"
	Avast         = "github.com/avast/retry-go"
	Sethvargo     = "github.com/sethvargo/go-retry"
	ClientGo      = "k8s.io/client-go/util/retry"
	Wait          = "k8s.io/apimachinery/pkg/util/wait"
	RetryableHTTP = "github.com/hashicorp/go-retryablehttp"
	Terraform     = "github.com/hashicorp/terraform-plugin-sdk/helper/retry"

	backoffOld = "github.com/cenkalti/backoff"
	backoff6   = "github.com/cenkalti/backoff/v6"
	backoff7   = "github.com/cenkalti/backoff/v7"
	resource   = "github.com/hashicorp/terraform-plugin-sdk/helper/resource"
	retrier    = "github.com/eapache/go-resiliency/retrier"
	gax        = "github.com/googleapis/gax-go"
	failsafe   = "github.com/failsafe-go/failsafe-go"
	crdb       = "github.com/cockroachdb/cockroach-go/crdb"
	ydb        = "github.com/ydb-platform/ydb-go-sdk"
)

// Predicates that stand for the classifiers built into libraries.
const (
	TransactionConflict = "transaction conflict"
	KubeConflict        = "k8s.io/apimachinery/pkg/api/errors.IsConflict"
	ServerOrTransport   = "5xx, 429 or transport failure"
)

// Markers lists the functions that mark an error for a driver.
var Markers = expand(map[string]Marker{
	backoffOld + ":Permanent":        {Family: Backoff4},
	Backoff5 + ":Permanent":          {Family: Backoff5},
	backoff6 + ":Permanent":          {Family: backoff6},
	backoff7 + ":Permanent":          {Family: backoff7},
	Avast + ":Unrecoverable":         {Family: Avast},
	Sethvargo + ":RetryableError":    {Family: Sethvargo, Again: true},
	Terraform + ":RetryableError":    {Family: Terraform, Again: true},
	Terraform + ":NonRetryableError": {Family: Terraform},
	resource + ":RetryableError":     {Family: Terraform, Again: true},
	resource + ":NonRetryableError":  {Family: Terraform},
})

func transaction(body int, settings ...Setting) Driver {
	return Driver{Protocol: Classified, Body: body, Test: TransactionConflict, Transaction: true, Settings: settings}
}

func poll(body int, settings ...Setting) Driver {
	return Driver{Family: Wait, Protocol: Condition, Body: body, Settings: settings}
}

func newBackoff(family string) Driver {
	return Driver{Family: family, Body: 1, Settings: append([]Setting{arg(Context, 0), fixed(Elapsed, 15*minute)}, exponential...)}
}

var (
	avastDefaults = []Setting{fixed(Attempts, 10), fixed(Delay, 100*millisecond), fixed(Factor, 2), fixed(Jitter, 100*millisecond)}
	crdbDefaults  = []Setting{arg(Context, 0), fixed(Attempts, 51)}
	serverPaced   = []Setting{arg(Context, 0), fixed(Delay, 20*millisecond), fixed(Factor, 1.3), fixed(MaxDelay, 32*second), fixed(Jitter, 1)}
	terraformPace = []Setting{fixed(Delay, 500*millisecond), fixed(Factor, 2), fixed(MaxDelay, 10*second)}
	pollTimeout   = func(i int) Setting { return arg(Elapsed, i).atZero(ZeroLifts) }
	httpDriver    = Driver{Family: RetryableHTTP, Protocol: Request, Test: ServerOrTransport}
)

// Drivers lists the functions that repeat a callback.
var Drivers = expand(map[string]Driver{
	backoffOld + ":Retry,RetryWithData,RetryNotify,RetryNotifyWithData,RetryNotifyWithTimer,RetryNotifyWithTimerAndData": {Family: Backoff4},
	Backoff5 + ":Retry": newBackoff(Backoff5),
	backoff6 + ":Retry": newBackoff(backoff6),
	backoff7 + ":Retry": newBackoff(backoff7),

	Avast + ":Do,DoWithData":      {Family: Avast, Settings: avastDefaults},
	Avast + ".Retrier:Do":         {Family: Avast},
	Avast + ".RetrierWithData:Do": {Family: Avast},

	Sethvargo + ":Do,DoValue":  {Family: Sethvargo, Protocol: Marked, Body: 2, Settings: []Setting{arg(Context, 0)}},
	Sethvargo + ":Constant":    {Family: Sethvargo, Protocol: Marked, Body: 2, Settings: []Setting{arg(Context, 0), arg(Delay, 1)}},
	Sethvargo + ":Exponential": {Family: Sethvargo, Protocol: Marked, Body: 2, Settings: []Setting{arg(Context, 0), arg(Delay, 1), fixed(Factor, 2)}},
	Sethvargo + ":Fibonacci":   {Family: Sethvargo, Protocol: Marked, Body: 2, Settings: []Setting{arg(Context, 0), arg(Delay, 1), fixed(Factor, Fibonacci)}},

	ClientGo + ":RetryOnConflict": {Family: ClientGo, Protocol: Classified, Body: 1, Test: KubeConflict},
	ClientGo + ":OnError":         {Family: ClientGo, Protocol: Classified, Body: 2, Settings: []Setting{arg(Classifier, 1)}},

	Wait + ":ExponentialBackoff":                       poll(1),
	Wait + ":ExponentialBackoffWithContext":            poll(2, arg(Context, 0)),
	Wait + ":PollUntilContextCancel":                   poll(3, arg(Context, 0), arg(Delay, 1)),
	Wait + ":PollUntilContextTimeout":                  poll(4, arg(Context, 0), arg(Delay, 1), arg(Elapsed, 2)),
	Wait + ":Poll,PollImmediate":                       poll(2, arg(Delay, 0), pollTimeout(1)),
	Wait + ":PollInfinite,PollImmediateInfinite":       poll(1, arg(Delay, 0)),
	Wait + ":PollUntil,PollImmediateUntil":             poll(1, arg(Delay, 0), arg(Context, 2)),
	Wait + ":PollWithContext,PollImmediateWithContext": poll(3, arg(Context, 0), arg(Delay, 1), pollTimeout(2)),
	Wait + ":PollUntilWithContext,PollImmediateUntilWithContext,PollInfiniteWithContext,PollImmediateInfiniteWithContext": poll(2, arg(Context, 0), arg(Delay, 1)),

	RetryableHTTP + ".Client:Do,Get,Head,Post,PostForm": httpDriver,
	RetryableHTTP + ":Get,Head,Post,PostForm":           {Family: RetryableHTTP, Protocol: Request, Test: ServerOrTransport, Settings: httpDefaults},

	retrier + ".Retrier:Run":          {},
	retrier + ".Retrier:RunCtx,RunFn": {Body: 1, Settings: []Setting{arg(Context, 0)}},
	gax + ":Invoke":                   {Body: 1, Settings: []Setting{arg(Context, 0), fixed(Attempts, 1)}},

	failsafe + ".Executor:Run,Get,RunWithExecution,GetWithExecution":                     {Settings: []Setting{fixed(Attempts, 1)}},
	failsafe + ":Run,Get,RunWithExecution,GetWithExecution":                              {Settings: []Setting{fixed(Attempts, 1)}},
	failsafe + ".Executor:RunAsync,GetAsync,RunAsyncWithExecution,GetAsyncWithExecution": {Settings: []Setting{fixed(Attempts, 1)}},

	Terraform + ":RetryContext": {Family: Terraform, Protocol: Marked, Body: 2, Settings: append([]Setting{arg(Context, 0), arg(Elapsed, 1)}, terraformPace...)},
	Terraform + ":Retry":        {Family: Terraform, Protocol: Marked, Body: 1, Settings: append([]Setting{arg(Elapsed, 0)}, terraformPace...)},
	resource + ":RetryContext":  {Family: Terraform, Protocol: Marked, Body: 2, Settings: append([]Setting{arg(Context, 0), arg(Elapsed, 1)}, terraformPace...)},
	resource + ":Retry":         {Family: Terraform, Protocol: Marked, Body: 1, Settings: append([]Setting{arg(Elapsed, 0)}, terraformPace...)},

	crdb + ":ExecuteTx":           transaction(3, crdbDefaults...),
	crdb + "/crdbpgx:ExecuteTx":   transaction(3, crdbDefaults...),
	crdb + "/crdbpgxv5:ExecuteTx": transaction(3, crdbDefaults...),
	crdb + "/crdbgorm:ExecuteTx":  transaction(3, crdbDefaults...),
	crdb + "/crdbsqlx:ExecuteTx":  transaction(3, crdbDefaults...),
	crdb + ":ExecuteInTx":         transaction(2, crdbDefaults...),
	crdb + ":Execute":             {Protocol: Classified, Test: TransactionConflict},
	crdb + ":ExecuteCtx":          {Protocol: Classified, Body: 1, Test: TransactionConflict, Settings: crdbDefaults},

	"cloud.google.com/go/spanner.Client:ReadWriteTransaction,ReadWriteTransactionWithOptions":    transaction(1, serverPaced...),
	"cloud.google.com/go/firestore.Client:RunTransaction":                                        transaction(1, arg(Context, 0), fixed(Attempts, 5), fixed(Delay, second), fixed(Factor, 2), fixed(MaxDelay, 30*second), fixed(Jitter, 1)),
	"cloud.google.com/go/datastore.Client:RunInTransaction":                                      transaction(1, append([]Setting{fixed(Attempts, 3)}, serverPaced...)...),
	"go.mongodb.org/mongo-driver/mongo.Session:WithTransaction":                                  transaction(1, arg(Context, 0), fixed(Elapsed, 120*second), unknown(Delay)),
	"go.etcd.io/etcd/client/concurrency:NewSTM":                                                  transaction(1, unknown(Context)),
	"go.etcd.io/etcd/client/concurrency:NewSTMRepeatable,NewSTMSerializable,NewSTMReadCommitted": transaction(2, arg(Context, 0)),
	"go.etcd.io/bbolt.DB:Batch":                                                                  transaction(0, unknown(Attempts)),
	"github.com/boltdb/bolt.DB:Batch":                                                            transaction(0, unknown(Attempts)),

	ydb + "/table.Client:DoTx":           transaction(1, arg(Context, 0), unknown(Delay)),
	ydb + "/query.Client:DoTx":           transaction(1, arg(Context, 0), unknown(Delay)),
	ydb + "/retry:DoTx,DoTxWithResult":   transaction(2, arg(Context, 0), unknown(Delay)),
	ydb + "/table.Client:Do":             {Protocol: Classified, Body: 1, Test: TransactionConflict, Settings: []Setting{arg(Context, 0), unknown(Delay)}},
	ydb + "/query.Client:Do":             {Protocol: Classified, Body: 1, Test: TransactionConflict, Settings: []Setting{arg(Context, 0), unknown(Delay)}},
	ydb + "/retry:Retry,RetryWithResult": {Protocol: Classified, Body: 1, Test: TransactionConflict, Settings: []Setting{arg(Context, 0), unknown(Delay)}},
	ydb + "/retry:Do,DoWithResult":       {Protocol: Classified, Body: 2, Test: TransactionConflict, Settings: []Setting{arg(Context, 0), unknown(Delay)}},

	"github.com/apple/foundationdb/bindings/go/src/fdb.Database:Transact,ReadTransact": transaction(0, unknown(Attempts), unknown(Delay)),
})

// Declared is the driver that stands for a function under //retryvet:retries.
var Declared = Driver{Protocol: Classified, Test: "declared retry", Settings: []Setting{unknown(Attempts), unknown(Delay), unknown(Context)}}
