//go:build cgo && linux

// Yardstick times the usual floating-point OpenGL versions of Physarum, flat and in 3D, and of boids.
// It is the fixed baseline that throng's speed is stated against, so it shares no code with throng and is never tuned.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// report has two of the fields that throng bench prints.
type report struct {
	Renderer  string  `json:"renderer"`
	MsPerStep float64 `json:"ms_per_step"`
}

func init() { runtime.LockOSThread() }

func main() {
	model := flag.String("model", "physarum", "physarum, volume or boids")
	agents := flag.Int("agents", 1<<20, "number of agents")
	size := flag.String("size", "1920x1080", "world size")
	warmup := flag.Int("warmup", 200, "untimed steps, so that the pattern has formed")
	steps := flag.Int("steps", 40, "timed steps")
	flag.Parse()

	var w, h, d int
	if n, _ := fmt.Sscanf(*size, "%dx%dx%d", &w, &h, &d); n < 2 || (n == 3) != (*model == "volume") {
		log.Fatalf("size %q: want WIDTHxHEIGHT, with xDEPTH for a volume", *size)
	}
	build, ok := map[string]func(n, w, h int) func(){
		"physarum": physarum, "boids": boids, "volume": func(n, w, h int) func() { return volume(n, w, h, d) },
	}[*model]
	if !ok {
		log.Fatalf("model %q: want physarum, volume or boids", *model)
	}
	if err := openContext(); err != nil {
		log.Fatal(err)
	}

	step := build(*agents, w, h)
	for range *warmup {
		step()
	}
	gl.Finish()
	start := time.Now()
	for range *steps {
		step()
	}
	gl.Finish()
	ms := time.Since(start).Seconds() * 1000 / float64(*steps)
	if code := gl.GetError(); code != gl.NO_ERROR {
		log.Fatalf("OpenGL error %#x", code)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	if err := out.Encode(report{Renderer: gl.GoStr(gl.GetString(gl.RENDERER)), MsPerStep: ms}); err != nil {
		log.Fatal(err)
	}
}
