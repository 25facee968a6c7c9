package host

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestPipelineKeepsOrderAndItsBounds(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for bytes, most := range map[int64]int32{0: 8, pipelineBytes / 3: 2, 5 * pipelineBytes: 1} {
		synctest.Test(t, func(t *testing.T) {
			var (
				p, dice       = NewPipeline(), rand.New(rand.NewPCG(1, 1))
				held, fullest atomic.Int32
				finished      []int
				broken        = errors.New("broken")
				added         int
			)
			for err := error(nil); err == nil && added < 100; added++ {
				job, pause := added, time.Duration(1+dice.IntN(100))
				err = p.Add(bytes, func() error {
					for now, was := held.Add(1), fullest.Load(); now > was && !fullest.CompareAndSwap(was, now); {
						was = fullest.Load()
					}
					if time.Sleep(pause); job == 40 {
						held.Add(-1)
						return broken
					}
					return nil
				}, func() error {
					held.Add(-1)
					finished = append(finished, job)
					return nil
				})
				if job == 39 && p.Wait() == nil && fullest.Load() != most {
					t.Errorf("it holds %d jobs of %d bytes at once, not %d", fullest.Load(), bytes, most)
				}
			}
			if !errors.Is(p.Wait(), broken) || len(finished) != 40 || !slices.IsSorted(finished) || added > 51 {
				t.Errorf("it ends with %v, and of %d jobs finishes %v", p.Wait(), added, finished)
			}
		})
	}
}
