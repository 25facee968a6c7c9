package throng_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/throng/throng"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A scene, a simulation and a PNG.
func Example() {
	slime, err := throng.Open("veins", throng.Options{Set: []string{"world.size=320x180", "species.agents=30k"}})
	must(err)
	defer slime.Close()
	must(slime.Step(100))
	must(slime.Set("look.palette", "abyss"))

	folder, err := os.MkdirTemp("", "throng")
	must(err)
	must(slime.Save(filepath.Join(folder, "veins.png")))
	must(os.RemoveAll(folder))

	picture, err := slime.Image(640, 360)
	must(err)
	fmt.Println(picture.Bounds().Size())
	// Output: (640,360)
}

// The GPU and the CPU reach the same state, in every bit.
func ExampleSimulation_Hash() {
	hashes := map[string]bool{}
	for _, cpu := range []bool{false, true} {
		ink, err := throng.Open("ink", throng.Options{CPU: cpu})
		must(err)
		must(ink.Step(300))
		hash, err := ink.Hash()
		must(err)
		hashes[hash] = true
		ink.Close()
	}
	fmt.Println(len(hashes), "state")
	// Output: 1 state
}

// A scene from text, some agents of your own, and where they have got to.
func ExampleSimulation_Place() {
	slime, err := throng.Parse([]byte(`
		model = "physarum"
		world.size = [100, 100]
		[[species]]
		rule = "none"`), throng.Options{CPU: true})
	must(err)
	defer slime.Close()
	must(slime.Place([]throng.Agent{{X: 10, Y: 50, Heading: 0}, {X: 50, Y: 10, Heading: 90}}))
	must(slime.Step(30))

	agents, err := slime.Agents()
	must(err)
	for _, a := range agents {
		fmt.Printf("%d is at %.0f, %.0f\n", a.ID, a.X, a.Y)
	}
	// Output:
	// 0 is at 40, 50
	// 1 is at 50, 40
}

func ExampleVerify() {
	report, err := throng.Verify(context.Background(), "ink", 50, throng.Options{})
	must(err)
	fmt.Println(report.Match, "after each of", report.Steps, "steps")
	// Output: true after each of 50 steps
}
