package cpuref_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/testkit"
)

const cube = "model = 'physarum'\nworld.size = [32, 32, 32]\n[[species]]\nagents = 6000\nsensor_distance = 4\n"

// Over an even sphere, the means of a part, its square and its fourth power are 0, 1/3 and 1/5.
func TestNoAxisIsFavoured(t *testing.T) {
	t.Parallel()
	for _, settings := range [][]string{{"species.rule=none", "species.jitter=40"}, {"species.rule=sampling"}, {"species.rule=strongest"}} {
		const seeds = 12
		var means [3][3]float64
		for seed := range seeds {
			for _, a := range testkit.Play(t, cube, append(settings, fmt.Sprint("seed=", seed))...).Steps(20).Agents() {
				for axis, part := range a[4:7] {
					for i, power := range []float64{1, 2, 4} {
						means[axis][i] += math.Pow(part, power) / (seeds * 6000)
					}
				}
			}
		}
		t.Logf("%v: %.4f", settings, means)
		for axis, m := range means {
			if math.Abs(m[0]) > 0.01 || math.Abs(m[1]-1.0/3) > 0.008 || math.Abs(m[2]-1.0/5) > 0.008 {
				t.Errorf("%v: axis %d is favoured", settings, axis)
			}
		}
	}
}

func TestHeadingsStayUnits(t *testing.T) {
	for _, a := range testkit.Play(t, cube, "species.agents=200", "world.size=6x6x6", "species.jitter=180").Steps(2000).Agents() {
		if length := mgl64.Vec3(a[4:7]).Len(); math.Abs(length-1) > 2e-4 {
			t.Fatalf("a heading is %g long", length)
		}
	}
}

func TestNothingLeavesAThinShell(t *testing.T) {
	for _, blur := range []string{"box", "cross"} {
		run := testkit.Play(t, cube+"spawn = 'point'\nspeed = 9\n[[wall]]\nshape = 'ring'\nradius = 9\nwidth = 1", "species.agents=500", "trail.blur_radius=4", "trail.blur="+blur).Steps(25)
		far := func(p mgl64.Vec3) bool { return p.Sub(mgl64.Vec3{16, 16, 16}).Len() > 9.9 }
		if slices.ContainsFunc(run.Agents(), func(a []float64) bool { return far(mgl64.Vec3(a[1:4])) }) || sum(run.Trail()) == 0 {
			t.Error("an agent is out, or none has moved")
		}
		for i, amount := range run.Trail() {
			if amount > 0 && far(mgl64.Vec3{float64(i%32) + 0.5, float64(i/32%32) + 0.5, float64(i/1024) + 0.5}) {
				t.Fatalf("the %s blur has let some trail out", blur)
			}
		}
	}
}

func TestFoodLightNestsAndThePointerActIn3D(t *testing.T) {
	const ball = "at = [10, 20, 24]\nradius = 5\n"
	within := func(more string, settings ...string) (count float64) {
		for _, a := range testkit.Play(t, cube+"deposit = 0\njitter = 10\n"+more, append(settings, "species.agents=3000")...).Steps(60).Agents() {
			if mgl64.Vec3(a[1:4]).Sub(mgl64.Vec3{10, 20, 24}).Len() < 6.5 {
				count++
			}
		}
		return count
	}
	usual := within("")
	for name, drawn := range map[string]float64{
		"food":         within("[[food]]\n" + ball + "soft = 9"),
		"painted food": within("[events]\n1 = { step = 0, paint = 'food', to = [10, 20, 24], radius = 14 }"),
		"a nest":       within("hold = 1\n[[nest]]\n" + ball),
		"pouring":      within("[events]\n1 = { step = 0, pointer = 'pour', to = [10, 20, 24], radius = 2 }", "species.speed=0"),
	} {
		if drawn < 3*usual {
			t.Errorf("%s has %g agents, where there would be %g", name, drawn, usual)
		}
	}
	if left := within("[[light]]\n" + ball + "soft = 9"); left > usual/3 {
		t.Errorf("light has %g agents, where there would be %g", left, usual)
	}
}

func TestAFileOfAgentsRestoresThemIn3D(t *testing.T) {
	agents, rows := testkit.Play(t, cube, "species.agents=50").Steps(9).Agents(), "species,x,y,z,vx,vy,vz\n"
	for _, a := range agents {
		rows += strings.ReplaceAll(strings.Trim(fmt.Sprint(a), "[]"), " ", ",") + "\n"
	}
	if again := testkit.Play(t, testkit.WithAgents(t, rows, cube)).Agents(); !slices.EqualFunc(agents, again, slices.Equal) {
		t.Errorf("got %v, want %v", again, agents)
	}
}
