package video

import (
	"fmt"
	"io"
	"syscall/js"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/host/browser"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sound"
)

// webFilm is a Film of web/src/film.ts, which WebCodecs encodes.
type webFilm struct {
	js.Value
	spec   *Spec
	frames int64
}

// filmShape is the Shape of that file.
type filmShape struct {
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Rate      float64 `json:"rate"`
	BitRate   int     `json:"bitRate"`
	SoundRate int     `json:"soundRate"` // zero if it is mute
}

func (c Codec) check(s *Spec) error {
	if c.container != H264.container {
		return msg.Inputf("a browser records only .mp4, not %s", output.Extension(s.Path))
	}
	return nil
}

// Try starts no Trial, since the browser chooses its own encoder.
func Try(Wish) *Trial { return nil }

func (Codec) open(s *Spec) (sink, error) {
	shape := filmShape{Width: s.Width, Height: s.Height, Rate: s.Rate.PerSecond(), BitRate: int(s.bitRate())}
	if !s.Live {
		shape.BitRate *= 2 // which is about what x264 takes for slime
	}
	if s.Sound != nil {
		shape.SoundRate = sound.Rate
	}
	film, err := browser.Await(browser.Host("films").Call("start", browser.Encode(shape)))
	return &webFilm{Value: film, spec: s}, err
}

func (e *webFilm) draft() output.Draft { return output.Draft{Path: e.spec.Path, Name: e.spec.Path} }

func (e *webFilm) await(promise js.Value) error {
	if _, err := browser.Await(promise); err != nil {
		return fmt.Errorf("the browser could not encode %s (%w); try a smaller or a shorter film", e.spec.Path, err)
	}
	return nil
}

func (e *webFilm) write(frame *Frame) error {
	e.frames++
	return e.await(e.Call("addFrame", browser.Array(frame.Pixels)))
}

// close saves even a film that is cut short, since a download replaces nothing.
func (e *webFilm) close() error {
	if e.frames == 0 {
		return nil
	}
	if e.spec.Sound != nil {
		pcm, err := io.ReadAll(e.spec.soundtrack(e.frames))
		if err == nil {
			err = e.await(e.Call("addSound", browser.Array(pcm)))
		}
		if err != nil {
			return err
		}
	}
	return e.await(e.Call("save", e.spec.Path))
}

func (e *webFilm) finish() error { return nil }
func (e *webFilm) discard()      { e.Call("discard") }
