// Package parallel spreads a loop over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
)

// Over splits [0, n) into a run for each core, and returns when all are done.
// It starts no goroutine for fewer than grain items.
func Over(n, grain int, work func(from, to int)) {
	workers := int64(max(1, min(runtime.GOMAXPROCS(0), n/grain)))
	bound := func(worker int64) int { return int(int64(n) * worker / workers) }
	var group sync.WaitGroup
	for worker := int64(1); worker < workers; worker++ {
		group.Go(func() { work(bound(worker), bound(worker+1)) })
	}
	work(0, bound(1))
	group.Wait()
}
