package catalog

// The vocabulary is the only place where names count. It says what an opaque
// callee does, and what a value stands for. Entries are lower-case words.

// Verbs gives the actions of an opaque callee by the first word of its name.
var Verbs = expand(map[string]Action{
	":get,fetch,load,reload,refresh,list,find,query,lookup,describe,select,first,take,exists,count,head,stat,ping,search,retrieve,check,view,watch": Loads,
	":update,save,put,set,replace,store,write,upsert,patch,delete,remove,apply,upload":                                                              Saves,
	":create,insert": Saves | Creates,
	":publish,send,notify,emit,produce,enqueue,dispatch,broadcast,post,mail,email,charge,refund,pay,transfer,reserve,allocate": Sends,
	":next,recv,receive,accept,read,scan,pop,dequeue,decode,peek,prompt,ask":                                                   Streams | Loads,
	":close,release,stop,shutdown,disconnect,discard,abort,cancel,cleanup,destroy,drain,terminate,kill":                        Closes,
	":seek,rewind,reset,clear,truncate":             Rewinds,
	":sleep,wait,backoff,back,pause,delay,throttle": Pauses,
	":log,logf,debug,debugf,info,infof,warn,warnf,warning,warningf,trace,tracef,print,printf,println,observe,record,inc": Observes,
	":fatal,fatalf,fatalln,panic,panicf,panicln,exitf":                                                                   Exits,
	":on,after,defer,register,subscribe":                                                                                 Defers,
	":marshal,unmarshal,parse,validate,format,convert,compile,encode,serialize,deserialize":                              Pure,
	":clone,deep,copy":                   Copies,
	":for,each,range,walk,iterate,visit": Iterates,
})

// ObserverWords mark a type or package as one for logs, traces or metrics.
var ObserverWords = words("log,logs,logger,logging,metric,metrics,tracer,tracing,span,telemetry,recorder,statsd,histogram,gauge")

// ErrorWords mark the functions and packages that make errors on purpose.
var ErrorWords = words("err,errs,errf,error,errorf,errors,xerrors,multierr,multierror,status")

// KeyNames are the endings of the names of idempotency keys, with case and punctuation dropped.
var KeyNames = []string{
	"idempotencykey", "idempotencytoken", "idempotentkey", "clienttoken", "clientrequesttoken",
	"deduplicationid", "dedupid", "dedupeid", "dedupkey", "dedupekey", "natsmsgid",
}

// RecordWords mark a table, model or cache key as a record of work already done.
var RecordWords = words("idempotency,idempotent,processed,handled,dedup,dedupe,deduplication,inbox")

// IdentityWords end the names of fields that do not change while an object exists.
var IdentityWords = words("id,ids,uid,uuid,name,namespace,key,slug,kind,path,ref,url,arn")

// VersionWords end the names of fields and columns that guard a write.
var VersionWords = words("version,revision,rev,etag,generation")

// ConflictWords mark a home-made error as a lost race with another writer.
var ConflictWords = words("conflict,conflicts,clash,stale,outdated,precondition,revision,raced,concurrent,concurrently,optimistic")

// UnknownOutcomeWords mark a home-made error as a failure whose outcome is unknown.
var UnknownOutcomeWords = words("timeout,timed,deadline")

// ReadOnlyMethods are the HTTP methods that change nothing, and UnsafeMethods
// those that a server need not make idempotent.
var (
	ReadOnlyMethods = words("GET,HEAD,OPTIONS,TRACE")
	UnsafeMethods   = words("POST,PATCH")
)

// QueryWords in a URL mark a POST that only asks.
var QueryWords = words("query,search,graphql,token,login,auth,oauth,rpc,lookup,validate,verify,check,list,get")

// PaymentVerbs start the names of calls that nobody wants delivered at least once.
var PaymentVerbs = words("charge,refund,pay,transfer")

// StopWords mark a channel as a signal to stop.
var StopWords = words("stop,quit,cancel,shutdown,abort")

// DetailWords mark the fields of a database error that say where it happened, not what.
var DetailWords = words("constraint,table,column,schema")

// StandInWords mark a type as a stand-in, which says nothing of an interface's real implementations.
var StandInWords = words("mock,fake,stub,noop,nop,dummy")

// ErrorMakers start the names of functions that, in a return statement, make or wrap an error.
var ErrorMakers = words("new,err,error,errorf,newf,wrap,wrapf,with,annotate,annotatef,fail,failf")

// EndlessWords in a helper's name show that its callers ask for a retry without end.
var EndlessWords = words("forever,until,infinite,infinitely,indefinitely,endless,endlessly")

// PlainSends are the sending verbs that are seldom nouns.
var PlainSends = words("publish,send,notify,enqueue")
