package live

import (
	"fmt"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/store"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/video"
	"github.com/throng/throng/internal/words"
)

// keeper is what is being written: the take and the film.
type keeper struct {
	take   *store.Take
	marked time.Time

	film  *studio.Film
	began time.Time
	// shot is this frame's picture, if the film has just drawn it.
	shot *device.Target

	lastName string
	repeats  int
	lost     error
}

func (s *instrument) startKeeping() (err error) {
	if s.Take != "" {
		if s.keeper.take, err = store.NewTake(s.Take, s.studio.Script(nil).Scene); err != nil {
			return err
		}
	}
	if s.Film.Path != "" {
		return s.startFilm(s.Film)
	}
	return nil
}

// keep writes what this frame has added.
func (s *instrument) keep() {
	k := &s.keeper
	if k.take != nil {
		err := k.take.Follow(s.studio.History())
		if err == nil && s.now.Sub(k.marked) > time.Second/2 {
			k.marked, err = s.now, k.take.Mark(s.studio.Step(), s.mark(""))
		}
		if err != nil {
			_, k.take = k.take.Close(), nil
			s.tell(news{lost: fmt.Errorf("%w; the take stops here", err)})
		}
	}
	if k.shot = nil; k.film != nil {
		s.shoot()
	}
}

func (s *instrument) mark(hash string) *scene.Mark {
	return &scene.Mark{Hash: hash, Picture: []float64{float64(s.picture.Width), float64(s.picture.Height)}}
}

// shoot keeps the film at a constant rate by the wall clock: a picture lasts until the next one is ready.
func (s *instrument) shoot() {
	k := &s.keeper
	if k.film.Frames == 0 {
		k.began = s.now
	}
	behind := 1 + int(s.now.Sub(k.began).Seconds()*k.film.Spec.Rate.PerSecond()) - k.film.Frames
	if behind <= 0 {
		return
	}
	if k.film.Frames > 0 {
		// Waiting for an encoder that has fallen behind would stall the show.
		if !k.film.Ready() {
			k.film.Hold(behind)
			return
		}
		k.film.Hold(behind - 1)
	}
	if err := k.film.Add(); err != nil {
		s.stopFilm(err)
	} else if !s.studio.Scene().Look.Transparent {
		k.shot = k.film.Target
	}
}

func (s *instrument) startFilm(spec video.Spec) (err error) {
	spec.Width, spec.Height, spec.Live = s.picture.Width, s.picture.Height, true
	if spec.Rate == (video.Rate{}) && s.studio.Device.Software && store.Extension(spec.Path) != ".gif" {
		spec.Rate = video.Rate{Frames: 30, Seconds: 1}
	}
	if err := spec.Check(); err != nil {
		return err
	}
	s.keeper.film, err = s.studio.StartFilm(spec)
	s.hud.stale = true
	return err
}

// stopFilm ends the film, which cause has cut short if it is not nil.
func (s *instrument) stopFilm(cause error) {
	film := s.keeper.film
	finish := film.End()
	s.keeper.film, s.keeper.shot, s.stale = nil, nil, true
	s.inBackground(func() error {
		if err := finish(); err != nil {
			return err
		}
		return cause
	}, fmt.Sprintf("saved %s: %s", film.Spec.Path, words.Many(film.Frames, "frame")))
}

func (s *instrument) toggleFilm(int) {
	if s.keeper.film != nil {
		s.stopFilm(nil)
	} else if err := s.startFilm(video.Spec{Path: s.freshName(".mp4"), Rate: s.Film.Rate}); err != nil {
		s.tell(news{text: err.Error(), isError: true})
	}
}

// freshName names a file by the time. It never repeats, even for files that are still being written.
func (s *instrument) freshName(extension string) string {
	k, name := &s.keeper, "throng-"+s.now.Format("20060102-150405")
	if k.repeats++; name != k.lastName {
		k.lastName, k.repeats = name, 1
	} else {
		name += fmt.Sprint("-", k.repeats)
	}
	return store.Unused(name + extension)
}

func (s *instrument) saveStill(extension string) {
	name := s.freshName(extension)
	if save, err := s.studio.Still(name, s.picture); err != nil {
		s.tell(news{lost: err})
	} else {
		s.inBackground(save, "saved "+name)
	}
}

func (s *instrument) saveScene(int) {
	name := s.freshName(".toml")
	s.tell(news{text: "saved " + name, lost: store.SaveScene(name, s.studio.Settled(), s.studio.Strokes())})
}

func (s *instrument) stopKeeping() {
	k := &s.keeper
	if k.film != nil {
		s.stopFilm(nil)
	}
	if k.take == nil {
		return
	}
	hash := ""
	if state, err := s.studio.Sim().State(); err == nil {
		hash = state.Hash()
	}
	err := k.take.Follow(s.studio.History())
	if err == nil {
		err = k.take.Mark(s.studio.Step(), s.mark(hash))
	}
	if closing := k.take.Close(); err == nil {
		err = closing
	}
	s.tell(news{text: fmt.Sprintf("saved %s: %d steps, ending in the state %s", k.take.Path, s.studio.Step(), hash), lost: err})
}
