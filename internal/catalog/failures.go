package catalog

// Class is a set of kinds of failure.
type Class uint32

// The kinds of failure that rules tell apart.
const (
	// Unique, Constraint and Conversion refuse the values of a write.
	Unique Class = 1 << iota
	Constraint
	Conversion
	// Serialization, Deadlock and Conflict are lost races: the work must be redone from its reads.
	Serialization
	Deadlock
	Conflict
	// LockTimeout aborts a PostgreSQL transaction; StatementLock and Busy undo one statement only.
	LockTimeout
	StatementLock
	Busy
	// OutcomeUnknown, LinkLost and Timeout may come after the work was done.
	OutcomeUnknown
	LinkLost
	Timeout
	// NeverSent comes before the server saw anything.
	NeverSent
	// NoRows is made by the client.
	NoRows
	Interrupted
	// BadRequest is a status that sending the same request again cannot change.
	BadRequest
	NotFound
	Unauthorized
	Throttled
	ServerError
	Unavailable
	Canceled
	// Exists and EndOfInput are answers more than failures.
	Exists
	EndOfInput

	Refused   = Unique | Constraint | Conversion
	LostRace  = Serialization | Deadlock | Conflict
	Ambiguous = OutcomeUnknown | LinkLost | Timeout
)

// Has reports whether any of the given kinds is in the set.
func (c Class) Has(some Class) bool { return c&some != 0 }

// Engine names a database whose behaviour after a failure differs from the others'.
type Engine uint8

// The engines.
const (
	AnyEngine Engine = iota
	PostgreSQL
	MySQL
	SQLite
	SQLServer
)

// Failure is one error as a driver spells it.
type Failure struct {
	Class  Class
	Engine Engine
	// Label names it in messages.
	Label string
	// Types are those that errors.As finds in it; "interface." is followed by a method name.
	Types []string
	// Names are the sentinels that it equals and the predicates that accept it.
	Names []string
	// Codes are its spellings as a string, and Numbers as a driver's number.
	Codes   []string
	Numbers []int64
	Status  int64
	GRPC    int64
	Text    string
}

const (
	kube     = "k8s.io/apimachinery/pkg/api/errors."
	pgcodes  = "github.com/jackc/pgerrcode."
	mattn    = "github.com/mattn/go-sqlite3."
	sqlgraph = "entgo.io/ent/dialect/sql/sqlgraph."
	mongo    = "go.mongodb.org/mongo-driver/mongo."
	gormErr  = "gorm.io/gorm."
)

// GRPCCode is the type of gRPC status codes.
const GRPCCode = "google.golang.org/grpc/codes.Code"

var (
	pgTypes     = []string{"github.com/jackc/pgx/pgconn.PgError", "github.com/jackc/pgconn.PgError", "github.com/lib/pq.Error", "interface.SQLState"}
	sqliteTypes = []string{mattn + "Error", "modernc.org/sqlite.Error"}
	netTypes    = []string{"net.Error", "net.OpError", "net/url.Error", "interface.Timeout", "interface.Temporary"}
	integrity   = []string{pgcodes + "IsIntegrityConstraintViolation", sqlgraph + "IsConstraintError"}
)

func postgres(class Class, label, code, name, text string, names ...string) Failure {
	return Failure{Class: class, Engine: PostgreSQL, Label: label + " (" + code + ")", Types: pgTypes, Names: names, Codes: []string{code, name, code[:2]}, Text: "ERROR: " + text + " (SQLSTATE " + code + ")"}
}

func mysql(class Class, label string, number int64, text string, names ...string) Failure {
	return Failure{Class: class, Engine: MySQL, Label: label, Types: []string{"github.com/go-sql-driver/mysql.MySQLError"}, Names: names, Numbers: []int64{number}, Text: text}
}

func sqlite(class Class, label, text string, numbers []int64, names ...string) Failure {
	return Failure{Class: class, Engine: SQLite, Label: label, Types: sqliteTypes, Names: names, Numbers: numbers, Text: text}
}

func answer(class Class, label string, status int64, names ...string) Failure {
	return Failure{Class: class, Label: label, Status: status, Names: names}
}

func rpc(class Class, label string, code int64) Failure {
	return Failure{Class: class, Label: "gRPC " + label, GRPC: code, Text: "rpc error: code = " + label}
}

// Failures lists the errors that classifiers are evaluated on.
var Failures = []Failure{
	postgres(Unique, "a unique violation", "23505", "unique_violation", "duplicate key value violates unique constraint", integrityAnd(gormErr+"ErrDuplicatedKey", sqlgraph+"IsUniqueConstraintError")...),
	postgres(Constraint, "a foreign key violation", "23503", "foreign_key_violation", "insert or update on table violates foreign key constraint", integrityAnd(gormErr+"ErrForeignKeyViolated", sqlgraph+"IsForeignKeyConstraintError")...),
	postgres(Constraint, "a not-null violation", "23502", "not_null_violation", "null value in column violates not-null constraint", integrity...),
	postgres(Constraint, "a check violation", "23514", "check_violation", "new row for relation violates check constraint", integrityAnd(gormErr+"ErrCheckConstraintViolated", sqlgraph+"IsCheckConstraintError")...),
	postgres(Constraint, "an exclusion violation", "23P01", "exclusion_violation", "conflicting key value violates exclusion constraint", integrity...),
	postgres(Conversion, "invalid input", "22P02", "invalid_text_representation", "invalid input syntax for type", pgcodes+"IsDataException"),
	postgres(Conversion, "a value that is too long", "22001", "string_data_right_truncation", "value too long for type", pgcodes+"IsDataException"),
	postgres(Conversion, "a number out of range", "22003", "numeric_value_out_of_range", "integer out of range", pgcodes+"IsDataException"),
	postgres(Serialization, "a serialization failure", "40001", "serialization_failure", "could not serialize access due to concurrent update; restart transaction", pgcodes+"IsTransactionRollback", TransactionConflict),
	postgres(Deadlock, "a deadlock", "40P01", "deadlock_detected", "deadlock detected", pgcodes+"IsTransactionRollback"),
	postgres(LockTimeout, "a lock timeout", "55P03", "lock_not_available", "canceling statement due to lock timeout; could not obtain lock"),
	postgres(OutcomeUnknown, "an unknown outcome", "40003", "statement_completion_unknown", "result is ambiguous"),
	postgres(OutcomeUnknown, "an unknown outcome", "08007", "transaction_resolution_unknown", "transaction resolution unknown"),
	postgres(LinkLost, "a lost connection", "08006", "connection_failure", "connection failure", pgcodes+"IsConnectionException"),

	mysql(Unique, "a duplicate key (1062)", 1062, "Error 1062 (23000): Duplicate entry for key", gormErr+"ErrDuplicatedKey", sqlgraph+"IsUniqueConstraintError"),
	mysql(Constraint, "a foreign key failure (1452)", 1452, "Error 1452 (23000): Cannot add or update a child row: a foreign key constraint fails", gormErr+"ErrForeignKeyViolated"),
	mysql(Constraint, "a foreign key failure (1451)", 1451, "Error 1451 (23000): Cannot delete or update a parent row: a foreign key constraint fails", gormErr+"ErrForeignKeyViolated"),
	mysql(Constraint, "a null in a not-null column (1048)", 1048, "Error 1048 (23000): Column cannot be null"),
	mysql(Constraint, "a check violation (3819)", 3819, "Error 3819 (HY000): Check constraint is violated"),
	mysql(Constraint, "a check violation (4025)", 4025, "Error 4025 (23000): CONSTRAINT failed"),
	mysql(Conversion, "a value that is too long (1406)", 1406, "Error 1406 (22001): Data too long for column"),
	mysql(Conversion, "a value out of range (1264)", 1264, "Error 1264 (22003): Out of range value for column"),
	mysql(Conversion, "an incorrect value (1366)", 1366, "Error 1366 (22007): Incorrect integer value"),
	mysql(Deadlock, "a deadlock (1213)", 1213, "Error 1213 (40001): Deadlock found when trying to get lock; try restarting transaction"),
	mysql(Serialization, "a changed record (1020)", 1020, "Error 1020 (HY000): Record has changed since last read"),
	mysql(StatementLock, "a lock wait timeout (1205)", 1205, "Error 1205 (HY000): Lock wait timeout exceeded; try restarting transaction"),
	mysql(StatementLock, "a refused NOWAIT (3572)", 3572, "Error 3572 (HY000): Statement aborted because lock(s) could not be acquired immediately"),

	sqlite(Unique, "a unique violation", "UNIQUE constraint failed", []int64{19, 2067, 1555}, mattn+"ErrConstraint", mattn+"ErrConstraintUnique", mattn+"ErrConstraintPrimaryKey", gormErr+"ErrDuplicatedKey"),
	sqlite(Constraint, "a constraint violation", "FOREIGN KEY constraint failed; CHECK constraint failed; NOT NULL constraint failed", []int64{19, 787, 275, 1299}, mattn+"ErrConstraint", mattn+"ErrConstraintForeignKey", mattn+"ErrConstraintCheck", mattn+"ErrConstraintNotNull"),
	sqlite(Busy, "a busy database", "database is locked (5) (SQLITE_BUSY); database table is locked", []int64{5, 6, 261, 262, 773}, mattn+"ErrBusy", mattn+"ErrLocked"),
	sqlite(Serialization, "a stale snapshot (517)", "SQLITE_BUSY_SNAPSHOT", []int64{517}, mattn+"ErrBusySnapshot"),

	{Class: Unique, Engine: SQLServer, Label: "a duplicate key (2627)", Types: []string{"github.com/microsoft/go-mssqldb.Error", "github.com/denisenkom/go-mssqldb.Error"}, Numbers: []int64{2627, 2601}},
	{Class: Deadlock, Engine: SQLServer, Label: "a deadlock (1205)", Types: []string{"github.com/microsoft/go-mssqldb.Error", "github.com/denisenkom/go-mssqldb.Error"}, Numbers: []int64{1205}},
	{Class: Unique, Label: "a duplicate key (11000)", Names: []string{mongo + "IsDuplicateKeyError"}, Numbers: []int64{11000}, Text: "E11000 duplicate key error"},

	{Class: Conflict, Label: "a conflict", Status: 409, Text: "the object has been modified; please apply your changes to the latest version", Names: []string{
		KubeConflict, "github.com/redis/go-redis.TxFailedErr", "github.com/go-redis/redis.TxFailedErr", "github.com/dgraph-io/badger.ErrConflict",
		"cloud.google.com/go/datastore.ErrConcurrentTransaction",
	}, Codes: []string{"redis: transaction failed", "TransientTransactionError"}},
	answer(Conflict, "a failed precondition (412)", 412),
	rpc(Conflict, "Aborted", 10),

	{Class: LinkLost, Label: "a lost connection", Types: netTypes, Text: "read tcp: read: connection reset by peer; broken pipe; unexpected EOF; invalid connection", Names: []string{
		"syscall.ECONNRESET", "syscall.EPIPE", "io.ErrUnexpectedEOF", "github.com/go-sql-driver/mysql.ErrInvalidConn", mongo + "IsNetworkError", ServerOrTransport,
	}, Codes: []string{"read"}},
	{Class: Timeout, Label: "a timeout", Types: netTypes, Text: "i/o timeout; context deadline exceeded (Client.Timeout exceeded)", Names: []string{
		"context.DeadlineExceeded", "os.ErrDeadlineExceeded", "os.IsTimeout", "method.Timeout", "method.Temporary", "github.com/jackc/pgx/pgconn.Timeout",
		mongo + "IsTimeout", kube + "IsTimeout", ServerOrTransport,
	}},
	rpc(Timeout, "DeadlineExceeded", 4),
	{Class: NeverSent, Label: "a failed dial", Types: netTypes, Text: "dial tcp: connect: connection refused; no such host; driver: bad connection", Names: []string{
		"syscall.ECONNREFUSED", "database/sql/driver.ErrBadConn", "github.com/jackc/pgx/pgconn.SafeToRetry", "github.com/jackc/pgconn.SafeToRetry", ServerOrTransport,
	}, Codes: []string{"dial"}},

	{Class: NoRows, Label: "no rows", Text: "sql: no rows in result set", Names: []string{
		"database/sql.ErrNoRows", "github.com/jackc/pgx.ErrNoRows", gormErr + "ErrRecordNotFound", "github.com/redis/go-redis.Nil", "github.com/go-redis/redis.Nil", mongo + "ErrNoDocuments",
	}},
	{Class: Interrupted, Label: "an interrupted call", Types: []string{"syscall.Errno"}, Names: []string{
		"syscall.EINTR", "syscall.EAGAIN", "syscall.ECONNABORTED", "golang.org/x/sys/unix.EINTR", "golang.org/x/sys/unix.EAGAIN",
	}},
	{Class: EndOfInput, Label: "the end of the input", Names: []string{"io.EOF", "bufio.ErrBufferFull", "google.golang.org/api/iterator.Done"}},
	{Class: Exists, Label: "an existing object", Names: []string{"os.IsExist", "os.ErrExist", "io/fs.ErrExist", "syscall.EEXIST", kube + "IsAlreadyExists"}},
	{Class: Canceled, Label: "a cancelled context", Names: []string{"context.Canceled"}, GRPC: 1, Text: "context canceled"},

	answer(BadRequest, "400 Bad Request", 400, kube+"IsBadRequest"),
	answer(BadRequest, "422 Unprocessable Entity", 422, kube+"IsInvalid"),
	answer(BadRequest, "405 Method Not Allowed", 405, kube+"IsMethodNotSupported"),
	answer(BadRequest, "413 Content Too Large", 413),
	answer(BadRequest, "415 Unsupported Media Type", 415),
	answer(NotFound, "404 Not Found", 404, kube+"IsNotFound", "os.IsNotExist", "os.ErrNotExist", "io/fs.ErrNotExist"),
	answer(Unauthorized, "401 Unauthorized", 401, kube+"IsUnauthorized"),
	answer(Unauthorized, "403 Forbidden", 403, kube+"IsForbidden"),
	answer(Throttled, "408 Request Timeout", 408),
	answer(Throttled, "429 Too Many Requests", 429, kube+"IsTooManyRequests", ServerOrTransport),
	answer(ServerError, "500 Internal Server Error", 500, kube+"IsInternalError", ServerOrTransport),
	answer(ServerError, "502 Bad Gateway", 502, ServerOrTransport),
	answer(ServerError, "504 Gateway Timeout", 504, kube+"IsServerTimeout", ServerOrTransport),
	answer(Unavailable, "503 Service Unavailable", 503, kube+"IsServiceUnavailable", ServerOrTransport),
	rpc(BadRequest, "InvalidArgument", 3),
	rpc(BadRequest, "Unimplemented", 12),
	rpc(BadRequest, "OutOfRange", 11),
	rpc(NotFound, "NotFound", 5),
	rpc(Exists, "AlreadyExists", 6),
	rpc(Unauthorized, "PermissionDenied", 7),
	rpc(Unauthorized, "Unauthenticated", 16),
	rpc(Throttled, "ResourceExhausted", 8),
	rpc(ServerError, "Internal", 13),
	rpc(Unavailable, "Unavailable", 14),
}

func integrityAnd(names ...string) []string { return append(names, integrity...) }
