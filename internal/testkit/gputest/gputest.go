// Package gputest gives tests a real OpenGL context.
package gputest

import (
	"fmt"
	"image"
	"log"
	"os"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/device/gl"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

// Every context in a test is a debug context.
func init() {
	if err := os.Setenv("THRONG_DEBUG", "1"); err != nil {
		log.Fatal(err)
	}
}

// Need skips the test if THRONG_SKIP_GPU is set. Without that, a missing context is a failure.
func Need(t testing.TB) {
	t.Helper()
	if os.Getenv("THRONG_SKIP_GPU") != "" {
		t.Skip("THRONG_SKIP_GPU is set")
	}
}

// Examples runs a package's examples and tests, unless THRONG_SKIP_GPU is set.
func Examples(m *testing.M) {
	if os.Getenv("THRONG_SKIP_GPU") != "" {
		fmt.Println("skipped: THRONG_SKIP_GPU is set")
		return
	}
	m.Run()
}

// Unoptimised runs tests that compile many shaders and run each briefly, where llvmpipe's optimiser would take much of their time.
// The tests of the bits leave it on.
func Unoptimised(m *testing.M) {
	if err := os.Setenv("GALLIVM_PERF", "nopt"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// Device opens a debug context for this test's goroutine. An OpenGL error fails the test.
func Device(t testing.TB) *device.Device {
	t.Helper()
	Need(t)
	d, err := gl.Open()
	if err != nil {
		t.Fatalf("%v; set THRONG_SKIP_GPU=1 to skip the tests that need OpenGL", err)
	}
	t.Cleanup(func() {
		if err := d.Err(); err != nil {
			t.Error(err)
		}
		d.Close()
	})
	return d
}

// Shapes are the shapes of shader that users run: a GPU's and a software renderer's. Any device runs both.
var Shapes = []device.Shape{device.ForGPU, device.ForSoftware}

// Show wraps a resolved script.
func Show(script *scene.Script) *runner.Show {
	return &runner.Show{Source: &files.Source{Script: script}}
}

// Options run on a device, and fail the test on a warning.
func Options(t testing.TB, d *device.Device) runner.Options {
	return runner.Options{Device: d, Warn: func(warning string) { t.Error(warning) }}
}

// Start starts a resolved script on a device, and does some steps.
func Start(t testing.TB, d *device.Device, script *scene.Script, steps int64) *runner.Runner {
	t.Helper()
	s, err := runner.New(Show(script), Options(t, d))
	testkit.OK(t, err)
	t.Cleanup(s.Close)
	testkit.OK(t, s.Run(t.Context(), "", steps))
	return s
}

// Difference returns the largest and the mean difference between two pictures' channels, out of 255.
func Difference(t testing.TB, a, b image.Image) (largest int, mean float64) {
	t.Helper()
	size := a.Bounds().Size()
	if size != b.Bounds().Size() {
		t.Fatalf("the pictures are %v and %v", size, b.Bounds().Size())
	}
	for i := range size.X * size.Y {
		r0, g0, b0, _ := a.At(i%size.X, i/size.X).RGBA()
		r1, g1, b1, _ := b.At(i%size.X, i/size.X).RGBA()
		for _, d := range []int{int(r0>>8) - int(r1>>8), int(g0>>8) - int(g1>>8), int(b0>>8) - int(b1>>8)} {
			largest, mean = max(largest, d, -d), mean+float64(max(d, -d))
		}
	}
	return largest, mean / float64(3*size.X*size.Y)
}
