package libraries

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
)

var output = flag.String("observations", "", "write what each case did to this `file`, as JSON")

var errDown = errors.New("server is down")

// failures gives each library an error that it repeats.
var failures = map[any]error{
	Cenkalti4{}: errDown, Cenkalti5{}: errDown, Cenkalti6{}: errDown, Cenkalti7{}: errDown,
	Avast3{}: errDown, Avast4{}: errDown, Avast5{}: errDown,
	Sethvargo{}: errDown, Wait{}: errDown, RetryableHTTP{}: errDown, Resiliency{}: errDown,
	Failsafe{}: errDown, Terraform{}: errDown, Jpillora{}: errDown,
	ClientGo{}:  apierrors.NewConflict(schema.GroupResource{}, "web", errDown),
	Gax{}:       status.Error(codes.Unavailable, "server is down"),
	Cockroach{}: serializationFailure{},
}

// samples is enough runs for a uniform jitter to come within a tenth of both ends
// of its range, but for once in 10^13 times.
const samples = 300

// run is one execution of a case. Times are in seconds on synctest's clock.
type run struct {
	Calls   int
	Endless bool
	// Pauses follow each call. The last ends when the case returns.
	Pauses  []float64
	Elapsed float64
}

type observation struct {
	// Runs holds one run, or many if they differ.
	Runs []run
	// Cancelled is a run whose context ends during the first call.
	Cancelled run
}

type retryCase = func(context.Context, Server) error

func TestObserve(t *testing.T) {
	log.SetOutput(io.Discard) // Terraform logs each pause
	observations := map[string]observation{}
	for library, failure := range failures {
		for method, bound := range reflect.ValueOf(library).Methods() {
			name := reflect.TypeOf(library).Name() + "." + method.Name
			t.Run(name, func(t *testing.T) { observations[name] = observe(t, bound.Interface().(retryCase), failure) })
		}
	}
	if *output == "" {
		return
	}
	text, err := json.Marshal(observations)
	if err := errors.Join(err, os.WriteFile(*output, text, 0o644)); err != nil {
		t.Fatal(err)
	}
}

func observe(t *testing.T, retry retryCase, failure error) observation {
	runs := []run{execute(t, retry, failure, false)}
	if !slices.Equal(runs[0].Pauses, execute(t, retry, failure, false).Pauses) {
		for len(runs) < samples {
			runs = append(runs, execute(t, retry, failure, false))
		}
	}
	return observation{Runs: runs, Cancelled: execute(t, retry, failure, true)}
}

func execute(t *testing.T, retry retryCase, failure error, cancelled bool) (r run) {
	synctest.Test(t, func(t *testing.T) {
		wait.NeverStop = make(chan struct{}) // the clock stands still for a channel from outside the bubble
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		server := &failingServer{failure: failure, onCall: func() {}, db: sql.OpenDB(agreeable{})}
		defer server.db.Close()
		if cancelled {
			server.onCall = cancel
		}
		time.Sleep(rand.N(time.Hour)) // go-resiliency seeds its jitter from the clock
		start := time.Now()
		if err := retry(ctx, server); err == nil && !server.endless && len(server.calls) > 0 {
			t.Error("the case reported success, though every call failed")
		}
		end := time.Now()
		time.Sleep(time.Hour) // an attempt that the library left running counts too
		r = run{Calls: len(server.calls), Endless: server.endless, Elapsed: end.Sub(start).Seconds()}
		times := append(server.calls, end)
		for i := 1; i < len(times); i++ {
			r.Pauses = append(r.Pauses, times[i].Sub(times[i-1]).Seconds())
		}
	})
	return r
}
