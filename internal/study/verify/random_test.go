package verify_test

import (
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

// tenThousand is a scene of each model with that many agents, in a world that the least OpenGL 4.3 device holds.
// That is a floor of 164 m², so the people are tiny.
var tenThousand = map[scene.Model]string{
	scene.Physarum: "model = 'physarum'\nworld.size = [250, 200]\n[[species]]\nagents = 10_000",
	scene.Boids:    "model = 'boids'\nworld.size = [500, 400, 300]\n[[species]]\nagents = 10_000",
	scene.Crowd:    "model = 'crowd'\nworld.size = [12.8, 12.8]\n[[species]]\nagents = 10_000\nradius = 0.05\n[[exit]]\nradius = 0.3",
	scene.Strands:  "model = 'strands'\nworld.iterations = 2\n[[species]]\nagents = 10_000\nradius = 2",
}

// author writes a random scene.
type author struct {
	*rand.Rand
	strings.Builder
	t    *testing.T
	seed uint64
	size []int
}

func (a *author) line(format string, args ...any) { fmt.Fprintf(&a.Builder, format+"\n", args...) }

func (a *author) number(low, high float64) float64 { return low + a.Float64()*(high-low) }

func (a *author) oneOf(words ...string) string { return words[a.IntN(len(words))] }

// sometimes sets a key to a random number in half of the scenes.
func (a *author) sometimes(key string, low, high float64) {
	if a.IntN(2) == 0 {
		a.line("%s = %g", key, a.number(low, high))
	}
}

func (a *author) numbers(n int, low, high float64) string {
	numbers := make([]float64, n)
	for i := range numbers {
		numbers[i] = a.number(low, high)
	}
	return toml.FormatList(numbers...)
}

func (a *author) place() string { return a.within(a.size) }

// point is a place in the plane, even in 3D.
func (a *author) point() string { return a.within(a.size[:2]) }

func (a *author) within(size []int) string {
	var place []float64
	for _, side := range size {
		place = append(place, a.number(0, float64(side)))
	}
	return toml.FormatList(place...)
}

func (a *author) world(size ...int) {
	a.size = size
	a.line("[world]\nsize = %s", strings.ReplaceAll(fmt.Sprint(size), " ", ", "))
}

// region adds a flat shape. The seed goes through every shape in turn.
func (a *author) region(layer string, turn int) {
	a.line("[[%s]]", layer)
	switch small := float64(min(a.size[0], a.size[1])) / 5; (int(a.seed) + turn) % 8 {
	case 0:
		a.line("at = %s\nradius = %g\nsoft = 2", a.place(), a.number(1, max(small, 1)))
	case 1:
		a.line("shape = 'ring'\nradius = %g\nwidth = 1", a.number(1, max(small, 1)))
	case 2:
		a.line("at = %s\nsize = %s", a.place(), a.numbers(2, 1, small))
	case 3:
		a.line("points = [%s, %s, %s]\nwidth = 1", a.point(), a.point(), a.point())
	case 4:
		a.line("shape = 'dots'\npoints = [%s, %s]\nradius = 3", a.point(), a.point())
	case 5:
		a.line("shape = 'maze'\nrooms = [3, 2]\nwidth = 1")
	case 6:
		a.line("text = 'Ag'\nsize = [%g, %[1]g]\nblur = %[2]d", 3*small, a.seed%3)
	default:
		a.line("image = %s\nsize = [%g, %[2]g]\nread = 'light'", toml.Quote(a.image()), 2*small)
	}
}

func (a *author) image() string {
	picture := image.NewGray(image.Rect(0, 0, 9, 7))
	for i := range picture.Pix {
		picture.Pix[i] = byte(a.IntN(256))
	}
	file, err := os.Create(filepath.Join(a.t.TempDir(), "noise.png"))
	testkit.OK(a.t, err)
	defer file.Close()
	testkit.OK(a.t, png.Encode(file, picture))
	return file.Name()
}

func (a *author) stroke(step int, verb, what string) {
	a.line("%d = { step = %[1]d, %s = %q, from = %s, to = %s, radius = %g }", step, verb, what, a.place(), a.place(), a.number(0.5, float64(a.size[0])/12))
}

func randomScene(t *testing.T, model scene.Model, seed uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 7)), t: t, seed: seed}
	a.line("model = %q\nseed = %d", model, a.Int64N(1<<53))
	map[scene.Model]func(){scene.Physarum: a.physarum, scene.Boids: a.boids, scene.Strands: a.strands, scene.Crowd: a.crowd}[model]()
	if seed%2 == 0 {
		a.modulate(model)
	}
	return a.String()
}

// modulate drives keys of the rules from an oscillator and from stored signals, and has those fire events.
func (a *author) modulate(model scene.Model) {
	keys := map[scene.Model][]string{
		scene.Physarum: {"species.sensor_distance", "species.turn_angle_gain", "trail.blur_radius"},
		scene.Boids:    {"species.cohesion", "species.max_speed", "species.field_of_view"},
		scene.Strands:  {"species.cohesion", "species.drag", "species.turbulence"},
		scene.Crowd:    {"species.time_gap", "species.wall_repulsion", "species.repulsion"},
	}[model]
	levels := make([]scene.Level, 30)
	for i := range levels {
		levels[i] = scene.LevelOf(a.Float64())
	}
	a.WriteString(scene.Event{Step: 4, Action: scene.NewSignals([]string{"audio.bass"}, levels)}.Text(1000))
	a.line("hit = { on = 'audio.bass', set = %q, from = 4, to = 1, over = '1/8b' }", keys[2])
	a.line("[[modulate]]\nkey = %q\nsource = %q\nperiod = '0.3s'\nrange = %s", keys[0], a.oneOf("sine", "noise", "pulse"), a.numbers(2, 0.5, 4))
	a.line("[[modulate]]\nkey = %q\nsource = 'audio.bass'\nrelease = '50ms'\nrange = %s", keys[1], a.numbers(2, 0.5, 9))
}

func (a *author) physarum() {
	a.world(40+a.IntN(200), 40+a.IntN(60))
	a.line("edge = %q\nexclusive = %t", a.oneOf("wrap", "bounce"), a.seed%3 == 1)
	a.line("[trail]\nblur = %q\nblur_radius = %s", a.oneOf("box", "gaussian", "cross", "none"), a.oneOf("1", "1", "2", "7"))
	a.sometimes("keep", 0.5, 1)
	a.sometimes("cap", 1, 100)
	a.sometimes("deposit_power", 0, 1)
	a.line("fraction_bits = %d", 10+a.seed%4*4)
	species, rich := []int{1, 2, 8, 3, 1}[a.seed%5], a.seed%2 == 1 || a.seed == 4
	for range species {
		a.line("[[species]]\nagents = %d\nrule = %q", 1+a.IntN(700/species), a.oneOf("strongest", "jones", "jones", "none"))
		a.line("attraction = %s\nsaturation = %g", a.numbers(species, -3, 3), a.number(1, 30))
		for _, key := range []string{"sensor_distance", "sensor_angle", "turn_angle", "speed"} {
			a.sometimes(key, 0, 60)
			a.sometimes(key+"_gain", -30, 30)
			a.sometimes(key+"_power", 0.05, 5)
		}
		a.sometimes("deposit", 0, 1024)
		a.sometimes("jitter", 0, 180)
		a.sometimes("respawn", 0, 0.2)
		a.sometimes("food", -65535, 65535)
		if rich {
			a.sometimes("hold", 0, 1)
			a.richMotion("")
		}
	}
	a.line("[look]\nafterimage = %d", a.seed/2%2)
	if a.seed%4 != 0 {
		for turn, layer := range []string{"food", "light", "wall"} {
			if a.region(layer, 3*turn); rich && layer != "wall" {
				a.sometimesOnly(species)
			}
		}
	}
	if rich {
		a.areas(species)
	}
	a.line("[events]\neased = { step = 3, set = 'species.speed', to = 2, over = 9 }")
	if rich {
		a.line("moved = { step = 2, set = 'zone.1.strength', to = 0.3, over = 9 }\nmore_inertia = { step = 12, set = 'species.inertia', to = 0.9 }")
		a.line("across = { step = 4, set = 'zone.at', to = %s, over = 20 }", a.place())
		a.line("look = { step = 16, set = 'look.afterimage', to = %d }", 1-a.seed/2%2)
		a.stroke(22, "pointer", "zone")
		a.stroke(24, "pointer", "wave")
		a.stroke(27, "pointer", "wave")
	}
	a.stroke(20, "paint", a.oneOf("food", "light", "wall", "eraser"))
	a.stroke(30, "pointer", "pour")
	a.line("more = { step = 35, set = 'species.1.agents', to = 150 }")
}

// richMotion sets the keys of a motion that only the rich rule follows.
func (a *author) richMotion(prefix string) {
	a.sometimes(prefix+"inertia", 0, 0.999)
	a.sometimes(prefix+"response_ahead", -2000, 2000)
	a.sometimes(prefix+"response_down", -20, 20)
	if prefix == "" {
		return
	}
	a.sometimes(prefix+"jitter", 0, 180)
	a.sometimes(prefix+"saturation", 1, 300)
	for i, key := range []string{"sensor_distance", "sensor_angle", "turn_angle", "speed"} {
		most := []float64{32_000, 3600, 3600, 16_000}[i] / []float64{1, 100}[a.IntN(2)]
		a.sometimes(prefix+key, 0, 60)
		a.sometimes(prefix+key+"_gain", -most, most)
		a.sometimes(prefix+key+"_power", 0.05, 64)
	}
}

func (a *author) sometimesOnly(species int) {
	if a.IntN(2) == 0 {
		a.line("only = [%d]", 1+a.IntN(species))
	}
}

// areas adds a nest to hold to, zones, flows and a brush.
func (a *author) areas(species int) {
	a.region("nest", 6)
	a.sometimesOnly(species)
	for turn := range 1 + a.IntN(3) {
		a.region("zone", 2*turn+int(a.seed/2%2))
		a.line("invert = %t\npreset = %q", a.IntN(3) == 0, a.oneOf("none", "sponge", "veins"))
		a.sometimes("preset_scale", 0, 3)
		a.sometimesOnly(species)
		a.richMotion("species.")
	}
	for turn := range 1 + a.IntN(scene.MaxFlows-1) {
		a.region("flow", 3*turn)
		a.line("kind = %q", scene.FlowKinds[(int(a.seed/2)+turn)%len(scene.FlowKinds)])
		a.sometimes("strength", 0, 1)
		a.sometimes("speed", -24, 24)
		a.sometimes("direction", -360, 360)
		a.sometimes("eddy_size", 1, 100)
		a.sometimes("churn", 0, 30)
		a.sometimesOnly(species)
	}
	a.line("[[flow]]\nkind = 'vortex'\n[[zone]]\nspecies.speed = 3\nhue = 9\n[brush]\npreset = %q", a.oneOf("none", "scales", "gills"))
	a.richMotion("species.")
}

func (a *author) flocking() {
	for _, key := range []string{"separation", "alignment", "cohesion"} {
		a.sometimes(key, 0, 16)
	}
	a.line("vision = %g", a.number(3, 45))
	a.sometimes("personal_space", 0, 50)
	a.sometimes("max_speed", 0, 24)
	a.sometimes("max_force", 0, 8)
}

func (a *author) solids(shapes ...string) {
	for _, shape := range shapes[:a.IntN(len(shapes)+1)] {
		a.line("[[wall]]\nshape = %q\nat = %s", shape, a.place())
		if shape == "box" {
			a.line("size = %s", a.numbers(3, 1, 30))
		} else {
			a.line("radius = %g", a.number(5, 20))
		}
	}
}

// boids covers worlds narrower than three times the vision, sizes that it does not divide, and every boid on one spot.
func (a *author) boids() {
	size := []int{200 + a.IntN(2000), 40 + a.IntN(200), 40 + a.IntN(200)}[:2+a.seed/2%2]
	a.world(size...)
	a.line("edge = %q", a.oneOf("wrap", "bounce"))
	species := []int{1, 3, 8}[a.seed%3]
	for range species {
		a.line("[[species]]\nagents = %d", 1+a.IntN(2500/species))
		if a.seed%5 == 0 {
			a.line("spawn = 'point'")
		}
		var relations []string
		for range species {
			relations = append(relations, a.oneOf("'flock'", "'flock'", "'ignore'", "'flee'", "'chase'"))
		}
		a.line("relations = [%s]", strings.Join(relations, ","))
		a.flocking()
		a.sometimes("field_of_view", 0, 360)
		a.sometimes("min_speed", 0, 3)
		a.sometimes("noise", 0, 2)
		a.sometimes("look_ahead", 1, 200)
		a.sometimes("current", 0, 4)
		a.sometimes("eddy_size", 1, 400)
		a.sometimes("eddy_period", 2, 500)
	}
	switch {
	case a.seed%5 == 0:
	case len(size) == 3:
		a.solids("disc", "box", "disc")
	default:
		a.region("wall", 0)
	}
	a.line("[events]\nwider = { step = 3, set = 'species.vision', to = 60, over = 9 }")
	a.stroke(15, "pointer", a.oneOf("scatter", "attract"))
	if len(size) == 2 {
		a.stroke(20, "paint", "wall")
		a.stroke(30, "pointer", "pour")
	}
}

func (a *author) strands() {
	a.world(100+a.IntN(300), 100+a.IntN(300), 100+a.IntN(300))
	a.line("masses = %d\niterations = %d\nwind = %s", 2+a.IntN(20), a.IntN(6), a.numbers(3, -300, 300))
	a.line("[target]\npath = %q\nperiod = %g", a.oneOf("circle", "eight", "still"), a.number(20, 100))
	for range 1 + a.seed%3 {
		a.line("[[species]]\nagents = %d\nradius = %g", 1+a.IntN(200), a.number(0.3, 4))
		a.flocking()
		a.sometimes("spread", 0, 3)
		a.sometimes("stiffness", 1, 3000)
		a.sometimes("drag", 0, 50)
		a.sometimes("turbulence", 0, 10_000)
		a.sometimes("eddy_size", 1, 300)
	}
	a.solids("opening", "disc", "box")
	a.line("[events]")
	a.stroke(20, "pointer", "lead")
}

func (a *author) crowd() {
	a.world(8+a.IntN(10), 6+a.IntN(6))
	species := 1 + int(a.seed%3)
	for range species {
		a.line("[[species]]\nagents = %d\nparameters = %q", 1+a.IntN(25), a.oneOf("usual", "fitted", "corridor"))
		a.line("route = %q\nexits = %s\ndelay = 0.1", a.oneOf("shortest", "quickest"), a.oneOf("[1]", "[2]", "[1, 2]"))
		a.line("desired_speed_distribution = %q\ndelay_distribution = %q", a.oneOf("even", "normal", "lognormal"), a.oneOf("even", "normal", "lognormal"))
		a.sometimes("desired_speed", 1.1, 3.5)
		a.sometimes("time_gap", 0.05, 4)
		a.sometimes("repulsion_range", 0.005, 0.5)
		a.sometimes("wall_repulsion", 0, 30)
		a.sometimes("wall_range", 0.005, 0.5)
		a.sometimes("desired_speed_spread", 0, 1)
		a.sometimes("radius_spread", 0, 0.05)
		a.sometimes("delay_spread", 0, 0.3)
	}
	a.line("[[wall]]\npoints = [[%g, 1.5], [%g, 4.5]]\nwidth = 0.05", a.number(2, 6), a.number(2, 6))
	a.line("[[wall]]\nshape = 'polygon'\npoints = [[6.5, 0.4], [7.5, 0.45], [7, %g]]", a.number(1, 3))
	a.line("[[exit]]\nat = [0, 3]\nradius = 1\n[[exit]]\nat = %s\nradius = 1.5", a.place())
	a.line("[[slow]]\nat = %s\nradius = 2\nsoft = 1\nspeed = %g", a.place(), a.number(0.05, 2.5))
	if a.sometimesOnly(species); a.seed%4 < 2 {
		a.line("[[source]]\nsize = [5, 5]\nrate = %g\nonly = [1]\n[[source]]\nrate = 50\nradius = 2.5\nonly = [%d]", a.number(0, 50), species)
	}
	a.line("[events]\nshut = { step = 25, set = 'exit.2.active', to = false }")
	a.stroke(15, "paint", "wall")
}
