package live

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// recorder writes what the user keeps of a show: the take, films, stills and scenes.
type recorder struct {
	run     *runner.Runner
	notices *notices
	screen  *window.Screen
	rate    video.Rate // of films, or zero

	take   *files.Take
	marked time.Time

	film  *runner.Film
	began time.Time
	// shot is this frame's picture, if the film has just drawn it.
	shot *device.Target

	lastName string
	repeats  int
}

// start opens the take and the film, if they have a path.
func (r *recorder) start(take string, film video.Spec) (err error) {
	if take != "" {
		if r.take, err = files.NewTake(take, r.run.Script(nil).Scene); err != nil {
			return err
		}
	}
	if film.Path != "" {
		return r.startFilm(film)
	}
	return nil
}

// follow writes what this frame has added.
func (r *recorder) follow(now time.Time) {
	if r.take != nil {
		err := r.take.Follow(r.run.History())
		if err == nil && now.Sub(r.marked) > time.Second/2 {
			r.marked, err = now, r.take.Mark(r.run.Step(), r.mark(""))
		}
		if err != nil {
			_, r.take = r.take.Close(), nil
			r.notices.report("", fmt.Errorf("%w; the take stops here", err))
		}
	}
	if r.shot = nil; r.film != nil {
		r.shoot(now)
	}
}

func (r *recorder) mark(hash string) *scene.Mark {
	return &scene.Mark{Hash: hash, Picture: r.screen.Pixels.Numbers()}
}

// shoot keeps the film at a constant rate by the wall clock: a picture lasts until the next one is ready.
func (r *recorder) shoot(now time.Time) {
	if r.film.Frames == 0 {
		r.began = now
	}
	behind := 1 + int(now.Sub(r.began).Seconds()*r.film.Spec.Rate.PerSecond()) - r.film.Frames
	if behind <= 0 {
		return
	}
	if r.film.Frames > 0 {
		// Waiting for an encoder that has fallen behind would stall the show.
		if !r.film.Ready() {
			r.film.Hold(behind)
			return
		}
		r.film.Hold(behind - 1)
	}
	if err := r.film.Add(); err != nil {
		r.stopFilm(err)
	} else if !r.run.Scene().Look.Transparent {
		r.shot = r.film.Target
	}
}

func (r *recorder) startFilm(spec video.Spec) (err error) {
	spec.Width, spec.Height, spec.Live = r.screen.Pixels.Width, r.screen.Pixels.Height, true
	unasked := spec.Rate == (video.Rate{})
	if err := files.CheckFilm(&spec); err != nil {
		return err
	}
	if unasked && r.run.Device.Software {
		spec.Rate.Frames = min(spec.Rate.Frames, 30)
	}
	r.film, err = r.run.StartFilm(spec)
	return err
}

// stopFilm ends the film, which cause has cut short if it is not nil.
func (r *recorder) stopFilm(cause error) {
	film := r.film
	finish := film.End()
	r.film, r.shot = nil, nil
	r.notices.inBackground(fmt.Sprintf("saved %s: %s", film.Spec.Path, msg.Many(film.Frames, "frame")), func() error { return cmp.Or(finish(), cause) })
}

func (r *recorder) toggleFilm() {
	if r.film != nil {
		r.stopFilm(nil)
	} else if err := r.startFilm(video.Spec{Path: r.freshName(".mp4"), Rate: r.rate}); err != nil {
		r.notices.warn(err.Error())
	}
}

// freshName names a file by the time. It never repeats, even for files that are still being written.
func (r *recorder) freshName(extension string) string {
	name := "throng-" + time.Now().Format("20060102-150405")
	if r.repeats++; name != r.lastName {
		r.lastName, r.repeats = name, 1
	} else {
		name += fmt.Sprint("-", r.repeats)
	}
	return output.Unused(name + extension)
}

func (r *recorder) saveStill(extension string) {
	name := r.freshName(extension)
	if save, err := r.run.Still(name, r.screen.Pixels); err != nil {
		r.notices.report("", err)
	} else {
		r.notices.inBackground("saved "+name, save)
	}
}

func (r *recorder) saveScene() {
	name, settled, strokes := r.freshName(".toml"), r.run.Settled(), slices.Clone(r.run.Strokes())
	r.notices.inBackground("saved "+name, func() error { return files.SaveScene(name, settled, strokes) })
}

// stop ends the film and the take.
func (r *recorder) stop() {
	if r.film != nil {
		r.stopFilm(nil)
	}
	if r.take == nil {
		return
	}
	hash := ""
	if state, err := r.run.Sim().State(); err == nil {
		hash = state.Hash()
	}
	err := r.take.Follow(r.run.History())
	if err == nil {
		err = r.take.Mark(r.run.Step(), r.mark(hash))
	}
	r.notices.report(fmt.Sprintf("saved %s: %d steps, ending in the state %s", r.take.Path, r.run.Step(), hash), cmp.Or(err, r.take.Close()))
}
