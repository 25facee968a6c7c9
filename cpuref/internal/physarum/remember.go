package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// remember keeps what the picture needs of the last few steps: the mean of each cell's visits, and then of its trail.
func (s *Sim) remember(now *rules.Inputs) {
	if now.Remembers == 0 {
		s.memory = nil
		return
	}
	if len(s.memory) == 0 {
		s.memory = make([]uint32, s.Layout().MemoryWords)
	}
	visits, trail := s.memory[:len(s.Cells)], s.memory[len(s.Cells):]
	result := s.Result()
	host.Parallel(len(trail), 64*slime.Grain, func(from, to int) {
		for i := from; i < to; i++ {
			visits[i] = slime.Remembered(visits[i], min(s.Visits[i], rules.MostRemembered)<<rules.RememberedFraction)
			trail[i] = slime.Remembered(trail[i], result[i])
		}
	})
}
