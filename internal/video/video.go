// Package video writes frames to a film: through ffmpeg, as Y4M, or as numbered PNGs.
package video

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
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

// sink is one kind of film.
type sink interface {
	// write adds a frame. After an error the sink has ended, and must not be closed.
	write(*Frame) error
	// close finishes the film, which has the given number of frames.
	close(frames int) error
}

// IsSequence reports whether each frame becomes a PNG, which carries a script.
func (s *Spec) IsSequence() bool { return store.Extension(s.Path) == ".png" }

func (s *Spec) isY4M() bool { return s.Path == "-" || store.Extension(s.Path) == ".y4m" }

// KeepsAlpha reports whether the format can leave the background out.
func (s *Spec) KeepsAlpha() bool { return s.IsSequence() || store.Extension(s.Path) == ".mov" }

// Check finds out, before any long work, whether the film can be written, and chooses its rate if it has none.
func (s *Spec) Check() error {
	ext := store.Extension(s.Path)
	if s.Rate == (Rate{}) {
		if s.Rate = (Rate{60, 1}); ext == ".gif" {
			s.Rate.Frames = 25
		}
	}
	switch _, known := codecs[ext]; {
	case s.Path == "-":
		return nil
	case s.IsSequence():
		return checkSequence(s)
	case !known && !s.isY4M():
		return fault.Inputf("cannot tell what to write from the name %s; end it in .mp4, .webm, .mov, .gif or .y4m, or use frames/%%05d.png", s.Path)
	case ext == ".gif" && s.Rate.PerSecond() > 50:
		return fault.Inputf("a GIF plays at most 50 frames a second; use --fps 50 or --fps 25")
	}
	if err := store.CheckOutput(s.Path, s.Force); err != nil || s.isY4M() {
		return err
	}
	return checkEncoder(ext)
}

func (s *Spec) open() (sink, error) {
	switch {
	case s.IsSequence():
		return openSequence(s)
	case s.isY4M():
		return openY4M(s)
	default:
		return openFFmpeg(s)
	}
}
