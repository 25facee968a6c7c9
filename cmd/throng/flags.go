package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// count is a flag such as 600, 250k or 1M.
type count struct {
	n, least int64
	given    bool
}

func (c *count) Type() string   { return "N" }
func (c *count) String() string { return strconv.FormatInt(c.n, 10) }

func (c *count) Set(text string) (err error) {
	switch c.n, err = toml.ParseCount(text); {
	case err == nil && c.n < c.least:
		err = fmt.Errorf("must be at least %d", c.least)
	case err == nil && c.n > 1<<40:
		err = errors.New("is far too large")
	}
	c.given = true
	return err
}

// or returns the count, or a default if the flag was not given.
func (c *count) or(otherwise int64) int64 {
	if c.given {
		return c.n
	}
	return otherwise
}

// pictureSize is a flag such as 3840x2160.
type pictureSize struct{ scene.Screen }

func (p *pictureSize) Type() string   { return "WxH" }
func (p *pictureSize) String() string { return "" }

func (p *pictureSize) Set(text string) error {
	w, h, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	width, err1 := strconv.Atoi(w)
	height, err2 := strconv.Atoi(h)
	switch {
	case err1 != nil || err2 != nil:
		return errors.New("must be a width and a height, such as 3840x2160")
	case min(width, height) < 1 || max(width, height) > scene.MaxSide:
		return fmt.Errorf("each side must be from 1 to the limit of %d", scene.MaxSide)
	}
	p.Screen = scene.Screen{Width: width, Height: height}
	return nil
}

func (p *pictureSize) or(otherwise scene.Screen) scene.Screen {
	if p.Width > 0 {
		return p.Screen
	}
	return otherwise
}

// bitDepth is a flag that is 8 or 16.
type bitDepth int

func (d *bitDepth) Type() string   { return "8|16" }
func (d *bitDepth) String() string { return "" }

func (d *bitDepth) Set(text string) error {
	bits, _ := strconv.Atoi(text) // what is no number is zero, and is refused as that
	*d = bitDepth(bits)
	return runner.CheckDepth(bits)
}

// resolution is a flag in pixels to the inch.
type resolution float64

func (r *resolution) Type() string   { return "N" }
func (r *resolution) String() string { return "" }

func (r *resolution) Set(text string) error {
	dpi, _ := strconv.ParseFloat(text, 64) // what is no number is zero, and is refused as that
	*r = resolution(dpi)
	return runner.CheckDPI(dpi)
}

// duration is a flag in seconds, such as 2.5, 30s or 2m.
type duration float64

func (d *duration) Type() string   { return "S" }
func (d *duration) String() string { return "" }

func (d *duration) Set(text string) error {
	seconds, err := strconv.ParseFloat(text, 64)
	if long, unreadable := time.ParseDuration(text); err != nil && unreadable == nil {
		seconds, err = long.Seconds(), nil
	}
	if err != nil || !(seconds > 0 && seconds <= 1e6) {
		return errors.New("must be a time of more than 0 and at most a million seconds, such as 2.5, 30s or 2m")
	}
	*d = duration(seconds)
	return nil
}

// frameRate is a flag such as 30 or 30000/1001.
type frameRate struct{ video.Rate }

func (r *frameRate) Type() string   { return "N" }
func (r *frameRate) String() string { return "" }

func (r *frameRate) Set(text string) (err error) {
	r.Rate, err = video.ParseRate(text)
	return err
}

// quality is a flag from 1 to 100. It is zero if it is not given.
type quality int

var qualityHelp = fmt.Sprintf("from 1 to 100, for an .mp4, a .webm or a .mov; a higher one makes a finer and a larger film (default %d)", video.UsualQuality)

func (q *quality) Type() string   { return "N" }
func (q *quality) String() string { return "" }

func (q *quality) Set(text string) error {
	n, _ := strconv.Atoi(text) // what is no number is zero, and is refused as that
	*q = quality(n)
	return video.CheckQuality(n)
}

// encoderWish is the flag that chooses what encodes an MP4.
type encoderWish struct{ video.Wish }

func (e *encoderWish) Type() string   { return "KIND" }
func (e *encoderWish) String() string { return "" }

func (e *encoderWish) Set(text string) (err error) {
	e.Wish, err = video.ParseWish(text)
	return err
}

// share is a flag such as 2/8. It is zero if it is not given.
type share struct{ part.Part }

func (s *share) Type() string   { return "I/N" }
func (s *share) String() string { return "" }

func (s *share) Set(text string) (err error) {
	s.Part, err = part.Parse(text)
	return err
}

// gpuNumber is the flag that chooses a GPU, which every command has. It is zero if it is not given.
type gpuNumber int

func (g *gpuNumber) Type() string   { return "N" }
func (g *gpuNumber) String() string { return "" }

func (g *gpuNumber) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		cure := "must be a number from 1"
		for i, name := range gl.GPUs() {
			cure += fmt.Sprintf("; %d is %s", i+1, name)
		}
		return errors.New(cure)
	}
	*g = gpuNumber(n)
	return nil
}

func chosenGPU(cmd *cobra.Command) int { return int(*cmd.Flag("gpu").Value.(*gpuNumber)) }

// backend is the flag that chooses where to simulate.
type backend struct{ cpu, given bool }

func (b *backend) onCPU() bool { return b.cpu || (!b.given && !gl.Built) }

func (b *backend) Type() string   { return "gpu|cpu" }
func (b *backend) String() string { return "" }

func (b *backend) Set(text string) error {
	if b.cpu, b.given = strings.EqualFold(text, "cpu"), true; !b.cpu && !strings.EqualFold(text, "gpu") {
		return errors.New("must be gpu or cpu")
	}
	return nil
}
