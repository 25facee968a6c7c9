package files_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/testkit"
)

// halfNoise fills the top of a picture with noise, and the rest with one colour.
func halfNoise(picture draw.Image, opaque bool) image.Image {
	dice, size := rand.New(rand.NewPCG(1, 2)), picture.Bounds().Size()
	for i := range size.X * size.Y {
		n := uint64(0x1234_5678_9abc_def0)
		if i < size.X*size.Y/2 {
			n = dice.Uint64()
		}
		if opaque {
			n |= 0xffff
		}
		picture.Set(i%size.X, i/size.X, color.NRGBA64{uint16(n >> 48), uint16(n >> 32), uint16(n >> 16), uint16(n)})
	}
	return picture
}

func quickly(t testing.TB, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	testkit.OK(t, files.EncodeQuickly(&file, picture))
	return file.Bytes()
}

func TestFramesDecodeToTheirPixels(t *testing.T) {
	for _, size := range []image.Rectangle{image.Rect(0, 0, 1, 1), image.Rect(0, 0, 7, 3), image.Rect(0, 0, 301, 640)} {
		for _, opaque := range []bool{true, false} {
			for _, want := range []image.Image{halfNoise(image.NewNRGBA(size), opaque), halfNoise(image.NewNRGBA64(size), opaque)} {
				got, err := png.Decode(bytes.NewReader(quickly(t, want)))
				testkit.OK(t, err)
				for i := range size.Dx() * size.Dy() {
					if x, y := i%size.Dx(), i/size.Dx(); got.Bounds() != size || want.ColorModel().Convert(got.At(x, y)) != want.At(x, y) {
						t.Fatalf("a %T of %v has %v at %d,%d, not %v", want, size, got.At(x, y), x, y, want.At(x, y))
					}
				}
			}
		}
	}
}

func TestFramesAreSmallAndTheSameOnAnyCores(t *testing.T) {
	const side = 1024
	picture := halfNoise(image.NewNRGBA(image.Rect(0, 0, side, side)), true)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := quickly(t, picture)
	if runtime.GOMAXPROCS(5); !bytes.Equal(one, quickly(t, picture)) {
		t.Error("five cores write another file than one does")
	}
	if noise := 3 * side * side / 2; len(one) > noise*103/100 {
		t.Errorf("%d bytes of noise and one flat colour take %d", noise, len(one))
	}
}
