package evacuate_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// plan is a random room with partitions, pillars and an exit, and people in its west end. Its lengths are in pixels of 5 cm.
type plan struct {
	width, height int
	walls         []image.Rectangle
	exit          image.Rectangle
	people        []image.Point
}

// randomPlan makes the first partition's door this wide, and the second's at least 0.8 m.
func randomPlan(seed uint64, door int) plan {
	dice := rand.New(rand.NewPCG(seed, 16))
	p := plan{width: 220 + dice.IntN(60), height: 100 + dice.IntN(60)}
	for _, x := range []int{70 + dice.IntN(10), 150 + dice.IntN(20)} {
		top, thickness := dice.IntN(p.height-door), 1+dice.IntN(8)
		p.walls = append(p.walls, image.Rect(x, 0, x+thickness, top), image.Rect(x, top+door, x+thickness, p.height))
		door = 16 + dice.IntN(24)
	}
	for range 1 + dice.IntN(3) {
		p.walls = append(p.walls, image.Rect(0, 0, 4+dice.IntN(10), 4+dice.IntN(10)).Add(image.Pt(108+dice.IntN(10), dice.IntN(p.height-14))))
	}
	p.walls = slices.DeleteFunc(p.walls, image.Rectangle.Empty)
	p.exit = image.Rect(p.width-6, 0, p.width, 20).Add(image.Pt(0, dice.IntN(p.height-20)))
	for _, spot := range dice.Perm(4 * 6)[:12] {
		p.people = append(p.people, image.Pt(8+spot%4*15+dice.IntN(3), 8+spot/4*15+dice.IntN(3)))
	}
	return p
}

// moved returns the plan with each of its points moved.
func (p plan) moved(move func(image.Point) image.Point) plan {
	box := func(r image.Rectangle) image.Rectangle { return image.Rectangle{move(r.Min), move(r.Max)}.Canon() }
	q := plan{width: p.width, height: p.height, exit: box(p.exit)}
	for _, wall := range p.walls {
		q.walls = append(q.walls, box(wall))
	}
	for _, person := range p.people {
		q.people = append(q.people, move(person))
	}
	return q
}

// walledIn puts walls where the world's edge was, and so many pixels of empty floor round those.
func (p plan) walledIn(margin int) plan {
	const thick = 4
	p.walls = append(slices.Clone(p.walls), image.Rect(-thick, -thick, p.width+thick, 0), image.Rect(-thick, p.height, p.width+thick, p.height+thick),
		image.Rect(-thick, 0, 0, p.height), image.Rect(p.width, 0, p.width+thick, p.height))
	q := p.moved(image.Pt(thick+margin, thick+margin).Add)
	q.width, q.height = p.width+2*(thick+margin), p.height+2*(thick+margin)
	return q
}

func (p plan) peopled(t *testing.T, source string) string {
	t.Helper()
	rows := "x,y\n"
	for _, person := range p.people {
		rows += fmt.Sprintf("%.2f,%.2f\n", float64(person.X)/20, float64(person.Y)/20)
	}
	return testkit.WithAgents(t, rows, source)
}

func (p plan) asShapes(t *testing.T, asPolygons bool) string {
	t.Helper()
	source := fmt.Sprintf("model = 'crowd'\nworld.size = [%g, %g]\n", float64(p.width)/20, float64(p.height)/20)
	add := func(layer string, r image.Rectangle) {
		left, top, right, bottom := float64(r.Min.X)/20, float64(r.Min.Y)/20, float64(r.Max.X)/20, float64(r.Max.Y)/20
		if source += "[[" + layer + "]]\n"; asPolygons {
			source += fmt.Sprintf("shape = 'polygon'\npoints = [[%g, %g], [%g, %[2]g], [%[3]g, %g], [%[1]g, %[4]g]]\n", left, top, right, bottom)
		} else {
			source += fmt.Sprintf("at = %s\nsize = %s\n", toml.FormatList((left+right)/2, (top+bottom)/2), toml.FormatList(right-left, bottom-top))
		}
	}
	for _, wall := range p.walls {
		add("wall", wall)
	}
	add("exit", p.exit)
	return p.peopled(t, source)
}

func (p plan) asImage(t *testing.T) string {
	t.Helper()
	patches := []patch{{white, 0, 0, p.width, p.height}, {green, p.exit.Min.X, p.exit.Min.Y, p.exit.Max.X, p.exit.Max.Y}}
	for _, wall := range p.walls {
		patches = append(patches, patch{black, wall.Min.X, wall.Min.Y, wall.Max.X, wall.Max.Y})
	}
	return p.peopled(t, painted(t, patches...))
}

func TestResultDoesNotDependOnEmptyFloorOrOnHowWallsAreDrawn(t *testing.T) {
	for seed := range uint64(8) {
		p := randomPlan(seed, 14+2*int(seed))
		want := allOut(t, 1, p.asShapes(t, false)).runs[0].Departures()
		for name, source := range map[string]string{
			"polygons":           p.asShapes(t, true),
			"an image":           p.asImage(t),
			"walls for the edge": p.walledIn(0).asShapes(t, false),
			"empty floor":        p.walledIn(37 * int(1+seed)).asImage(t),
		} {
			if got := allOut(t, 1, source).runs[0].Departures(); !slices.Equal(got, want) {
				t.Errorf("plan %d with %s: people leave at\n%v, not\n%v", seed, name, got, want)
			}
		}
	}
}

// A tie between left and right must fall one way, and a queue makes much of that. So a lone walker agrees closely, and a crowd in the mean.
func TestResultDoesNotDependOnMirroring(t *testing.T) {
	var sums [4]float64
	for seed := range uint64(8) {
		p := randomPlan(seed, 14+2*int(seed))
		turned := p.moved(func(at image.Point) image.Point { return image.Pt(at.Y, at.X) })
		turned.width, turned.height = p.height, p.width
		var alone [4]float64
		for i, q := range []plan{
			p, turned,
			p.moved(func(at image.Point) image.Point { return image.Pt(p.width-at.X, at.Y) }),
			p.moved(func(at image.Point) image.Point { return image.Pt(at.X, p.height-at.Y) }),
		} {
			sums[i] += allOut(t, 1, q.asShapes(t, false)).Seconds
			q.people = q.people[:1]
			if alone[i] = allOut(t, 1, q.asShapes(t, false)).Seconds; !within(alone[i], alone[0], 0.005) {
				t.Errorf("plan %d: a lone walker takes %g s, and %g s in mirror %d", seed, alone[0], alone[i], i)
			}
		}
	}
	if t.Logf("%.1f", sums); !within(slices.Max(sums[:]), slices.Min(sums[:]), 0.03) {
		t.Error("the sums of the crowds' times differ")
	}
}

func TestEveryoneWhoFitsThroughTheWayOutLeaves(t *testing.T) {
	var left, stayed int
	for seed := range uint64(90) {
		door := 7 + int(seed%6)
		source := randomPlan(100+seed, door).asShapes(t, false)
		settings := []string{"world.sealed=wait", "species.parameters=" + []string{"usual", "fitted", "corridor"}[seed/6%3], "species.radius_spread=0.04", "seed=1"}
		crowd := testkit.Play(t, source, settings...).Rules().(*rules.Crowd)
		for _, f := range repeated(t, 1, source, settings...).Fates {
			switch spare := float64(door)/20 - 2*float64(crowd.RadiusOf(uint32(f.ID), 0))/rules.Metre; {
			case spare > 0.02 && f.Exit == 0, spare < -0.032 && f.Exit != 0: // a body gives by 16 mm on each side
				t.Errorf("plan %d: with %.3f m to spare, the fate is %+v", seed, spare, f)
			case f.Exit == 0:
				stayed++
			default:
				left++
			}
		}
	}
	if left < 100 || stayed < 20 {
		t.Errorf("%d left and %d stayed, which does not try both", left, stayed)
	}
}
