package scene

import (
	"encoding/binary"
	"math"
	"slices"
)

// DataPoint is one row of a table of points, in the table's own units.
type DataPoint struct {
	Place  [3]float64
	Weight float64
}

// Points is a table of them, packed as a scene keeps it. Five rows have the least and the greatest of each axis, as float64s.
// Each row after those has a place, as three 16-bit shares of the way between, and a weight, as a 32-bit share of the heaviest.
type Points []byte

const (
	pointBytes = 10
	boundsRows = 5
	// MaxPoints is the most rows in a table.
	MaxPoints = 1 << 26
)

// PackPoints packs some points, of which at least one must have a weight.
func PackPoints(points []DataPoint) Points {
	least, most, heaviest := points[0].Place, points[0].Place, 0.0
	for _, p := range points {
		for axis, at := range p.Place {
			least[axis], most[axis] = min(least[axis], at), max(most[axis], at)
		}
		heaviest = max(heaviest, p.Weight)
	}
	packed := make([]byte, boundsRows*pointBytes, (boundsRows+len(points))*pointBytes)
	_, _ = binary.Encode(packed, binary.LittleEndian, [2][3]float64{least, most}) // they fit
	for _, p := range points {
		for axis, at := range p.Place {
			var share float64
			if at > least[axis] {
				share = (at - least[axis]) / (most[axis] - least[axis])
			}
			packed = binary.LittleEndian.AppendUint16(packed, uint16(math.Round(share*math.MaxUint16)))
		}
		packed = binary.LittleEndian.AppendUint32(packed, uint32(math.Round(p.Weight/heaviest*math.MaxUint32)))
	}
	return packed
}

// Grid returns the table as one of a scene's grids.
func (p Points) Grid() *Grid { return &Grid{Width: pointBytes, Height: len(p) / pointBytes, Data: p} }

// Len is the number of points.
func (p Points) Len() int { return len(p)/pointBytes - boundsRows }

// Bounds returns the least and the greatest of each axis.
func (p Points) Bounds() (bounds [2][3]float64) {
	_, _ = binary.Decode(p, binary.LittleEndian, &bounds) // a table that is too short is not whole
	return bounds
}

// At returns a point's shares of the way between the bounds, and its share of the heaviest weight, out of 2^32 − 1.
func (p Points) At(i int) (shares [3]float64, weight uint32) {
	row := p[(boundsRows+i)*pointBytes:]
	for axis := range shares {
		shares[axis] = float64(binary.LittleEndian.Uint16(row[2*axis:])) / math.MaxUint16
	}
	return shares, binary.LittleEndian.Uint32(row[6:])
}

func (p Points) isWhole() bool {
	bounds := p.Bounds()
	for axis, least := range bounds[0] {
		if extent := bounds[1][axis] - least; !(extent >= 0 && extent <= math.MaxFloat64) {
			return false
		}
	}
	return p.Len() > 0
}

// Points returns the table of a region whose shape is one.
func (s *Scene) Points(r *Region) Points { return s.Grids[s.GridName(r)].Data }

// Lattice lays the world's cells over the units of the scene's tables. With no table, the unit is a cell.
type Lattice struct {
	// Corner is where the world's (0, 0, 0) lies, and Spacing is the way across a cell on each axis.
	Corner, Spacing [3]float64
}

// Origin is the middle of the first cell.
func (l Lattice) Origin() (origin [3]float64) {
	for axis, corner := range l.Corner {
		origin[axis] = corner + l.Spacing[axis]/2
	}
	return origin
}

// HasTable reports whether any region is a table of points.
func (s *Scene) HasTable() bool {
	return slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Shape == Table })
}

// Lattice fits all of a resolved scene's tables into its world together: as large as the margin allows, in the middle, and in their own proportions.
func (s *Scene) Lattice() Lattice {
	if !s.HasTable() {
		return Lattice{Spacing: [3]float64{1, 1, 1}}
	}
	least, most := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}, [3]float64{math.Inf(-1), math.Inf(-1), math.Inf(-1)}
	for i := range s.Regions {
		if r := &s.Regions[i]; r.Shape == Table {
			bounds := s.Points(r).Bounds()
			for axis := range least {
				least[axis], most[axis] = min(least[axis], bounds[0][axis]), max(most[axis], bounds[1][axis])
			}
		}
	}
	var spacing float64
	for axis, side := range s.World.Size {
		spacing = max(spacing, (most[axis]-least[axis])/(side*(1-2*s.World.Margin)))
	}
	if spacing == 0 { // they are all in one place
		spacing = 1
	}
	l := Lattice{Spacing: [3]float64{spacing, spacing, spacing}}
	if s.World.Upward {
		l.Spacing[1] = -spacing
	}
	for axis, side := range s.World.Size {
		l.Corner[axis] = (least[axis] + most[axis] - float64(l.Spacing[axis]*side)) / 2
	}
	return l
}
