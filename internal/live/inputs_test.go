package live

import (
	"bytes"
	"encoding/binary"
	"math"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/midi"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// play has the controller send some messages within one frame.
func (p withPanel) play(kind midi.Kind, number int, values ...float64) {
	for _, value := range values {
		p.controller.messages <- midi.Message{Kind: kind, Channel: 1, Number: number, Value: value}
	}
	p.stepAndDraw()
}

// beat does a step with the controller's clock at a beat. A step's time passes first, which is exact under synctest.
func (p withPanel) beat(beats, tempo float64) {
	time.Sleep(time.Second / 60)
	p.controller.beats, p.controller.tempo = beats, tempo
	p.stepAndDraw()
}

func TestKnobTakesOverSoftlyAndAPadPressesOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const keep = "species.1.inertia"
		p := openPanel(t, bare+"\ninertia = 0.5")
		p.click("learn " + keep)
		p.play(midi.Control, 74, 0)
		p.click("blackout")
		p.play(midi.Note, 36, 0.3, 0)
		p.press("esc")

		p.play(midi.Control, 74, 0.1, 0.2)
		if p.want(keep, "0.5"); !strings.Contains(p.notices.current.text, "turn CC 74 up") || p.run.BlackedOut() {
			t.Errorf("it says %q, and is black: %t", p.notices.current.text, p.run.BlackedOut())
		}
		events := p.run.History.Len()
		p.play(midi.Control, 74, 0.9, 0.5, 0.3, 0)
		if p.want(keep, "0"); p.run.History.Len() != events+1 {
			t.Errorf("one frame of a knob made %d events", p.run.History.Len()-events)
		}
		p.press("ctrl+z")
		p.play(midi.Control, 74, 0.1)
		p.want(keep, "0.5")

		for _, black := range []bool{true, false} {
			if p.play(midi.Note, 36, 0.1, 0); p.run.BlackedOut() != black {
				t.Errorf("after a pad, it is black: %t", !black)
			}
		}
		p.mustReplay(t)
	})
}

func TestBindingsLastBetweenShowsAndADamagedFileIsKept(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "midi.toml")
	show := func(knob int) withPanel {
		in := &fakeController{messages: make(chan midi.Message, 1)}
		l, _ := openWith(t, gputest.Device(t), testkit.Script(t, bare), 1, Options{Slots: folder, Devices: Devices{midi: in}})
		p := withPanel{l, t, in}
		p.press("l")
		l.inputs.knobs.Touch(map[int]string{1: speed, 2: "view.centre#2"}[knob])
		p.play(midi.Control, knob, 0.5)
		l.notices.background.Wait()
		return p
	}
	show(1)
	if tags := *show(2).inputs.knobs.Tags; len(tags) != 2 || tags[speed] != "CC 1" || tags["view.centre#2"] != "CC 2" {
		t.Errorf("the bindings are %v", tags)
	}
	const damaged = "undo = 'the red pad'\n"
	testkit.OK(t, os.WriteFile(path, []byte(damaged), 0o666))
	show(1)
	if text, _ := os.ReadFile(path); string(text) != damaged {
		t.Errorf("the file now has %s", text)
	}
}

func TestShortNoteFiresItsEventAndReplays(t *testing.T) {
	p := openPanel(t, bare+"\n[events]\nhit = { on = 'midi.note.36', set = 'species.speed', to = 3 }")
	p.play(midi.Note, 37, 1, 0)
	p.play(midi.Control, 36, 1)
	p.want(speed, "1")
	p.play(midi.Note, 36, 0.2, 0)
	p.stepAndDraw()
	p.want(speed, "3")
	if in := p.inputs.status(); in.Count != 3 || in.Meters[0].Name != "midi.cc.36" || in.Meters[0].Level != 1 {
		t.Errorf("the meters are %v", in.Meters)
	}
	for _, notes := range [][]float64{{1}, {0, 1}, {0, 1, 0}} { // a sequencer ends one note as it begins the next
		p.turn(speed, 1)
		p.play(midi.Note, 36, notes...)
		p.stepAndDraw()
		p.want(speed, "3")
	}
	p.playlist.morph("later", testkit.Script(t, bare+"\n[events]\nhit = { on = 'midi.note.37', set = 'species.speed', to = 3 }"), 0)
	p.stepAndDraw()
	p.want(speed, "1") // its note was long ago
	p.mustReplay(t)
}

func TestRepeatsGoOnAfterAMIDIStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPanel(t, bare)
		p.beat(400, 120)
		p.playlist.morph("later", testkit.Script(t, bare+"\n[events]\nhit = { time = '1b', every = '4b', set = 'species.speed', to = 3 }"), 0)
		p.beat(402, 120)
		p.beat(0, 120)
		p.turn(speed, 1)
		p.beat(0.9, 120)
		p.want(speed, "1")
		p.beat(1, 120)
		p.want(speed, "3")
	})
}

func TestReloadJudgesACueByTheMusic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const source = bare + "\n[events]\ndrop = { time = '1b', set = 'species.speed', to = 3 }" // which is step 30 at the key's tempo
		for steps, beats := range map[int]float64{40: 0.5, 5: 1.5} {
			p := openPanel(t, source)
			for p.run.Step() < int64(steps) {
				p.beat(beats, 60)
			}
			want, _ := p.run.Settled().Get(speed)
			p.playlist.reload(reloaded{show: gputest.Show(testkit.Script(t, source))})
			p.want(speed, want)
			p.beat(2, 60)
			p.want(speed, "3")
		}
	})
}

func TestBeatFollowsAMIDIClockAndTapsComeFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPanel(t, bare)
		p.beat(37.5, 97)
		if clock := p.run.Clock(); clock.Tempo != 97 || math.Abs(clock.Beat-37.5) > 0.05 {
			t.Errorf("the clock is %+v", clock)
		}
		last := time.Now()
		for _, ago := range []time.Duration{1600, 1190, 800, 410, 0} {
			p.inputs.tapper.Tap(last.Add(-ago * time.Millisecond))
		}
		if p.stepAndDraw(); math.Abs(p.run.Clock().Tempo-150) > 1.5 || !strings.Contains(p.inputs.status().Tempo, "from taps") {
			t.Errorf("the clock is %+v", p.run.Clock())
		}
		p.inputs.tapper.Tap(last.Add(time.Minute))
		if beat := p.inputs.find(last.Add(2 * time.Minute)); beat.Tempo != 97 {
			t.Errorf("after a lone tap the beat is %+v", beat)
		}
		p.mustReplay(t)
	})
}

// remote is a paused show that listens for OSC.
type remote struct {
	*loop
	t      *testing.T
	socket net.Conn
}

func openRemote(t *testing.T, source string) remote {
	t.Helper()
	devices, err := OpenDevices(DeviceNames{OSC: new("0")}, func(string) {})
	testkit.OK(t, err)
	t.Cleanup(devices.Close)
	socket, err := net.Dial("udp", devices.osc.Address())
	testkit.OK(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	l, _ := openWith(t, gputest.Device(t), testkit.Script(t, source), 1, Options{Devices: devices})
	return remote{l, t, socket}
}

// send plays a message, which has a word unless that is empty, and some numbers. It returns why that was dropped, if it was.
func (r remote) send(address, word string, numbers ...float32) error {
	r.t.Helper()
	var packet bytes.Buffer
	text := func(s string) { packet.WriteString(s + "\x00\x00\x00\x00"[len(s)%4:]) }
	text(address)
	text("," + "s"[:min(len(word), 1)] + strings.Repeat("f", len(numbers)))
	if word != "" {
		text(word)
	}
	testkit.OK(r.t, binary.Write(&packet, binary.BigEndian, numbers))
	server := r.inputs.osc
	before, _ := server.Dropped()
	_, err := r.socket.Write(packet.Bytes())
	testkit.OK(r.t, err)
	stagetest.Await(r.t, address, func() bool { return len(server.Packets()) > 0 })
	for r.inputs.remote.IsBehind() {
		r.inputs.remote.Poll()
	}
	r.run.Flush()
	if count, why := server.Dropped(); count > before {
		return why
	}
	return nil
}

func TestOSCReachesEveryKeyButFilesAndSizes(t *testing.T) {
	for _, name := range []string{"slime", "boids", "crowd"} {
		r := openRemote(t, small[name]+"\n[[modulate]]\nkey = 'view.zoom'\nsource = 'sine'\nrange = [1, 2]")
		open := 0
		for _, p := range r.run.Settled().Params() {
			word, numbers := "", []float32(nil)
			for _, n := range p.InForce() {
				numbers = append(numbers, float32(n))
			}
			if len(p.Choices) > 0 || numbers == nil {
				word, numbers = strings.Trim(p.String(), `"[]`), nil
			}
			closed := p.NamesFile || p.Name == "agents" || strings.Contains(" world.size world.masses world.metres_per_pixel view.scale modulate.1.key ", " "+p.Key+" ")
			if closed && numbers == nil {
				word = "a.png"
			} else if word == "" && numbers == nil {
				continue
			}
			err := r.send("/throng/set/"+strings.ReplaceAll(p.Key, ".", "/"), word, numbers...)
			if closed != (err != nil) || closed && !strings.Contains(err.Error(), "which no message may") {
				t.Errorf("%s: %s gives %v", name, p.Key, err)
			} else if !closed {
				open++
			}
		}
		if open < 20 {
			t.Errorf("%s has only %d keys", name, open)
		}
		layout := r.run.Rules().Layout()
		for _, pattern := range []string{"/throng/set/*/*", "/throng/*/*/*/*", "/throng/slider/{world,view}/s*"} {
			_ = r.send(pattern, "", 1, 1)
		}
		if now := r.run.Rules().Layout(); now.Agents != layout.Agents || now.Width != layout.Width || r.failure != nil {
			t.Errorf("%s: patterns changed %+v to %+v (%v)", name, layout, now, r.failure)
		}
	}
}

func TestOSCSaysWhyItDropsAMessage(t *testing.T) {
	r := openRemote(t, bare+"\n[[modulate]]\nkey = 'view.scale'\nsource = 'osc./size'\nrange = [1, 2]")
	for _, c := range []struct {
		address, word, says string
		numbers             []float32
	}{
		{"/throng/set/species/sped", "", "is no key", []float32{1}},
		{"/throng/set/species/speed", "", "needs a value", nil},
		{"/throng/set/species/speed", "", "from 0 to 120", []float32{1e9}},
		{"/throng/set/species/speed", "fast", "must be a number", nil},
		{"/throng/set/modulate/range", "", "no message may", []float32{100, 100}},
		{"/throng/save", "", "is no command", nil},
		{"/throng/record", "", "is no command", []float32{1}},
		{"/throng/slot", "a.toml", "takes no text", nil},
		{"/throng/slot", "", "is no command", []float32{13}},
		{"/throng/pointer/lead", "", "is no tool", []float32{0, 0}},
		{"/throng/pointer/pour", "", "needs x and y", []float32{0}},
		{"/nothing/*", "", "matches nothing", nil},
	} {
		if err := r.send(c.address, c.word, c.numbers...); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
	if r.frame(nil); r.run.History.Len() != 0 || !strings.Contains(r.inputs.status().Dropped, "dropped 12 OSC messages") {
		t.Errorf("there are %d events, and the panel says %q", r.run.History.Len(), r.inputs.status().Dropped)
	}
}
