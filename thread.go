package throng

import (
	"context"
	"runtime"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/runner"
)

// thread does work for any goroutine, one piece at a time, on the one system thread that OpenGL allows.
type thread struct {
	calls  chan func()
	closed chan struct{}
	warn   func(string)
	gpu    int

	// Only the work may touch these.
	opened   *device.Device
	warnings []string
	closing  bool
}

func newThread(o Options) *thread {
	t := &thread{calls: make(chan func()), closed: make(chan struct{}), warn: o.warn, gpu: o.GPU}
	go func() {
		runtime.LockOSThread()
		for !t.closing {
			(<-t.calls)()
		}
		close(t.closed)
	}()
	return t
}

// do waits for its turn, unless the context ends first, and then for the work.
// It passes on the work's warnings afterwards, so that whoever hears them may call again.
func (t *thread) do(ctx context.Context, work func() error) error {
	var warnings []string
	done := make(chan error)
	call := func() {
		err := work()
		warnings, t.warnings = t.warnings, nil
		done <- err
	}
	select {
	case t.calls <- call:
	case <-t.closed:
		return ErrClosed
	case <-ctx.Done():
		return runner.Interruption(ctx)
	}
	err := <-done
	for _, warning := range warnings {
		t.warn(warning)
	}
	return err
}

func (t *thread) keepWarning(message string) { t.warnings = append(t.warnings, message) }

// device opens the thread's device when it is first needed.
func (t *thread) device() (_ *device.Device, err error) {
	if t.opened == nil {
		t.opened, err = gl.OpenGPU(t.gpu)
	}
	return t.opened, err
}

// close does a last piece of work and closes the device, unless that is done already.
func (t *thread) close(last func()) {
	_ = t.do(context.Background(), func() error {
		if last(); t.opened != nil {
			t.opened.Close()
		}
		t.closing = true
		return nil
	})
}
