package cpuref_test

import (
	"fmt"
	"log"

	"github.com/throng/throng"
)

// Options.CPU runs a scene on this package, with no need of OpenGL. Package gpu's example reaches the same state.
func Example() {
	ink, err := throng.Open("ink", throng.Options{CPU: true})
	if err != nil {
		log.Fatal(err)
	}
	defer ink.Close()
	fmt.Println(ink.Step(100))
	fmt.Println(ink.Hash())
	// Output:
	// <nil>
	// 924554768dcbbb265c4a56affa554e5f <nil>
}
