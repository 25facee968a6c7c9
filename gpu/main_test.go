package gpu_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit/gputest"
)

func TestMain(m *testing.M) { gputest.Examples(m) }
