package driver

import (
	"cmp"
	"context"
	"runtime"
	"slices"
)

// schedule processes each unit after its imports, as many at once as there are
// processors, and calls finished after each. When ctx ends it returns at once,
// and the units in hand run out in the background.
func schedule(ctx context.Context, units []*unit, process func(*unit), finished func(u *unit, done int)) error {
	// The unit with the most work waiting on it goes first, so that no long chain is left for the end.
	chain := make(map[*unit]int, len(units))
	for _, u := range slices.Backward(units) {
		longest := 0
		for _, importer := range u.importers {
			longest = max(longest, chain[importer])
		}
		for _, file := range u.Files {
			longest += file.Size
		}
		chain[u] = longest
	}
	var ready []*unit
	enqueue := func(u *unit) {
		at, _ := slices.BinarySearchFunc(ready, u, func(a, b *unit) int { return cmp.Compare(chain[a], chain[b]) })
		ready = slices.Insert(ready, at, u)
	}
	waiting := make(map[*unit]int, len(units))
	for _, u := range units {
		if waiting[u] = len(u.imports); waiting[u] == 0 {
			enqueue(u)
		}
	}

	workers := runtime.GOMAXPROCS(0)
	start, completed := make(chan *unit, workers), make(chan *unit, workers)
	defer close(start)
	for range workers {
		go func() {
			for u := range start {
				process(u)
				completed <- u
			}
		}()
	}
	for done, busy := 0, 0; done < len(units) && ctx.Err() == nil; {
		for ; busy < workers && len(ready) > 0; busy++ {
			start <- ready[len(ready)-1]
			ready = ready[:len(ready)-1]
		}
		select {
		case <-ctx.Done():
		case u := <-completed:
			for _, importer := range u.importers {
				if waiting[importer]--; waiting[importer] == 0 {
					enqueue(importer)
				}
			}
			done, busy = done+1, busy-1
			finished(u, done)
		}
	}
	return ctx.Err()
}
