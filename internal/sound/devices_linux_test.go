package sound

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/testkit/stagetest"
)

func hears(t *testing.T, l *Listener, what string, is func(Levels) bool) {
	t.Helper()
	stagetest.Await(t, what, func() bool { return is(l.Read()) })
}

func isBass(l Levels) bool    { return l.Level > 0.8 && l.Bass > 0.8 && l.Mid < 0.1 && l.Treble < 0.1 }
func isSilence(l Levels) bool { return l == Levels{} }

func TestASongIsPlayedPausedAndRecorded(t *testing.T) {
	stagetest.Pulse(t)
	song := noise(t, 2)
	room, _ := listen(t, "system")
	var heard, copied recording
	began := time.Now()
	room.Record(&heard)
	p, warnings := play(t, song, 0.5)
	p.Record(&copied)
	reaches(t, p, 1.2)
	p.Pause(true)
	paused := p.Second()
	time.Sleep(400 * time.Millisecond)
	if p.Second() != paused {
		t.Errorf("in a pause the song went from second %v to %v", paused, p.Second())
	}
	p.Pause(false)
	reaches(t, p, 2.4)
	least := time.Since(began).Seconds()
	p.Record(nil)
	room.Record(nil)
	most := time.Since(began).Seconds()
	warnings.Are(t)

	for name, r := range map[string]*recording{"the speaker": &heard, "the copy": &copied} {
		early, late := r.find(song, 0.9), r.find(song, 1.8)
		if early < 0 || late < 0 || r.find(song, 0.4) >= 0 || paused < 1.8 && late-early < 0.9+0.3 {
			t.Errorf("%s has second 0.9 at %v s and second 1.8 at %v s, want a pause between them, and nothing from before the start", name, early, late)
		}
		if r.seconds() < least-0.25 || r.seconds() > most+0.1 || !bytes.HasSuffix(r.bytes(), make([]byte, Rate/10*frameBytes)) {
			t.Errorf("%s has %v s, want %v that end in silence", name, r.seconds(), least)
		}
	}
	length := copied.seconds()
	reaches(t, p, p.Second()+0.1)
	if copied.seconds() != length {
		t.Error("the copy grew after it was stopped")
	}
}

func TestASongKeepsTimeWithoutAServer(t *testing.T) {
	pulse := stagetest.Pulse(t)
	pulse.Stop()
	if _, err := Listen("", nil); err == nil || !strings.Contains(err.Error(), "start PipeWire or PulseAudio") {
		t.Errorf("with no server Listen gives %v", err)
	}
	song := open(t, stagetest.Tone(t, 80, 30))
	p, warnings := play(t, song, -0.2)
	var copied recording
	p.Record(&copied)
	reaches(t, p, 0.5)
	warnings.Are(t, "no sound server")
	if !bytes.HasPrefix(copied.bytes(), make([]byte, Rate/100*frameBytes)) || copied.find(song, 0.1) < 0 {
		t.Error("the copy is not silence and then the song")
	}

	pulse.Start(t)
	l, lost := listen(t, "")
	var heard recording
	l.Record(&heard)
	hears(t, l, "the song", isBass)
	reaches(t, p, p.Second()+0.2)
	pulse.Kill()
	hears(t, l, "silence", isSilence)
	length := heard.seconds()
	stagetest.Await(t, "the recording to go on", func() bool { return heard.seconds() > length+0.6 })
	reaches(t, p, p.Second()+0.1)
	pulse.Start(t)
	hears(t, l, "the song again", isBass)
	lost.Are(t, "the sound input is lost")
	warnings.Are(t, "no sound server", "has gone")
}

func TestAnInputIsFoundByNameAndMayBeUnplugged(t *testing.T) {
	pulse := stagetest.Pulse(t)
	plug := func() string {
		return strings.TrimSpace(pulse.Pactl(t, "load-module", "module-remap-source", "master=stage.monitor", "source_name=usb", "source_properties=device.description=Stage-Mic"))
	}
	module := plug()
	if names, err := Inputs(); err != nil || !slices.Equal(names, []string{"Monitor of Stage", "Stage-Mic"}) {
		t.Errorf("the inputs are %q, with the error %v", names, err)
	}
	if _, err := Listen("guitar", nil); !msg.IsInput(err) || !strings.Contains(err.Error(), `"system", "Monitor of Stage" or "Stage-Mic"`) {
		t.Errorf("an unknown name gives %v", err)
	}
	l, warnings := listen(t, "STAGE")
	pulse.Play(t, stagetest.Tone(t, 80, 30))
	hears(t, l, "the tone", isBass)
	pulse.Pactl(t, "unload-module", module)
	warnings.Are(t, "the device has gone")
	hears(t, l, "silence, rather than the monitor with a like name", isSilence)
	time.Sleep(retryPeriod + 200*time.Millisecond)
	if got := l.Read(); !isSilence(got) {
		t.Errorf("unplugged, the input has %+v", got)
	}
	plug()
	hears(t, l, "the tone again", isBass)
	warnings.Are(t, "the device has gone")
}

func TestSystemFollowsTheDefaultOutputAndFindsItsBeat(t *testing.T) {
	pulse := stagetest.Pulse(t)
	l, warnings := listen(t, "system")
	pulse.Pactl(t, "load-module", "module-null-sink", "sink_name=headphones", "rate=48000", "norewinds=1")
	pulse.Pactl(t, "set-default-sink", "headphones")
	pulse.Play(t, stagetest.Clicks(t, 150, 60, 0))
	hears(t, l, "an onset", func(l Levels) bool { return l.Onset == 1 })
	stagetest.Await(t, "the tempo", func() bool { return math.Abs(l.Pulse().Tempo/150-1) < 0.01 })
	first := l.Pulse().Beats
	l.Read()
	stagetest.Await(t, "two beats, and most of a third", func() bool { return l.Pulse().Beats > math.Floor(first)+2.6 })
	if got := l.Read(); got.Beat != 1 || got.Onset != 1 {
		t.Errorf("after beats that nobody read come %+v", got)
	}
	if n := testing.AllocsPerRun(1000, func() { l.Read(); l.Pulse() }); n > 0 {
		t.Errorf("to read allocates %v times", n)
	}
	warnings.Are(t)
}
