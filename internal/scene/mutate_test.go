package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

func changedKeys(parent, child *scene.Scene) (changed []scene.Param) {
	before := parent.Params()
	for i, p := range child.Params() {
		if p.String() != before[i].String() {
			changed = append(changed, p)
		}
	}
	return changed
}

func TestMutationsAreValidAndKeepTheFrame(t *testing.T) {
	for _, model := range scene.Models() {
		parent := testkit.Script(t, scene.Random(model, 5).TOML()).Scene
		for dice := range int64(30) {
			m, was := scene.Mutation{Dice: dice % 3, Strength: 1}, parent.TOML()
			child := m.Of(parent)
			if text := child.TOML(); text == was || parent.TOML() != was || m.Of(parent).TOML() != text || testkit.Script(t, text).Scene.TOML() != text {
				t.Fatalf("this is its parent, has changed it, is not repeatable or does not read back:\n%s", text)
			}
			for _, p := range changedKeys(parent, child) {
				if p.Effect == scene.OnLayout || p.IsWhole() || p.Key == "species.1.radius" || slices.Contains([]string{"", "view", "brush"}, p.Table) {
					t.Errorf("%s: %s has changed", model, p.Key)
				}
			}
			parent = child
		}
	}
}

func TestLocksHoldTheirKeysAndNoOthers(t *testing.T) {
	parent := testkit.Script(t, "war").Scene
	locked := func(p scene.Param) bool {
		return p.Table == "look" || strings.HasPrefix(p.Key, "species.2.") || p.Name == "speed" || p.Key == "trail.keep"
	}
	same := func(a, b scene.Param) bool { return a.Key == b.Key && a.String() == b.String() }
	for dice := range int64(10) {
		m := scene.Mutation{Dice: dice, Strength: 0.5}
		want := slices.DeleteFunc(changedKeys(parent, m.Of(parent)), locked)
		m.Locks = []string{"look", "species.2", "species.speed", " Trail.Keep"}
		if testkit.OK(t, m.Check(parent)); !slices.EqualFunc(changedKeys(parent, m.Of(parent)), want, same) {
			t.Errorf("with the dice %d it made\n%s", dice, m.Of(parent).TOML())
		}
	}
	for locks, says := range map[string]string{"trail.kep": `did you mean "keep"`, "loook": `did you mean "look"`, "species.3": "unknown", "look trail species": "leave one free"} {
		testkit.Refused(t, scene.Mutation{Locks: strings.Fields(locks)}.Check(parent), says)
	}
}

func TestMutationKeepsMagnitudesAndLeavesMostZeros(t *testing.T) {
	parent := testkit.Script(t, "model = 'physarum'", "species.sensor_distance_gain=-700", "species.speed_gain=0.002").Scene
	moved, switchedOn, recoloured := 0, 0, 0
	for dice := range int64(300) {
		child := scene.Mutation{Dice: dice, Strength: scene.MildMutation}.Of(parent)
		m := child.Species[0].Slime
		for _, factor := range []float64{m.SensorDistance.Gain / -700, m.Speed.Gain / 0.002, (1 - child.Trail.Keep) / 0.1} {
			if !(math.Abs(math.Log(factor)) < 1) {
				t.Fatalf("a number has moved by a factor of %g:\n%s", factor, child.TOML())
			}
		}
		if m.SensorDistance.Gain != -700 {
			moved++
		}
		if child.Look.Palette != parent.Look.Palette {
			recoloured++
		}
		if m.Jitter != 0 {
			switchedOn++
		}
	}
	if moved < 100 || switchedOn == 0 || switchedOn > 20 || recoloured < 20 || recoloured > 70 {
		t.Errorf("of 300, %d moved the gain, %d switched jitter on, and %d changed the palette", moved, switchedOn, recoloured)
	}
}

func TestRandomSlimeDrawsOnItsKeys(t *testing.T) {
	values := map[string]map[string]bool{}
	for seed := range int64(150) {
		for _, p := range scene.Random(scene.Physarum, seed).Params() {
			if values[p.Key] == nil {
				values[p.Key] = map[string]bool{}
			}
			values[p.Key][p.String()] = true
		}
	}
	for key := range strings.FieldsSeq(`trail.deposit_power species.1.inertia species.1.hold species.1.response_ahead species.1.response_down species.1.speed_power
		zone.1.preset zone.1.preset_scale zone.1.hue zone.1.soft zone.1.species.jitter flow.1.speed flow.1.direction flow.1.eddy_size flow.1.churn flow.1.only
		look.afterimage look.shading look.hue_growth look.hue_heading`) {
		if len(values[key]) < 2 {
			t.Errorf("%s is always %v", key, values[key])
		}
	}
	if len(values["look.style"]) != 5 || len(values["flow.1.kind"]) != len(scene.FlowKinds) {
		t.Errorf("the styles are only %v, or the flows %v", values["look.style"], values["flow.1.kind"])
	}
}
