package scene

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/fixed"
)

// The strengths of a mutation that is still plainly its parent's child, and of one that need not be.
const (
	MildMutation = 0.3
	BoldMutation = 0.8
)

// Mutation is a way to vary a scene. It gives the same child of the same parent on every machine.
type Mutation struct {
	Dice int64
	// Strength is more than 0, and at most 1.
	Strength float64
	// Locks stay as they are: keys as Find takes them, or tables, such as "look" or "species.2".
	Locks []string
}

// Check refuses locks that name nothing in the scene, or that leave nothing to vary.
func (m Mutation) Check(s *Scene) error {
	params := s.Params()
	for _, lock := range m.Locks {
		if !slices.ContainsFunc(params, func(p Param) bool { return p.isUnder(lock) }) {
			return s.unknownLock(cleanKey(lock))
		}
	}
	if !slices.ContainsFunc(params, m.moves) {
		return errors.New("every key that could vary is locked; leave one free")
	}
	return nil
}

// unknownLock guesses at a table, and failing that at a key.
func (s *Scene) unknownLock(lock string) error {
	var tables []string
	for _, p := range s.Params() {
		tables = append(tables, p.Table)
	}
	if meant, near := msg.Nearest(lock, tables); near && meant != "" && !strings.Contains(lock, ".") {
		return fmt.Errorf("unknown table %q; did you mean %q?", msg.Clip(lock), meant)
	}
	_, err := s.Find(lock)
	return err
}

func (p Param) isUnder(lock string) bool {
	lock = cleanKey(lock)
	return p.IsNamedBy(lock) || strings.HasPrefix(p.Key, lock+".")
}

func (m Mutation) isLocked(p Param) bool { return slices.ContainsFunc(m.Locks, p.isUnder) }

// moves reports whether a key is free to vary. Those with sliders are, but for counts, sizes, the pace, the tempo, the view, the brush and modulators.
func (m Mutation) moves(p Param) bool {
	character := p.Table == "look" || p.Effect == OnRules && !slices.Contains([]string{"", "brush", modulateTable}, p.Table)
	isSize := p.Table == "species" && p.Name == "radius"
	return character && !p.Inert && !isSize && p.Low != p.High && !p.IsWhole() && len(p.Numbers()) > 0 && !m.isLocked(p)
}

// Of returns a child of a settled scene. It is valid, and differs from its parent unless the locks leave it no way to.
func (m Mutation) Of(parent *Scene) *Scene {
	const throws = 1000
	for throw := range throws {
		child, moved := parent.Clone(), false
		for _, p := range child.Params() {
			// Each key has its own dice, so a lock on one leaves the others' moves as they were.
			// Its value is in them too, or a line of children with the same dice would all drift one way.
			w := &chooser{fixed.NewDice(m.Dice, crc32.ChecksumIEEE([]byte(p.Key+p.String()))+uint32(throw))}
			if m.moves(p) {
				moved = m.move(p, w) || moved
			} else if p.Key == "look.palette" && !m.isLocked(p) && !child.hasOwnColours() && w.chance(m.Strength/2) {
				child.Look.Palette = pick(w, palette.Names()...)
			}
		}
		if moved && child.Settle() == nil {
			return child
		}
	}
	return parent.Clone()
}

func (s *Scene) hasOwnColours() bool {
	return len(s.Look.Colours) > 0 || slices.ContainsFunc(s.Species, func(sp Species) bool { return sp.Colour != "" })
}

// move varies some of a key's numbers, and reports whether any has changed.
func (m Mutation) move(p Param, w *chooser) bool {
	numbers, strength := p.Numbers(), m.Strength
	if p.Table == "look" {
		strength /= 5 // a look is soon too dark or too bright to judge the rest by
	}
	before := slices.Clone(numbers)
	for i, n := range before {
		if w.chance((1 + m.Strength) / 2) {
			numbers[i] = p.varied(n, strength, w)
		}
	}
	p.SetNumbers(numbers)
	return !slices.Equal(p.Numbers(), before)
}

// varied moves a number by a factor, so that it keeps its sign and its order of magnitude, whatever its slider spans.
func (p Param) varied(n, strength float64, w *chooser) float64 {
	// A slider that runs up to the limit is a share of something. Near its top, what counts is how much is left.
	isShare := p.High >= 0.9*p.Max && n > 0
	atEnd := n == 0 || isShare && n == p.Max
	switch {
	case atEnd && !w.chance(strength/8):
		return n // it is off, or full, and that is most likely meant
	case n == 0:
		end := p.High
		if p.Low < 0 {
			end = pick(w, p.Low, p.High)
		}
		return tidy(end * strength * w.between(0.1, 0.6))
	case atEnd:
		return tidy(n * (1 - float64(strength*w.between(0.05, 0.3))))
	}
	factor := 1 + float64(5*strength*w.between(0.1, 1))
	up, down := n*factor, n/factor
	if isShare {
		rest := p.Max - n
		up, down = p.Max*n/(n+rest/factor), p.Max*n/(n+float64(rest*factor))
	}
	// A number on its slider stays on it where it can, so that a long line of children does not wander off.
	onSlider := func(n float64) bool { return n >= p.Low && n <= p.High }
	next, other := tidy(up), tidy(down)
	if w.oneIn(2) {
		next, other = other, next
	}
	if onSlider(n) && !onSlider(next) && onSlider(other) || math.Abs(next) >= p.Max {
		next = other
	}
	if math.Abs(next) >= p.Max {
		return n // rounding would take it to the very end
	}
	return next
}

// tidy rounds to three figures. Going through decimal text is exact, as a logarithm would not be.
func tidy(n float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'e', 2, 64), 64) // it reads all that it writes
	return rounded
}

func (w *chooser) chance(share float64) bool { return float64(w.Roll()) < share*(1<<32) }
