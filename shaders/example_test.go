package shaders_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/throng/throng/shaders"
)

// Each pass opens with a line that says what it does.
func Example() {
	source, err := shaders.Files.ReadFile("boids/fly.comp")
	if err != nil {
		log.Fatal(err)
	}
	summary, _, _ := strings.Cut(string(source), "\n")
	fmt.Println(summary)
	// Output: // Steers and moves every boid.
}
