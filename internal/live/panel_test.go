package live

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/midi"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// fakeController sends what a test puts in it.
type fakeController struct {
	messages     chan midi.Message
	beats, tempo float64
}

func (c *fakeController) Messages() <-chan midi.Message { return c.messages }
func (c *fakeController) Clock() (beats, tempo float64) { return c.beats, c.tempo }
func (c *fakeController) Close()                        {}

// withPanel is a paused show with its panel open, in a window with room for it all.
type withPanel struct {
	*loop
	t          *testing.T
	controller *fakeController
}

func openPanel(t *testing.T, source string) withPanel {
	t.Helper()
	d, in := gputest.Device(t), &fakeController{messages: make(chan midi.Message, 256)}
	d.Unwatched = true
	l, w := openWith(t, d, testkit.Script(t, source), 1, Options{Devices: Devices{midi: in}})
	w.resize(d, 1000, 900, 1)
	l.press("tab")
	return withPanel{l, t, in}
}

// at is the point some way along a widget.
func (p withPanel) at(key string, along float64) [2]float64 {
	p.t.Helper()
	r, found := p.overlay.panel.Locate(key)
	if !found {
		if r, found = p.overlay.deck.Locate(key); !found {
			p.t.Fatal("there is no widget " + key)
		}
	}
	return [2]float64{r.X + along*r.W, r.Y + 0.7*r.H}
}

func (p withPanel) clickWith(button window.Button, keys string) {
	p.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		at := p.at(key, 0.5)
		p.frame([]window.Event{{Kind: window.Moved, X: at[0], Y: at[1]}, {Kind: window.Pressed, Button: button}, {Kind: window.Released}})
	}
}

func (p withPanel) click(keys string) {
	p.t.Helper()
	p.clickWith(window.Primary, keys)
}

func (p withPanel) want(key, value string) {
	p.t.Helper()
	if got, err := p.run.Settled().Get(key); got != value {
		p.t.Errorf("%s is %s, not %s (%v)", key, got, value, err)
	}
}

func (p withPanel) shows(key string) bool {
	_, found := p.overlay.panel.Locate(key)
	return found
}

const speed = "species.1.speed"

func TestTypedValueIsTakenRefusedOrDropped(t *testing.T) {
	p := openPanel(t, bare+"\nspeed = 1.23456789")
	p.click(speed + ".value")
	p.press("enter")
	p.want(speed, "1.23456789")

	p.click(speed + ".value")
	p.press("n x space enter")
	if tip := p.overlay.cards.tip; !tip.IsError || !strings.Contains(tip.Text, "Speed must be a number") || p.run.History.Len() != 0 || !p.clock.paused {
		t.Errorf("it says %+v, after %d events", tip, p.run.History.Len())
	}
	if p.press("5 0 0 enter"); !strings.Contains(p.overlay.cards.tip.Text, "from 0 to 120") {
		t.Errorf("it says %+v", p.overlay.cards.tip)
	}
	p.press("1 2 , 3 4 9 backspace enter") // past the slider's end
	p.want(speed, "12.34")

	p.click(speed + ".value")
	if p.press("3 esc"); !p.overlay.open {
		t.Error("Esc has closed the panel too")
	}
	p.click(speed + ".value")
	p.drag([2]float64{700, 300}) // on the picture
	p.press("3 enter")
	p.want(speed, "12.34")
	p.press("ctrl+z")
	p.want(speed, "1.23456789")
}

func TestOneNumberOfAListIsTypedAndSlid(t *testing.T) {
	p := openPanel(t, small["strands"])
	p.click("tab.world world.wind#2.value")
	p.press("0 . 0 1 enter")
	p.want("world.wind", "[0, 0.01, 0]")
	p.drag(p.at("world.wind#3", 0.9))
	p.want("world.wind", "[0, 0.01, 320]")
}

func TestSliderIsUndoneByTheDragAndResetToItsDefault(t *testing.T) {
	p := openPanel(t, bare+"\nspeed = 3")
	p.drag(p.at(speed, 0.1), p.at(speed, 0.3), p.at(speed, 0.5))
	p.want(speed, "2")
	p.drag(p.at(speed, 0.6), p.at(speed, 0.75))
	p.click("undo")
	p.want(speed, "2")
	p.click("undo")
	p.want(speed, "3")
	p.clickWith(window.Secondary, speed)
	p.want(speed, "1")
	p.click(speed)
	p.click(speed + ".reset")
	p.want(speed, "1")
}

func TestHelpShowsOnceThePointerRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPanel(t, bare)
		at := p.at(speed, 0.5)
		p.frame([]window.Event{{Kind: window.Moved, X: at[0], Y: at[1]}})
		if p.frame(nil); p.overlay.cards.tip.Text != "" {
			t.Error("the help comes at once")
		}
		time.Sleep(600 * time.Millisecond)
		if p.frame(nil); !strings.Contains(p.overlay.cards.tip.Text, "How far an agent moves") || !strings.Contains(p.overlay.cards.tip.Note, "resets it to 1.") {
			t.Errorf("it says %+v", p.overlay.cards.tip)
		}
		if p.frame([]window.Event{{Kind: window.Left}}); p.overlay.cards.tip.Text != "" {
			t.Error("the help outstays the pointer")
		}
	})
}

func TestGroupsFoldAndListsChoose(t *testing.T) {
	p := openPanel(t, bare)
	p.playlist.scale = 0.05
	if p.click("group.motion"); p.shows(speed) || !p.shows("species.1.deposit") {
		t.Error("the wrong rows are folded")
	}
	p.click("group.motion look.palette item.neon")
	p.want("look.palette", "neon")
	if p.click("preset item.kelp"); p.playlist.name != "kelp" || !p.shows(speed) {
		t.Errorf("it is on %s", p.playlist.name)
	}
	if p.click("preset.on"); p.playlist.name != "cells" {
		t.Errorf("after kelp comes %s", p.playlist.name)
	}
}

func TestPickerSetsColoursAndKeepsItsHueThroughBlack(t *testing.T) {
	p := openPanel(t, bare+"\n[look]\ncolours = ['#000000', '#808080', '#ffffff']")
	p.click("species.1.colour")
	p.drag(p.at("shade", 0.5), [2]float64{900, 899})
	p.want("species.1.colour", "#000000")
	p.click("hue")
	p.drag(p.at("shade", 0.5), [2]float64{900, 0})
	p.want("species.1.colour", "#00ffff")
	p.click("reset")
	p.want("species.1.colour", "")

	p.click("ramp hex")
	p.press("# f 0 enter")
	if !strings.Contains(p.overlay.cards.tip.Text, "#ff8844") {
		t.Errorf("it says %+v", p.overlay.cards.tip)
	}
	p.press("f 0 0 enter")
	p.want("look.colours", `["#000000", "#ff0000", "#ffffff"]`)
	if p.click("more"); len(p.run.Scene().Look.Colours) != 4 {
		t.Errorf("the colours are %v", p.run.Scene().Look.Colours)
	}
	p.click("fewer stop.1 fewer fewer")
	p.want("look.colours", `["#ff0000", "#ffffff"]`)
	p.mustReplay(t)
}

func TestDeckBlacksOutFreezesAndStores(t *testing.T) {
	p := openPanel(t, bare+"\nspeed = 3")
	p.click("blackout")
	if p.press("h"); !p.overlay.boards.status.BlackedOut || !p.overlay.boards.status.Frozen {
		t.Errorf("the panel shows %+v", p.overlay.boards.status)
	}
	if p.frame([]window.Event{typed("o"), typed("h"), typed("h")}); p.run.BlackedOut() || !p.run.Frozen() {
		t.Error("O and H do not switch back and forth")
	}
	p.click("freeze store slot.5 " + speed)
	p.clickWith(window.Secondary, "slot.6")
	p.click("slot.5")
	p.want(speed, "3")
	p.click("slot.6")
	if p.want(speed, "2"); p.overlay.boards.status.Slot != 6 {
		t.Errorf("slot %d is lit", p.overlay.boards.status.Slot)
	}
	p.mustReplay(t)
}

func TestLearningSwallowsAPressAndNamesItsControl(t *testing.T) {
	p := openPanel(t, bare)
	p.click("learn")
	for key, control := range map[string]string{
		speed: speed, speed + ".value": speed, "slot.3": "slot.3", "preset.on": "next", "preset.back": "previous",
		"blackout": "blackout", "freeze": "freeze", "undo": "undo", "redo": "redo", "restart": "restart",
	} {
		p.inputs.knobs.Waiting = "" // a second press on one control would unbind it
		if p.click(key); p.inputs.knobs.Waiting != control || p.run.History.Len() != 0 {
			t.Errorf("a press on %s waits for %q, after %d events", key, p.inputs.knobs.Waiting, p.run.History.Len())
		}
	}
}

func TestEscClosesOneThingAtATime(t *testing.T) {
	p := openPanel(t, bare)
	p.press("? l")
	p.click("ramp hex")
	for _, closed := range []func() bool{
		func() bool { return !p.overlay.panel.Tip().IsError },
		func() bool { return !p.shows("hue") },
		func() bool { return !p.inputs.knobs.Learning },
		func() bool { return !p.overlay.helping },
		func() bool { return !p.overlay.open },
		func() bool { return p.quit },
	} {
		early := closed()
		if p.frame([]window.Event{typed("esc")}); early || !closed() {
			t.Fatalf("it was closed before its turn: %t, and after: %t", early, closed())
		}
	}
}

func TestModulatedSceneDoesNotRedrawThePanelAtEveryStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := openPanel(t, bare+"\nspeed = 3\n[[modulate]]\nkey = 'species.speed'\nsource = 'sine'\nrange = [0, 1]")
		var drawn []time.Time
		began := time.Now()
		for range 40 {
			time.Sleep(time.Second / 60)
			p.stepAndDraw()
			drawn = append(drawn, p.overlay.boardsDrawn)
		}
		if times, most := len(slices.Compact(drawn)), 2+int(time.Since(began)/panelPeriod); times > most {
			t.Errorf("it was drawn %d times in %v", times, time.Since(began))
		}
		p.click(speed + " undo tab.mods modulate.1.amount")
		p.want(speed, "3")
		p.want("modulate.1.amount", "0.5")
	})
}

func TestEveryTabOfEveryModelDrawsAndEveryDefaultIsTaken(t *testing.T) {
	for name, source := range small {
		p := openPanel(t, source)
		said := listen(p.loop)
		for _, tab := range []string{"tab.world", "tab.look", "tab.zones", "tab.agents"} {
			if !p.shows(tab) {
				continue
			}
			p.click(tab)
			for _, param := range p.run.Settled().LiveParams() {
				if p.shows(param.Key) {
					p.clickWith(window.Secondary, param.Key)
				}
			}
		}
		if said() != "" {
			t.Errorf("%s says: %s", name, said())
		}
	}
}

func TestBrushScrollsAwayInALowWindow(t *testing.T) {
	p := openPanel(t, bare)
	p.window.(*fakeWindow).resize(p.run.Device, 800, 400, 1)
	for _, c := range []struct {
		wheel        float64
		brush, speed bool
	}{{1, true, false}, {-1, false, false}, {-1, false, true}, {1, false, false}, {1, true, false}} {
		p.frame(nil)
		if p.frame([]window.Event{{Kind: window.Moved, X: 100, Y: 30}, {Kind: window.Scrolled, Y: c.wheel}}); p.shows("brush") != c.brush || p.shows(speed) != c.speed {
			t.Errorf("it shows the brush: %t, and the speed: %t, and not %+v", p.shows("brush"), p.shows(speed), c)
		}
	}
}
