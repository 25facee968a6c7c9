package throng_test

import (
	"flag"
	"os"
	"testing"
)

// TestMain skips the examples that need OpenGL, since they cannot call gputest.Need.
func TestMain(m *testing.M) {
	if os.Getenv("THRONG_SKIP_GPU") != "" {
		must(flag.Set("test.skip", "^Example(Simulation_Hash|Verify)?$"))
	}
	m.Run()
}
