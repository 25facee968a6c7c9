package main

import (
	"bufio"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// desktop starts an X server with a window manager, and moves to an empty folder. It has no session bus.
func desktop(t *testing.T, size string, dpi int) (server process) {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+dbus.EscapeBusAddressValue(folder+"/bus"))
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("XDG_CONFIG_HOME", folder+"/config")
	server = prepare(t, "Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 "+size+"x24")
	server.Stdout, server.Cancel = nil, func() error { return server.Process.Signal(syscall.SIGTERM) }
	announcement, err := server.StdoutPipe()
	testkit.OK(t, err)
	testkit.OK(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(announcement).ReadString('\n')
	testkit.OK(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))

	testkit.OK(t, os.WriteFile("resources", fmt.Appendf(nil, "Xft.dpi: %d\n", dpi), 0o666))
	run(t, "xrdb -nocpp -merge resources")
	manager := launch(t, "openbox")
	t.Cleanup(func() { _ = manager.Wait() })
	eventually(t, "the window manager", func() bool { return prepare(t, "xdotool get_num_desktops").Run() == nil })
	return server
}

// show starts throng, and waits until it has the keyboard and has done some steps.
func show(t *testing.T, flags string) process {
	t.Helper()
	if !strings.Contains(flags, ".mp4") {
		flags += " --encoder software" // which spares it the trials
	}
	p := launch(t, "throng "+flags+" --take jam.toml")
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the show said: %s", p.said)
		}
	})
	eventually(t, "the first steps", func() bool { return lastStep() > 3 })
	activate(t)
	return p
}

// activate gives throng's window the keyboard. The --sync of xdotool returns too early for that, and a key sent then is lost.
func activate(t *testing.T) {
	t.Helper()
	const find = "xdotool search --name ^throng$"
	window := run(t, find)
	eventually(t, "the window to have the keyboard", func() bool {
		ask := launch(t, find+" windowactivate getwindowfocus -f")
		return ask.Wait() == nil && ask.said.String() == window
	})
}

func take() string {
	text, _ := os.ReadFile("jam.toml")
	return string(text)
}

func takeHas(t *testing.T, pattern string) {
	t.Helper()
	eventually(t, pattern+" in the take", func() bool { return regexp.MustCompile(pattern).MatchString(take()) })
}

func lastStep() (step int) {
	text := take()
	_, _ = fmt.Sscanf(text[max(strings.LastIndex(text, "{ step = "), 0):], "{ step = %d", &step)
	return step
}

// settled waits for two more of the marks that a take gets twice a second, and returns the step.
func settled(t *testing.T) int {
	t.Helper()
	marks := strings.Count(take(), "hash =")
	eventually(t, "the take to go on", func() bool { return strings.Count(take(), "hash =") >= marks+2 })
	return lastStep()
}

func screenshot(t *testing.T) image.Image {
	t.Helper()
	run(t, "ffmpeg -v error -y -f x11grab -draw_mouse 0 -i "+os.Getenv("DISPLAY")+" -frames:v 1 screen.png")
	return readPNG(t, "screen.png")
}

// saved presses a key that saves a file, and returns its name once throng says that it is written.
func saved(t *testing.T, p process, key, extension string) (name string) {
	t.Helper()
	before := len(p.said.String())
	run(t, "xdotool key "+key)
	eventually(t, "a "+extension, func() bool {
		name = regexp.MustCompile(`throng-[-\d]+\.` + extension).FindString(p.said.String()[before:])
		return name != ""
	})
	return name
}

func TestDefaultSceneFillsTheScreenAndKeysWork(t *testing.T) {
	desktop(t, "1920x1080", 96)
	p := show(t, "")
	takeHas(t, `size = \[1920, 1080\](?s:.*)agents = 2_097_152`)

	run(t, "xdotool key space")
	paused := settled(t)
	if run(t, "xdotool key period period"); settled(t) != paused+2 {
		t.Errorf("paused at step %d, two single steps led to %d", paused, lastStep())
	}
	picture := readPNG(t, saved(t, p, "s", "png"))
	eventually(t, "the screen to be the picture and nothing else", func() bool {
		largest, _ := gputest.Difference(t, picture, screenshot(t))
		return largest <= 2
	})

	run(t, "xdotool key f")
	takeHas(t, `picture = \[1440, 810\]`)
	run(t, "xdotool key r")
	settled(t)
	film := saved(t, p, "r", "mp4")
	if frames := probe(t, film, "width=1440", "r_frame_rate=30/1"); frames < 10 {
		t.Errorf("the film has %d frames", frames)
	}
	run(t, "xdotool key space Escape")
	if said := p.ends(t, 0); strings.Count(said, "software renderer") != 1 {
		t.Errorf("it said: %s", said)
	}
}

const smallScene = "model = 'physarum'\nworld.size = [320, 180]\n[[species]]\nagents = 20_000\n"

// place returns the pixel of the screen at a share of the way along a control of the panel.
func place(t *testing.T, key string, along, scale float64) string {
	t.Helper()
	sliders, s := panel.New(panel.Controls{}), testkit.Script(t, smallScene).Scene
	sliders.Draw(&panel.State{Status: panel.Status{Live: s}, Scene: s, Tools: controls.Tools(s)}, 744, 1)
	r, found := sliders.Locate(key)
	if !found {
		t.Fatal("the panel has no " + key)
	}
	return fmt.Sprintf(" %.0f %.0f ", (r.X+along*r.W)*scale, (r.Y+r.H/2)*scale)
}

func TestPerformanceReplaysExactly(t *testing.T) {
	for scale, size := range map[float64]string{1: "1280x720", 2: "1920x1080"} {
		desktop(t, size, 96*int(scale))
		testkit.OK(t, os.WriteFile("a.toml", []byte(smallScene), 0o666))
		p := show(t, "a.toml")
		run(t, "xdotool key Tab")
		settled(t)
		run(t, "xdotool mousemove"+place(t, "species.1.sensor_distance", 0.2, scale)+"mousedown 1 mousemove"+place(t, "species.1.sensor_distance", 0.5, scale)+"mouseup 1")
		takeHas(t, `set = "species.1.sensor_distance", to = 20 `)

		// The world is 320 wide, so a pixel of the larger screen is a sixth of a cell.
		cell := map[float64]int{1: 4, 2: 6}[scale]
		run(t, fmt.Sprintf("xdotool mousemove%sclick 1 mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", place(t, "tool.wall", 0.5, scale), 150*cell, 30*cell, 300*cell, 100*cell))
		takeHas(t, `paint = "wall", from = \[150, 30\], to = \[300, 100\]`)
		run(t, "xdotool key 1 click 4 click 4 mousedown 1")
		takeHas(t, `pointer = "pour", from = \[300, 100\]`)
		run(t, "xdotool mouseup 1")

		testkit.OK(t, os.WriteFile("a.toml", []byte(smallScene+"sped = 2"), 0o666))
		eventually(t, "the error", func() bool { return strings.Contains(p.said.String(), `a.toml:5: unknown key "sped"`) })
		testkit.OK(t, os.WriteFile("a.toml", []byte(smallScene+"speed = 2.5"), 0o666))
		takeHas(t, `speed = 2\.5`)
		run(t, "throng render --steps 1 -o a.csv "+saved(t, p, "ctrl+s", "toml"))
		run(t, "throng verify --steps 2 "+saved(t, p, "k", "throng"), "no difference")

		run(t, "xdotool key Right")
		takeHas(t, `agents = 2_097_152`)
		settled(t)
		run(t, "xdotool key Escape Escape") // the first closes the panel
		hash := regexp.MustCompile(`ending in the state (\w+)`).FindStringSubmatch(p.ends(t, 0, "ending in the state"))[1]

		t.Setenv("DISPLAY", "")
		run(t, "throng verify jam.toml --json", `"match": true`, `"gpu_hash": "`+hash, `"cpu_hash": "`+hash)
	}
}

func TestClosedWindowFinishesItsFiles(t *testing.T) {
	desktop(t, "640x480", 96)
	p := show(t, "ink --set steps_per_second=60 --windowed --record a.webm")
	// It plays on while it is minimised.
	run(t, "xdotool getactivewindow windowminimize --sync")
	if before := settled(t); settled(t) == before {
		t.Error("it stopped")
	}
	activate(t)
	run(t, "xdotool key alt+F4")
	p.ends(t, 0, "saved a.webm", "saved jam.toml")
	probe(t, "a.webm", "width=360")
	run(t, "throng record jam.toml --output-size 32x32 -o b.y4m", fmt.Sprintf("%d frames", lastStep()+1))
}

func TestKilledTakeStillReplays(t *testing.T) {
	desktop(t, "640x480", 96)
	p := show(t, "ink")
	run(t, "xdotool key n")
	takeHas(t, "restart = true")
	testkit.OK(t, p.Process.Kill())
	p.ends(t, -1)
	run(t, "throng verify jam.toml", fmt.Sprintf("each of %d steps", lastStep()))
}

func TestFlocksFollowThePointer(t *testing.T) {
	desktop(t, "800x450", 96)
	p := show(t, "thirteen --set view.yaw=0 --set view.pitch=0 --set steps_per_second=600 --set look.veil=0 --set look.motes=0 --set look.rays=0 "+
		"--set look.shadow=0 --set look.bloom=0 --set look.strands=0 --set look.body=cone")
	for _, x := range []int{200, 600} {
		run(t, fmt.Sprintf("xdotool mousemove %d 225", x))
		from := settled(t)
		eventually(t, "the flock to arrive", func() bool { return lastStep() > from+400 })
		run(t, "throng render --force -o a.csv "+saved(t, p, "k", "throng"))
		rows, _ := os.ReadFile("a.csv")
		var id, species int
		var got float64
		_, _ = fmt.Sscanf(strings.Split(string(rows), "\n")[1], "%d,%d,%g", &id, &species, &got)
		if want := 200 + float64(x-400)*0.6; math.Abs(got-want) > 45 {
			t.Errorf("with the pointer at %d, a cone is at x = %g, want about %g", x, got, want)
		}
	}
	testkit.OK(t, p.Process.Signal(syscall.SIGTERM))
	p.ends(t, 0, "saved jam.toml")
	if names, _ := filepath.Glob("*partial*"); len(names) > 0 {
		t.Errorf("%v are left over", names)
	}
}
