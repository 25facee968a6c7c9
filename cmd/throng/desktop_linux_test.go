package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/throng/throng/internal/testkit"
)

const tinyShow = "ink --set steps_per_second=60 --gpu 1"

func TestLostDisplayFinishesTheFilmAndTheTake(t *testing.T) {
	for _, lose := range []func(server process){
		func(server process) { testkit.OK(t, server.Process.Kill()) },
		func(process) { run(t, "xdotool getactivewindow windowclose") }, // destroys it, and does not ask
	} {
		server := desktop(t, "320x200", 96)
		p := show(t, tinyShow+" --record a.mp4")
		lose(server)
		said := p.ends(t, 1, "the display was lost", "saved jam.toml")
		if frames := probe(t, "a.mp4"); frames == 0 || !regexp.MustCompile(fmt.Sprintf(`a\.mp4\D+%d frames`, frames)).MatchString(said) {
			t.Errorf("the film has %d frames, and it said: %s", frames, said)
		}
		_, hash, _ := strings.Cut(regexp.MustCompile(`in the state \w+`).FindString(said), "state ")
		run(t, "throng verify jam.toml --json", `"match": true`, `"cpu_hash": "`+hash+`"`)
	}
}

func TestInterruptedShowIsSavedButReplacesNothing(t *testing.T) {
	desktop(t, "320x200", 96)
	p := show(t, tinyShow+" --record a.mp4")
	testkit.OK(t, p.Process.Signal(os.Interrupt))
	p.ends(t, 0, "saved a.mp4", "saved jam.toml")
	run(t, "cp a.mp4 first.mp4")
	run(t, "cp jam.toml first.toml")

	p = launch(t, "throng "+tinyShow+" --record a.mp4 --take jam.toml --force")
	eventually(t, "the film to grow", func() bool { return sizeOf("a.partial.mp4") > 2000 })
	testkit.OK(t, p.Process.Signal(os.Interrupt))
	p.ends(t, 1, "a.partial.mp4 has the first", "saved jam.partial.toml", "jam.toml is as it was")
	run(t, "cmp a.mp4 first.mp4")
	run(t, "cmp jam.toml first.toml")
}

// The keys are pressed by their places, as X numbers them.
func TestKeysWorkOnOtherLayouts(t *testing.T) {
	const four, six, n, s, control = "13", "15", "57", "39", "37"
	desktop(t, "320x200", 96)
	run(t, "setxkbmap ru")
	p := show(t, tinyShow)
	run(t, "xdotool key "+n)
	takeHas(t, "restart = true")
	saved(t, p, control+"+"+s, "toml")

	run(t, "setxkbmap fr")
	run(t, "xdotool key "+four+" "+six+" mousemove 100 100 click 1")
	takeHas(t, `"steps_per_second", to = 30\b(?s:.*)paint = "wall"`)

	// Dvorak has its C where others have I.
	run(t, "setxkbmap us dvorak")
	run(t, "xdotool key 31")
	takeHas(t, `paint = "clear"`)
	run(t, "xdotool key Escape")
	p.ends(t, 0)
}

// screensaver is the desktop's service. It notes who has asked it to hold off.
type screensaver struct{ holder atomic.Pointer[string] }

func (s *screensaver) Inhibit(sender dbus.Sender, _, _ string) (uint32, *dbus.Error) { //nolint:unparam // the bus needs this form
	s.holder.Store(new(string(sender)))
	return 1, nil
}

func TestShowHoldsOffTheScreensaver(t *testing.T) {
	desktop(t, "320x200", 96)
	address := os.Getenv("DBUS_SESSION_BUS_ADDRESS")
	config := "<busconfig><listen>" + address + `</listen><policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`
	testkit.OK(t, os.WriteFile("bus.conf", []byte(config), 0o666))
	daemon := launch(t, "dbus-daemon --nofork --print-address --config-file=bus.conf")
	t.Cleanup(func() { _ = daemon.Wait() })
	eventually(t, "the bus", func() bool { return strings.Contains(daemon.said.String(), "guid=") })
	bus, err := dbus.Connect(address, dbus.WithContext(t.Context()))
	testkit.OK(t, err)
	const service = "org.freedesktop.ScreenSaver"
	saver := new(screensaver)
	testkit.OK(t, bus.Export(saver, "/org/freedesktop/ScreenSaver", service))
	_, err = bus.RequestName(service, 0)
	testkit.OK(t, err)

	p := show(t, tinyShow)
	eventually(t, "the request", func() bool { return saver.holder.Load() != nil })
	settled(t)
	// A desktop forgets the request when its sender leaves the bus.
	var names []string
	testkit.OK(t, bus.BusObject().Call("org.freedesktop.DBus.ListNames", 0).Store(&names))
	if !slices.Contains(names, *saver.holder.Load()) {
		t.Error("it has left the bus in the middle of the show")
	}
	run(t, "xdotool key Escape")
	p.ends(t, 0)
}

func TestFullScreenReturnsWithTheProjector(t *testing.T) {
	desktop(t, "640x480", 96)
	p := show(t, tinyShow)
	window := strings.TrimSpace(run(t, "xdotool getactivewindow"))
	full := func() bool { return strings.Contains(run(t, "xprop _NET_WM_STATE -id "+window), "FULLSCREEN") }
	const unplug, plug = "xrandr --output screen --off --fb 640x480", "xrandr --output screen --mode 640x480"

	eventually(t, "full screen", full)
	run(t, unplug)
	eventually(t, "a window", func() bool { return !full() })
	run(t, plug)
	eventually(t, "full screen again", full)

	run(t, "xdotool key f")
	eventually(t, "the user's window", func() bool { return !full() })
	run(t, unplug)
	settled(t)
	run(t, plug)
	if settled(t); full() {
		t.Error("it went back to full screen, which the user had left")
	}
	run(t, "xdotool key Escape")
	p.ends(t, 0)
}
