// Package catalog holds what retryvet knows about libraries, as data.
//
// Functions are named "import/path.Func" or "import/path.Type.Method". An entry
// with no major version in its path serves every major that has none of its own.
package catalog

// Action is a set of things that a call does.
type Action uint32

// The actions. A call with none of them is opaque.
const (
	// Pure calls only compute: they do not fail transiently or change their arguments.
	Pure Action = 1 << iota
	// Remote calls reach a server or the disk.
	Remote
	// Loads and Saves read and write stored state.
	Loads
	Saves
	// Creates adds a new record, so it cannot simply be done twice.
	Creates
	// Sends has an effect that no rollback undoes and that a repeat doubles.
	Sends
	// Idempotent overrides Sends and Creates.
	Idempotent
	// Guarded saves fail when the stored object has changed.
	Guarded
	Begins
	Commits
	RollsBack
	// Opens returns something that must be closed.
	Opens
	Closes
	// Streams yields the next item of its receiver.
	Streams
	// Drains reads the readers among its arguments.
	Drains
	Rewinds
	// Pauses waits. Blocks waits as a part of its work.
	Pauses
	Blocks
	// Observes writes a log, trace or metric.
	Observes
	// Random and Clock give a new value on each call.
	Random
	Clock
	// Exits never returns.
	Exits
	// Carries returns a value that holds the call's error.
	Carries
	// Defers keeps its callback for later, such as after a commit.
	Defers
	// Transacts runs its callback once, in a transaction.
	Transacts
	// HTTP sends a request.
	HTTP
	// Copies returns a copy of its receiver or first argument.
	Copies
	// Iterates calls its callback for each item.
	Iterates
	// Spawns runs its callback on a goroutine that the caller waits for.
	Spawns
)

// Has reports whether any of the given actions is in the set.
func (a Action) Has(some Action) bool { return a&some != 0 }

const (
	read    = Remote | Loads
	write   = Remote | Saves
	send    = Remote | Sends
	request = Remote | HTTP | Opens | Drains
	dial    = Remote | Opens
)

// Calls gives the actions of single functions. A key lists several names of one
// package or type after a colon.
var Calls = expand(map[string]Action{
	"time:Sleep":                         Pauses,
	"time:Now,Since,Until":               Clock,
	"runtime:Gosched":                    Blocks,
	"runtime:Goexit":                     Exits,
	"os:Exit":                            Exits,
	"os:Open,OpenFile,Create,CreateTemp": dial,
	"os:IsNotExist,IsExist,IsPermission,IsTimeout,Getenv,LookupEnv,Getpid": Pure,
	"sync.Cond:Wait":                            Blocks,
	"sync.WaitGroup:Wait":                       Blocks,
	"sync.WaitGroup:Go":                         Spawns,
	"golang.org/x/sync/errgroup.Group:Go,TryGo": Spawns,
	"golang.org/x/sync/errgroup.Group:Wait":     Blocks,
	"golang.org/x/time/rate.Limiter:Wait,WaitN": Pauses,
	"time:AfterFunc":                            Defers,
	"context:AfterFunc":                         Defers,
	"sync.Once:Do":                              Defers,

	"io:Copy,CopyN,CopyBuffer,ReadAll,ReadFull,ReadAtLeast": Remote | Drains,
	"io/ioutil:ReadAll": Remote | Drains,
	"io:NopCloser,LimitReader,TeeReader,MultiReader,MultiWriter,NewSectionReader,Pipe": Pure,
	"io/ioutil:NopCloser":                                Pure,
	"bufio:NewReader,NewReaderSize,NewWriter,NewScanner": Pure,
	"bytes.Buffer:ReadFrom":                              Drains,
	"bytes.Buffer:Reset,Truncate":                        Rewinds,
	"bytes.Reader:Reset,Seek":                            Rewinds,
	"strings.Reader:Reset,Seek":                          Rewinds,
	"strings.Builder:Reset":                              Rewinds,
	"encoding/json.Decoder:Decode":                       Streams | Drains,

	"net:Dial,DialTimeout,DialTCP,DialUDP,DialUnix,Listen,ListenTCP": dial,
	"net.Dialer:Dial,DialContext":                                    dial,
	"net:JoinHostPort,SplitHostPort,ParseIP,ParseCIDR":               Pure,
	"crypto/tls:Dial,DialWithDialer":                                 dial,
	"crypto/tls:Client,Server":                                       Pure,
	"net/rpc:Dial,DialHTTP":                                          dial,
	"net/smtp:SendMail":                                              send,
	"net/http:Get,Head,Post,PostForm":                                request,
	"net/http.Client:Do,Get,Head,Post,PostForm":                      request,
	"net/http.RoundTripper:RoundTrip":                                request,
	"net/http.Transport:RoundTrip":                                   request,
	"net/http:NewRequest,NewRequestWithContext,StatusText":           Pure,
	"net/http.Request:Clone,WithContext":                             Copies,
	"net/http.Request:Context,SetBasicAuth,GetBody":                  Pure,
	"net/http.Header:Get,Values,Clone":                               Pure,
	"github.com/hashicorp/go-retryablehttp:NewRequest,NewRequestWithContext,FromRequest,NewClient": Pure,
	"github.com/hashicorp/go-retryablehttp.Client:StandardClient":                                  Pure,

	"database/sql:Open": dial,
	"github.com/jmoiron/sqlx:Open,Connect,ConnectContext":                  dial,
	"database/sql.DB:QueryRow,QueryRowContext":                             read | Carries,
	"database/sql.Conn:QueryRowContext":                                    read | Carries,
	"database/sql.Tx:QueryRow,QueryRowContext":                             read | Carries,
	"database/sql.Stmt:QueryRow,QueryRowContext":                           read | Carries,
	"database/sql.DB:Conn":                                                 dial,
	"database/sql.DB:Query,QueryContext":                                   read | Opens,
	"database/sql.Conn:QueryContext":                                       read | Opens,
	"database/sql.Tx:Query,QueryContext":                                   read,
	"database/sql.Rows:Scan":                                               Pure | Loads,
	"database/sql.Rows:Err":                                                Remote,
	"net/http/httputil:DumpRequest,DumpRequestOut,DumpResponse":            Observes,
	"database/sql.Rows:Columns":                                            Pure,
	"database/sql.Result:RowsAffected,LastInsertId":                        Pure,
	"github.com/jackc/pgx:Connect,ConnectConfig":                           dial,
	"github.com/jackc/pgx.Rows:Scan":                                       Pure | Loads,
	"github.com/jackc/pgx.Rows:Err":                                        Remote,
	"github.com/jackc/pgx:ForEachRow":                                      Loads | Iterates,
	"github.com/jackc/pgx/pgxpool:New,NewWithConfig,Connect,ConnectConfig": dial,
	"github.com/jackc/pgx/pgxpool.Pool:Acquire":                            dial,

	"gorm.io/gorm.DB:Transaction":                                           Transacts,
	"gorm.io/gorm.DB:Begin":                                                 Remote | Begins | Carries,
	"gorm.io/gorm.DB:Commit":                                                Remote | Commits | Carries,
	"gorm.io/gorm.DB:Rollback,RollbackTo":                                   RollsBack | Carries,
	"gorm.io/gorm.DB:First,Last,Take,Find,Count,Scan,Pluck,FirstOrCreate":   read | Carries,
	"gorm.io/gorm.DB:Create,CreateInBatches":                                write | Creates | Carries,
	"gorm.io/gorm.DB:Save,Update,Updates,UpdateColumn,UpdateColumns,Delete": write | Carries,
	"gorm.io/gorm.DB:Exec":                                                  Remote | Carries,
	"gorm.io/gorm.DB:Model,Table,Where,Select,Set,Clauses,WithContext,Raw,Session,Order,Limit,Preload,Omit,Joins": Pure,
	"gorm.io/gorm:Expr":                  Pure,
	"xorm.io/xorm.Engine:Transaction":    Transacts,
	"xorm.io/xorm.Session:Begin,BeginTx": Remote | Begins,

	"github.com/redis/go-redis.Client:Watch":                               Transacts,
	"github.com/redis/go-redis.ClusterClient:Watch":                        Transacts,
	"github.com/redis/go-redis.UniversalClient:Watch":                      Transacts,
	"github.com/go-redis/redis.Client:Watch":                               Transacts,
	"github.com/dgraph-io/badger.DB:NewTransaction":                        Begins,
	"github.com/dgraph-io/badger.Txn:Discard":                              RollsBack,
	"cloud.google.com/go/spanner.RowIterator:Do":                           read | Iterates,
	"cloud.google.com/go/spanner.Row:Columns,Column,ToStruct,ColumnByName": Pure | Loads,
	"cloud.google.com/go/spanner:NewStatement,Insert,Update,InsertOrUpdate,Replace,Delete,InsertMap,UpdateMap,InsertOrUpdateMap": Pure,
	"cloud.google.com/go/spanner.ReadWriteTransaction:BufferWrite":                                                               Saves,
	"cloud.google.com/go/firestore.DocumentSnapshot:DataTo":                                                                      Pure | Loads,
	"go.mongodb.org/mongo-driver/mongo:Connect":                                                                                  dial,

	"google.golang.org/grpc:Dial,DialContext,NewClient":                 dial,
	"google.golang.org/protobuf/proto:Clone,CloneOf":                    Copies,
	"google.golang.org/protobuf/proto:Marshal,Equal":                    Pure,
	"github.com/nats-io/nats.go:Connect":                                dial,
	"github.com/nats-io/nats.go.Conn:Publish,PublishMsg,PublishRequest": send,

	"github.com/googleapis/gax-go:Sleep":                                            Pauses,
	"github.com/grafana/dskit/backoff.Backoff:Wait":                                 Pauses,
	"github.com/grafana/dskit/backoff.Backoff:Ongoing":                              0, // opaque, as its count advances in Wait
	"github.com/jpillora/backoff.Backoff:Duration":                                  Random,
	"k8s.io/apimachinery/pkg/util/wait:Jitter":                                      Random,
	"k8s.io/apimachinery/pkg/util/uuid:NewUUID":                                     Random,
	"github.com/google/uuid:New,NewString,NewRandom,NewUUID,NewV6,NewV7":            Random,
	"github.com/gofrs/uuid:NewV1,NewV4,NewV6,NewV7":                                 Random,
	"github.com/satori/go.uuid:NewV1,NewV4":                                         Random,
	"github.com/hashicorp/go-uuid:GenerateUUID":                                     Random,
	"github.com/oklog/ulid:Make,New,MustNew":                                        Random,
	"github.com/rs/xid:New":                                                         Random,
	"github.com/segmentio/ksuid:New":                                                Random,
	"github.com/hashicorp/terraform-plugin-sdk/helper/id:UniqueId,PrefixedUniqueId": Random,
	"maps:Clone":   Copies,
	"slices:Clone": Copies,
	"bytes:Clone":  Copies,
})

// Packages gives the actions of the functions that Calls does not list, by
// import path. An entry serves the packages below it too.
var Packages = expand(map[string]Action{
	":bytes,cmp,context,encoding,errors,fmt,go,hash,html,maps,math,mime,net/url,net/netip,net/textproto,path,reflect,regexp,slices,sort,strconv,strings,text,time,unicode,unique,crypto/sha256,crypto/sha1,crypto/md5,crypto/hmac,crypto/x509": Pure,
	":github.com/google/uuid,github.com/pkg/errors,google.golang.org/grpc/status,google.golang.org/grpc/codes,k8s.io/apimachinery/pkg/api/errors,k8s.io/utils/ptr,k8s.io/utils/pointer":                                                        Pure,
	":math/rand,crypto/rand,k8s.io/apimachinery/pkg/util/rand":          Random,
	":net,os,io,bufio,syscall,database/sql,crypto/tls,golang.org/x/sys": Remote,
	":log,expvar,runtime/trace,go.uber.org/zap,github.com/sirupsen/logrus,github.com/rs/zerolog,k8s.io/klog,github.com/golang/glog,github.com/go-logr/logr,github.com/go-kit/log,github.com/hashicorp/go-hclog,github.com/btcsuite/btclog,github.com/prometheus/client_golang/prometheus,go.opentelemetry.io,go.opencensus.io,github.com/opentracing,k8s.io/client-go/tools/record,github.com/armon/go-metrics,github.com/hashicorp/go-metrics,github.com/uber-go/tally,github.com/DataDog/datadog-go": Observes,
})

// TransactionTypes are transaction handles that lack a Commit and a Rollback
// method. Types with both are handles without being listed, unless false here.
var TransactionTypes = expand(map[string]bool{
	"gorm.io/gorm:DB":                                  false,
	"github.com/jinzhu/gorm:DB":                        false,
	"xorm.io/xorm:Session":                             false,
	"github.com/dgraph-io/badger:Txn":                  true,
	"github.com/redis/go-redis:Tx":                     true,
	"cloud.google.com/go/spanner:ReadWriteTransaction": true,
	"cloud.google.com/go/firestore:Transaction":        true,
})

// CarrierTypes hold the error of the call that returned them.
var CarrierTypes = expand(map[string]bool{
	"database/sql:Row":                               true,
	"github.com/jmoiron/sqlx:Row":                    true,
	"github.com/jackc/pgx:Row":                       true,
	"go.mongodb.org/mongo-driver/mongo:SingleResult": true,
})

// Redis clients return a command value for each call, named with this suffix.
const RedisCommandSuffix = "Cmd"

// RedisPackages are the clients that return command values.
var RedisPackages = expand(map[string]bool{":github.com/redis/go-redis,github.com/go-redis/redis": true})

// RedisCommands gives the commands that Verbs would misread.
var RedisCommands = expand(map[string]Action{
	":BLPop,BRPop,BLMove,BRPopLPush,BZPopMin,BZPopMax,XRead,XReadGroup":     Loads | Blocks | Streams,
	":Incr,IncrBy,IncrByFloat,Decr,DecrBy,HIncrBy,ZIncrBy,LPush,RPush,XAdd": Saves | Sends,
	":HGet,HGetAll,HMGet,MGet,SMembers,SIsMember,LRange,ZRange,ZScore,TTL":  Loads,
	":HSet,HMSet,MSet,SAdd,ZAdd,Del,HDel,Expire":                            Saves,
	":SetNX,HSetNX": Saves | Guarded,
})

// InMemoryReaders are the request bodies for which net/http sets GetBody.
var InMemoryReaders = []string{"bytes.Reader", "bytes.Buffer", "strings.Reader"}

// SQLPackages start the names of the transaction types that a failed statement can abort.
var SQLPackages = []string{"database/sql.", "github.com/jmoiron/sqlx.", "github.com/jackc/pgx", "gorm.io/gorm.", "github.com/uptrace/bun.", "xorm.io/xorm."}

// SingleWriters are the stores whose transactions never conflict.
var SingleWriters = []string{"go.etcd.io/bbolt", "github.com/boltdb/bolt"}
