package page

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
)

func readText(text []byte, name string) (*scene.Script, error) {
	return files.ReadScript(bytes.NewReader(text), name, ".")
}

// OpenDropped opens the first of some files that holds a scene, since the rest may be what that names.
// If none does, slime grows on the first picture. It returns the file's name, even with an error.
func OpenDropped(names []string) (source *files.Source, name string, err error) {
	var picture string
	for _, candidate := range names {
		switch opened, fault := files.Open("./" + candidate); {
		case fault == nil:
			opened.Script.Name = candidate
			return opened, candidate, nil
		case errors.Is(fault, files.ErrPicture) && picture == "":
			picture = candidate
		case err == nil && !errors.Is(fault, files.ErrPicture), errors.Is(fault, fs.ErrNotExist):
			name, err = candidate, fault
		}
	}
	if err != nil {
		return nil, name, err
	}
	source, err = portrait(picture)
	return source, picture, err
}

// woven is slime in a picture's colours. Its threads follow the outlines, and are finer where it is bright.
const woven = `model = "physarum"
world = { size = [%g, %g], edge = "bounce" }
trail = { keep = 0.75, deposit_power = 0.5 }
species = [{ agents = 1_200_000, spawn = "nest", rule = "jones", sensor_distance = 9, sensor_angle = 20, turn_angle = 14, speed = 1.6, respawn = 0.06 }]
nest = [{ image = %[3]s, read = "light" }, { shape = "everywhere", strength = 0.35 }]
zone = [{ image = %[3]s, read = "light", species = { sensor_distance = 1.5, speed = 0.6, turn_angle = 6 } }]
flow = [{ image = %[3]s, read = "light", blur = 10, kind = "contours", speed = 1.6 }]
look = { image = %[3]s, style = "count", afterimage = 1, white = 2.2, contrast = 0.5, bloom = 0.15 }
`

func portrait(name string) (*files.Source, error) {
	const cells = 1_000_000
	colours, err := images.LoadColours(name)
	if err != nil {
		return nil, err
	}
	shape := max(0.1, min(float64(colours.Width/3)/float64(colours.Height), 10))
	script, err := readText(fmt.Appendf(nil, woven, math.Round(math.Sqrt(cells*shape)), math.Round(math.Sqrt(cells/shape)), toml.Quote(name)), name)
	return &files.Source{Script: script}, err
}
