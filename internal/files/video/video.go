// Package video writes frames to a film: through ffmpeg, as Y4M, or as numbered PNGs.
package video

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// Rate is a number of frames in a number of seconds.
type Rate struct{ Frames, Seconds int64 }

// ParseRate reads a rate such as 60, 29.97 or 30000/1001.
func ParseRate(text string) (Rate, error) {
	top, bottom, isRatio := strings.Cut(text, "/")
	if !isRatio {
		bottom = "1"
	}
	frames, err1 := strconv.ParseFloat(top, 64)
	seconds, err2 := strconv.ParseInt(bottom, 10, 16)
	if fps := frames / float64(seconds); err1 != nil || err2 != nil || seconds < 1 || !(fps >= 0.1 && fps <= 1000) {
		return Rate{}, fmt.Errorf("must be from 0.1 to 1000, such as 60, 29.97 or 30000/1001, not %q", text)
	}
	if frames == math.Trunc(frames) {
		return Rate{int64(frames), seconds}, nil
	}
	return Rate{int64(math.Round(frames * 1000)), seconds * 1000}, nil
}

// PerSecond is the rate as one number.
func (r Rate) PerSecond() float64 { return float64(r.Frames) / float64(r.Seconds) }

// Spec describes a film.
type Spec struct {
	Path          string
	Encoding      Encoding
	Width, Height int
	Rate          Rate // zero chooses
	Transparent   bool
	// Live trades size for speed, so that the encoder keeps up with a show.
	Live  bool
	Force bool
}

// Frame is one picture: rows of straight RGBA, top first.
type Frame struct {
	Pixels []byte
	// Script is what a PNG of the frame carries.
	Script *scene.Script
	// Times is how many frames of the film it fills.
	Times int
}

// Encoding is one way to write a film.
type Encoding interface {
	// Traits says what the encoding can and cannot hold.
	Traits() Traits
	// check finds out whether the film can be written.
	check(*Spec) error
	open(*Spec) (sink, error)
}

// Traits are what a recording must know of its encoding.
type Traits struct {
	KeepsAlpha bool // it can leave the background out
	KeepsScene bool // each frame carries a script
	EvenSides  bool // an odd side gains a pixel
	// OwnRate, unless it is zero, is the frames a second that it has by default, and MostRate the most that it plays.
	OwnRate, MostRate int64
}

// sink is a film that is being written.
type sink interface {
	// write adds a frame. After an error the sink has ended, and must not be closed.
	write(*Frame) error
	// close finishes the film, which has the given number of frames.
	close(frames int) error
}

// Pads reports whether the film is a pixel wider or taller than asked, because its encoding needs even sides.
func (s *Spec) Pads() bool { return s.Encoding.Traits().EvenSides && (s.Width|s.Height)&1 != 0 }

// Check finds out, before any long work, whether the film can be written, and chooses its rate if it has none.
func (s *Spec) Check() error {
	traits := s.Encoding.Traits()
	if s.Rate == (Rate{}) {
		s.Rate = Rate{cmp.Or(traits.OwnRate, 60), 1}
	}
	if most := traits.MostRate; most > 0 && s.Rate.PerSecond() > float64(most) {
		return msg.Inputf("a %s plays at most %d frames a second; use --fps %[2]d or --fps %d", output.Extension(s.Path), most, traits.OwnRate)
	}
	return s.Encoding.check(s)
}
