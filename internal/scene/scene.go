// Package scene says what to simulate: the types, the parameter table, presets and events. It opens no file.
package scene

import (
	"bytes"
	"maps"
	"slices"
)

// Version is the format that this release writes, and the newest that it reads.
const Version = 1

// The limits that hold on every device.
const (
	MaxAgents  = 1 << 27
	MaxSide    = 16384
	MaxSpecies = 8
)

// Model names a kind of swarm.
type Model string

// Scene is one moment's value of every parameter. A scene that is being played is never changed: an Editor makes the next.
// Slices of numbers and grids are replaced and never changed in place, so clones may share them.
type Scene struct {
	Model          Model
	Seed           int64
	StepsPerSecond float64
	Tempo          float64
	Start          string
	World          World
	Trail          Trail
	Growth         Growth
	Tubes          Tubes
	Brush          Blend
	Target         Target
	Species        []Species
	Regions        []Region
	Look           Look
	View           View
	Measure        Measure
	Modulators     []Modulator

	// Dir is the folder that paths are relative to.
	Dir string
	// Grids holds the decoded images, text and agents that the scene names.
	Grids map[string]*Grid

	// lacksFloorKeys is set while a script is read, if its crowd lacks a key that the first release did not have.
	lacksFloorKeys bool
}

// Edge is what happens at the rim of the world.
type Edge string

// The edges.
const (
	Wrap   Edge = "wrap"
	Bounce Edge = "bounce"
)

// World is the space that agents move in.
type World struct {
	Size      []float64 // empty until Fit gives it the screen's shape
	Edge      Edge
	Exclusive bool
	// Margin and Upward say how tables of points are fitted.
	Margin float64
	Upward bool
	StrandWorld
	Floor
}

// Spawn is where agents start.
type Spawn string

// The spawns.
const (
	Uniform   Spawn = "uniform"
	InDisc    Spawn = "disc"
	OnRing    Spawn = "ring"
	AtPoint   Spawn = "point"
	InTheNest Spawn = "nest"
)

// Heading is which way agents face at the start.
type Heading string

// The headings.
const (
	Anywhere Heading = "random"
	Inward   Heading = "inward"
	Outward  Heading = "outward"
	Around   Heading = "around"
)

// Origin is where and how a species starts.
type Origin struct {
	Spawn   Spawn
	Heading Heading
	Centre  []float64
	Radius  float64
}

// Species is one kind of agent. Only the part that belongs to the scene's model is in use.
type Species struct {
	Agents int64
	Colour string
	Origin
	Slime  Slime
	Boid   Boid
	Strand Strand
	Walker Walker
}

// Clone returns a copy that can be changed freely.
func (s *Scene) Clone() *Scene {
	clone := *s
	clone.Species = slices.Clone(s.Species)
	clone.Regions = slices.Clone(s.Regions)
	clone.Modulators = slices.Clone(s.Modulators)
	clone.Grids = maps.Clone(s.Grids)
	return &clone
}

// Agents is the total over all species.
func (s *Scene) Agents() int {
	total := 0
	for i := range s.Species {
		total += int(s.Species[i].Agents)
	}
	return total
}

// CanFollow reports whether the agents of an earlier scene can live on in this one. If not, it starts afresh.
func (s *Scene) CanFollow(was *Scene) bool {
	if s.Model != was.Model || s.Start != "" && !bytes.Equal(s.AgentTable(), was.AgentTable()) {
		return false
	}
	sameNumber := func(a, b Species) bool { return a.Agents == b.Agents }
	return !s.spec().clocked || slices.Equal(s.World.Size, was.World.Size) && slices.EqualFunc(s.Species, was.Species, sameNumber)
}

// Is3D reports whether the world has a depth.
func (s *Scene) Is3D() bool { return len(s.World.Size) == 3 }

// Extent is the world's area or, in 3D, its volume.
func (s *Scene) Extent() float64 {
	extent := 1.0
	for _, side := range s.World.Size {
		extent *= side
	}
	return extent
}
