package sound

import (
	"context"
	"time"
)

// job is a goroutine that can be stopped and waited for.
type job struct {
	cancel context.CancelFunc
	done   chan struct{}
}

func start(work func(context.Context)) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel, make(chan struct{})}
	go func() {
		defer close(j.done)
		work(ctx)
	}()
	return j
}

func every(period time.Duration, step func()) *job {
	return start(func(ctx context.Context) {
		for sleep(ctx, period) {
			step()
		}
	})
}

// stop does nothing to a nil job.
func (j *job) stop() {
	if j != nil {
		j.cancel()
		<-j.done
	}
}

// sleep reports whether it slept the whole time.
func sleep(ctx context.Context, period time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(period):
		return true
	}
}
