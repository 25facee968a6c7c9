package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// spareAgents is the room after the last agent in a buffer, since passes read four at a time.
const spareAgents = 4

// Fit refuses a layout that a device cannot hold. The bound is that of a buffer texture,
// since a buffer that is too large for storage is reached as one.
func Fit(d *device.Device, l rules.Layout) error {
	if d.Limits.Texels == 0 {
		return fitStorage(d, l)
	}
	each, room := int64(1), d.Limits.Texels
	if l.Size[2] > 0 && l.Model != scene.Physarum || l.Model == scene.Crowd || l.Grows {
		each = 2
	}
	if masses := 2 * int64(l.Variant); l.Model == scene.Strands && max(room, d.Limits.StorageBytes/16)/masses < room/each {
		each, room = masses, max(room, d.Limits.StorageBytes/16) // only the masses can do without a buffer texture
	}
	if n, most := int64(l.Agents), room/each-spareAgents; n > most {
		return msg.NoRoomf("%s agents need %s texels in one buffer, but this driver allows %s; try --agents %s",
			msg.Count(n), msg.Count((n+spareAgents)*each), msg.Count(room), msg.Round(most))
	}
	return fitTrail(d, l)
}

// fitStorage is Fit for a device that has no buffer textures.
func fitStorage(d *device.Device, l rules.Layout) error {
	each := int64(max(l.AgentWords, l.TraceWords/max(l.Agents, 1)))
	if l.Model == scene.Physarum {
		each = 2 + 2*int64(rules.Flag(l.Size[2] > 0)) // its tags and its velocities have buffers of their own
	}
	if n, most := int64(l.Agents), d.Limits.Words()/each-spareAgents; n > most {
		return msg.NoRoomf("%s agents need %s in one buffer, but this driver allows %s; try --agents %s",
			msg.Count(n), msg.Bytes(4*each*(n+spareAgents)), msg.Bytes(d.Limits.StorageBytes), msg.Round(most))
	}
	return fitTrail(d, l)
}

func fitTrail(d *device.Device, l rules.Layout) error {
	if l.Model != scene.Physarum {
		return nil
	}
	return fitCells(d, int64(slimeShapeFor(d, l).pitch(l.Width))*int64(l.Height*l.Depth)*int64(l.Planes))
}

// fitCells refuses more cells than one buffer holds.
func fitCells(d *device.Device, cells int64) error {
	if cells > d.Limits.Words() {
		return msg.NoRoomf("the world needs %s cells in one buffer, but this driver allows %s; try a smaller --size",
			msg.Count(cells), msg.Count(d.Limits.Words()))
	}
	return nil
}
