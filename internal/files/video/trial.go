package video

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/msg"
)

// Wish is the kind of encoder that a user asks for: one of those below, or the name of some hardware.
type Wish string

// The wishes that name no hardware.
const (
	Fastest  Wish = "" // hardware where that works, and otherwise software
	Software Wish = "software"
	Hardware Wish = "hardware"
)

// onGPU are the hardware encoders of H.264, in the order in which they are tried. Each is held to one quantiser, which all their drivers can do.
var onGPU = []encoder{
	hardware("nvenc", "-rc constqp -qp #"),
	hardware("vaapi", "-rc_mode CQP -qp #"),
	hardware("qsv", "-q:v #"),
	hardware("amf", "-rc cqp -qp_i # -qp_p # -qp_b #"),
}

func hardware(name, options string) encoder {
	options += " -profile:v high"
	return encoder{name: "h264_" + name, hardware: name, takes: Interleaved, step: h264Step, careful: setting{options, 20}, quick: setting{options, 23}}
}

// Wishes lists, for a message, what a user may ask for.
func Wishes() string { return msg.Or(wishes()) }

func wishes() []string {
	names := []string{string(Software), string(Hardware)}
	for _, e := range onGPU {
		names = append(names, e.hardware)
	}
	return names
}

// ParseWish reads one of the Wishes.
func ParseWish(text string) (Wish, error) {
	if text = strings.ToLower(text); !slices.Contains(wishes(), text) {
		return "", fmt.Errorf("must be %s", Wishes())
	}
	return Wish(text), nil
}

// needsGPU reports whether software will not do.
func (w Wish) needsGPU() bool { return w != Fastest && w != Software }

// Trial finds out in the background which of this machine's encoders of H.264 work. A film that starts before it is over has the usual one.
type Trial struct {
	wish Wish
	over chan struct{}

	// Until it is over, these are the trial's own. An encoder with no name is none.
	program            string
	hardware, software encoder
	err                error
}

// Wait returns once the trial is over, with why the wish cannot be met. A nil Trial is over.
func (t *Trial) Wait() error {
	if t == nil {
		return nil
	}
	if <-t.over; !t.wish.needsGPU() {
		return nil
	}
	return t.err
}

func (t *Trial) isOver() bool {
	select {
	case <-t.over:
		return true
	default:
		return false
	}
}

// InSoftware returns what is left of a trial once its hardware has failed.
func (t *Trial) InSoftware() *Trial {
	if t == nil || !t.isOver() {
		return Try(Software)
	}
	return &Trial{wish: Software, over: t.over, program: t.program, software: t.software}
}

// OnGPU names the hardware that encodes a film which has passed Check, or returns "".
func (s *Spec) OnGPU() string {
	c, _ := s.Encoding.(Codec)
	return c.encoder.hardware
}

// Credit ends a message about a film that hardware has encoded. For any other it is empty.
func (s *Spec) Credit() string {
	if s.OnGPU() == "" {
		return ""
	}
	return ", encoded by " + s.OnGPU()
}
