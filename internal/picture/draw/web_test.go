//go:build web

package draw_test

import (
	"errors"
	"image"
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/webtest"
)

// SwiftShader puts a vertex on a 16th of a pixel, where Mesa and GPUs use a 256th. That shows in a picture of thin lines.
var inSwiftShader = tolerance{0.8, 60, "see what the translation to WGSL has made of its shaders"}

func openSmall(t *testing.T) *webtest.Tab {
	tab := webtest.Open(t, "?scene=ink&steps=0", webtest.Options{Width: 256, Height: 144})
	tab.Data("hash")
	return tab
}

// SwiftShader would take minutes over these steps, so the page is given each as a checkpoint.
func TestPicturesInABrowserMatchTheGoldenOnes(t *testing.T) {
	t.Parallel()
	whole := openSmall(t)
	for _, g := range goldens {
		t.Run(g.name, func(t *testing.T) {
			run, err := runner.New(gputest.Show(testkit.Script(t, g.preset, g.settings...)), runner.Options{CPU: true})
			testkit.OK(t, err)
			defer run.Close()
			testkit.OK(t, errors.Join(run.Run(t.Context(), "", g.steps), run.Save(filepath.Join(whole.Own, g.name+".throng"), false, runner.Print{})))
			tab := whole.For(t)
			tab.Go("steps=0&scene=own/" + g.name + ".throng")
			tab.Data("hash")
			inSwiftShader.check(t, g.name+"-browser", tab.Picture(), load(t, filepath.Join("testdata", g.name+".png")))
		})
	}
}

func TestEveryPresetInABrowserHasTheNativeHashAndPicture(t *testing.T) {
	const steps = 10
	t.Parallel()
	whole, scripts, pictures := openSmall(t), []*scene.Script{}, []*image.NRGBA{}
	for _, preset := range scene.Presets() {
		t.Run(preset.Name, func(t *testing.T) {
			show, err := runner.Miniature(preset.Name, runner.Changes{})
			testkit.OK(t, err)
			tab := whole.For(t)
			tab.Reach(show.Script, steps)
			scripts, pictures = append(scripts, show.Script), append(pictures, tab.Picture())
		})
	}
	t.Run("beside OpenGL", func(t *testing.T) {
		options := gputest.Options(t, gputest.Device(t))
		options.CPU = true
		for i, script := range scripts {
			run, err := runner.New(gputest.Show(script), options)
			testkit.OK(t, err)
			testkit.OK(t, run.Run(t.Context(), "", steps))
			inSwiftShader.check(t, script.Name+"-browser", pictures[i], picture(t, run, 256, 144))
			run.Close()
		}
	})
}
