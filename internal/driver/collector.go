package driver

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Syntax trees die young and types live on, so the default pace would mark a
// small heap hundreds of times and then let a large one double.
const (
	heapFloor  = 160 << 20
	minPercent = 30
	maxPercent = 1600
)

// paceInterval is well below the time in which one package can double the heap.
const paceInterval = 5 * time.Millisecond

// paceCollector lets the heap reach heapFloor before a collection, and beyond that grow by
// minPercent, until restore is called. It leaves a GOGC that the user has set alone.
func paceCollector() (restore func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	original, stop, stopped := debug.SetGCPercent(maxPercent), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(paceInterval)
		defer ticker.Stop()
		sample, current := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, maxPercent
		for {
			select {
			case <-stop:
				return
			case <-ticker.C:
			}
			metrics.Read(sample)
			live := int64(sample[0].Value.Uint64()) + 1
			if percent := int(min(max(100*(heapFloor-live)/live, minPercent), maxPercent)); percent != current {
				current = percent
				debug.SetGCPercent(percent)
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
		debug.SetGCPercent(original)
	}
}
