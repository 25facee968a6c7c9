package controls

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
)

// Keys is the keyboard. A key that changes the run sends an event, and any other calls one of the commands.
type Keys struct {
	*Commands
	Show    Show
	Pointer *Pointer
}

// binding is a line of the help, and the keys that it stands for. does is told which of them was pressed.
type binding struct {
	panel.Key
	keys []string
	does func(k *Keys, which int)
}

func bind(shown, help string, does func(*Keys, int), keys ...string) binding {
	return binding{panel.Key{Keys: shown, Does: help}, keys, does}
}

// sign is −1 for the first key of a pair, and 1 for any other.
func sign(which int) int { return min(which, 1)*2 - 1 }

// push makes a key of one of the buttons.
func push(button string) func(*Keys, int) { return func(k *Keys, _ int) { k.Push(k.Show, button) } }

func slotKeys(held string) (keys []string) {
	for slot := range Slots {
		keys = append(keys, fmt.Sprintf("%sf%d", held, slot+1))
	}
	return keys
}

func escapeHelp() string {
	if host.InBrowser {
		return "Close what is open"
	}
	return "Close what is open, or quit"
}

var bindings = []binding{
	bind("Tab", "Show the panel", func(k *Keys, _ int) { k.TogglePanel() }, "tab"),
	bind("?", "Show the keys", func(k *Keys, _ int) { k.ToggleHelp() }, "?"),
	bind("Space", "Pause", func(k *Keys, _ int) { k.TogglePause() }, "space"),
	bind("O", "Black out", push("blackout"), "o"),
	bind("H", "Freeze the agents", push("freeze"), "h"),
	bind(".", "Do one step", func(k *Keys, _ int) { k.StepOnce() }, "."),
	bind("− +", "Slower, faster", (*Keys).changePace, "-", "+", "="),
	bind("Backspace", "Restart", push("restart"), "backspace"),
	bind("N", "Restart with a new seed", (*Keys).reseed, "n"),
	bind("X", "Make up a random scene", func(k *Keys, _ int) { k.RandomScene() }, "x"),
	bind("M  B", "Mutate a little, or boldly", (*Keys).mutate, "m", "b"),
	bind("Z  Y", "Back, forward in what was tried", func(k *Keys, which int) { k.Retrace(sign(which)) }, "z", "y"),
	bind("Ctrl-Z", "Undo", push("undo"), "ctrl+z"),
	bind("Ctrl-Y", "Redo", push("redo"), "ctrl+y", "ctrl+shift+z"),
	bind("F1 … F12", "Recall a look", func(k *Keys, which int) { k.Recall(which + 1) }, slotKeys("")...),
	bind("Shift-F1 …", "Store the look", func(k *Keys, which int) { k.Store(which + 1) }, slotKeys("shift+")...),
	bind("T", "Tap the tempo", push("tap"), "t"),
	bind("L", "Learn a MIDI knob", push("learn"), "l"),
	bind("← →", "Morph to another scene", func(k *Keys, which int) { k.NextPreset(sign(which)) }, "left", "right"),
	bind("↑ ↓", "Change the palette", (*Keys).changePalette, "up", "down"),
	bind("F", "Full screen or a window", func(k *Keys, _ int) { k.ToggleFullScreen() }, "f"),
	bind("V", "Shrink a slow show to keep up", func(k *Keys, _ int) { k.TakeOffer() }, "v"),
	bind("P", "Draw every pixel, even if slow", func(k *Keys, _ int) { k.ToggleEveryPixel() }, "p"),
	bind("Esc", escapeHelp(), func(k *Keys, _ int) { k.Escape() }, "esc"),

	bind("Drag", "Use the brush", nil),
	bind("Right drag", "Erase, or attract a flock", nil),
	bind("1 … 7", "Choose the brush", (*Keys).chooseTool, "1", "2", "3", "4", "5", "6", "7"),
	bind("[ ]", "Smaller, larger brush", func(k *Keys, which int) { k.Pointer.growBrush(float64(sign(which))) }, "[", "]"),
	bind("C", "Clear what was painted", func(k *Keys, _ int) { k.Show.Send(&scene.Paint{Pigment: scene.Clear}) }, "c"),
	bind("Wheel", "Zoom about the pointer", nil),
	bind("Shift drag", "Pan, or orbit in 3D", nil),
	bind("0", "Reset the view", func(k *Keys, _ int) { k.Pointer.resetView() }, "0"),
	bind("S", "Save a PNG", func(k *Keys, _ int) { k.SaveStill(".png") }, "s"),
	bind("R", "Start or stop recording", func(k *Keys, _ int) { k.ToggleFilm() }, "r"),
	bind("K", "Save a checkpoint", func(k *Keys, _ int) { k.SaveStill(".throng") }, "k"),
	bind("J", "Save the take so far", push("take"), "j"),
	bind("Ctrl-S", "Save the scene as TOML", func(k *Keys, _ int) { k.SaveScene() }, "ctrl+s"),
}

// Help lists the keys.
func Help() []panel.Key {
	keys := make([]panel.Key, len(bindings))
	for i, b := range bindings {
		keys[i] = b.Key
	}
	return keys
}

// Press does what a key stands for, if anything.
func (k *Keys) Press(key string) {
	for _, b := range bindings {
		if which := slices.Index(b.keys, key); which >= 0 {
			b.does(k, which)
		}
	}
}

func (k *Keys) chooseTool(index int) {
	if tools := Tools(k.Show.Scene()); index < len(tools) {
		k.Pointer.ChooseTool(index)
		k.Say("brush: " + tools[index])
	}
}

func (k *Keys) mutate(which int) { k.Mutate([]float64{scene.MildMutation, scene.BoldMutation}[which]) }

func (k *Keys) changePace(which int) {
	pace := k.Show.Settled().StepsPerSecond
	if next := math.Ldexp(pace, sign(which)); next >= 0.5 && next <= 10_000 {
		pace = next
		k.Show.Send(&scene.Set{Key: "steps_per_second", To: toml.Number(pace)})
	}
	k.Say(toml.FormatNumber(pace) + " steps a second")
}

func (k *Keys) changePalette(which int) {
	names := palette.Names()
	name := names[(slices.Index(names, k.Show.Scene().Look.Palette)+sign(which)+len(names))%len(names)]
	k.Show.Send(&scene.Set{Key: "look.palette", To: toml.String(name), Over: k.StepsIn(0.5)})
	k.Say(name)
}

// FreshSeed returns a random seed that is short enough to write down.
func FreshSeed() int64 { return rand.Int64N(1_000_000) }

func (k *Keys) reseed(int) {
	seed := FreshSeed()
	k.Show.Send(&scene.Set{Key: "seed", To: toml.Number(float64(seed))})
	k.Show.Send(&scene.Restart{})
	k.Say(fmt.Sprint("seed ", seed))
}
