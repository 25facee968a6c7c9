package scene

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// maxFloor is the longest side of a floor, in metres, whose positions fit.
const maxFloor = 1600

// MaxCoordinate bounds a place in a plan's own coordinates, which may be those of a map.
const MaxCoordinate = 1e8

// Floor is the keys under [world] that only a crowd has.
type Floor struct {
	Plan           string
	MetresPerPixel float64
	WallLightness  float64
	Speck          float64
	Sealed         Sealed
	// Frame follows from the plan.
	Frame Frame
}

// Sealed is what becomes of a start area that has no way out.
type Sealed string

// The choices for a sealed start area.
const (
	ByTimeline Sealed = "auto"
	LeftEmpty  Sealed = "empty"
	WaitedIn   Sealed = "wait"
)

// What a cell of a floor plan's grid can be.
const (
	PlanFloor = iota
	PlanWall
	PlanExit
	PlanStart
	// PlanKind masks the kind, and PlanDoubt is added to that of a grey which could be wall or floor.
	PlanKind  = 3
	PlanDoubt = 4
)

func crowdTables(s *Scene) []table {
	w := &s.World
	return []table{{name: "world", params: []Param{
		list("size", &w.Size, 2, 2, 0.5, maxFloor, 20, 12).in("m").layout().
			help("The floor's sides. A plan sets them itself."),
		path("plan", &w.Plan).layout().
			help("An image, with black walls, white floor, green exits, and blue where people start. Or the walkable area in metres, as WKT or GeoJSON."),
		number("metres_per_pixel", &w.MetresPerPixel, 0.1, 0.001, 10).in("m").layout().
			help("The scale of a plan that is an image."),
		number("wall_lightness", &w.WallLightness, 0, 0, 1).layout().
			help("A grey in the image is wall if it is darker than this, where white is 1. Zero takes three quarters of the paper's lightness."),
		number("speck", &w.Speck, 0.1, 0, 1).in("m").layout().
			help("A lone dot of wall in the image that is no wider than this is dirt, and is left out."),
		choice("sealed", &w.Sealed, ByTimeline, LeftEmpty, WaitedIn).layout().
			help("Whether a start area with no way out stays `empty`, or people `wait` in it. `auto` waits if the timeline may open one."),
	}}}
}

// Frame says where a scene's coordinates lie in its world, which counts right and down from its top left corner.
// The zero value is for a scene whose coordinates are the world's.
type Frame struct {
	Left, Top float64
	Upward    bool // y grows up the picture, as on a map
}

// In takes a place from the scene's coordinates into the world.
func (f Frame) In(x, y float64) (right, down float64) { return x - f.Left, f.Down() * (y - f.Top) }

// Out is the inverse of In.
func (f Frame) Out(right, down float64) (x, y float64) {
	return f.Left + right, f.Top + float64(f.Down()*down)
}

// Down is how much y grows for each unit down the world: 1 or −1.
func (f Frame) Down() float64 {
	if f.Upward {
		return -1
	}
	return 1
}

// Anchor is the place that an AgentTable counts from. It is zero unless the plan is 10 km from there.
func (f Frame) Anchor() [2]float64 {
	const pitch = 10_000
	return [2]float64{pitch * math.Trunc(f.Left/pitch), pitch * math.Trunc(f.Top/pitch)}
}

// CheckPlaces refuses places, as x and y in turn, that are too far from the world to be drawn.
func (s *Scene) CheckPlaces(places []float64) error {
	const far = 2 * MaxSide
	f := s.World.Frame
	for place := range slices.Chunk(places, 2) {
		right, down := f.In(place[0], place[len(place)-1])
		switch {
		case max(math.Abs(right), math.Abs(down)) <= far:
		case f.Upward:
			return fmt.Errorf("%s is far from %s, whose top left is at %s; use the plan's own coordinates", toml.FormatList(place...), s.World.Plan, toml.FormatList(f.Left, f.Top))
		default:
			return fmt.Errorf("%s must be from %d to %d", toml.FormatList(place...), -far, far)
		}
	}
	return nil
}

// IsOutline reports whether a plan's file is a walkable area, and not an image.
func IsOutline(plan string) bool {
	extension := strings.ToLower(plan[strings.LastIndexByte(plan, '.')+1:])
	return extension == "wkt" || extension == "geojson" || extension == "json"
}

// OutlineGrid packs a walkable area, given as the points of a Polygon region.
func OutlineGrid(points []float64) *Grid {
	data, _ := binary.Append(nil, binary.LittleEndian, points) // numbers always encode
	return &Grid{Width: 16, Height: len(points) / 2, Data: data}
}

// Outline returns the points of a plan that is a walkable area, or nil.
func (s *Scene) Outline() []float64 {
	grid := s.Grids[s.World.planGridName()]
	if grid == nil || !IsOutline(s.World.Plan) {
		return nil
	}
	points := make([]float64, len(grid.Data)/16*2)
	_, _ = binary.Decode(grid.Data, binary.LittleEndian, points) // the sizes match
	return points
}

// Plan returns the kinds of the pixels of a plan that is an image, or nil.
func (s *Scene) Plan() *Grid {
	if IsOutline(s.World.Plan) {
		return nil
	}
	return s.Grids[s.World.planGridName()]
}

func (f *Floor) planGridName() string {
	if f.WallLightness > 0 {
		return "plan below " + toml.FormatNumber(f.WallLightness) + ":" + f.Plan
	}
	return "plan:" + f.Plan
}

// settleFloor takes the world's size and frame from its plan.
func settleFloor(s *Scene) error {
	w := &s.World
	w.Edge, w.Frame = Bounce, Frame{}
	if w.Plan != "" && s.Grids[w.planGridName()] == nil {
		return nil // until the plan is loaded
	}
	cure := "check metres_per_pixel"
	if plan := s.Plan(); plan != nil {
		metres := func(pixels int) float64 { return math.Round(float64(pixels)*w.MetresPerPixel*1000) / 1000 }
		w.Size = []float64{metres(plan.Width), metres(plan.Height)}
	} else if w.Plan != "" {
		cure = "its coordinates must be metres"
		w.Frame, w.Size = frameOf(s.Outline())
	}
	if !(slices.Max(w.Size) <= maxFloor && slices.Min(w.Size) >= 0.5) {
		return fmt.Errorf("%s would be %g × %g m, and a side must be from 0.5 to %d m; %s", w.Plan, w.Size[0], w.Size[1], maxFloor, cure)
	}
	for i := range s.Regions {
		r := &s.Regions[i]
		for _, places := range [][]float64{r.At, r.Points} {
			if err := s.CheckPlaces(places); err != nil {
				return fmt.Errorf("in a [[%s]], %w", r.Layer, err)
			}
		}
	}
	return nil
}

// frameOf fits a world round an outline, with a margin that shows as wall. Its sides are on whole fifths of a metre.
func frameOf(points []float64) (Frame, []float64) {
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for i, along := range points {
		low[i%2], high[i%2] = min(low[i%2], math.Floor(along*5)-1), max(high[i%2], math.Ceil(along*5)+1)
	}
	return Frame{low[0] / 5, high[1] / 5, true}, []float64{(high[0] - low[0]) / 5, (high[1] - low[1]) / 5}
}

// DecideSealed has people wait in sealed start areas, where the scene leaves that open and a way out may open later.
// A recording is left as it is: what its user went on to paint did not decide its start.
func (s *Script) DecideSealed() {
	if _, mark := s.End(); mark != nil || !s.mayOpen() {
		return
	}
	for _, scene := range s.Scenes() {
		if scene.World.Sealed == ByTimeline {
			scene.World.Sealed = WaitedIn
		}
	}
}

func (s *Script) mayOpen() bool {
	opens := func(key, value string) bool {
		key = unnumbered(cleanKey(key))
		shuts := key == "wall.active" && value == "true" || key == "exit.active" && value == "false"
		return !shuts && (strings.HasPrefix(key, "wall.") || strings.HasPrefix(key, "exit.") || key == "world.plan" || key == "species.exits")
	}
	return slices.ContainsFunc(s.Scene.Modulators, func(m Modulator) bool { return opens(m.Key, "") }) ||
		slices.ContainsFunc(s.Events, func(e Event) bool {
			switch a := e.Action.(type) {
			case *Set:
				return opens(a.Key, a.To.Text)
			case *Paint:
				return a.Pigment != Pigment(Wall)
			case *Morph:
				return true
			}
			return false
		})
}
