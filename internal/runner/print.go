package runner

import (
	"errors"
	"image"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
)

// Print says how a picture goes into a file.
type Print struct {
	Size scene.Screen
	// Depth is the bits in each channel. Zero means 8.
	Depth int
	// DPI, unless it is zero, is the pixels to an inch of paper.
	DPI float64
}

// CheckDepth refuses a Depth that cannot be drawn. The error follows the name that the user gave it by.
func CheckDepth(bits int) error {
	if bits != 8 && bits != 16 {
		return errors.New("must be 8 or 16 bits to a channel")
	}
	return nil
}

// CheckDPI does the same for a DPI.
func CheckDPI(dpi float64) error {
	if !(dpi >= 1 && dpi <= 100_000) {
		return errors.New("must be from 1 to 100,000 pixels to an inch, such as 300")
	}
	return nil
}

// print is Picture at either depth.
func (r *Runner) print(p Print) (image.Image, error) {
	if p.Depth != 16 {
		return r.Picture(p.Size)
	}
	if err := r.checkPicture(p.Size); err != nil {
		return nil, err
	}
	target := r.Device.NewTarget(p.Size.Width, p.Size.Height, device.Deep)
	defer target.Close()
	if err := r.Draw(target, true); err != nil {
		return nil, err
	}
	return target.ReadDeep(), r.Device.Err()
}
