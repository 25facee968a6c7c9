package main

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func TestKilledSweepGoesOnFromWhereItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	const sweep = "throng sweep flock --backend cpu --agents 60 --vary species.noise=0,1 --seeds 100 --steps 100 -o "
	rows := func() int {
		text, _ := os.ReadFile("killed.csv")
		return bytes.Count(text, []byte("\n")) - 1
	}
	p := launch(t, sweep+"killed.csv")
	eventually(t, "a row", func() bool { return rows() > 0 })
	testkit.OK(t, p.Process.Kill())
	_ = p.Wait()
	run(t, sweep+"killed.csv", fmt.Sprintf("killed.csv has %d of its 200 runs already", rows()))
	run(t, sweep+"whole.csv")
	run(t, "cmp killed.csv whole.csv")
}
