package driver

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

// Syntax trees die young and types live on, so the default pace would mark a
// small heap hundreds of times and then let a large one double.
const (
	heapFloor  = 160 << 20
	minPercent = 30
	maxPercent = 1600
)

// A collector paces garbage collection, unless the user has set GOGC.
type collector struct {
	enabled           bool
	original, percent int
	live              [1]metrics.Sample
}

func tuneCollector() *collector {
	c := &collector{enabled: os.Getenv("GOGC") == "", percent: maxPercent}
	c.live[0].Name = "/gc/heap/live:bytes"
	if c.enabled {
		c.original = debug.SetGCPercent(c.percent)
	}
	return c
}

// adjust lets the heap reach heapFloor before a collection, and beyond that grow by minPercent.
func (c *collector) adjust() {
	if !c.enabled {
		return
	}
	metrics.Read(c.live[:])
	live := int64(c.live[0].Value.Uint64()) + 1
	if percent := int(min(max(100*(heapFloor-live)/live, minPercent), maxPercent)); percent != c.percent {
		c.percent = percent
		debug.SetGCPercent(percent)
	}
}

func (c *collector) restore() {
	if c.enabled {
		debug.SetGCPercent(c.original)
	}
}
