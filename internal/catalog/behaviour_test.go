package catalog_test

import (
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

// unread lists the cases for which the inventory may say "unknown", and of what.
var unread = map[string]string{
	"Avast4.RandomDelay":       "pauses",
	"Avast4.CombinedDelay":     "pauses",
	"RetryableHTTP.OwnBackoff": "pauses",
	"Failsafe.RandomDelay":     "pauses",
	"Gax.OnCodes":              "pauses",
	"Gax.Timeout":              "pauses",
	"Gax.ZeroTimeout":          "pauses",
	"Gax.OwnRetryer":           "attempts and pauses",
}

// run and observation are written by the test in testdata/libraries. Times are in seconds.
type run struct {
	Calls   int
	Endless bool
	Pauses  []float64
	Elapsed float64
}

type observation struct {
	Runs      []run
	Cancelled run
}

// listed is a site in the output of -list. An amount is a number, "unknown" or "unlimited".
type listed struct {
	Function            string
	Errors              []string
	Attempts            any
	FirstPause          any `json:"first_pause_seconds"`
	LongestPause        any `json:"longest_pause_seconds"`
	TotalWait           any `json:"total_wait_seconds"`
	Jitter, Cancellable bool
}

const unknown, unlimited = "unknown", "unlimited"

// TestInventoryMatchesLibraries runs the real libraries against a server that always
// fails, and compares what they do with what -list says of the same code.
func TestInventoryMatchesLibraries(t *testing.T) {
	module, scratch := filepath.Join(clitest.Checkout(), "testdata", "libraries"), t.TempDir()
	clitest.Run(t, module, "go", "test", ".", "-timeout=2m", "-observations="+filepath.Join(scratch, "observed.json")).Expect(t, 0)
	observed := decode[map[string]observation](t, clitest.Read(t, scratch, "observed.json"))

	inventory := clitest.Run(t, module, clitest.Retryvet(t), "-list", "-format=json").Expect(t, 0)
	sites := map[string]*listed{}
	for _, site := range decode[struct{ Sites []*listed }](t, inventory.Stdout).Sites {
		if _, ran := observed[site.Function]; !ran || sites[site.Function] != nil {
			t.Errorf("%s was not run, or holds two retries", site.Function)
		}
		sites[site.Function] = site
	}
	for _, name := range slices.Sorted(maps.Keys(observed)) {
		t.Run(name, func(t *testing.T) { compare(t, sites[name], observed[name], unread[name]) })
	}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func compare(t *testing.T, site *listed, seen observation, unread string) {
	first := seen.Runs[0]
	if first.Calls < 2 {
		if site != nil && !slices.Equal(site.Errors, []string{unknown}) {
			t.Errorf("made %d calls, but is listed as retrying %q", first.Calls, site.Errors)
		}
		return
	}
	if site == nil {
		t.Fatalf("made %d calls, but is not listed", first.Calls)
	}
	if cancelled := !seen.Cancelled.Endless && seen.Cancelled.Calls == 1; site.Cancellable != cancelled {
		t.Errorf("listed with cancellable=%v, but made %d calls when cancelled", site.Cancellable, seen.Cancelled.Calls)
	}
	if site.Attempts == unknown && unread == "attempts and pauses" {
		return
	}
	low, high := pauseRanges(seen.Runs)
	for _, r := range seen.Runs {
		if !endsAsListed(site, r, slices.Max(high)) {
			t.Fatalf("listed with %v attempts and a total wait of %v, but made %d calls in %vs (endless: %v)", site.Attempts, site.TotalWait, r.Calls, r.Elapsed, r.Endless)
		}
	}
	if site.LongestPause == unknown && unread != "" {
		return
	}
	if varied := len(seen.Runs) > 1; site.Jitter != varied {
		t.Errorf("listed with jitter=%v, but pauses varied=%v", site.Jitter, varied)
	}
	within(t, "first pause", site.FirstPause, low[0], high[0])
	if stillGrowing := first.Endless && high[len(high)-1] > 24*60*60; stillGrowing {
		clitest.Equal[any](t, site.LongestPause, unknown)
	} else {
		within(t, "longest pause", site.LongestPause, slices.Max(low), slices.Max(high))
	}
	if site.Attempts == float64(first.Calls) {
		within(t, "total wait", site.TotalWait, sum(low), sum(high))
	}
}

// endsAsListed reports whether a run ended at the listed count, at the listed time, or not at all.
// A library notices its time limit up to one pause early or late.
func endsAsListed(site *listed, r run, longestPause float64) bool {
	count, counted := site.Attempts.(float64)
	limit, timed := site.TotalWait.(float64)
	switch {
	case r.Endless:
		return site.Attempts == unlimited && site.TotalWait == unlimited
	case counted && float64(r.Calls) >= count:
		return float64(r.Calls) == count
	}
	return site.Attempts != unknown && timed && math.Abs(r.Elapsed-limit) <= 2*longestPause
}

// pauseRanges returns the least and greatest length of each pause that every run made.
func pauseRanges(runs []run) (low, high []float64) {
	for _, r := range runs {
		pauses := r.Pauses
		if last := len(pauses) - 1; pauses[last] == 0 {
			pauses = pauses[:last]
		}
		if low == nil {
			low, high = slices.Clone(pauses), slices.Clone(pauses)
		}
		n := min(len(low), len(pauses))
		low, high = low[:n], high[:n]
		for i := range n {
			low[i], high[i] = min(low[i], pauses[i]), max(high[i], pauses[i])
		}
	}
	return low, high
}

// within checks a listed duration, which is before jitter and so may lie at the
// very end of a range that samples only come near.
func within(t *testing.T, what string, listed any, low, high float64) {
	t.Helper()
	margin := (high-low)/8 + 1e-6
	if seconds, known := listed.(float64); !known || seconds < low-margin || seconds > high+margin {
		t.Errorf("%s is listed as %v, but was %vs to %vs", what, listed, low, high)
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
