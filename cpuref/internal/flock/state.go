package flock

import "github.com/throng/throng/internal/sim/rules"

// Load fills boids from a state's words.
func Load(boids []rules.Boid, words []uint32, dimensions int) {
	for id := range boids {
		boids[id] = rules.ReadBoid(words[id*rules.BoidWords(dimensions):], dimensions)
	}
}

// Words is the inverse of Load.
func Words(boids []rules.Boid, dimensions int) []uint32 {
	words := make([]uint32, len(boids)*rules.BoidWords(dimensions))
	for id, b := range boids {
		b.Write(words[id*rules.BoidWords(dimensions):], dimensions)
	}
	return words
}
