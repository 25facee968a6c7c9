package files_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/testkit"
)

type point struct {
	Place, Velocity [3]float32
	ID, Species     int32
	Colour          [3]byte
}

func pointsOf(t *testing.T, run testkit.Run) []point {
	var file bytes.Buffer
	testkit.OK(t, files.FormatOf(".ply").Write(&file, &files.Snapshot{Scene: run.Scene(), Rules: run.Rules(), State: run.State()}))
	_, data, _ := bytes.Cut(file.Bytes(), []byte("end_header\n"))
	points := make([]point, run.Scene().Agents())
	_, err := binary.Decode(data, binary.LittleEndian, points)
	testkit.OK(t, err)
	return points
}

func TestPLYHasTheStepThatCoastingSlimeTook(t *testing.T) {
	run := testkit.Play(t, "ink", "species.agents=20", "species.inertia=0.8", "species.spawn=point").Steps(5)
	before := pointsOf(t, run)
	for id, p := range pointsOf(t, run.Steps(1)) {
		if was := before[id].Place; p.Velocity != [3]float32{p.Place[0] - was[0], p.Place[1] - was[1], 0} || p.Place == was {
			t.Errorf("it went from %v to %+v", was, p)
		}
	}
}

func TestPLYHasTheColoursOfTheSpeciesOrTheImage(t *testing.T) {
	t.Chdir(t.TempDir())
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i := range 4 {
		picture.Set(i%2, i/2, color.NRGBA{uint8(200 * (i % 2)), uint8(100 * (i / 2)), 7, 255})
	}
	var file bytes.Buffer
	testkit.OK(t, png.Encode(&file, picture))
	testkit.OK(t, os.WriteFile("a.png", file.Bytes(), 0o666))
	const source = "model = 'boids'\nworld.size = [40, 40]\nspecies = [{ agents = 20, colour = '#ff0000' }, { agents = 20, colour = '#0000ff' }]"
	for _, p := range pointsOf(t, testkit.Play(t, source)) {
		if own, other := p.Colour[2*p.Species-2], p.Colour[4-2*p.Species]; int(own) < int(other)+100 {
			t.Errorf("%+v is not of its species' hue", p)
		}
	}
	for _, p := range pointsOf(t, testkit.Play(t, source, "look.image=a.png")) {
		if p.Colour != [3]byte{200 * uint8(p.Place[0]/20), 100 * uint8(p.Place[1]/20), 7} {
			t.Errorf("%+v is not of the image's colour", p)
		}
	}
}
