package runner

import (
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sound"
)

// SongInput is a song as a player's Input. The show's clock says where in the song it is.
type SongInput struct {
	Song *sound.Song
	// Levels are those of the last step, and heard is the second up to which they have been taken.
	Levels sound.Levels
	heard  float64
}

// Listen takes the sound up to half a step after the step's end, so that a beat falls on the step that is nearest to it.
func (s *SongInput) Listen(own scene.Sync, stride float64) scene.Sync {
	from, to := s.heard, own.Second+1.5*stride
	if from == 0 || from > to+1 {
		from = own.Second - stride/2
	}
	if from < to {
		s.Levels, s.heard = s.Song.Between(from, to), to
	}
	return s.clockAt(own)
}

func (s *SongInput) clockAt(own scene.Sync) scene.Sync {
	if pulse := s.Song.At(own.Second); pulse.Tempo > 0 {
		own.Beat, own.Tempo = pulse.Beats, pulse.Tempo
	}
	return own
}

// Level returns one of the scene.AudioSignals.
func (s *SongInput) Level(signal string) scene.Level { return AudioLevel(s.Levels, signal) }

// AudioLevel picks one of the scene.AudioSignals. Of any other signal it has no news.
func AudioLevel(l sound.Levels, signal string) scene.Level {
	if i := slices.Index(scene.AudioSignals[:], signal); i >= 0 {
		return scene.LevelOf([...]float64{l.Level, l.Bass, l.Mid, l.Treble, l.Onset, l.Beat}[i])
	}
	return scene.NoNews
}

// songStart returns the event that sets a show's clock so that its song starts after some steps, or nil if there is no need.
// A show that was played to music has its place in the song already.
func songStart(show *Show, o Options, s *scene.Scene) *scene.Sync {
	if o.Song == nil || show.Script.FollowsMusic() {
		return nil
	}
	second := -float64(o.Warmup) / s.StepsPerSecond
	return new((&SongInput{Song: o.Song}).clockAt(scene.Sync{Second: second, Beat: second * s.Tempo / 60}))
}

// startSong has the song drive the show from now on.
func (r *Runner) startSong() error {
	if r.Song == nil || r.Input != nil {
		return nil
	}
	r.Input = &SongInput{Song: r.Song}
	if start := songStart(r.show, r.options, r.Scene()); start != nil && r.show.Step > 0 {
		return r.Apply(start)
	}
	return nil
}

// SongLead is for a set that began from a PNG or a checkpoint, whose take first replays its way there.
// It returns the seconds by which the clock is set back where the song starts, and that step. Otherwise it returns zeros.
func (r *Runner) SongLead() (seconds float64, step int64) {
	for e := range r.Pending() {
		if sync, ok := e.Action.(*scene.Sync); ok {
			ahead := r.Forecast()
			for ahead.Step() < e.Step-1 {
				ahead.Advance()
			}
			if lead := ahead.Clock().Second - sync.Second; lead > longestSetback {
				return lead, e.Step
			}
			break
		}
	}
	return 0, 0
}
