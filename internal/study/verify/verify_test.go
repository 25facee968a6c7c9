package verify_test

import (
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/study/verify"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func run(t *testing.T, d *device.Device, script *scene.Script, steps int64) (*verify.Pair, verify.Report) {
	t.Helper()
	pair, err := verify.New(gputest.Show(script), gputest.Options(t, d))
	if err != nil {
		t.Fatalf("%v\n%s", err, script.Commented())
	}
	report, err := pair.Run(t.Context(), steps)
	testkit.OK(t, err)
	return pair, report
}

// agree fails the test unless the GPU and the CPU match after every step, in both shapes.
func agree(t *testing.T, d *device.Device, script *scene.Script, steps int64) {
	t.Helper()
	for _, d.Shape = range gputest.Shapes {
		agreeInShape(t, d, script, steps)
	}
}

func agreeInShape(t *testing.T, d *device.Device, script *scene.Script, steps int64) {
	t.Helper()
	pair, report := run(t, d, script, steps)
	defer pair.Close()
	if !report.Match || report.Steps != steps || report.GPUHash != report.CPUHash {
		t.Errorf("in the %s shape, %s\n%s", d.Shape, report.Difference, script.Commented())
	}
}

const slime = `model = "physarum"
world.size = [97, 61]
[[species]]
agents = 1501
`

func TestEveryRuleBlurAndEdgeAgrees(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, edge := range []string{"wrap", "bounce"} {
		for _, rule := range []string{"strongest", "jones", "none"} {
			for _, blur := range []string{"box", "gaussian", "cross", "none"} {
				for _, radius := range []string{"1", "3", "16"} {
					agree(t, d, testkit.Script(t, slime, "world.edge="+edge, "species.rule="+rule, "trail.blur="+blur, "trail.blur_radius="+radius), 6)
				}
			}
		}
	}
}

func TestEverySpawnAgrees(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, spawn := range []string{"uniform", "disc", "ring", "point", "nest"} {
		for _, heading := range []string{"random", "inward", "outward", "around"} {
			agree(t, d, testkit.Script(t, slime+"[[nest]]\ntext = \"Hi\"", "species.spawn="+spawn, "species.heading="+heading), 40)
		}
	}
}

func TestAwkwardSizesAgree(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, size := range []string{"1x1", "2x300", "129x1", "256x33", "4x3", "132x70"} {
		for _, edge := range []string{"wrap", "bounce"} {
			for _, radius := range []string{"1", "5", "16"} {
				agree(t, d, testkit.Script(t, slime, "world.size="+size, "world.edge="+edge, "trail.blur_radius="+radius,
					"species.sensor_distance=1999", "species.speed=119"), 8)
			}
		}
	}
}

// These compile their sizes into the shaders, where a driver may fold each one differently.
func TestCompiledInSizesAgree(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, blur := range []string{"box", "gaussian"} {
		for _, world := range [][]string{{"2", "4x3", "wrap"}, {"4", "132x70", "bounce"}, {"7", "260x140", "wrap"}, {"16", "132x70", "bounce"}} {
			agree(t, d, testkit.Script(t, slime, "trail.blur="+blur, "trail.blur_radius="+world[0], "world.size="+world[1], "world.edge="+world[2]), 4)
		}
	}
	for _, masses := range []string{"2", "3", "64"} {
		agree(t, d, testkit.Script(t, "thirteen", "world.masses="+masses), 4)
	}
}

// In a world this empty the cells are so wide that the square of an offset overflows.
func TestSparseFlockAgrees(t *testing.T) {
	t.Parallel()
	const sparse = "model = 'boids'\n[[species]]\nagents = 600\nvision = 3\npersonal_space = 2\nspawn = 'disc'\nspawn_radius = 0.01"
	for _, size := range []string{"16000x9000", "4000x4000x4000"} {
		agree(t, gputest.Device(t), testkit.Script(t, sparse, "world.size="+size), 10)
	}
}

// The rows of cells are long here, and a change of vision lays them out anew.
func TestDenseFlocksAgree(t *testing.T) {
	t.Parallel()
	const flock = `model = "boids"
world.size = [1400, 420]
[events]
1 = { step = 4, set = "species.vision", to = 3 }
2 = { step = 6, set = "species.vision", to = 130 }
3 = { step = 7, set = "species.vision", to = 60 }
4 = { step = 8, set = "species.vision", to = 510 }
[[species]]
agents = 4303
personal_space = 2
max_speed = 20
`
	const chased = "field_of_view = 200\nrelations = ['flock', 'flee']\n[[species]]\nagents = 99\nrelations = ['chase', 'ignore']"
	d := gputest.Device(t)
	for name, script := range map[string]*scene.Script{
		"spread out":  testkit.Script(t, flock),
		"on one spot": testkit.Script(t, flock, "world.size=420x420", "species.spawn=point"),
		"in a ring":   testkit.Script(t, flock, "world.edge=bounce", "species.spawn=ring"),
		"tall":        testkit.Script(t, flock, "world.size=420x1380", "world.edge=bounce", "species.agents=14100", "species.avoid=0"),
		"chased":      testkit.Script(t, flock+chased),
	} {
		t.Log(name)
		agree(t, d, script, 9)
	}
}

// The device packs a response into four words, which these fill.
func TestLargestResponsesAgree(t *testing.T) {
	t.Parallel()
	const slime = `model = "physarum"
world.size = [300, 200]
[[species]]
agents = 20_001
saturation = 8
sensor_distance = 2000
sensor_distance_gain = 2000
sensor_angle = 179
sensor_angle_gain = -300
turn_angle_gain = -3600
speed = 60
speed_gain = 68
`
	agree(t, gputest.Device(t), testkit.Script(t, slime), 12)
}

// A row of the grid here has more people than the 64 that a person notes as strangers or not.
func TestPackedCrowdAgrees(t *testing.T) {
	t.Parallel()
	const crowd = "model = 'crowd'\nworld.size = [12, 12]\nexit = [{ at = [0, 0], radius = 1 }]\n[[species]]\nagents = 1200\nradius = 0.1\ntime_gap = 1.5"
	agree(t, gputest.Device(t), testkit.Script(t, crowd), 10)
}

func miniatures(t *testing.T) (scripts []*scene.Script) {
	t.Helper()
	for _, preset := range scene.Presets() {
		show, err := runner.Miniature(preset.Name, runner.Changes{})
		testkit.OK(t, err)
		scripts = append(scripts, show.Script)
	}
	return scripts
}

func TestEveryPresetAgrees(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for _, script := range miniatures(t) {
		agree(t, d, script, 40)
	}
}

func TestRandomScenesAgree(t *testing.T) {
	t.Parallel()
	for _, model := range scene.Models() {
		t.Run(string(model), func(t *testing.T) {
			t.Parallel()
			d, steps := gputest.Device(t), int64(40)
			if model == scene.Crowd {
				steps = 245 // so that quickest routes are found again
			}
			for seed := range uint64(12) {
				agree(t, d, testkit.Script(t, randomScene(t, model, seed)), steps)
			}
		})
	}
}

func TestRandomVolumesAndColoniesAgree(t *testing.T) {
	t.Parallel()
	d := gputest.Device(t)
	for seed := range uint64(6) {
		agree(t, d, testkit.Script(t, randomVolume(t, seed)), 40)
	}
	for seed := range uint64(4) {
		agree(t, d, testkit.Script(t, randomColony(t, seed)), 100)
	}
}

// People give way at a door that some are too wide for, pass one another, and leave through a wall and over the world's edge.
// The agents of a volume add to its trail one by one. Here their sum passes 2³² four times, and ends at 0.
func TestDepositsThatOverflowACellAgree(t *testing.T) {
	t.Parallel()
	const heap = "model = 'physarum'\nworld.size = [4, 4, 4]\ntrail.fraction_bits = 20\n[[species]]\nagents = 512\nspawn = 'point'\nspeed = 0\ndeposit = 32"
	agree(t, gputest.Device(t), testkit.Script(t, heap), 2)
}

func TestWholeEvacuationAgrees(t *testing.T) {
	t.Parallel()
	agree(t, gputest.Device(t), testkit.Script(t, `model = "crowd"
world = { size = [6, 4], sealed = "wait" }
species = [{ agents = 12, parameters = "corridor", radius_spread = 0.07, exits = [1] }, { agents = 6, parameters = "fitted", exits = [2] }]
nest = [{ at = [2, 2], size = [3, 4] }]
wall = [{ at = [4, 0], size = [0.1, 3.5] }, { at = [4, 4], size = [0.1, 3.5] }, { at = [5.2, 2], size = [0.2, 4] }]
exit = [{ at = [5, 2], size = [0.2, 2] }, { at = [0, 2], size = [0.4, 1] }]`), 900)
}

// Once it has precompiled, a simulation answers a slider with its general shaders, where any other compiles lean ones.
func TestGeneralShadersAgree(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{
		"slime": slime + `[events]
1 = { step = 5, set = "species.jitter", to = 20 }
2 = { step = 8, set = "species.speed_gain", to = 3, over = 5 }
3 = { step = 9, set = "trail.blur_radius", to = 2 }
4 = { step = 12, paint = "wall", from = [10, 10], to = [80, 40], radius = 2 }`,
		"volume": "model = 'physarum'\nworld.size = [9, 7, 5]\nspecies = [{ agents = 99 }]\n[events]\n1 = { step = 5, set = 'species.speed_gain', to = 3 }\n" +
			"2 = { step = 9, paint = 'wall', to = [3, 3, 3], radius = 2 }",
		"colony": "world.exclusive = true\n" + slime + "[growth]\nactive = true\nstart = 0.3\n[tubes]\nactive = true\n[trail]\ntrace = true",
		"boids": `model = "boids"
world.size = [400, 300]
[[species]]
agents = 700
[events]
1 = { step = 5, set = "species.field_of_view", to = 200 }
2 = { step = 7, set = "species.vision", to = 140, over = 5 }
3 = { step = 12, paint = "wall", from = [40, 40], to = [300, 200], radius = 12 }
4 = { step = 14, set = "world.edge", to = "bounce" }`,
	} {
		t.Run(name, func(t *testing.T) {
			for _, shape := range gputest.Shapes {
				d := gputest.Device(t)
				d.Shape = shape
				pair, _ := run(t, d, testkit.Script(t, source), 3)
				target := d.NewTarget(8, 8, device.Bytes)
				testkit.OK(t, pair.GPU.Precompile(target))
				if report, err := pair.Run(t.Context(), 20); err != nil || !report.Match {
					t.Error(shape, report.Difference, err)
				}
				pair.Close()
			}
		})
	}
}
