package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// stageScene is black until a source rises, and that changes its agents' course too.
// They shun their own trail, so it covers the picture however long they run.
func stageScene(t *testing.T, source string) {
	t.Helper()
	testkit.OK(t, os.WriteFile("a.toml", fmt.Appendf(nil, `model = 'physarum'
world.size = [96, 54]
species = [{ agents = 2000, attraction = [-1] }]
look = { exposure = 0, bloom = 0, colours = ['#000000', '#ffffff'] }
modulate = [{ key = 'look.exposure', source = %q, range = [0, 3], release = '1s' }, { key = 'species.turn_angle', source = %[1]q }]
`, source), 0o666))
}

// lights waits until the show is bright on the screen, or black. It looks at the top left, where no notice or badge is.
func lights(t *testing.T, on bool) {
	t.Helper()
	eventually(t, fmt.Sprint("the picture's light to be ", on), func() bool {
		picture, sum := screenshot(t), 0
		width := picture.Bounds().Dx() / 2
		pixels := width * (picture.Bounds().Dy() * 2 / 9)
		for i := range pixels {
			r, _, _, _ := picture.At(i%width, i/width).RGBA()
			sum += int(r >> 8)
		}
		return on && sum > 20*pixels || !on && sum < pixels
	})
}

// endShow returns the hash that a show ends on.
func endShow(t *testing.T, p process, says ...string) (hash string) {
	t.Helper()
	testkit.OK(t, p.Process.Signal(os.Interrupt))
	return regexp.MustCompile(`ending in the state (\w+)`).FindStringSubmatch(p.ends(t, 0, append(says, "ending in the state")...))[1]
}

// replays checks a show's take on both back ends, and that it would end elsewhere without its signals.
func replays(t *testing.T, hash string) {
	t.Helper()
	run(t, "throng verify jam.toml --json", `"match": true`, `"gpu_hash": "`+hash, `"cpu_hash": "`+hash)
	testkit.OK(t, os.WriteFile("deaf.toml", regexp.MustCompile(`.*signals = .*\n`).ReplaceAll([]byte(take()), nil), 0o666))
	run(t, "throng render deaf.toml --backend cpu -o deaf.csv", "but this replay reached")
}

func TestOSCPlaysTheShow(t *testing.T) {
	desktop(t, "320x180", 96)
	stageScene(t, "osc./fader1")
	p := show(t, "a.toml --osc 0 --slots slots")
	address := regexp.MustCompile(`OSC on (127\.0\.0\.1:\d+)`).FindStringSubmatch(p.said.String())[1]
	send := func(message, pattern string) {
		t.Helper()
		run(t, "oscsend "+strings.Replace(address, ":", " ", 1)+" "+message)
		takeHas(t, pattern)
	}
	lights(t, false)
	send("/fader1 f 0.8", `signals = \["osc./fader1"\]`)
	lights(t, true)
	send("/throng/set/species/speed f 2.1", `set = "species.speed", to = 2.1 `)
	send("/throng/set/species/*/{jitter,deposit} i 7", `set = "species.1.jitter", to = 7 `)
	send("/throng/store/2", "")
	eventually(t, "the slot", func() bool { return sizeOf("slots/slot-02.toml") > 0 })
	send("/throng/pointer/pour ff 0.25 0.5", `pointer = "pour", from = \[24, 27\]`)
	send("/throng/blackout", "blackout = true")
	lights(t, false)
	send("/throng/blackout i 0", "blackout = false")
	eventually(t, "the slot's recall", func() bool { send("/throng/slot i 2", ""); return strings.Contains(take(), "scene = ") })
	eventually(t, "the restart", func() bool { send("/throng/restart f 1", ""); return strings.Contains(take(), "restart = true") })

	socket, err := net.Dial("udp", address)
	testkit.OK(t, err)
	_, err = socket.Write([]byte("not OSC"))
	testkit.OK(t, err)
	testkit.OK(t, socket.Close())
	send("/throng/set/look/image s a.png", "")
	send("/throng/set/species/agents i 9", "")
	send("/throng/set/trail/keep f 0.5", `"trail.keep", to = 0.5 `)
	if settled(t); regexp.MustCompile(`set = "(look.image|species.agents)"`).MatchString(take()) {
		t.Error("a message named a file, or changed the number of agents")
	}
	replays(t, endShow(t, p, `"/throng/set/species/agents" would name a file, or change a size`))
}

func TestMIDIPlaysTheShowAndIsLearnt(t *testing.T) {
	desktop(t, "1280x720", 96)
	stageScene(t, "midi.note.60")
	jack := stagetest.Jack(t)
	p := show(t, "a.toml --midi --slots slots")
	lights(t, false)
	notes := jack.Notes(t, "keys", 60)
	lights(t, true)
	notes.Stop()

	knobs := jack.Sender(t, "knobs")
	eventually(t, "the knobs", func() bool { return strings.Contains(p.said.String(), "knobs:out is connected") })
	run(t, "xdotool key Tab l")
	settled(t)
	run(t, "xdotool mousemove"+place(t, "species.1.sensor_distance", 0.5, 1)+"click 1")
	settled(t)
	knobs.Send(t, 0xb0, 74, 100)
	eventually(t, "the binding", func() bool { return sizeOf("slots/midi.toml") > 0 })
	for _, position := range []byte{110, 0, 127} { // the first is beyond the slider's value, and the second passes it
		knobs.Send(t, 0xb0, 74, position)
	}
	takeHas(t, `set = "species.1.sensor_distance", to = 80 `)
	if strings.Contains(take(), `"species.1.sensor_distance", to = 60 `) {
		t.Error("the knob took over before it had come to the value")
	}
	knobs.Send(t, 0xf2, 0, 16) // the song position: 2,048 sixteenths
	eventually(t, "the clock's beat and tempo in the take", func() bool {
		knobs.Send(t, 0xf8)
		return regexp.MustCompile(`beat = 51[2-9].*, tempo = `).MatchString(take())
	})
	jack.Stop()
	before := settled(t)
	if settled(t) == before {
		t.Error("the show stopped with its MIDI server")
	}
	replays(t, endShow(t, p))
}

// loudness returns a film's sound at a thousand samples a second, each the peak of its millisecond.
func loudness(t *testing.T, film string) (peaks []float64) {
	t.Helper()
	pcm, err := exec.Command("ffmpeg", "-v", "error", "-i", film, "-vn", "-ac", "1", "-ar", "48000", "-f", "s16le", "-").Output()
	testkit.OK(t, err)
	peaks = make([]float64, len(pcm)/96+1)
	for i := 0; i+1 < len(pcm); i += 2 {
		peaks[i/96] = max(peaks[i/96], math.Abs(float64(int16(binary.LittleEndian.Uint16(pcm[i:]))))/32768)
	}
	return peaks
}

func TestLiveSoundPlaysTheShowAndIsInItsFilm(t *testing.T) {
	desktop(t, "320x180", 96)
	stageScene(t, "audio.level")
	pulse := stagetest.Pulse(t)
	p := show(t, "a.toml --listen=system --record a.mp4")
	lights(t, false)
	stop := pulse.Play(t, stagetest.Tone(t, 440, 120))
	lights(t, true)
	stop()
	pulse.Stop()
	lights(t, false)
	hash := endShow(t, p, "saved a.mp4")

	peaks, heard := loudness(t, "a.mp4"), 0
	for _, peak := range peaks {
		if math.Abs(peak-0.5) < 0.1 {
			heard++
		}
	}
	if frames := probe(t, "a.mp4"); heard < 50 || peaks[0] > 0.01 || math.Abs(float64(len(peaks))/1000-float64(frames)/30) > 0.05 {
		t.Errorf("the film has %d frames, and %d ms of sound, %d of them the tone", frames, len(peaks), heard)
	}
	replays(t, hash)
}

// The machine here has no sound server, and does far fewer steps than the scene asks for.
func TestSetThatFellBehindItsSongRendersInStep(t *testing.T) {
	desktop(t, "320x180", 96)
	t.Setenv("PULSE_SERVER", "unix:"+t.TempDir()+"/none")
	stageScene(t, "audio.level")
	song := stagetest.WAV(t, append(make([]float64, stagetest.Rate), stagetest.ToneSamples(440, 120)...))
	p := show(t, "a.toml --set steps_per_second=10000 --audio "+song)
	lights(t, true)
	hash := endShow(t, p)
	run(t, "throng record jam.toml --fps 10 --output-size 16x16 -o a.mp4 --audio "+song)
	if first := flashes(t, "a.mp4"); len(first) == 0 || first[0] < 10 || first[0] > 15 {
		t.Errorf("the light comes at the frames %v, and the sound at frame 10", first)
	}
	testkit.OK(t, os.Remove(song))
	replays(t, hash)
}

// flashes lists the frames of a film that are bright after one that is dark.
func flashes(t *testing.T, film string) (frames []int) {
	t.Helper()
	levels, err := exec.Command("ffmpeg", "-v", "error", "-i", film, "-an", "-vf", "scale=1:1:flags=area,format=gray", "-f", "rawvideo", "-").Output()
	testkit.OK(t, err)
	const bright = 24
	for n := 1; n < len(levels); n++ {
		if levels[n] >= bright && levels[n-1] < bright {
			frames = append(frames, n)
		}
	}
	return frames
}

func TestFiveMinuteFilmFlashesOnEachClick(t *testing.T) {
	t.Chdir(t.TempDir())
	const tempo, seconds, firstClick, fps = 174, 300, 0.31, 30000.0 / 1001
	run(t, "ffmpeg -v error -i "+stagetest.Clicks(t, tempo, seconds, firstClick)+" -compression_level 9 song.mp3")
	testkit.OK(t, os.WriteFile("a.toml", []byte(`model = 'boids'
world.size = [8, 8]
species = [{ agents = 1 }]
look = { style = 'ink', bloom = 0, trails = 0 }
[events]
dark = { step = 0, blackout = true }
flash = { on = 'audio.beat', blackout = false }
again = { time = '0.5b', every = '1b', blackout = true }`), 0o666))
	run(t, "throng record a.toml --audio song.mp3 --warmup 7 --fps 29.97 --output-size 8x8 -o a.mp4", "174.0 beats a minute", "8,991 frames")

	var clicks []float64
	for ms, peak := range loudness(t, "a.mp4") {
		if at := float64(ms) / 1000; peak > 0.2 && (clicks == nil || at > clicks[len(clicks)-1]+0.1) {
			clicks = append(clicks, at)
		}
	}
	lit := flashes(t, "a.mp4")
	if want := int(math.Ceil((seconds - firstClick) * tempo / 60)); len(clicks) != want || len(lit) != want {
		t.Fatalf("the film has %d clicks and %d flashes, want %d", len(clicks), len(lit), want)
	}
	worst := 0.0
	for i, click := range clicks {
		if worst = max(worst, math.Abs(float64(lit[i])-click*fps)); worst > 1 || math.Abs(click-firstClick-float64(i)*60/tempo) > 0.003 {
			t.Fatalf("click %d is at %.3f s, which is frame %.1f, and its flash at frame %d", i, click, click*fps, lit[i])
		}
	}
	t.Logf("%d flashes, the worst %.2f frames from its click", len(lit), worst)
}
