package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// recorder writes what the user keeps of a show: the take, films, stills and scenes.
type recorder struct {
	run     *runner.Runner
	notices *notices
	screen  *window.Screen
	asked   video.Spec  // of which every film has the rate, the quality and the trial
	sound   soundSource // that goes into films, or nil

	// onSave is told of each file that keeps the scene.
	onSave func()

	take   *files.Take
	marked time.Time

	film  *runner.Film
	track *soundtrack
	began time.Time
	// shot is this frame's picture, if the film has just drawn it.
	shot *device.Target

	lastName string
	repeats  int
}

// start opens the take and the film, if they have a path.
func (r *recorder) start(take string, film video.Spec) (err error) {
	if r.asked = film; !host.InBrowser {
		draw.PrecompileYUV(r.run.Device)
	}
	if take != "" {
		if r.take, err = r.run.History.StartTake(take, film.Force); err != nil {
			return err
		}
	}
	if film.Path != "" {
		return r.startFilm(film.Path, film.Force)
	}
	return nil
}

// follow writes what this frame has added.
func (r *recorder) follow(now time.Time) {
	if r.take != nil && now.Sub(r.marked) > time.Second/2 {
		r.marked = now
		if err := r.take.Mark(r.run.Step(), r.mark("")); err != nil {
			r.notices.report("", fmt.Errorf("%w; the take stops here%s", r.take.Close(false), r.take.Spared()))
			r.take = nil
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
		now = time.Now() // the encoder has started since this frame began, and the sound must start with the picture
		r.began = now
		r.track.start()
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
		r.lose(err)
	} else if !r.run.Scene().Look.Transparent && !host.InBrowser { // whose canvas may have its channels in another order
		r.shot = r.film.Target
	}
}

// lose ends a film that has failed. If a GPU was encoding it, the rest goes to another file, in software as all later films then are.
func (r *recorder) lose(cause error) {
	spec, sequel := r.film.Spec, ""
	finish := r.endFilm(cause)
	if spec.OnGPU() != "" && !errors.Is(cause, device.ErrLost) && !output.IsStream(spec.Path) {
		r.asked.Trial = spec.Trial.InSoftware()
		if r.startFilm(output.Unused(spec.Path), false) == nil {
			sequel = "; the recording goes on in software, in " + r.film.Spec.Path
		}
	}
	r.notices.inBackground(func() (string, error) {
		_, err := finish()
		return "", fmt.Errorf("%w%s", cmp.Or(err, cause), sequel)
	})
}

func (r *recorder) startFilm(path string, force bool) (err error) {
	spec := r.asked
	spec.Path, spec.Force = path, force
	spec.Width, spec.Height, spec.Live = r.screen.Pixels.Width, r.screen.Pixels.Height, true
	unasked := spec.Rate == (video.Rate{})
	if err := files.CheckFilm(&spec); err != nil {
		return err
	}
	if unasked && r.run.Device.Software {
		spec.Rate.Frames = min(spec.Rate.Frames, 30)
	}
	if r.track = nil; r.sound != nil && spec.CanHoldSound() {
		if r.track, err = newSoundtrack(r.sound); err != nil {
			return err
		}
		spec.Sound = r.track.pcm()
	}
	if r.film, err = r.run.StartFilm(spec); err != nil {
		return cmp.Or(r.track.close(), err)
	}
	if r.film.Live = true; r.sound != nil && r.track == nil && spec.Path != video.Stdout {
		r.notices.warn(spec.Mute())
	}
	return nil
}

// stopFilm ends the film, which cause has cut short if it is not nil.
func (r *recorder) stopFilm(cause error) { r.notices.inBackground(r.endFilm(cause)) }

// endFilm is the part of that which the show must wait for. It returns the rest.
func (r *recorder) endFilm(cause error) func() (success string, err error) {
	r.track.stop()
	spec, track, finish := r.film.Spec, r.track, r.film.End(cause)
	r.film, r.shot = nil, nil
	return func() (string, error) {
		frames, err := finish()
		if err = cmp.Or(err, track.close()); frames == 0 {
			return "the recording ended before its first frame, so there is no film", err
		}
		return fmt.Sprintf("saved %s: %s%s", spec.Path, msg.Many(frames, "frame"), spec.Credit()), err
	}
}

// toggleFilm records in the first format that this machine can write. The last needs no ffmpeg.
func (r *recorder) toggleFilm() {
	if r.film != nil {
		r.stopFilm(nil)
		return
	}
	var noMP4 error
	name, extensions := r.freshName(""), []string{".mp4", ".webm", ".mov", ".y4m"}
	if host.InBrowser {
		extensions = extensions[:1]
	}
	for _, extension := range extensions {
		err := r.startFilm(output.Unused(name+extension), false)
		if noMP4 = cmp.Or(noMP4, err); err == nil {
			break
		}
	}
	switch {
	case r.film == nil:
		r.notices.warn(noMP4.Error())
	case noMP4 != nil:
		cause, _, _ := strings.Cut(noMP4.Error(), ";")
		r.notices.warn(fmt.Sprintf("recording to %s, since %s; see throng doctor", r.film.Spec.Path, cause))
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
	if save, err := r.run.Still(name, false, runner.Print{Size: r.screen.Pixels}); err != nil {
		r.notices.report("", err)
	} else {
		r.onSave()
		r.notices.inBackground(func() (string, error) { return "saved " + name, save() })
	}
}

func (r *recorder) saveScene() {
	name, settled, strokes := r.freshName(".toml"), r.run.Settled(), slices.Clone(r.run.Strokes())
	r.onSave()
	r.notices.inBackground(func() (string, error) { return "saved " + name, files.SaveScene(name, settled, strokes) })
}

// stop ends the film and the take. After a failure or an interruption, neither replaces a file.
// An interruption is otherwise an ordinary way to end a show.
func (r *recorder) stop(failed, interrupted bool) {
	whole := func(d output.Draft) bool { return !failed && (!interrupted || !d.Replaces()) }
	if r.film != nil && whole(r.film.Draft()) {
		r.stopFilm(nil)
	} else if r.film != nil {
		r.stopFilm(errors.New("the show was cut short"))
	}
	if r.take == nil {
		return
	}
	hash, ending := "", ""
	if state, err := r.run.Sim().State(); err == nil {
		hash = state.Hash()
		ending = ", ending in the state " + hash
	}
	_ = r.take.Mark(r.run.Step(), r.mark(hash)) // Close reports it
	name, finished := r.take.Path, whole(r.take.Draft)
	err := r.take.Close(finished)
	if !finished {
		name, ending = r.take.Name, ending+r.take.Spared()
	}
	r.notices.report(fmt.Sprintf("saved %s: %d steps%s", name, r.run.Step(), ending), err)
}
