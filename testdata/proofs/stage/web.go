package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"proofs/faulty/web"
)

type request struct{ key, body string }

// serve runs a program against a server that answers its nth request with status(n),
// and returns what the server received.
func serve(status func(n int) int, program func(url string)) (received []request) {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		received = append(received, request{r.Header.Get("Idempotency-Key"), string(must(io.ReadAll(r.Body)))})
		w.WriteHeader(status(len(received)))
	}))
	program(server.URL)
	server.Close()
	return received
}

// failing answers the first count requests with a status, and the rest with 200.
func failing(count, status int) func(int) int {
	return func(n int) int {
		if n <= count {
			return status
		}
		return http.StatusOK
	}
}

func bodies(requests []request) (texts []string) {
	for _, r := range requests {
		texts = append(texts, r.body)
	}
	return texts
}

// outage is more failures than any sensible cap allows. Then the server recovers, to let the program go.
const outage = 50

func refresh() string {
	var err error
	if len(serve(failing(outage, http.StatusServiceUnavailable), func(url string) { err = web.Refresh(url) })) > outage {
		return fmt.Sprintf("still trying after %d failures", outage)
	}
	if err != nil && strings.Contains(err.Error(), "status 503") {
		return "gave up with the last error"
	}
	return fmt.Sprint("gave up with ", err)
}

func upload() string {
	var err error
	received := serve(failing(1, http.StatusServiceUnavailable), func(url string) { err = web.Upload(url, []byte("report")) })
	return fmt.Sprintf("%s; bodies %q", outcome(err), bodies(received))
}

// charge has a gateway time out after the first request went through. The server charges once for each key.
func charge() string {
	var err error
	received := serve(failing(1, http.StatusGatewayTimeout), func(url string) { err = web.Charge(url, "order 7") })
	charges := map[string]bool{}
	for _, r := range received {
		charges[r.key] = true
	}
	return fmt.Sprintf("%s; requests %d; charges %d", outcome(err), len(received), len(charges))
}
