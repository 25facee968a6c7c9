package gpu_test

import (
	"fmt"
	"log"

	"github.com/throng/throng"
)

// A scene runs on this package unless Options.CPU is set. Package cpuref's example reaches the same state.
func Example() {
	ink, err := throng.Open("ink", throng.Options{})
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
