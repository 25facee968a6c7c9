package main

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// windowOf returns the number of the window that has a title, or nothing if it is not on the screen.
func windowOf(t *testing.T, title string) string {
	t.Helper()
	search := launch(t, "xdotool search --onlyvisible --name ^"+title+"$")
	if search.Wait() != nil {
		return ""
	}
	return strings.TrimSpace(search.said.String())
}

func grab(t *testing.T, window string) image.Image {
	t.Helper()
	run(t, "ffmpeg -v error -y -f x11grab -draw_mouse 0 -window_id "+window+" -i "+os.Getenv("DISPLAY")+" -frames:v 1 window.png")
	return readPNG(t, "window.png")
}

func hasKeyboard(t *testing.T, window string) {
	t.Helper()
	eventually(t, "the keyboard to reach "+window, func() bool {
		ask := launch(t, "xdotool getwindowfocus -f")
		return ask.Wait() == nil && strings.TrimSpace(ask.said.String()) == window
	})
}

func TestControlsHaveAWindowOfTheirOwn(t *testing.T) {
	desktop(t, "1100x560", 96)
	testkit.OK(t, os.Mkdir("set", 0o777))
	testkit.OK(t, os.WriteFile("set/1.toml", []byte(smallScene+"speed = 1.5\n[look]\ncolours = ['#0000ff', '#0000ff']"), 0o666))
	testkit.OK(t, os.WriteFile("set/2.toml", []byte(smallScene+"speed = 2.5"), 0o666))
	p := show(t, "run set --windowed --controls")
	stage, desk := windowOf(t, "throng"), windowOf(t, "throng␣controls")
	run(t, "xdotool windowsize "+stage+" 320 180 windowmove "+stage+" 0 30 windowsize "+desk+" 740 500 windowmove "+desk+" 340 30")
	takeHas(t, `picture = \[320, 180\]`)

	run(t, "xdotool key space question Tab")
	hasKeyboard(t, desk)
	picture := readPNG(t, saved(t, p, "s", "png"))
	eventually(t, "the show to be the picture and nothing else", func() bool {
		largest, _ := gputest.Difference(t, picture, grab(t, stage))
		return largest <= 2
	})
	run(t, "xdotool key Escape")
	eventually(t, "the preview", func() bool {
		red, _, blue, _ := grab(t, desk).At(400, 200).RGBA()
		return blue > red+0x8000
	})

	// The preview is 400 wide, from (328, 12).
	run(t, "xdotool key shift+F2 4 mousemove --window "+desk+" 428 112 mousedown 1 mousemove --window "+desk+" 628 112 mouseup 1")
	takeHas(t, `paint = "wall", from = \[80, 80\], to = \[240, 80\]`)
	run(t, "xdotool key ctrl+z ctrl+shift+z mousemove --window "+desk+place(t, "species.1.sensor_angle.value", 0.9, 1)+"click 1 sleep 0.2 key 3 3 Return Right")
	takeHas(t, `"clear"(?s:.*)"wall"(?s:.*)"species.1.sensor_angle", to = 33 (?s:.*)speed = 2\.5`)

	run(t, "xdotool key space alt+F4")
	eventually(t, "the controls to close", func() bool { return windowOf(t, "throng␣controls") == "" })
	hasKeyboard(t, stage)
	run(t, "xdotool key Tab")
	hasKeyboard(t, desk)
	run(t, "xdotool key Escape Escape")
	hash := regexp.MustCompile(`ending in the state (\w+)`).FindStringSubmatch(p.ends(t, 0, "ending in the state", "stored slot 2"))[1]
	run(t, "throng verify jam.toml --json", `"match": true`, `"cpu_hash": "`+hash)

	// The next show finds the slot.
	testkit.OK(t, os.Remove("jam.toml"))
	p = show(t, "set/2.toml --windowed --slots config/throng/slots")
	run(t, "xdotool key F2")
	takeHas(t, `speed = 1\.5`)
	run(t, "xdotool key Escape")
	p.ends(t, 0)
}

func TestShowStreamsToAPipeAndOutlivesIt(t *testing.T) {
	desktop(t, "320x200", 96)
	launch(t, "script -qec throng␣run␣--record␣- /dev/null").ends(t, 2, "standard output is a terminal")

	p := prepare(t, "throng run "+tinyShow+" --record - --take jam.toml")
	p.Stdout = nil
	pipe, err := p.StdoutPipe()
	testkit.OK(t, err)
	testkit.OK(t, p.Start())
	film := bufio.NewReader(pipe)
	var width, height int
	header, _ := film.ReadString('\n')
	if _, err := fmt.Sscanf(header, "YUV4MPEG2 W%d H%d", &width, &height); err != nil || width != 320 || height != 200 {
		t.Fatalf("the stream starts %q, and it said: %s", header, p.said)
	}
	_, err = io.CopyN(io.Discard, film, int64(5*3*width*height))
	testkit.OK(t, err)
	testkit.OK(t, pipe.Close())
	eventually(t, "word of the closed pipe", func() bool { return strings.Contains(p.said.String(), "standard output") })
	if before := settled(t); settled(t) == before {
		t.Error("the show has stopped")
	}
	activate(t)
	run(t, "xdotool key Escape")
	p.ends(t, 1, "closed the pipe", "saved jam.toml")
}
