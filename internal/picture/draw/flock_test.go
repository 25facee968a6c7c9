package draw_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// These are small balls, far from the middle of the world, on a bare background.
const (
	bare = "look = { transparent = true, bloom = 0, scenery = 0, haze = 0, colours = ['#000', '#fff'] }\n"

	ballOfBoids = "model = 'boids'\n" + bare + "world = { size = [1000, 1000, 1000], edge = 'bounce' }\n" +
		"[[species]]\nagents = 1500\nspawn = 'disc'\nspawn_centre = [0.8, 0.3, 0.6]\nspawn_radius = 0.04\npersonal_space = 1\nlength = 8"
	ballOfStrands = "model = 'strands'\n" + bare + "world = { size = [1000, 1000, 1000], masses = 4 }\ntarget = { path = 'still', at = [0.8, 0.3, 0.6] }\n" +
		"[[species]]\nagents = 300\nradius = 3\nspread = 1.3"
)

// blot is where a transparent picture has something on it. Its share is of the pixels.
type blot struct {
	share  float64
	middle mgl64.Vec2
}

func blotOf(p *image.NRGBA) (b blot) {
	width, count := p.Rect.Dx(), 0.0
	for i := range len(p.Pix) / 4 {
		if p.Pix[4*i+3] > 8 {
			count++
			b.middle = b.middle.Add(mgl64.Vec2{float64(i%width) + 0.5, float64(i/width) + 0.5})
		}
	}
	return blot{4 * count / float64(len(p.Pix)), b.middle.Mul(1 / count)}
}

func TestFollowedFlockFillsThePicture(t *testing.T) {
	d := gputest.Device(t)
	for name, source := range map[string]string{"boids": ballOfBoids, "strands": ballOfStrands} {
		drawn := func(follow string) blot {
			return blotOf(picture(t, gputest.Start(t, d, testkit.Script(t, source, "view.follow="+follow), 0), 128, 72))
		}
		// A disc as tall as the picture would cover 44% of it.
		still, followed := drawn("0"), drawn("1")
		if still.share > 0.02 || followed.share < 0.25 || followed.share > 0.5 || followed.middle.Sub(mgl64.Vec2{64, 36}).Len() > 4 {
			t.Errorf("%s are %+v, and %+v when followed", name, still, followed)
		}
	}
}

func TestCameraFollowsAFlockAcrossTheSeamOfATorus(t *testing.T) {
	d := gputest.Device(t)
	// With no forces, the ball flies apart from the corner of the world, and so to all eight corners.
	s := gputest.Start(t, d, testkit.Script(t, ballOfBoids, "world.edge=wrap", "view.follow=1", "species.max_force=0", "species.max_speed=10",
		"species.spawn=point", "species.spawn_centre=0,0,0"), 4)
	if b := blotOf(picture(t, s, 128, 72)); b.share < 0.15 || !(b.middle.Sub(mgl64.Vec2{64, 36}).Len() < 4) {
		t.Errorf("the flock is %+v", b)
	}
}

func TestCameraMovesSmoothly(t *testing.T) {
	d := gputest.Device(t)
	s := gputest.Start(t, d, testkit.Script(t, "thirteen", "look.veil=0", "look.motes=0"), 100)
	painter, target := draw.New(d), d.NewTarget(32, 18, device.Bytes)
	var sizes []float64
	for range 30 {
		testkit.OK(t, s.Run(t.Context(), "", 1))
		painter.Draw(target, &draw.Frame{State: s.Sim().(draw.Sim).Buffers(), Rules: s.Rules(), Scene: s.Scene()})
		sizes = append(sizes, math.Log(painter.Shot().Magnification))
	}
	for i := 2; i < len(sizes); i++ {
		if jolt := sizes[i] - 2*sizes[i-1] + sizes[i-2]; sizes[i] == sizes[i-1] || math.Abs(jolt) > 0.003 {
			t.Fatalf("the logarithm of the magnification goes %v", sizes[i-2:i+1])
		}
	}
}

func TestPointerTouchesWhatTheCameraShows(t *testing.T) {
	d := gputest.Device(t)
	s := gputest.Start(t, d, testkit.Script(t, ballOfBoids, "view.follow=0.6"), 0)
	painter, target := draw.New(d), d.NewTarget(256, 144, device.Bytes)
	painter.Draw(target, &draw.Frame{State: s.Sim().(draw.Sim).Buffers(), Rules: s.Rules(), Scene: s.Scene(), KeepsAlpha: true})
	b := blotOf(target.Read())
	radius := math.Sqrt(b.share * 256 * 144 / math.Pi)
	stroke := painter.Shot().Carry(s.Scene(), view.Stroke(s.Scene(), scene.Screen{Width: 256, Height: 144}, 0, b.middle, b.middle, radius))
	if miss := mgl64.Vec3(stroke.To).Sub(mgl64.Vec3{800, 300, 600}).Len(); !view.NeedsShot(s.Scene()) || miss > 30 || math.Abs(stroke.Radius-40) > 8 {
		t.Errorf("a brush that covers the ball is %+v", stroke)
	}
}

func TestFlockShadesItsUnderside(t *testing.T) {
	d := gputest.Device(t)
	for name, settings := range map[string][]string{
		"cones":   {ballOfBoids, "look.trails=0"},
		"dots":    {ballOfBoids, "species.length=1.5", "species.personal_space=12"},
		"strands": {ballOfStrands},
	} {
		// underside is the brightness of the lower right of the ball, over that of its upper left.
		underside := func(shadow string) float64 {
			p := picture(t, gputest.Start(t, d, testkit.Script(t, settings[0], append(settings[1:], "view.follow=1", "look.shadow="+shadow)...), 0), 128, 72)
			brightness := func(left, top int) (sum float64) {
				for i := range 24 * 16 {
					sum += float64(p.NRGBAAt(left+i%24, top+i/24).A)
				}
				return sum
			}
			return brightness(58, 44) / brightness(46, 12)
		}
		if plain, shaded := underside("0"), underside("2"); !(shaded < 0.6*plain) {
			t.Errorf("the underside of %s is %.2f as bright as the top, and %.2f in shadow", name, plain, shaded)
		}
	}
}

func TestFishIsInOnePieceFromEverySide(t *testing.T) {
	const side = 96
	d := gputest.Device(t)
	start := filepath.Join(t.TempDir(), "fish.csv")
	testkit.OK(t, os.WriteFile(start, []byte("x,y,z,vx,vy,vz\n500,500,500,0,0,1\n"), 0o600))
	shares := map[int]float64{}
	for _, yaw := range []int{0, 5, 10, 90, 180, 188} {
		p := picture(t, gputest.Start(t, d, testkit.Script(t, ballOfBoids, "start="+start, "species.agents=1", "species.length=200", "look.body=fish", "look.trails=0",
			"view.pitch=0", "view.zoom=7", fmt.Sprint("view.yaw=", yaw)), 0), side, side)
		shares[yaw] = blotOf(p).share
		// Along its spine, the picture goes into the fish once.
		entries := 0
		for x := range side {
			if p.NRGBAAt(x, side/2).A > 8 && p.NRGBAAt(x-1, side/2).A <= 8 {
				entries++
			}
		}
		if entries != 1 {
			t.Errorf("from %d°, the fish is in %d pieces", yaw, entries)
		}
	}
	if max(shares[0], shares[180]) > shares[90]/5 {
		t.Errorf("by the angle, the fish covers %v of the picture", shares)
	}
}

func TestHazeFadesTheFlock(t *testing.T) {
	d := gputest.Device(t)
	drawn := func(haze string) *image.NRGBA {
		return picture(t, gputest.Start(t, d, testkit.Script(t, ballOfBoids, "species.spawn_centre=0.5,0.5,0.95", "view.yaw=0", "view.pitch=0", "view.zoom=12", "look.haze="+haze), 0), 128, 72)
	}
	if sharp, hazy := drawn("0").NRGBAAt(64, 36).A, drawn("1").NRGBAAt(64, 36).A; hazy > sharp/4*3 {
		t.Errorf("a ball at the back is %d, and %d in haze", sharp, hazy)
	}
}
