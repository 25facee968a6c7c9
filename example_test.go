package throng_test

import (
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
