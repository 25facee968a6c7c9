package gpu

import (
	"slices"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// base is what every model has on the device: its constants, the step's inputs and the terrain.
type base struct {
	device    *device.Device
	owned     []*device.Buffer
	constants *device.Buffer
	inputs    *device.Buffer
	ground    *device.Buffer // a few zeros until the terrain has cells

	copied   *terrain.Map
	revision int
}

func newBase(d *device.Device, constantWords int) base {
	b := base{device: d}
	b.constants, b.inputs, b.ground = b.buffer(constantWords), b.buffer(device.WordsIn[rules.Inputs]()), b.buffer(1)
	return b
}

// buffer makes a buffer that Close frees.
func (b *base) buffer(words int) *device.Buffer {
	b.owned = append(b.owned, b.device.NewBuffer(words))
	return b.owned[len(b.owned)-1]
}

// free closes buffers before their time.
func (b *base) free(buffers ...*device.Buffer) {
	for _, buffer := range buffers {
		buffer.Close()
	}
	b.owned = slices.DeleteFunc(b.owned, func(buffer *device.Buffer) bool { return slices.Contains(buffers, buffer) })
}

// mirror is the device's copy of a table that is replaced, and never changed in place.
type mirror struct {
	*device.Buffer
	first *uint32
}

func (b *base) copyTo(m *mirror, table []uint32) {
	if m.Buffer == nil || m.Words < len(table) {
		b.free(m.Buffer)
		m.Buffer = b.buffer(len(table))
	}
	if len(table) > 0 && m.first != &table[0] {
		device.Write(m.Buffer, 0, table)
		m.first = &table[0]
	}
}

// Close frees the buffers.
func (b *base) Close() {
	for _, buffer := range b.owned {
		buffer.Close()
	}
	b.owned = nil
}

// begin starts a step.
func (b *base) begin(now *rules.Inputs) {
	b.device.Pace()
	device.Put(b.inputs, 0, now)
}

// leanOrGeneral chooses a pass's shader for a step. A lean one has no pointer compiled in, and in a live show may not be compiled yet.
func (b *base) leanOrGeneral(now *rules.Inputs, lean, general device.Shader) device.Shader {
	if now.Gesture != rules.Idle {
		return general
	}
	return b.device.Prefer(lean, general)
}

// copyTerrain brings the device's copy of the terrain up to date. The species' own grounds follow the common one.
func (b *base) copyTerrain(m *terrain.Map) error {
	words := len(m.Cells) * (1 + len(m.Own))
	if err := fitCells(b.device, int64(words)); err != nil {
		return err
	}
	if b.ground.Words < words {
		b.free(b.ground)
		b.ground, b.copied = b.buffer(words), nil
	}
	from, to := int32(0), m.Rows()
	switch {
	case m.Cells == nil && b.copied != m:
		b.ground.Clear()
	case b.copied == m:
		from, to = m.ChangedSince(b.revision)
	}
	for i := 0; m.Cells != nil && i <= len(m.Own); i++ {
		cells := m.Cells
		if i > 0 {
			cells = m.Own[i-1].Cells
		}
		device.Write(b.ground, i*len(cells)+int(from*m.Width), cells[from*m.Width:to*m.Width])
	}
	b.copied, b.revision = m, m.Revision()
	return nil
}

func terrainDefines(m *terrain.Map) device.Defines {
	return device.Defines("").With("TERRAIN_WIDTH", int(m.Width)).With("TERRAIN_HEIGHT", int(m.Height))
}
