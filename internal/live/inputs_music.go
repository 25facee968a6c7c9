package live

import (
	"cmp"
	"io"
	"math"
	"time"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sound"
)

// slack is how far the show's clock may be from the music's, in seconds. Frames come too unevenly for less.
const slack = 0.02

// music is a live show's player.Input. Music does not wait for a slow machine, so the show's clock is set forward to keep up with it.
type music struct {
	Devices
	run      *runner.Runner
	song     *runner.SongInput // if there is one
	playback *sound.Playback   // of that song, from the first frame
	// Until the step leadEnds, the show's clock is ahead of the song by lead.
	lead     float64
	leadEnds int64
	tapper   controls.Tapper
	signals  controls.Signals
	levels   sound.Levels

	// zero is when the show's clock read 0, once it follows music that has no clock of its own.
	zero time.Time
	// These are as the frame found them: the music's second, its beat, and how far the clock must jump before the frame's first step.
	second, jump float64
	beat         beat
}

// beat is where the music is, and who says so. Its tempo is zero if nobody does.
type beat struct {
	sound.Pulse
	from string
	// counts means that its beats are numbered. Otherwise it says only where they fall.
	counts bool
}

// find returns the beat of taps, of a MIDI clock, of a song or of live sound: the first that has one.
func (m *music) find(now time.Time) beat {
	if beats, tempo := m.tapper.Beat(now); tempo > 0 {
		return beat{Pulse: sound.Pulse{Beats: beats, Tempo: tempo}, from: "taps"}
	}
	if m.midi != nil {
		if beats, tempo := m.midi.Clock(); tempo > 0 {
			return beat{sound.Pulse{Beats: beats, Tempo: tempo}, "MIDI", true}
		}
	}
	switch {
	case m.song != nil:
		return beat{m.song.Song.At(m.second), "the song", true}
	case m.listener != nil:
		return beat{Pulse: m.listener.Pulse(), from: "the sound"}
	}
	return beat{}
}

// pace readies a frame that has some steps due, and returns how many it is to do.
func (m *music) pace(now time.Time, steps int, paused bool) int {
	own, stride := m.run.Clock().Second, 1/m.run.Scene().StepsPerSecond
	if m.run.Step() < m.leadEnds {
		own -= m.lead
	}
	if m.song != nil {
		m.playback.Pause(paused)
		m.second = m.playback.Second()
	}
	m.beat, m.jump = m.find(now), 0
	end := own + float64(steps)*stride
	switch {
	case m.song != nil:
	case m.beat.Tempo == 0 && m.listener == nil || m.run.IsReplaying():
		m.zero, m.second = time.Time{}, end
	case m.zero.IsZero():
		m.zero, m.second = now.Add(-time.Duration(end*float64(time.Second))), end
	default:
		m.second = now.Sub(m.zero).Seconds()
	}
	switch behind := m.second - end; {
	case paused || math.Abs(behind) <= max(slack, stride):
	case behind < 0: // a sound card's clock is not the machine's, and a take's may leap
		return max(0, steps-1-int(-behind/stride))
	case m.run.IsReplaying():
		return steps + 1
	default:
		m.jump = behind
	}
	return steps
}

// Listen is called by the player before each step.
func (m *music) Listen(own scene.Sync, stride float64) scene.Sync {
	m.signals.Step()
	if own.Tempo = m.beat.Tempo; m.jump != 0 {
		own.Second, own.Beat, m.jump = own.Second+m.jump, own.Beat+m.jump*cmp.Or(own.Tempo, m.run.Scene().Tempo)/60, 0
	}
	if m.song != nil {
		m.song.Listen(own, stride)
		m.levels = m.song.Levels
	} else if m.listener != nil {
		m.levels = m.listener.Read()
	}
	perSecond := own.Tempo / 60
	off := m.beat.Beats + (own.Second-m.second)*perSecond - own.Beat
	if !m.beat.counts {
		off = math.Remainder(off, 1)
	}
	if own.Tempo > 0 && math.Abs(off) > slack/2*perSecond {
		own.Beat += off
	}
	return own
}

// Level is called by the player for each signal that the scene follows.
func (m *music) Level(signal string) scene.Level {
	if level := runner.AudioLevel(m.levels, signal); level != scene.NoNews && m.hasSound() {
		return level
	}
	return m.signals.Level(signal)
}

func (m *music) hasSound() bool { return m.song != nil || m.listener != nil }

// begin starts the song, if there is one.
func (m *music) begin() {
	if m.song != nil {
		m.lead, m.leadEnds = m.run.SongLead()
		m.playback = m.song.Song.Play(m.run.Clock().Second-m.lead, m.warn)
	}
}

// Record writes what is heard from now on, or stops if it is given nil.
func (m *music) Record(w io.Writer) {
	if m.playback != nil {
		m.playback.Record(w)
	} else if m.listener != nil {
		m.listener.Record(w)
	}
}
