// Package host is what throng asks of the machine: its cores, its memory, its display and its processes.
package host

import (
	"runtime"
	"sync"
)

// InBrowser reports whether this is the build for a page.
const InBrowser = runtime.GOOS == "js"

// Parallel splits [0, n) into a run for each core, and returns when all are done.
// It starts no goroutine for fewer than grain items.
func Parallel(n, grain int, work func(from, to int)) {
	workers := int64(max(1, min(runtime.GOMAXPROCS(0), n/grain)))
	bound := func(worker int64) int { return int(int64(n) * worker / workers) }
	var group sync.WaitGroup
	for worker := int64(1); worker < workers; worker++ {
		group.Go(func() { work(bound(worker), bound(worker+1)) })
	}
	work(0, bound(1))
	group.Wait()
}
