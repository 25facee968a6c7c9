package evacuate

import (
	"fmt"
	"io"

	"github.com/throng/throng/internal/sim/rules"
)

// Trajectories returns an Observer that writes, as CSV, where everyone still inside is at each look. Runs count from 1.
func Trajectories(w io.Writer) Observer {
	run, last := 0, 0.0
	return func(seconds float64, _ *rules.Crowd, people []rules.Boid) error {
		var rows []byte
		if run == 0 {
			rows = []byte("run,seconds,id,species,x,y\n")
		}
		if run == 0 || seconds <= last {
			run++
		}
		last = seconds
		for id, p := range people {
			if p.Species >= 0 {
				rows = fmt.Appendf(rows, "%d,%.2f,%d,%d,%.4f,%.4f\n", run, seconds, id, p.Species+1, float64(p.Place.X)/rules.Metre, float64(p.Place.Y)/rules.Metre)
			}
		}
		_, err := w.Write(rows)
		return err
	}
}
