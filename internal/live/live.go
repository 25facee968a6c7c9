package live

import (
	"context"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/video"
	"github.com/throng/throng/internal/window"
	"time"
)

type Options struct {
	Name, Take, Watch string
	Screen            scene.Screen
	Steps             int64
	Cycle             time.Duration
	Film              video.Spec
	Reload            func() (*studio.Show, error)
	Say               func(string)
}

func Play(context.Context, *window.Window, *studio.Studio, Options) error { return nil }
