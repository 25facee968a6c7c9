package strands

import (
	"sync/atomic"

	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/rules"
)

// swingAll swings every mass of every strand, from the head down. The head is sprung to its anchor beside the target.
func (b *Bundle) swingAll(now *rules.Inputs) {
	target := b.Target(now)
	b.each(func(id uint32) {
		species, strand := b.bodies[id].Species, b.strand(id)
		before := target.Plus(b.Anchor(id, b.kind(species).Spread)).Clamp(b.Room(species))
		for i, m := range strand {
			before, strand[i] = m.place, b.swing(id, species, m, before, strand[min(i+1, len(strand)-1)].place, now)
		}
		rider := strand[b.Rider(id)]
		b.bodies[id] = rules.Boid{Place: rider.place, Velocity: rider.velocity, Species: species}
	})
}

// collideAll pushes each body out of every overlap that it has, all at once, and reports whether any moved.
func (b *Bundle) collideAll(now *rules.Inputs) bool {
	var moved atomic.Bool
	b.each(func(id uint32) {
		body, sum := &b.pushed[id], rules.Vector{}
		reach := b.kind(body.Species).Radius + b.Widest
		for row := range b.grid.Near(b.bodies[id].Place) {
			for i := range row {
				// Few are near enough to push. A square that overflows may pass for near, and push then turns it away.
				if away := body.Place.Minus(row[i].Place); away.Dot(away) < reach*reach {
					sum = sum.Plus(b.push(id, body, &row[i], now))
				}
			}
		}
		if sum != (rules.Vector{}) {
			body.Place = b.moved(body.Place, sum.Limited(b.kind(body.Species).Radius), body.Species)
			moved.Store(true)
		}
	})
	b.grid.Follow(b.pushed)
	return moved.Load()
}

// feedBackAll gives each strand what happened to its body.
func (b *Bundle) feedBackAll(now *rules.Inputs) {
	b.each(func(id uint32) {
		body, carried := b.pushed[id], b.bodies[id].Place
		body = b.feedBack(id, body, carried, flock.Watch(&b.Flock, id, body, b.grid.Near(carried)), now)
		b.bodies[id], b.strand(id)[b.Rider(id)] = body, mass{body.Place, body.Velocity}
		b.facings[id] = face(b.facings[id], body.Velocity)
	})
}
