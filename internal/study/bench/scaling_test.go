package bench_test

import (
	"testing"
	"time"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// BenchmarkTenTimesTheAgents does the same steps of a small world and of one with ten times its agents and its room.
// They take turns, so that a machine whose speed wanders is as slow for the one as for the other.
func BenchmarkTenTimesTheAgents(b *testing.B) {
	const (
		slime   = "model = 'physarum'"
		strands = "model = 'strands'\nworld.iterations = 6\n[[species]]\nradius = 1.5\nvision = 8\npersonal_space = 6"
	)
	type world struct{ agents, size string }
	for _, c := range []struct {
		name, scene  string
		small, large world
	}{
		{"physarum", slime, world{"500000", "1328x747"}, world{"5000000", "4200x2362"}},
		{"volume to 1M", slime, world{"104858", "128x128x102"}, world{"1048576", "256x256x256"}},
		{"volume to 2M", slime, world{"204800", "128x160x160"}, world{"2048000", "320x320x320"}},
		{"volume to 5M", slime, world{"512000", "192x208x205"}, world{"5120000", "448x428x427"}},
		{"boids", "model = 'boids'", world{"40000", "2500x2500"}, world{"400000", "7906x7906"}},
		{"strands", strands, world{"2000", "300x300x300"}, world{"20000", "646x646x646"}},
		{"crowd", "model = 'crowd'\nexit = [{ at = [0, 0], radius = 3 }]", world{"3000", "55x55"}, world{"30000", "174x174"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := gputest.Device(b)
			d.Unwatched = true
			var runs []*runner.Runner
			for _, w := range []world{c.small, c.large} {
				runs = append(runs, gputest.Start(b, d, testkit.Script(b, c.scene, "world.size="+w.size, "species.agents="+w.agents), 32))
			}
			var took [2]time.Duration
			for b.Loop() {
				for turn := range 2 * 32 {
					// The first step of a turn only brings the world back into the cache.
					testkit.OK(b, runs[turn%2].Advance())
					d.Finish()
					began := time.Now()
					testkit.OK(b, runs[turn%2].Run(b.Context(), "", 4))
					d.Finish()
					took[turn%2] += time.Since(began)
				}
			}
			b.ReportMetric(took[0].Seconds()*1000/float64(128*b.N), "small-ms")
			b.ReportMetric(took[1].Seconds()*1000/float64(128*b.N), "large-ms")
			b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "large/small")
		})
	}
}
