package live

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/palette"
	"github.com/throng/throng/internal/panel"
	"github.com/throng/throng/internal/scene"
)

// binding is a line of the help, and the keys that it stands for. does is told which of them was pressed.
type binding struct {
	panel.Key
	keys []string
	does func(s *instrument, which int)
}

func bind(shown, help string, does func(*instrument, int), keys ...string) binding {
	return binding{panel.Key{Keys: shown, Does: help}, keys, does}
}

// sign is −1 for the first key of a pair, and 1 for any other.
func sign(which int) int { return min(which, 1)*2 - 1 }

var bindings = []binding{
	bind("Tab", "Show the panel", func(s *instrument, _ int) { s.hud.toggle(&s.hud.open) }, "tab"),
	bind("?", "Show the keys", func(s *instrument, _ int) { s.hud.toggle(&s.hud.helping) }, "?"),
	bind("Space", "Pause", func(s *instrument, _ int) { s.clock.paused, s.hud.stale = !s.clock.paused, true }, "space"),
	bind(".", "Do one step", func(s *instrument, _ int) { s.clock.paused, s.hud.stale = true, true; s.clock.single++ }, "."),
	bind("− +", "Slower, faster", (*instrument).changePace, "-", "+", "="),
	bind("Backspace", "Restart", func(s *instrument, _ int) { s.apply(&scene.Restart{}) }, "backspace"),
	bind("N", "Restart with a new seed", (*instrument).reseed, "n"),
	bind("X", "Make up a random scene", (*instrument).invent, "x"),
	bind("← →", "Morph to another preset", func(s *instrument, which int) { s.NextPreset(sign(which)) }, "left", "right"),
	bind("↑ ↓", "Change the palette", (*instrument).changePalette, "up", "down"),
	bind("F", "Full screen or a window", func(s *instrument, _ int) { s.window.ToggleFullScreen() }, "f"),
	bind("Esc", "Quit", func(s *instrument, _ int) { s.quit = true }, "esc"),

	bind("Drag", "Use the brush", nil),
	bind("Right drag", "Erase, or attract a flock", nil),
	bind("1 … 5", "Choose the brush", func(s *instrument, which int) { s.ChooseTool(which) }, "1", "2", "3", "4", "5"),
	bind("[ ]", "Smaller, larger brush", func(s *instrument, which int) { s.growBrush(float64(sign(which))) }, "[", "]"),
	bind("C", "Clear what was painted", func(s *instrument, _ int) { s.apply(&scene.Paint{Pigment: scene.Clear}) }, "c"),
	bind("Wheel", "Zoom about the pointer", nil),
	bind("Shift drag", "Pan, or orbit in 3D", nil),
	bind("0", "Reset the view", (*instrument).resetView, "0"),
	bind("S", "Save a PNG", func(s *instrument, _ int) { s.saveStill(".png") }, "s"),
	bind("R", "Start or stop recording", (*instrument).toggleFilm, "r"),
	bind("K", "Save a checkpoint", func(s *instrument, _ int) { s.saveStill(".throng") }, "k"),
	bind("Ctrl-S", "Save the scene as TOML", (*instrument).saveScene, "ctrl+s"),
}

// helpKeys lists the keys as the help does.
func helpKeys() []panel.Key {
	keys := make([]panel.Key, len(bindings))
	for i, b := range bindings {
		keys[i] = b.Key
	}
	return keys
}

func (s *instrument) press(key string) {
	for _, b := range bindings {
		if which := slices.Index(b.keys, key); which >= 0 {
			b.does(s, which)
		}
	}
}

// Set changes a parameter at once.
func (s *instrument) Set(key, value string) { s.apply(&scene.Set{Key: key, To: value}) }

func (s *instrument) changePace(which int) {
	pace := s.studio.Settled().StepsPerSecond * 2
	if which == 0 {
		pace /= 4
	}
	if pace >= 0.5 && pace <= 10_000 {
		s.Set("steps_per_second", scene.FormatNumber(pace))
	}
	s.hud.say(scene.FormatNumber(s.studio.Settled().StepsPerSecond)+" steps a second", false)
}

func (s *instrument) changePalette(which int) {
	names := palette.Names()
	name := names[(slices.Index(names, s.studio.Scene().Look.Palette)+sign(which)+len(names))%len(names)]
	s.apply(&scene.Set{Key: "look.palette", To: name, Over: s.stepsIn(0.5, s.studio.Scene())})
	s.hud.say(name, false)
}

// stepsIn is the length of a transition to a scene that should take some seconds. While paused, there is none.
// The pace eases too, and over a smooth ease its average in time is about the geometric mean of its ends.
func (s *instrument) stepsIn(seconds float64, to *scene.Scene) int64 {
	if s.clock.paused {
		return 0
	}
	return int64(seconds * math.Sqrt(s.studio.Scene().StepsPerSecond*to.StepsPerSecond))
}

func freshSeed() int64 { return rand.Int64N(1_000_000) }

func (s *instrument) reseed(int) {
	seed := strconv.FormatInt(freshSeed(), 10)
	if s.apply(&scene.Set{Key: "seed", To: seed}) && s.apply(&scene.Restart{}) {
		s.hud.say("seed "+seed, false)
	}
}
