package evacuate

import (
	"fmt"
	"io"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// Trajectories returns an Observer that writes, as CSV, where everyone inside is at each look. Runs count from 1, and the first has the header.
func Trajectories(w io.Writer, run int) Observer {
	var rows []byte
	if run == 1 {
		rows = []byte("run,seconds,id,species,x,y\n")
	}
	return func(s Sight) error {
		for id, p := range s.People {
			if x, y := s.Crowd.Coordinates(p.Place); p.Stage == rules.Inside {
				rows = fmt.Appendf(rows, "%d,%.2f,%d,%d,%.4f,%.4f\n", run, Seconds(s.Tick), id, p.Species+1, x, y)
			}
		}
		_, err := w.Write(rows)
		rows = rows[:0]
		return err
	}
}

// PedPyTrajectories is Trajectories for one run, in the text format of PedPy. That has each frame once, so it leaves out any time that comes again.
func PedPyTrajectories(w io.Writer) Observer {
	rows, next := fmt.Appendf(nil, "# framerate: %d\n# id frame x/m y/m\n", scene.CrowdSteps/Look), int64(0)
	return func(s Sight) error {
		if s.Tick%Look != 0 || s.Tick < next {
			return nil
		}
		for id, p := range s.People {
			if x, y := s.Crowd.Coordinates(p.Place); p.Stage == rules.Inside {
				rows = fmt.Appendf(rows, "%d %d %.4f %.4f\n", id, s.Tick/Look, x, y)
			}
		}
		_, err := w.Write(rows)
		rows, next = rows[:0], s.Tick+Look
		return err
	}
}

// WritePeople writes each person's fate as CSV. What has not happened to someone is empty.
func WritePeople(w io.Writer, r Report) error {
	rows := []byte("run,id,species,entered,left,exit,x,y\n")
	for _, f := range r.Fates {
		switch rows = fmt.Appendf(rows, "%d,%d,%d,", f.Run, f.ID, f.Species); f.Stage {
		case rules.Awaited:
			rows = append(rows, ",,,,\n"...)
		case rules.Inside:
			rows = fmt.Appendf(rows, "%.2f,,,%.4f,%.4f\n", f.Entered, f.X, f.Y)
		default:
			rows = fmt.Appendf(rows, "%.2f,%.2f,%d,%.4f,%.4f\n", f.Entered, f.Left, f.Exit, f.X, f.Y)
		}
	}
	_, err := w.Write(rows)
	return err
}
