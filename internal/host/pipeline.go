package host

import (
	"runtime"
	"sync/atomic"
)

// pipelineBytes is how much the jobs of a Pipeline may hold among them, unless one alone needs more.
const pipelineBytes = 256 << 20

// Pipeline does jobs beside the goroutine that gives them, a few at once, and finishes them in the order that they came.
type Pipeline struct {
	slots   chan struct{}
	last    chan struct{} // closed once the latest job is over
	failure atomic.Pointer[error]
}

// NewPipeline returns one that has a slot for each core.
func NewPipeline() *Pipeline {
	p := &Pipeline{slots: make(chan struct{}, runtime.GOMAXPROCS(0)), last: make(chan struct{})}
	close(p.last)
	return p
}

// Add waits for room, and starts a job that holds so many bytes. Its finish follows its work, and that of the job before,
// unless any of those has failed. It returns the error of an earlier job.
func (p *Pipeline) Add(bytes int64, work, finish func() error) error {
	if err := p.err(); err != nil {
		return err
	}
	all := int64(cap(p.slots))
	slots := min(1+bytes*all/pipelineBytes, all)
	for range slots {
		p.slots <- struct{}{}
	}
	before, own := p.last, make(chan struct{})
	p.last = own
	go func() {
		err := work()
		if <-before; err == nil && p.err() == nil {
			err = finish()
		}
		if err != nil {
			p.failure.CompareAndSwap(nil, &err)
		}
		for range slots {
			<-p.slots
		}
		close(own)
	}()
	return nil
}

// Wait returns the first error, once every job is over.
func (p *Pipeline) Wait() error {
	<-p.last
	return p.err()
}

func (p *Pipeline) err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}
