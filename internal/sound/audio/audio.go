// Package audio plays and captures sound: through PulseAudio or PipeWire on Linux, WASAPI on Windows, and Web Audio in a browser.
//
// Each system has the same three functions. Capture and Play block until their context ends, when they return nil, or until they fail.
package audio

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sound/analysis"
)

const (
	rate           = analysis.Rate
	frameBytes     = analysis.FrameBytes
	bytesPerSecond = rate * frameBytes

	// System is the name of the input that has whatever the machine is playing.
	System = "system"

	// ahead is how much sound a device is given before it is due, so that a busy machine does not break it up.
	ahead = 300 * time.Millisecond
	// reportPeriod is how often Play says what has been heard.
	reportPeriod = 20 * time.Millisecond
	// defaultPeriod is how often a stream checks that its device is still the default one.
	defaultPeriod = 500 * time.Millisecond
)

// errNewDefault ends a stream whose device is no longer the system's choice.
var errNewDefault = errors.New("the default device has changed")

// input is a device that can be captured.
type input struct {
	id, name string
	monitor  bool // it has what an output is playing
}

// Inputs names the devices that Capture can read.
func Inputs() ([]string, error) {
	all, err := inputs()
	return names(all), err
}

func names(inputs []input) (names []string) {
	for _, in := range inputs {
		names = append(names, in.name)
	}
	return names
}

// Capture passes an input's PCM to hear, in whole frames, which are only lent. It makes no call after it returns.
// The name is "" for the default input, System, or what Resolve returns. The first two follow the system's choice as it changes.
func Capture(ctx context.Context, name string, hear func(pcm []byte)) error {
	for {
		if err := capture(ctx, name, hear); !errors.Is(err, errNewDefault) {
			return err
		}
	}
}

// Play plays PCM on the default output, and silence after its end.
// Many times a second it tells heard how many seconds of it had left the speaker at a recent time. At first that is 0 or less.
func Play(ctx context.Context, pcm io.Reader, heard func(seconds float64, at time.Time)) error {
	var done float64 // on earlier devices
	for {
		var given int
		fill := func(buffer []byte) {
			n, _ := io.ReadFull(pcm, buffer)
			clear(buffer[n:])
			given += len(buffer)
		}
		err := play(ctx, fill, func(seconds float64, at time.Time) { heard(done+seconds, at) })
		if !errors.Is(err, errNewDefault) {
			return err
		}
		done += float64(given) / bytesPerSecond
	}
}

func isDefault(name string) bool { return name == "" || strings.EqualFold(name, System) }

// Resolve turns a part of an input's name, in any case, into the whole. It leaves "" and System as they are.
func Resolve(name string) (string, error) {
	if isDefault(name) {
		return name, nil
	}
	all, err := inputs()
	if err != nil {
		return "", err
	}
	in, err := choose(all, name)
	return in.name, err
}

// named finds an input by its whole name, so that another does not stand in for one that is unplugged.
func named(inputs []input, name string) (input, error) {
	if i := slices.Index(names(inputs), name); i >= 0 {
		return inputs[i], nil
	}
	return input{}, errDeviceGone
}

// choose likes a whole name best, and then a real input, since a sound card's monitor has the card's name too.
func choose(inputs []input, name string) (input, error) {
	has := func(in input) bool { return strings.Contains(strings.ToLower(in.name), strings.ToLower(name)) }
	for _, fits := range []func(input) bool{
		func(in input) bool { return strings.EqualFold(in.name, name) },
		func(in input) bool { return has(in) && !in.monitor },
		has,
	} {
		if i := slices.IndexFunc(inputs, fits); i >= 0 {
			return inputs[i], nil
		}
	}
	choices := []string{`"` + System + `"`}
	for _, name := range names(inputs) {
		choices = append(choices, `"`+name+`"`)
	}
	return input{}, msg.Inputf("no sound input has %q in its name; choose %s", msg.Clip(name), msg.Or(choices))
}

var (
	errNoInput    = errors.New(`there is no sound input; plug a microphone in, or listen to "` + System + `"`)
	errDeviceGone = errors.New("the device has gone")
	errNoOutput   = errors.New("there is no sound output; plug a speaker in")
)
