package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/msg"
)

// fitAgents refuses more agents than one buffer holds, at the given bytes and texels for each.
func fitAgents(d *device.Device, agents int, bytes, texels int64) error {
	most := min(d.Limits.StorageBytes/bytes, d.Limits.Texels/texels)
	switch n := int64(agents); {
	case n <= most:
		return nil
	case n*bytes > d.Limits.StorageBytes:
		return msg.Inputf("%s agents need %s in one buffer, but this driver allows %s; try --agents %s",
			msg.Count(n), msg.Bytes(n*bytes), msg.Bytes(d.Limits.StorageBytes), msg.Round(most))
	default:
		return msg.Inputf("%s agents need %s texels in one buffer texture, but this driver allows %s; try --agents %s",
			msg.Count(n), msg.Count(n*texels), msg.Count(d.Limits.Texels), msg.Round(most))
	}
}

// fitCells refuses more cells than one buffer texture holds.
func fitCells(d *device.Device, cells int64) error {
	if cells > d.Limits.Texels {
		return msg.Inputf("the world needs %s cells in one buffer texture, but this driver allows %s; try a smaller --size",
			msg.Count(cells), msg.Count(d.Limits.Texels))
	}
	return nil
}
