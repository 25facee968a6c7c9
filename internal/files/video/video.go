// Package video writes frames to a film: through ffmpeg, as Y4M, or as numbered PNGs.
package video

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/msg"
)

// Rate is a number of frames in a number of seconds.
type Rate struct{ Frames, Seconds int64 }

// ParseRate reads a rate such as 60, 29.97 or 30000/1001. The last two are the same: television's rates go by their rounded names.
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
	if whole := math.Round(frames * 1.001); !isRatio && math.Mod(whole, 6) == 0 && math.Abs(frames-whole/1.001) < 0.005 {
		return Rate{int64(whole) * 1000, 1001}, nil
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
	// First and End bound the numbers of its frames, if it is one part of a longer film.
	First, End int
	// Quality is from 1 to 100. Zero is the UsualQuality.
	Quality int
	// Trial, if it is set, chooses the encoder of an MP4.
	Trial *Trial
	// Live trades size for speed, so that the encoder keeps up with a show.
	Live  bool
	Force bool
	// Sound, if it is set, starts with the first frame, in the form of package sound. It is read once the last is written.
	Sound io.Reader
}

// Frame is one picture, in the Layout of its encoding.
type Frame struct {
	Pixels []byte
	// Origin, if set, says how the frame came about, in the form that a picture file of it carries.
	Origin Origin
	// Times is how many frames of the film it fills.
	Times int
}

// Origin makes its bytes when they are needed, on the encoder's goroutine.
type Origin func() ([]byte, error)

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
	Layout     Layout // of the frames that it takes, once the film has passed Check
	Lossy      bool   // it has a use for a quality
	KeepsAlpha bool   // it can leave the background out
	KeepsScene bool   // each frame carries its Origin
	EvenSides  bool   // an odd side gains a pixel
	// OwnRate, unless it is zero, is the frames a second that it has by default, and MostRate the most that it plays.
	OwnRate, MostRate int64
}

// sink is a film that is being written.
type sink interface {
	// draft says where the frames go.
	draft() output.Draft
	// write adds a frame. After an error the sink has ended, and must not be closed.
	write(*Frame) error
	// close leaves a film that plays, under the draft's name.
	close() error
	// finish gives a closed film its own name, and discard removes one that has no frames.
	finish() error
	discard()
}

// oneFile is the part of a sink that is the same for every film in one file.
type oneFile struct{ output.Draft }

func (f oneFile) draft() output.Draft { return f.Draft }
func (f oneFile) finish() error       { return f.Finish() }

// Check finds out, before any long work, whether the film can be written, and chooses its rate if it has none.
func (s *Spec) Check() error {
	traits := s.Encoding.Traits()
	if s.Rate == (Rate{}) {
		s.Rate = Rate{cmp.Or(traits.OwnRate, 60), 1}
	}
	if most := traits.MostRate; most > 0 && s.Rate.PerSecond() > float64(most) {
		return msg.Inputf("a %s plays at most %d frames a second; use --fps %[2]d or --fps %d", output.Extension(s.Path), most, traits.OwnRate)
	}
	if !s.Live { // a show's choices are for all its films, whichever format R comes to
		if err := s.checkChoices(); err != nil {
			return err
		}
	}
	return s.Encoding.check(s)
}

// checkChoices refuses a quality or an encoder that the film has no use for, and waits for a trial that it has.
func (s *Spec) checkChoices() error {
	name := s.Path
	if name == Stdout {
		name = "Y4M"
	}
	switch c, _ := s.Encoding.(Codec); {
	case s.Quality != 0 && !s.Encoding.Traits().Lossy:
		return msg.Inputf("%s has no quality to choose; leave that out, or record an .mp4, a .webm or a .mov", name)
	case c.container == H264.container:
		return s.Trial.Wait()
	case s.Trial != nil && s.Trial.wish.needsGPU():
		return msg.Inputf("no hardware encodes %s; record an .mp4, or ask for no encoder", name)
	}
	return nil
}
