package throng

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Step advances by n steps, or by none if n is not positive.
func (s *Simulation) Step(n int) error { return s.Run(context.Background(), n) }

// Run is Step, but stops between two steps if the context ends, and returns an error that wraps the context's.
// The simulation can go on from there.
func (s *Simulation) Run(ctx context.Context, n int) error {
	return s.thread.do(ctx, func() error { return s.run.Run(ctx, "", int64(n)) })
}

// Restart puts every agent back at its start. Keys and paint stay as they are.
func (s *Simulation) Restart() error {
	return s.do(func() error { return s.run.Apply(new(scene.Restart)) })
}

// Signal gives a signal, such as "audio.bass" or "osc./wind", a level from 0 to 1. It holds from the next step until the next call,
// and drives the scene's modulators and events as a controller would. A take that is saved later has it.
func (s *Simulation) Signal(name string, level float64) error {
	name, err := scene.CleanSource(name)
	switch {
	case err != nil:
		return msg.Inputf("a signal's name %w", err)
	case !scene.IsSignal(name):
		return msg.Inputf(`%q is no signal; name one such as "osc./wind"`, name)
	case !(level >= 0 && level <= 1):
		return msg.Inputf("a level must be from 0 to 1, not %g", level)
	}
	return s.do(func() error {
		return s.run.Apply(scene.NewSignals([]string{name}, []scene.Level{scene.LevelOf(level)}))
	})
}

// Stroke is a line with round ends, in the world's units. A flat world ignores the third number of each end.
type Stroke struct {
	From, To [3]float64
	// Radius is 20 if it is left at zero.
	Radius float64
}

func (k Stroke) in(s *scene.Scene) scene.Stroke {
	axes := len(s.World.Size)
	return scene.Stroke{From: k.From[:axes], To: k.To[:axes], Radius: cmp.Or(k.Radius, scene.DefaultRadius)}
}

// Paint makes a stroke of the brush with "food", "light", "wall", "exit" or "eraser", as far as the model has them.
// The pigment "clear" undoes all strokes.
func (s *Simulation) Paint(pigment string, stroke Stroke) error {
	return s.do(func() error {
		return s.run.Apply(&scene.Paint{Pigment: scene.Pigment(pigment), Stroke: stroke.in(s.run.Scene())})
	})
}

// Point has the pointer "pour", "scatter", "attract" or "lead", as far as the model has them. It sweeps the stroke
// in the next step, and stays at its end until the next Point. The gesture "none" lifts it.
// In slime, "zone" has the scene's [brush] hold round the stroke's end, and "wave" sends one out from there.
func (s *Simulation) Point(gesture string, stroke Stroke) error {
	return s.do(func() error {
		return s.run.Apply(&scene.Point{Gesture: scene.Gesture(gesture), Stroke: stroke.in(s.run.Scene())})
	})
}

// Place restarts from these agents, on a clean trail, as the key start does from a CSV file. Their order gives them their ids,
// and a Species of 0 counts as 1. Each species of the scene needs at least one agent.
func (s *Simulation) Place(agents []Agent) error {
	if len(agents) == 0 || len(agents) > scene.MaxAgents {
		return msg.Inputf("place from 1 to %s agents, not %s", msg.Count(scene.MaxAgents), msg.Count(len(agents)))
	}
	return s.do(func() error {
		hasHeading := slices.Contains(s.run.Rules().Columns(), "heading")
		table := make(scene.AgentTable, 0, len(agents)*scene.RowBytes)
		anchor := s.run.Scene().World.Frame.Anchor()
		for id, a := range agents {
			a.X, a.Y = a.X-anchor[0], a.Y-anchor[1]
			row, err := a.row()
			if err != nil {
				return msg.Inputf("agent %d %w", id, err)
			}
			if !hasHeading {
				row.Heading = scene.NoHeading
			}
			table = table.With(row)
		}
		if _, err := table.Census(len(s.run.Scene().Species)); err != nil {
			return msg.Input(err)
		}
		return s.run.StartFrom(fmt.Sprintf("placed agents %.8x", sha256.Sum256(table)), table)
	})
}

func (a Agent) row() (scene.AgentRow, error) {
	if a.Species < 0 || a.Species > scene.MaxSpecies {
		return scene.AgentRow{}, fmt.Errorf("is of species %d; they count from 1 to at most %d", a.Species, scene.MaxSpecies)
	}
	var w [7]int32
	for i, value := range [...]float64{a.X, a.Y, a.Z, a.VX, a.VY, a.VZ, a.Heading} {
		if !(math.Abs(value) < scene.RowLimit) {
			return scene.AgentRow{}, fmt.Errorf("has the value %g; each must be between -%d and %[2]d", value, scene.RowLimit)
		}
		w[i] = fixed.From(value, scene.RowFraction)
	}
	return scene.AgentRow{Species: int32(max(a.Species, 1) - 1), Position: [3]int32(w[:3]), Velocity: [3]int32(w[3:6]), Heading: w[6]}, nil
}
