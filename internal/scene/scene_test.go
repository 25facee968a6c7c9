package scene_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

func read(source string) (*scene.Script, error) {
	return scene.ReadScript(strings.NewReader(source), "a.toml", "")
}

func written(t *testing.T, script *scene.Script) string {
	t.Helper()
	var text bytes.Buffer
	testkit.OK(t, script.Write(&text))
	return text.String()
}

const (
	start = "model = \"physarum\"\n"
	clean = start + `[world]
size = [90, 60]
edge = "wrap"
[[species]]
agents = 4000
speed = 4
[[food]]
text = "é \"q\" \\ ${x} \u0007"
[[zone]]
soft = 3
species.speed = 2
[[flow]]
kind = "vortex"
[[modulate]]
key = "zone.1.at"
source = "osc./Pad#2"
range = [[1, 2], [30, 40]]
release = "1/4b"
[events]
flash = { on = "midi.ch2.note.36", turn = [1, 4], until = "1:30", set = "species.speed", from = 3, to = 1, over = "250ms", ease = "out" }
fade = { step = 5, set = "trail.keep", to = 0.5, over = 10 }
2 = { step = 7, paint = "wall", to = [3, 4.5] }
3 = { step = 9, scene = "ink", over = 3 }
4 = { step = 9, restart = true }
`
)

func TestMistakesNameTheirPlaceCauseAndCure(t *testing.T) {
	for source, want := range map[string]string{
		start + "[[species]]\n\nsensor_dist = 3":                           `a.toml:4: unknown key "sensor_dist"; did you mean "sensor_distance"?`,
		start + "keep = 0.9":                                               `did you mean "trail.keep"?`,
		start + "[trial]\nkeep = 0.9":                                      `did you mean "trail.keep"?`,
		start + "[species]\nspeed = 1":                                     "double brackets: [[species]]",
		start + "[trail]\nkeep = 1.5":                                      "a.toml:3: trail.keep must be from 0 to 1, not 1.5",
		start + "[trail]\nkeep = nan":                                      "trail.keep must be from 0 to 1, not NaN",
		start + "[trail]\ncap = inf":                                       "trail.cap must be from",
		start + "[trail]\nkeep = 0.5\nkeep = 0.6":                          "a.toml:4: trail.keep is set twice",
		start + "[trail]\nkeep = 0,9":                                      "a.toml:3: a comma is neither a decimal point",
		start + "[trail]\nkeep = \"0,9\"":                                  "a comma is neither a decimal point",
		start + "[trail]\nblur = “box”":                                    "curly quotes",
		start + "[trail]\nblur = box":                                      `text needs quotes: write "box"`,
		start + "[trail]\nblur = \"soft\"":                                 "must be box, gaussian, cross or none",
		start + `start = "C:\Users\me\a.csv"`:                              "single backslashes",
		start + `start = "C:\temp\new.csv"`:                                "single backslashes",
		start + "[[species]]\nagents = -5":                                 "species.1.agents must be from 1 to 134_217_728",
		start + "[[species]]\nagents = 2.5":                                "must be a whole number",
		start + "[[species]]\nagents = 1e30":                               "is too large",
		start + "[[species]]\nattraction = [1, 2]":                         "one for each of the 1 species",
		start + "world.size = [20000, 5]":                                  "world.size must be from 1 to 16_384",
		start + "world = { size = [5, 5], exclusive = true }":              "1,048,576 agents and 25 cells",
		start + strings.Repeat("[[species]]\n", 9):                         "a.toml:10: a scene has at most 8 species",
		start + "seed = " + strings.Repeat("[", 1e6):                       "nested more than 32 deep",
		start + strings.Repeat("# "+strings.Repeat("x", 97)+"\n", 170_000): "over the limit of 16 MiB",
		start + "[events]\n1 = { step = 1, sett = 2 }\n":                   "a.toml:3: an event is one line",
		start + "[[zone]]\nspecies.sped = 2":                               `a.toml:3: unknown key "species.sped"; did you mean "species.speed"?`,
		start + "[[zone]]\nspeed = 2":                                      `did you mean "species.speed"?`,
		start + "[[zone]]\nspecies.deposit = 2":                            "deposit is the same all over the world",
		start + "[brush]\nspecies.rule = 'jones'":                          "takes its rule from its preset",
		start + "[[zone]]\ntext = 'a'\nblur = 8000":                        "zone.1.blur must be from 0 to 1000",
		start + "[[zone]]\nspecies.speed = 200":                            "zone.1.species.speed must be from 0 to 120",
		start + "[[zone]]\npreset = 'flock'":                               "zone.1.preset must be none, veins",
		start + "[[food]]\nonly = [2]":                                     "only for species 2, but this scene's are numbered from 1 to 1",
		start + "[[wall]]\nonly = [1]":                                     `unknown key "wall.1.only"`,
		start + strings.Repeat("[[flow]]\n", 5):                            "at most 8 zones and 4 flows",
		"version = 2\n" + start:                                            "get a newer throng",
		"seed = 1":                                                         "names no model",
	} {
		_, err := read(source)
		if testkit.Refused(t, err, want); !msg.IsInput(err) {
			t.Errorf("%v is not marked as bad input", err)
		}
	}
}

func TestMistakesInModulatorsAndCuesNameTheCure(t *testing.T) {
	const modulate, event = start + "[[modulate]]\n", start + "[events]\na = "
	for source, want := range map[string]string{
		start + "[modulate]\nkey = 'look.bloom'":                                            "double brackets: [[modulate]]",
		modulate + "source = 'sine'":                                                        "a.toml:2: modulate.1.key is missing",
		modulate + "key = 'look.bloom'":                                                     "modulate.1.source is missing",
		modulate + "source = 'sine'\nkey = 'look.blom'":                                     `a.toml:4: modulate.1.key is unusable: unknown key "blom"; did you mean "bloom"?`,
		modulate + "source = 'audio.base'":                                                  `did you mean "audio.bass"?`,
		modulate + "source = 'midi.cc.128'":                                                 "with a number up to 127",
		modulate + "source = '/fader1'":                                                     `must be like "osc./fader1"`,
		modulate + "source = 'sine'\nkey = 'species.agents'":                                "rebuilds the run",
		modulate + "source = 'sine'\nkey = 'look.palette'":                                  "have a source set it",
		modulate + "source = 'sine'\nkey = 'view.zoom'":                                     "add range = [least, most]",
		modulate + "source = 'sine'\nkey = 'trail.keep'\nrange = [0, 2]":                    "a.toml:5: modulate.1.range is for trail.keep, which must be from 0 to 1, not 2",
		modulate + "source = 'sine'\nkey = 'view.centre'\nrange = [[0, 0, 0], [1, 1, 1]]":   "must have 2 numbers at each end",
		modulate + "range = [1, 2, 3]":                                                      "must be the least and the most",
		modulate + "release = 0.2":                                                          `must be a time with its unit, such as "2.5s"`,
		modulate + "period = '1/0b'":                                                        "at most a billion",
		modulate + "source = 'sine'\nkey = 'look.bloom'\nperiod = '0s'":                     "period must be more than 0",
		event + "{ time = 12.5, restart = true }":                                           "must be a time with its unit",
		event + "{ every = '-1b', restart = true }":                                         "every is a length",
		event + "{ time = '1s', every = '1b', restart = true }":                             "the same unit",
		event + "{ on = 'sine', restart = true }":                                           `write every = "1b"`,
		event + "{ on = 'audio.beat', every = '4b', restart = true }":                       "write turn = [1, 4]",
		event + "{ time = '1s', until = '2s', restart = true }":                             "add every or on",
		event + "{ time = '3s', every = '1s', until = '2s', restart = true }":               "until must be later",
		event + "{ every = '1b', turn = [5, 4], restart = true }":                           "the second of every four",
		event + "{ step = 1, set = 'look.bloom', from = 2, to = 1 }":                        "add its length",
		event + "{ step = 1, set = 'look.bloom', to = 1, over = 0.5 }":                      "must be a time with its unit",
		event + "{ step = 1, set = 'look.bloom', to = 1, ease = 'bounce' }":                 "must be smooth, linear, in, out, steep or jump",
		event + "{ time = '1s', hash = '' }":                                                "takes only a step",
		event + "{ step = 1, signals = ['a.b', 'a.c'], data = '1x1:eJxiAAQAAP//AAEAAQ==' }": "damaged",
	} {
		_, err := read(source)
		testkit.Refused(t, err, want)
	}
}

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	script, err := read(clean)
	testkit.OK(t, err)
	want := written(t, script)
	utf16 := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, bom).NewEncoder().String(clean)
		testkit.OK(t, err)
		return text
	}
	for name, source := range map[string]string{
		"a byte-order mark":  "\ufeff" + clean,
		"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":             utf16(unicode.LittleEndian, unicode.UseBOM),
		"bare UTF-16BE":      utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"Windows-1252":       strings.ReplaceAll(clean, "é", "\xe9"),
		"other spellings":    strings.NewReplacer(`"wrap"`, `"Wrap"`, "4000", "4000.0", "= 4\n", "= 4.0\n", "[world]", "[World]").Replace(clean),
		"a zone's own table": strings.Replace(clean, "species.speed = 2", "[zone.species]\nspeed = 2", 1),
		"a numbered table":   strings.Replace(clean, "speed = 4", "[species.1]\nspeed = 4", 1),
		"an inline table":    strings.Replace(clean, "species.speed = 2", "species = { speed = 2, jitter = 'own' }", 1),
		"its own output":     want,
		"its commented one":  script.Commented(),
	} {
		if got, err := read(source); err != nil || written(t, got) != want {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestCutLastEventIsDroppedWithAWarning(t *testing.T) {
	script, err := read(clean + `5 = { step = 20, set = "trail.ke`)
	if testkit.OK(t, err); len(script.Events) != 5 || len(script.Warnings) != 1 || !strings.Contains(script.Warnings[0], "a.toml:26") {
		t.Errorf("%d events, and the warnings %q", len(script.Events), script.Warnings)
	}
}

func TestTakeEndsWhereItStoppedUnlessEventsFollow(t *testing.T) {
	const take = "model = 'physarum'\n[events]\n1 = { step = 10, set = 'trail.keep', to = 0.5, over = 100 }\n"
	const stop = "2 = { step = 40, hash = '0123456789abcdef0123456789abcdef' }\n"
	for source, want := range map[string]int64{take: 110, take + stop: 40, take + stop + "3 = { step = 70, restart = true }": 70} {
		script, err := read(source)
		testkit.OK(t, err)
		whole := script.Length()
		if script.ForgetHashes(); whole != want || script.Length() != want {
			t.Errorf("the length is %d, and %d once changed; want %d for\n%s", whole, script.Length(), want, source)
		}
	}
}

func TestOnlyRegionsWhollyOutsideAreStrays(t *testing.T) {
	for region, outside := range map[string]bool{
		"at = [115, 25], radius = 10":                                false,
		"at = [125, 25], radius = 10":                                true,
		"at = [125, 25], radius = 10, soft = 6":                      false,
		"at = [125, 25], radius = 10, active = false":                false,
		"at = [50, -20], size = [10, 50]":                            false,
		"at = [50, -30], size = [10, 50]":                            true,
		"points = [[-20, 20], [130, 20]]":                            false,
		"points = [[-20, 60], [130, 70]]":                            true,
		"shape = 'ring', at = [-12, 20], radius = 10, width = 6":     false,
		"shape = 'dots', points = [[-5, 5], [-9, 30]], radius = 4.5": true,
	} {
		strays := testkit.Script(t, "model = 'physarum'\nworld.size = [110, 50]\nfood = [{ radius = 1 }, { "+region+" }]").Scene.Warnings()
		if (len(strays) > 0) != outside || outside && !strings.HasPrefix(strays[0], "food.2 is outside") {
			t.Errorf("%s: %q", region, strays)
		}
	}
	for _, preset := range scene.Presets() {
		if strays := testkit.Script(t, preset.Name).Scene.Warnings(); strays != nil {
			t.Errorf("%s: %q", preset.Name, strays)
		}
	}
}

func TestSetNamesOneSpeciesOrAll(t *testing.T) {
	s := testkit.Script(t, start+"[[species]]\n[[species]]", "species.speed=2", "species.2.speed=3", "species.turn_angle=0.5rad").Scene
	if a, b := s.Species[0].Slime, s.Species[1].Slime; a.Speed.Base != 2 || b.Speed.Base != 3 || int(b.TurnAngle.Base*100) != 2864 {
		t.Errorf("got %+v and %+v", a, b)
	}
	testkit.Refused(t, s.Set("species.3.speed", "1"), "species.1.speed or species.2.speed")
}

func TestAgentsAreSharedInProportion(t *testing.T) {
	s := testkit.Script(t, start+"[[species]]\nagents = 300\n[[species]]\nagents = 100\n[[species]]\nagents = 1").Scene
	testkit.OK(t, s.SetAgents(41))
	if got := []int64{s.Species[0].Agents, s.Species[1].Agents, s.Species[2].Agents}; !slices.Equal(got, []int64{31, 9, 1}) {
		t.Errorf("got %v", got)
	}
}

func TestScaleKeepsDensityAndProportions(t *testing.T) {
	script, err := read(clean)
	testkit.OK(t, err)
	testkit.OK(t, script.Scale(2))
	for _, want := range []string{"size = [180, 120]", "agents = 16_000", "speed = 8", "sensor_distance = 18", "sensor_angle = 22.5", "blur_radius = 2", "to = [6, 9]", "range = [[2, 4], [60, 80]]", "from = 6, to = 2"} {
		if !strings.Contains(written(t, script), want) {
			t.Errorf("the scaled scene lacks %s", want)
		}
	}
}

func TestSceneWithNoSizeTakesTheScreensShape(t *testing.T) {
	for screen, want := range map[scene.Screen][]float64{{1920, 1200}: {1920, 1200}, {3840, 2160}: {1920, 1080}, {800, 800}: {1440, 1440}} {
		s := scene.New(scene.Physarum)
		if s.Fit(screen); !slices.Equal(s.World.Size, want) {
			t.Errorf("on %v the world is %v", screen, s.World.Size)
		}
	}
}

func TestRandomScenesAreValidAndRepeat(t *testing.T) {
	for _, model := range scene.Models() {
		for seed := range int64(100) {
			s := scene.Random(model, seed)
			testkit.OK(t, s.Settle())
			if _, err := read(s.TOML()); err != nil || scene.Random(model, seed).TOML() == scene.Random(model, seed+1).TOML() {
				t.Fatalf("%s %d: %v", model, seed, err)
			}
		}
	}
}

func TestReferencePageIsCurrent(t *testing.T) {
	page := "# Scene keys\n\nThis page is generated from the parameter table: `go test ./internal/scene -update`.\n" +
		"[Scenes](scenes.md) explains the format. Every key but `model` has a default. An angle is in degrees, or a string such as `\"0.5rad\"`.\n"
	var blended []string
	table := func(title string, params []scene.Param) {
		page += "\n## " + title + "\n\n| Key | Default | Range | Meaning |\n| --- | --- | --- | --- |\n"
		for _, p := range params {
			key := strings.Replace(p.Key, ".1.", ".", 1)
			if strings.HasPrefix(p.Name, "species.") {
				blended = append(blended, "`"+strings.TrimPrefix(p.Name, "species.")+"`")
				continue
			}
			page += fmt.Sprintf("| `%s` | `%s` | %s | %s |\n", key, p, strings.TrimSpace(p.Range()+" "+p.Unit), p.Help)
		}
	}
	for _, model := range scene.Models() {
		table(fmt.Sprintf("`model = %q`", model), scene.New(model).Params())
	}
	var keys []scene.Param
	for _, shape := range []scene.Shape{scene.Disc, scene.Ring, scene.Box, scene.Line, scene.Maze, scene.Text, scene.Image, scene.Table, scene.Galaxies} {
		s := scene.New(scene.Physarum)
		s.Regions = []scene.Region{scene.NewRegion(scene.Food, shape)}
		for _, p := range s.Params() {
			if strings.HasPrefix(p.Key, "food.") && !slices.ContainsFunc(keys, func(k scene.Param) bool { return k.Name == p.Name }) {
				p.Key = p.Name
				keys = append(keys, p)
			}
		}
	}
	table("Regions: `[[food]]`, `[[light]]`, `[[wall]]`, `[[nest]]`, `[[exit]]`, `[[slow]]`, `[[source]]`, `[[zone]]` and `[[flow]]`", keys)
	for _, layer := range []scene.Layer{scene.Slow, scene.Inlet, scene.Flow, scene.Zone} {
		s := scene.New(scene.Physarum)
		if layer == scene.Slow || layer == scene.Inlet {
			s = scene.New(scene.Crowd)
		}
		s.Regions, blended = []scene.Region{scene.NewRegion(layer, "")}, nil
		table(fmt.Sprintf("More keys of a `[[%s]]`", layer), slices.DeleteFunc(s.Params(), func(p scene.Param) bool {
			return !p.InRegion || slices.ContainsFunc(keys, func(k scene.Param) bool { return k.Name == p.Name })
		}))
	}
	page += "\nA zone and the `[brush]` also take these keys of a species, each written as `species.speed` is, and with the same range. " +
		"The value `\"own\"` leaves a key as the species or the preset has it.\n\n" + strings.Join(blended, ", ") + "\n"
	modulated, err := read(start + "[[modulate]]\nkey = 'look.bloom'\nsource = 'sine'")
	testkit.OK(t, err)
	modulated.Scene.Modulators[0].Key, modulated.Scene.Modulators[0].Source = "", ""
	table("`[[modulate]]`, in any model", slices.DeleteFunc(modulated.Scene.Params(), func(p scene.Param) bool { return p.Table != "modulate" }))
	testkit.Generated(t, "../../docs/keys.md", page)
}

// Whatever is accepted must be written as something that reads back the same.
func FuzzScript(f *testing.F) {
	f.Add(clean)
	f.Add(start + "species = [{agents = '1k'}, {}]\n[events]\n1 = { step = 0, grid = 'a', data = '1x1:eJxiAAQAAP//AAEAAQ==' }")
	f.Fuzz(func(t *testing.T, source string) {
		script, err := read(source)
		if err != nil {
			return
		}
		again, err := read(written(t, script))
		if testkit.OK(t, err); written(t, again) != written(t, script) {
			t.Error("it changes when it is read back")
		}
	})
}

func FuzzSet(f *testing.F) {
	for _, seed := range [][2]string{{"world.size", "97x61"}, {"species.agents", "1.5M"}, {"seed", "1e400"}, {"look.colours", "#000,#fff"}, {"start", "a\nb = 1"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		if s := scene.New(scene.Physarum); s.Set(key, value) == nil && s.Settle() == nil {
			again, err := read(s.TOML())
			if testkit.OK(t, err); again.Scene.TOML() != s.TOML() {
				t.Error("it changes when it is read back")
			}
		}
	})
}
