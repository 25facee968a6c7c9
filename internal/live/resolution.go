package live

import (
	"math"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
)

// fewestPixels bounds the shorter side of a picture at a lower resolution.
const fewestPixels = 360

// resolution draws a picture with fewer pixels than its window has.
type resolution struct {
	everyPixel bool // the user will have no fewer
	shown      int  // the level of the picture on the screen
	small      *device.Target
	enlarger   *draw.Overlay
}

func (r *resolution) precompile(d *device.Device) {
	large := d.NewTarget(2, 2, device.Bytes)
	defer large.Close()
	r.small = d.NewTarget(1, 1, device.Bytes)
	d.Precompile(func() { r.enlarger.Enlarge(large, r.small) })
}

func (r *resolution) close() {
	r.small.Close()
	r.enlarger.Close()
}

// levels is how many of the shares the window may use. A film needs every pixel, and the window then shows those.
func (l *loop) levels() int {
	side, levels := float64(min(l.screen.Pixels.Width, l.screen.Pixels.Height)), 1
	for !l.resolution.everyPixel && l.recorder.film == nil && levels < len(shares) && math.Round(side*shares[levels]) >= fewestPixels {
		levels++
	}
	return levels
}

// level is that of the next picture. A paused show has time for every pixel.
func (l *loop) level() int {
	if l.clock.paused {
		return 0
	}
	return l.slow.governor.level
}

// drawAt fills a target with the picture.
func (l *loop) drawAt(level int, target *device.Target) {
	if level == 0 {
		l.fail(l.run.Glance(target, false))
		return
	}
	r, side := &l.resolution, func(pixels int) int { return int(math.Round(float64(pixels) * shares[level])) }
	r.small = l.run.Device.Reuse(r.small, side(target.Width), side(target.Height), device.Bytes)
	l.fail(l.run.Glance(r.small, false))
	r.enlarger.Enlarge(target, r.small)
}

func (l *loop) toggleEveryPixel() {
	if l.resolution.everyPixel = !l.resolution.everyPixel; l.resolution.everyPixel {
		l.notices.show("drawing every pixel, however slow that is")
	} else {
		l.notices.show("drawing fewer pixels, if that helps to keep up")
	}
}
