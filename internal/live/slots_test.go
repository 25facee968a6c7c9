package live

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// useSlots has a show read the folder "slots", and waits for that.
func (l *loop) useSlots() {
	*l.slots = *newSlots(l.playlist, "slots")
	<-l.slots.idle
	l.frame(nil)
}

func TestSlotOutlastsTheShowAndItsImage(t *testing.T) {
	photo, err := os.ReadFile("../../docs/images/mill.jpg")
	testkit.OK(t, err)
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("photo.jpg", photo, 0o666))
	d := gputest.Device(t)
	first, _ := open(t, d, bare+"\n[[food]]\nimage = 'photo.jpg'", 1)
	first.useSlots()
	said := listen(first)
	first.turn("trail.keep", 0.625)
	first.press("shift+f3 4")
	first.drag([2]float64{100, 90}, [2]float64{120, 90})
	first.turn("trail.keep", 0.75)
	first.press("shift+f3")
	text, replaced := said(), glob(t, "slots/replaced/slot-03-*.toml")
	if len(replaced) != 1 || !strings.Contains(text, replaced[0]) {
		t.Fatalf("it has kept %v, and said %q", replaced, text)
	}
	testkit.OK(t, os.Remove("photo.jpg"))
	testkit.OK(t, os.Rename(replaced[0], "slots/slot-12.toml"))

	second, _ := open(t, d, small["boids"], 1)
	second.useSlots()
	if second.press("f3"); second.describe() != first.describe() || second.playlist.name != "slot 3 · test" {
		t.Errorf("it recalled %s:\n%s", second.playlist.name, second.describe())
	}
	if second.press("f12"); second.run.Settled().Trail.Keep != 0.625 || len(second.run.Strokes()) != 0 {
		t.Errorf("the look that was replaced is\n%s", second.describe())
	}
	second.mustReplay(t)
}

func TestSlotTakesTheSizeOfTheShowThatReadsIt(t *testing.T) {
	folder := t.TempDir()
	for _, c := range []struct{ stored, want []float64 }{{[]float64{192, 108}, []float64{320, 240}}, {[]float64{50, 50}, []float64{100, 100}}} {
		script := testkit.Script(t, bare)
		script.Scene.World.Size = c.stored
		wall := &scene.Paint{Pigment: "wall", Stroke: scene.Stroke{From: []float64{9, 9}, To: []float64{9, 9}, Radius: 2}}
		_, err := slotFolder{folder, scene.FullHD, 0.1}.write(1, trial{name: "a", script: script, strokes: []*scene.Paint{wall}})
		testkit.OK(t, err)
		look, err := slotFolder{folder, scene.Screen{Width: 1600, Height: 1200}, 0.2}.read(1)
		if testkit.OK(t, err); !slices.Equal(look.script.Scene.World.Size, c.want) || look.strokes[0].Radius != 4 {
			t.Errorf("a world of %v became %v, with the stroke %v", c.stored, look.script.Scene.World.Size, *look.strokes[0])
		}
	}
}

func TestDamagedSlotIsOnlyANotice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		t.Chdir(t.TempDir())
		testkit.OK(t, os.Mkdir("slots", 0o777))
		testkit.OK(t, os.WriteFile("slots/slot-01.toml", []byte("model = 'phys"), 0o666))
		testkit.OK(t, os.WriteFile("slots/slot-02.toml", []byte(bare+"\nspeed = 3"), 0o666))
		l, _ := open(t, gputest.Device(t), bare, 1)
		said := listen(l)
		l.useSlots()
		if l.press("f2 f1"); !strings.Contains(said(), "slot-01.toml:1") || !l.notices.current.isError || l.run.Settled().Species[0].Slime.Speed.Base != 3 {
			t.Errorf("it is on %s, and has said %q", l.playlist.name, said())
		}
	})
}
