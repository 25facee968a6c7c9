package live

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// inputs joins sound, MIDI and OSC to a show, and tells the panel of them.
type inputs struct {
	music
	notices *notices
	knobs   controls.MIDI
	remote  controls.OSC
	ended   bool // the song
	// noMIDI says how to get a controller heard.
	noMIDI string

	// These are the panel's lines, and what they were last worded from.
	tempoLine, droppedLine string
	worded                 tempoLine
	dropped                int
}

func newInputs(l *loop, commands *controls.Commands, o Options) *inputs {
	in := &inputs{music: music{Devices: o.Devices, run: l.run}, notices: l.notices, noMIDI: "start throng with --midi"}
	in.song, _ = l.run.Input.(*runner.SongInput)
	l.run.Input = &in.music
	in.remote = controls.OSC{Server: in.osc, Show: l.undo, Commands: commands, Pointer: l.pointer, Signals: &in.signals}
	in.knobs = controls.MIDI{Show: l.undo, Commands: commands, Signals: &in.signals, Save: func([]controls.Binding) {}}
	if in.midi != nil && o.Slots != "" {
		in.keepBindings(filepath.Join(o.Slots, "midi.toml"))
	}
	return in
}

// keepBindings reads the knobs' bindings, and has each change written back. A file that cannot be read is left as it is.
func (in *inputs) keepBindings(path string) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		var bindings []controls.Binding
		bindings, err = controls.ReadBindings(file, path)
		in.knobs.Bind(bindings)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		in.notices.warn(err.Error() + "; until it is mended or removed, what is learnt lasts only for this show")
		return
	}
	var latest atomic.Pointer[string]
	writing := make(chan struct{}, 1)
	in.knobs.Save = func(bindings []controls.Binding) {
		latest.Store(new(controls.BindingsText(bindings)))
		in.notices.inBackground(func() (string, error) {
			writing <- struct{}{}
			defer func() { <-writing }()
			_ = os.MkdirAll(filepath.Dir(path), 0o777) // saving reports a folder that is not there
			return "", saveText(path, *latest.Load())
		})
	}
}

// areOn reports whether anything can happen that does not wake the window.
func (in *inputs) areOn() bool { return in.midi != nil || in.osc != nil }

// poll plays what has come since the last frame.
func (in *inputs) poll() {
	for range len(in.news) {
		if n := <-in.news; n.isError {
			in.notices.warn(n.text)
		} else {
			in.notices.tell(n.text)
		}
	}
	if in.song != nil && !in.ended && in.second > in.song.Song.Seconds() {
		in.ended = true
		in.notices.tell("the song has ended, and the show goes on at its tempo")
	}
	if in.midi != nil {
		in.knobs.Poll(in.midi.Messages())
	}
	if in.osc == nil {
		return
	}
	in.remote.Poll()
	if count, why := in.osc.Dropped(); count != in.dropped {
		if in.dropped == 0 {
			in.notices.say(fmt.Sprintf("dropped an OSC message: %v; any more are only counted", why))
		}
		in.dropped, in.droppedLine = count, fmt.Sprintf("dropped %s; the last: %v", msg.Many(count, "OSC message"), why)
	}
}

func (in *inputs) tap() {
	if tempo := in.tapper.Tap(time.Now()); tempo > 0 {
		in.notices.show(fmt.Sprintf("%.1f beats a minute", tempo))
	} else {
		in.notices.show("tap again in time, or stop here to drop the tapped beat")
	}
}

func (in *inputs) toggleLearn() {
	if in.midi == nil {
		in.notices.show("there is no controller to learn from; " + in.noMIDI)
		return
	}
	in.knobs.ToggleLearn()
}

func (in *inputs) status() panel.Inputs {
	s := panel.Inputs{HasMIDI: in.midi != nil, Learning: in.knobs.Learning, Waiting: in.knobs.Waiting, Tags: in.knobs.Tags, Dropped: in.droppedLine}
	add := func(name string, level float64) bool {
		if !strings.HasPrefix(name, "midi.ch") { // it is there without its channel too
			s.Meters[s.Count], s.Count = panel.Meter{Name: name, Level: level}, s.Count+1
		}
		return s.Count < panel.MaxMeters
	}
	for i := 0; i < len(scene.AudioSignals) && in.hasSound(); i++ {
		add(scene.AudioSignals[i], float64(runner.AudioLevel(in.levels, scene.AudioSignals[i]))/float64(scene.FullLevel))
	}
	heard := s.Count
	in.signals.Latest(add)
	slices.SortFunc(s.Meters[heard:s.Count], func(a, b panel.Meter) int { return strings.Compare(a.Name, b.Name) })
	line := tempoLine{tempo: math.Round(10*in.beat.Tempo) / 10, from: in.beat.from}
	if in.song != nil {
		line.length = int(math.Ceil(in.song.Song.Seconds()))
		line.second = min(int(max(in.second, 0)), line.length)
	}
	if line != in.worded {
		in.worded, in.tempoLine = line, line.String()
	}
	s.Tempo = in.tempoLine
	return s
}

// tempoLine is what the panel says of the music. Its length is the song's in seconds, or zero.
type tempoLine struct {
	tempo          float64
	from           string
	second, length int
}

func (l tempoLine) String() string {
	var parts []string
	if l.length > 0 {
		parts = append(parts, fmt.Sprintf("%d:%02d of %d:%02d", l.second/60, l.second%60, l.length/60, l.length%60))
	}
	if l.tempo > 0 {
		parts = append(parts, fmt.Sprintf("%.1f bpm, from %s", l.tempo, l.from))
	}
	return strings.Join(parts, "  ·  ")
}

func (in *inputs) close() {
	if in.playback != nil {
		in.playback.Close()
	}
	if in.dropped > 0 {
		in.notices.say(in.droppedLine)
	}
}
