//go:build cgo && linux

package gl

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

func TestResetIsAskedForAndRemembered(t *testing.T) {
	if os.Getenv("THRONG_SKIP_GPU") != "" {
		t.Skip("THRONG_SKIP_GPU is set")
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	context, err := Open()
	if err != nil {
		t.Fatal(err)
	}
	if strategy := limit(gl.RESET_NOTIFICATION_STRATEGY); strategy != gl.LOSE_CONTEXT_ON_RESET {
		t.Errorf("the context's answer to a reset is %#x", strategy)
	}
	d := newDriver(func() {})
	target, buffer := d.NewTarget(4, 4, device.Bytes), d.NewBuffer(4)
	target.StartRead()
	if d.Pace(); d.Err() != nil {
		t.Fatal("it fails before the reset")
	}

	// With no context, OpenGL ignores every command, as it does after a reset. It tells of that once.
	context.Close()
	status := uint32(gl.UNKNOWN_CONTEXT_RESET)
	d.resetStatus = func() (told uint32) {
		told, status = status, gl.NO_ERROR
		return told
	}
	for _, d.info.Software = range []bool{false, true} {
		for range d.fences {
			d.Pace()
		}
		target.StartRead()
		target.FinishRead(make([]byte, 64))
		buffer.Read(0, make([]uint32, 4))
		d.StartTimer()
		d.StopTimer()
		if err := d.Err(); !errors.Is(err, device.ErrLost) {
			t.Errorf("after the reset, the error is %v", err)
		}
	}
	d.Close()
}
