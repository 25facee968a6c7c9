package throng_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// On Windows each of these has a hidden window, and all of those must be made on one thread.
func TestSimulationsOpenAndCloseAtOnce(t *testing.T) {
	gputest.Need(t)
	reference := parse(t, slime, onCPU)
	testkit.OK(t, reference.Step(2))
	want := got(reference.Hash())
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 2 {
				s, err := throng.Parse([]byte(slime), throng.Options{})
				if err != nil {
					t.Error(err)
					return
				}
				stepErr := s.Step(2)
				if hash, err := s.Hash(); errors.Join(stepErr, err) != nil || hash != want {
					t.Errorf("it reached %s, not %s: %v", hash, want, errors.Join(stepErr, err))
				}
				s.Close()
			}
		})
	}
	all.Wait()
}

func TestGPUIsChosenByItsNumber(t *testing.T) {
	gputest.Need(t)
	testkit.OK(t, parse(t, slime, throng.Options{GPU: 1}).Step(1))
	for _, err := range []error{
		errorOf(throng.Parse([]byte(slime), throng.Options{GPU: 99})),
		errorOf(throng.Verify(t.Context(), "ink", 1, throng.Options{GPU: -1})),
		errorOf(parse(t, slime, throng.Options{CPU: true, GPU: 99}).Image(8, 8)),
	} {
		if testkit.Refused(t, err, "there is no GPU", "here 1 is "); !errors.Is(err, throng.ErrInput) {
			t.Errorf("%v is not ErrInput", err)
		}
	}
}
