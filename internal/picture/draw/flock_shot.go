package draw

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
)

const (
	surveyBatch = 32 // BATCH in shaders/flock/survey.glsl
	mostCells   = 64 // along a side of the shadow's cube
)

// shot is the twin of the uniform block Shot in shaders/flock/stage.glsl.
type shot struct {
	_      [3]float32 // the shift
	growth float32
	_      [4]float32 // the flock's centre and radius
	lens   float32
	_      [3]float32
}

// surveyor measures a 3D flock, for the camera that follows it and for its shadow. Pictures use what it finds on the device.
type surveyor struct {
	shot, places, squares *device.Buffer
	blockers, daylight    *device.Buffer
	// aimed means that the shot is a flock's, and not the still one.
	aimed bool
	// known is the last shot to have come off the device. The reading, if there is one, brings the next into the words.
	known   view.Shot
	reading device.Reading
	words   []uint32
}

func newSurveyor(d *device.Device) *surveyor {
	s := &surveyor{
		shot: d.NewBuffer(device.WordsIn[shot]()), places: d.NewBuffer(16), squares: d.NewBuffer(8),
		blockers: d.NewBuffer(1), daylight: d.NewBuffer(4),
	}
	s.holdStill()
	return s
}

func (s *surveyor) holdStill() {
	device.Put(s.shot, 0, &shot{growth: 1, lens: 1})
	s.aimed, s.known, s.reading = false, view.Still, nil
}

func (s *surveyor) close() {
	if s != nil {
		for _, b := range []*device.Buffer{s.shot, s.places, s.squares, s.blockers, s.daylight} {
			b.Close()
		}
	}
}

// shadowCells is the side of the shadow's cube. A small flock has a coarse one, or its shadow would be in spots.
func shadowCells(agents int) int {
	return max(8, min(int(2*math.Cbrt(float64(agents))), mostCells))
}

// survey aims the camera at some points, and casts the agents' shadow, if the stage that has been sent asks for either.
func (p *Painter) survey(l layer, points *device.Buffer, count int) {
	f, s := &p.flock, p.flock.surveyor
	if !l.Scene.Is3D() || !p.wants(f.stage.follow > 0 || f.stage.shadow > 0) {
		if s.aimed {
			s.holdStill()
		}
		return
	}
	s.aimed = true
	batches := device.Each((count+surveyBatch-1)/surveyBatch, 16*surveyBatch)
	s.places.Clear()
	s.squares.Clear()
	p.measure(l, "flock/locate.comp", batches, points.As("points"), s.places.As("places"))
	p.measure(l, "flock/spread.comp", batches, points.As("points"), s.places.As("places"), s.squares.As("squares"))
	p.measure(l, "flock/aim.comp", device.Each(1, 0), points.As("points"), s.places.As("places"), s.squares.As("squares"), s.shot.As("chosen"))
	if p.wants(f.stage.shadow > 0) {
		p.castShadow(l)
	}
}

func (p *Painter) castShadow(l layer) {
	s, side := p.flock.surveyor, int(p.flock.stage.cells)
	if cells := side * side * side; s.blockers.Words < cells {
		s.blockers.Close()
		s.daylight.Close()
		s.blockers, s.daylight = p.device.NewBuffer(cells), p.device.NewBuffer(4*cells)
	}
	s.blockers.Clear()
	p.measure(l, "flock/block.comp", device.Each(l.Rules.Layout().Agents, 48), s.shot.As("Shot"), l.State.Agents.As("boids"), s.blockers.As("blockers"))
	p.measure(l, "flock/shine.comp", device.Each(side*side, 20*side), s.shot.As("Shot"), l.State.Agents.As("boids"), s.blockers.As("blockers"), s.daylight.As("daylight"))
}

// measure runs a pass that includes shaders/flock/setting.glsl.
func (p *Painter) measure(l layer, file string, work device.Work, more ...device.Binding) {
	var room [8]device.Binding
	bindings := append(room[:0], p.blocks.As("Picture"), p.flock.stages.As("Stage"), l.State.Rules.As("Rules"))
	p.device.Run(device.Compute(file, l.State.World), work, append(bindings, more...)...)
}

// Shot says how the last picture followed its flock. It never waits for a reading, so where those are slow it tells of an earlier picture.
// OpenGL reads at once, so it is for a pointer that is in use, not for each frame.
func (p *Painter) Shot() view.Shot {
	s := p.flock.surveyor
	if s == nil || !s.aimed {
		return view.Still
	}
	if s.collect(); s.reading == nil {
		s.words = make([]uint32, device.WordsIn[shot]()) // new ones, since a reading that was dropped may yet fill the old
		s.reading = s.shot.StartRead(0, s.words)
		s.collect()
	}
	return s.known
}

// collect takes the reading, if it is ready.
func (s *surveyor) collect() {
	if s.reading == nil || !s.reading.Ready() {
		return
	}
	s.reading.Wait()
	at := func(word int) float64 { return float64(math.Float32frombits(s.words[word])) }
	s.known, s.reading = view.Shot{Shift: mgl64.Vec3{at(0), at(1), at(2)}, Magnification: at(3) * at(8), Growth: at(3)}, nil
}
