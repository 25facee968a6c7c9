package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/words"
)

// fitAgents refuses more agents than one buffer holds, at the given bytes and texels for each.
func fitAgents(d *device.Device, agents int, bytes, texels int64) error {
	most := min(d.Limits.StorageBytes/bytes, d.Limits.Texels/texels)
	switch n := int64(agents); {
	case n <= most:
		return nil
	case n*bytes > d.Limits.StorageBytes:
		return fault.Inputf("%s agents need %s in one buffer, but this driver allows %s; try --agents %s",
			words.Count(n), words.Bytes(n*bytes), words.Bytes(d.Limits.StorageBytes), words.Round(most))
	default:
		return fault.Inputf("%s agents need %s texels in one buffer texture, but this driver allows %s; try --agents %s",
			words.Count(n), words.Count(n*texels), words.Count(d.Limits.Texels), words.Round(most))
	}
}

// fitCells refuses more cells than one buffer texture holds.
func fitCells(d *device.Device, cells int64) error {
	if cells > d.Limits.Texels {
		return fault.Inputf("the world needs %s cells in one buffer texture, but this driver allows %s; try a smaller --size",
			words.Count(cells), words.Count(d.Limits.Texels))
	}
	return nil
}
