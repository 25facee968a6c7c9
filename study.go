package throng

import (
	"context"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/study/verify"
)

// Report is the outcome of [Verify]. A difference ends the comparison, so its figures are those of the first step that differs.
type Report struct {
	Match            bool
	Steps            int64
	GPUHash, CPUHash string
	// Renderer is the name that the GPU's driver gives.
	Renderer string
	// Difference names the step, one agent or cell, and both of its values. It is empty on a match.
	Difference string
}

// Verify runs a scene, named as for [Open], on the GPU and on the CPU, and compares every bit after every step.
// A difference is not an error: see Report.Match.
func Verify(ctx context.Context, scene string, steps int, o Options) (report Report, err error) {
	if steps < 0 {
		return report, msg.Inputf("compare 0 steps or more, not %d", steps)
	}
	source, err := files.Open(scene)
	if err != nil {
		return report, err
	}
	show, err := prepare(source, o)
	if err != nil {
		return report, err
	}
	t := newThread(o)
	defer t.close(func() {})
	err = t.do(ctx, func() error {
		device, err := t.device()
		if err != nil {
			return err
		}
		pair, err := verify.New(show, runner.Options{Device: device, Warn: t.keepWarning})
		if err != nil {
			return err
		}
		defer pair.Close()
		r, err := pair.Run(ctx, int64(steps))
		if err == nil {
			report = Report{Match: r.Match, Steps: r.Steps, GPUHash: r.GPUHash, CPUHash: r.CPUHash, Renderer: r.Renderer, Difference: r.Difference}
		}
		return err
	})
	return report, err
}

// Evacuation is the outcome of [Simulation.Evacuate].
type Evacuation struct {
	People, Evacuated int
	// Seconds is when the last person left or, after a jam, when the run gave up.
	Seconds float64
	Exits   []Exit
	// Jam says where people are stuck. It is empty if all are out.
	Jam string
	// Lines has one for each [[line]] of the scene.
	Lines []Line
	// Departures has those who left, in the order of their ids.
	Departures []Departure
}

// Line is the count across one [[line]].
type Line struct {
	People int
	// Flow is the people a second, from the first to cross it until the last.
	Flow float64
}

// Departure is one person's way out.
type Departure struct {
	ID int
	// Exit is the Number of the exit.
	Exit int
	// Entered and Left are in seconds. Entered is zero but for those who came in by a source.
	Entered, Left float64
}

// Exit is one connected patch of exit.
type Exit struct {
	// X and Y are the middle of where people left by it, in metres.
	X, Y   float64
	People int
	// Flow is the people a second, from the first to leave by it until the last.
	Flow float64
	// Number is that of its [[exit]], from 1. Other patches, such as a plan's green, have the numbers after those.
	Number int
}

// Evacuate steps a crowd until all are out or it has jammed, as throng evacuate does. A jam is not an error.
func (s *Simulation) Evacuate(ctx context.Context) (result Evacuation, err error) {
	err = s.thread.do(ctx, func() error {
		crowd, isCrowd := s.run.Rules().(*rules.Crowd)
		if !isCrowd {
			return msg.Inputf(`only a scene with model = "crowd" can evacuate, and this one is %s; try the preset room`, s.run.Scene().Model)
		}
		run, err := evacuate.UntilOut(ctx, s.run)
		if err != nil {
			return err
		}
		r := evacuate.Summarise(s.run.Show().Script.Name, crowd, []evacuate.Run{run})
		result = Evacuation{People: r.People, Evacuated: r.Evacuated, Seconds: r.Seconds, Jam: run.Jam}
		for _, e := range r.Exits {
			result.Exits = append(result.Exits, Exit{X: e.X, Y: e.Y, People: int(e.People), Flow: e.Flow, Number: e.Number})
		}
		for _, l := range r.Lines {
			result.Lines = append(result.Lines, Line{People: int(l.People), Flow: l.Flow})
		}
		for _, f := range r.Fates {
			if f.Exit > 0 {
				result.Departures = append(result.Departures, Departure{ID: f.ID, Exit: f.Exit, Entered: f.Entered, Left: f.Left})
			}
		}
		return nil
	})
	return result, err
}
