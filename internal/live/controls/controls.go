// Package controls turns what the user does into events. Each control is one file, and changes a show only by sending events to it.
package controls

import (
	"iter"

	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
)

// Show is what a control on the frame's thread may know of a show. One on another goroutine needs only the player's Events channel.
type Show interface {
	// Send sends an event down that channel, and notes how to undo it.
	Send(scene.Action)
	// Flush plays all that has been sent, and rebuilds whatever that has changed.
	Flush()
	Scene() *scene.Scene
	// Settled is the scene as it will be once its eases have ended.
	Settled() *scene.Scene
	Tick() int64
	BlackedOut() bool
	Frozen() bool
	// Shot is how the last picture followed its flock.
	Shot() view.Shot
	// Pointer is the gesture in force.
	Pointer() scene.Point
	// Signals names those that the scene follows.
	Signals() iter.Seq[string]
}
