package player

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// The arithmetic here is in floats, by operations whose results IEEE 754 fixes. A conversion round a product forbids a fused multiply-add.

// unheard is the level of a modulator whose signal has not come yet. Its key keeps its own value.
const unheard = -1

// modulation is how far each modulator has got, and the scene that they make.
type modulation struct {
	levels []float64 // from 0 to 1
	// played is what the levels make of the scene own. It is made when it is first asked for.
	played, own *scene.Scene
	depth       change // of the deepest key that they drive
	refusal     error  // why played is the scene's own, if it could not be made
}

// oscillate returns an oscillator's level. Each starts its cycle at its least, but the square and the pulse, which start on the beat.
func oscillate(m *scene.Modulator, now scene.Moment, seed int64, id uint32) float64 {
	cycles := now[m.Period.Unit]/m.Period.Count + m.Phase
	whole := math.Floor(cycles)
	along := cycles - whole
	switch m.Source {
	case scene.Sine:
		return 0.5 - fixed.Float(fixed.Cos(int32(along*fixed.Turn)), fixed.UnitFraction+1)
	case scene.Triangle:
		return 1 - math.Abs(float64(2*along)-1)
	case scene.Saw:
		return along
	case scene.Square:
		return 1 - math.Floor(2*along)
	case scene.Pulse:
		return scene.Steep.At(int64((1 - along) * (1 << scene.CurveFraction)))
	}
	knot := func(n float64) float64 {
		return float64(fixed.Random(fixed.Key(seed, int64(math.Mod(n, 1<<53))), id, 0)) / (1 << 32)
	}
	return mix(knot(whole), knot(whole+1), scene.Smooth.At(int64(along*(1<<scene.CurveFraction))))
}

// mix is exact at both ends.
func mix(from, to, share float64) float64 {
	if share == 1 {
		return to
	}
	return from + float64((to-from)*share)
}

// aims returns the level of each modulator's source.
func (t *timeline) aims(now scene.Moment) []float64 {
	levels := make([]float64, len(t.scene.Modulators))
	for i := range levels {
		if m := &t.scene.Modulators[i]; !scene.IsSignal(m.Source) {
			levels[i] = oscillate(m, now, t.scene.Seed, uint32(i))
		} else if level := t.signal(m.Source).level; level == scene.NoNews {
			levels[i] = unheard
		} else {
			levels[i] = float64(level) / float64(scene.FullLevel)
		}
	}
	return levels
}

// startModulators puts those of a new scene where their sources are.
func (t *timeline) startModulators() { t.modulation = modulation{levels: t.aims(t.moment())} }

// modulate moves each level toward its source's at the end of the coming step, and returns how deep that goes.
// After an attack or a release, a twentieth of the way is left.
func (t *timeline) modulate() change {
	if len(t.levels) == 0 {
		return toPicture
	}
	levels, stride := t.aims(t.clock.at(float64(t.step+1))), t.clock.stride()
	for i, was := range t.levels {
		lag := t.scene.Modulators[i].Release
		if levels[i] > was {
			lag = t.scene.Modulators[i].Attack
		}
		if was != unheard && levels[i] != unheard && math.Abs(levels[i]-was) > 1.0/(1<<scene.CurveFraction) {
			levels[i] = mix(was, levels[i], 3/(3+lag.In(stride)))
		}
	}
	if slices.Equal(levels, t.levels) {
		return toPicture
	}
	before := t.depth
	t.modulation = modulation{levels: levels}
	t.shown()
	return max(before, t.depth)
}

// shown returns the scene as it is played: with each key where its modulators have it.
func (t *timeline) shown() *scene.Scene {
	if len(t.levels) == 0 {
		return t.scene
	}
	if t.own != t.scene {
		t.own, t.played = t.scene, t.scene
		t.editor.Open(t.scene)
		var driven []string
		for _, ofModulators := range [...]bool{true, false} {
			for i, level := range t.levels {
				if m := t.editor.Modulator(i); level != unheard && m.DrivesModulator() == ofModulators {
					driven = t.drive(m, level, driven)
				}
			}
		}
		if t.refusal = t.editor.Settle(); t.refusal == nil {
			t.played = t.editor.Scene()
		}
	}
	return t.played
}

// drive sets a modulator's key in the editor's draft. If the key is among those that are driven already, it adds its rise.
func (t *timeline) drive(m *scene.Modulator, level float64, driven []string) []string {
	handles, _ := t.editor.Handles(m.Key) // the scene has settled, so it has the key
	height := m.Curve.At(int64(level * (1 << scene.CurveFraction)))
	for i := range handles {
		p := &handles[i]
		numbers, amount := p.InForce(), m.Amount
		if len(numbers) == 0 {
			numbers, amount = make([]float64, len(m.Range)/2), math.Ceil(amount) // it has no numbers of its own to mix with
		}
		adds := slices.Contains(driven, p.Key)
		for j, own := range numbers {
			least, most := m.Ends(p, j)
			if adds {
				least, most = own, own+(most-least)
			}
			numbers[j] = mix(own, mix(least, most, height), amount)
		}
		if amount > 0 {
			p.SetNumbers(numbers)
		}
		driven, t.depth = append(driven, p.Key), max(t.depth, changeOf(*p))
	}
	return driven
}

// withModulation does work that compiles a timeline's played scene. If the rules refuse that, the work is done again with the scene's own values.
// The timeline is not told, since a replay compiles at other times, and must come to the same scene.
func (p *Player) withModulation(work func(*timeline) error) error {
	t := p.time
	err := work(t)
	refusal := t.refusal
	if err != nil && t.shown() != t.scene {
		unmodulated := *t
		unmodulated.levels, refusal = nil, err
		p.engine.forgetGround()
		err = work(&unmodulated)
	}
	if err == nil && refusal != nil && !p.warnedOfModulation && p.Warn != nil {
		p.warnedOfModulation = true
		p.Warn("the modulators led to values that are refused, and the scene's own hold whenever they do; narrow their ranges: " + refusal.Error())
	}
	return err
}

// follow brings the simulation into line with the timeline.
func (p *Player) follow(c change) error {
	err := p.withModulation(func(t *timeline) error { return p.engine.follow(t, c) })
	for _, doubt := range p.engine.doubts {
		if p.Warn != nil && !slices.Contains(p.doubted, doubt) {
			p.Warn(doubt)
			p.doubted = append(p.doubted, doubt)
		}
	}
	p.engine.doubts = nil
	return err
}

func drives(s *scene.Scene, key string) bool {
	return slices.ContainsFunc(s.Modulators, func(m scene.Modulator) bool { return m.Key == key })
}
