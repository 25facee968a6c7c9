package images

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP widens a lossy picture's levels. It stores black as 16 and white as 235, where image.YCbCr means 0 and 255.
func decodeWebP(r io.Reader) (image.Image, error) {
	picture, err := webp.Decode(r)
	lossy, _ := picture.(*image.YCbCr)
	if withAlpha, ok := picture.(*image.NYCbCrA); ok {
		lossy = &withAlpha.YCbCr
	}
	if lossy != nil {
		widen(lossy.Y, 16, 235)
		widen(lossy.Cb, 16, 240)
		widen(lossy.Cr, 16, 240)
	}
	return picture, err
}

func widen(levels []byte, low, high int) {
	for i, level := range levels {
		levels[i] = byte(((min(max(int(level), low), high)-low)*255 + (high-low)/2) / (high - low))
	}
}

// decodeGIF returns the first frame, in its place on a clear page if it does not fill the page.
func decodeGIF(r io.Reader) (image.Image, error) {
	var start bytes.Buffer
	header, err := gif.DecodeConfig(io.TeeReader(r, &start))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(io.MultiReader(&start, r))
	whole := image.Rect(0, 0, header.Width, header.Height)
	if err != nil || frame.Bounds() == whole {
		return frame, err
	}
	page := image.NewRGBA(whole)
	draw.Draw(page, whole, frame, image.Point{}, draw.Src)
	return page, nil
}
