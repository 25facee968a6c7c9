package audio

import (
	"context"
	"syscall/js"
	"time"

	"github.com/throng/throng/internal/host/browser"
)

// inputs lists none, since the browser asks its user which to use.
func inputs() ([]input, error) { return nil, nil }

func capture(ctx context.Context, _ string, hear func([]byte)) error {
	// The browser may be asking its user, who can take longer than the context lasts.
	var (
		microphone js.Value
		err        error
	)
	answered := make(chan struct{})
	go func() {
		microphone, err = browser.Await(browser.Host("sound").Call("listen", rate))
		select {
		case answered <- struct{}{}:
		case <-ctx.Done():
			if err == nil {
				microphone.Call("close")
			}
		}
	}()
	select {
	case <-ctx.Done():
		return nil
	case <-answered:
	}
	if err != nil {
		return err
	}
	defer microphone.Call("close")
	for rest(ctx) {
		if microphone.Get("ended").Bool() {
			return errDeviceGone
		}
		if pcm := browser.Bytes(microphone.Call("take")); len(pcm) > 0 {
			hear(pcm)
		}
	}
	return nil
}

func play(ctx context.Context, fill func([]byte), heard func(float64, time.Time)) error {
	speaker := browser.Host("sound").Call("speak", rate)
	defer speaker.Call("close")
	for piece := make([]byte, bytesPerSecond/10); ; {
		for speaker.Call("waiting").Float() < ahead.Seconds() {
			fill(piece)
			speaker.Call("queue", browser.Array(piece))
		}
		if heard(speaker.Call("heard").Float(), time.Now()); !rest(ctx) {
			return nil
		}
	}
}

// rest waits for the next report, and reports whether there is to be one.
func rest(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(reportPeriod):
		return true
	}
}
