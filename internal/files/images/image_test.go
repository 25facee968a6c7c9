package images_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

var page = image.Rect(0, 0, 48, 32)

// marked puts a block near the top left of a page.
func marked(t *testing.T, picture draw.Image, ground, ink color.Color) []byte {
	t.Helper()
	draw.Draw(picture, page, image.NewUniform(ground), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(8, 8, 16, 16), image.NewUniform(ink), image.Point{}, draw.Src)
	var file bytes.Buffer
	testkit.OK(t, png.Encode(&file, picture))
	return file.Bytes()
}

func load(t *testing.T, file []byte) (*scene.Grid, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my é.PNG")
	testkit.OK(t, os.WriteFile(path, file, 0o666))
	return images.Load(path, scene.ReadAuto)
}

// block returns the corner and the area of what is strong in a mask.
func block(g *scene.Grid) (x, y, area int) {
	strong := func(v byte) bool { return v >= 128 }
	first := slices.IndexFunc(g.Data, strong)
	return first % g.Width, first / g.Width, len(g.Data) - len(slices.DeleteFunc(slices.Clone(g.Data), strong))
}

func TestEveryKindOfImageGivesTheSameMask(t *testing.T) {
	for name, file := range map[string][]byte{
		"grey":           marked(t, image.NewGray(page), color.White, color.Black),
		"16-bit":         marked(t, image.NewRGBA64(page), color.Black, color.White),
		"palette":        marked(t, image.NewPaletted(page, color.Palette{color.White, color.Black}), color.White, color.Black),
		"black on clear": marked(t, image.NewNRGBA(page), color.Transparent, color.Black),
		"white on clear": marked(t, image.NewNRGBA64(page), color.Transparent, color.White),
	} {
		grid, err := load(t, file)
		testkit.OK(t, err)
		if x, y, area := block(grid); x != 8 || y != 8 || area != 64 {
			t.Errorf("%s: %d cells from (%d, %d)", name, area, x, y)
		}
	}
}

func TestEXIFOrientationIsFollowed(t *testing.T) {
	picture := image.NewGray(page)
	marked(t, picture, color.White, color.Black)
	var plain bytes.Buffer
	testkit.OK(t, jpeg.Encode(&plain, picture, nil))
	for i, want := range [][3]int{{48, 8, 8}, {48, 32, 8}, {48, 32, 16}, {48, 8, 16}, {32, 8, 8}, {32, 16, 8}, {32, 16, 32}, {32, 8, 32}} {
		exif := append([]byte("\xff\xe1\x00\x1eExif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"), byte(i+1), 0, 0, 0)
		grid, err := load(t, slices.Concat(plain.Bytes()[:2], exif, plain.Bytes()[2:]))
		testkit.OK(t, err)
		if x, y, _ := block(grid); [3]int{grid.Width, x, y} != want {
			t.Errorf("orientation %d: %d wide, with the block at (%d, %d)", i+1, grid.Width, x, y)
		}
	}
}

func TestBadImagesAreRefused(t *testing.T) {
	file := marked(t, image.NewGray(page), color.White, color.Black)
	_, err := load(t, file[:len(file)-20])
	testkit.Refused(t, err, "damaged")
	_, err = load(t, []byte("Dear diary"))
	testkit.Refused(t, err, "not an image that throng reads", "WebP")

	binary.BigEndian.PutUint64(file[16:], (20_000<<32)|20_000)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	_, err = load(t, file)
	testkit.Refused(t, err, "20000×20000, over the limit of 128 megapixels")
}

func loadJPEGPlan(t *testing.T, picture image.Image, quality int) *scene.Grid {
	t.Helper()
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "plan.jpg")
	testkit.OK(t, jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}))
	testkit.OK(t, os.WriteFile(path, file.Bytes(), 0o666))
	plan, err := images.LoadPlan(path, 0)
	testkit.OK(t, err)
	return plan
}

func TestJPEGPlanKeepsItsWallsAndGainsNone(t *testing.T) {
	for _, paint := range []color.RGBA{{63, 72, 204, 255}, {0, 0, 255, 255}, {0, 162, 232, 255}, {34, 177, 76, 255}, {0, 128, 0, 255}, {0, 255, 0, 255},
		{56, 118, 29, 255}, {25, 107, 36, 255}, {39, 78, 19, 255}, {182, 215, 168, 255}, {31, 56, 100, 255}} {
		for _, quality := range []int{60, 75, 90} {
			picture, wall := image.NewRGBA(page), image.Rect(31, 0, 34, 32)
			draw.Draw(picture, page, image.White, image.Point{}, draw.Src)
			draw.Draw(picture, image.Rect(7, 5, 31, 27), image.NewUniform(paint), image.Point{}, draw.Src)
			draw.Draw(picture, wall, image.Black, image.Point{}, draw.Src)
			plan := loadJPEGPlan(t, picture, quality)

			want, other := byte(scene.PlanExit), byte(scene.PlanStart)
			if paint.B > paint.G {
				want, other = other, want
			}
			for row := range slices.Chunk(plan.Data, plan.Width) {
				if slices.Contains(row[:30], scene.PlanWall) || row[32] != scene.PlanWall || slices.Contains(row, other) || plan.Data[16*48+16] != want {
					t.Errorf("%v at quality %d has the row %v", paint, quality, row)
					break
				}
			}
		}
	}
}

func TestDullPatchesAreJudgedByTheirHueAndGreysNever(t *testing.T) {
	for paint, want := range map[color.RGBA]byte{
		{55, 86, 35, 255}: scene.PlanExit, {182, 215, 168, 255}: scene.PlanExit, {31, 56, 100, 255}: scene.PlanStart,
		{52, 73, 94, 255}: scene.PlanWall, {90, 104, 90, 255}: scene.PlanWall, {200, 215, 200, 255}: scene.PlanFloor,
	} {
		picture := image.NewRGBA(page)
		marked(t, picture, color.White, paint)
		if got := loadJPEGPlan(t, picture, 90).Data[12*48+12] & scene.PlanKind; got != want {
			t.Errorf("%v is of kind %d, want %d", paint, got, want)
		}
	}
}

func TestBlueOnAYellowFloorMakesNoExit(t *testing.T) {
	green := color.RGBA{34, 177, 76, 255}
	for _, floor := range []color.RGBA{{255, 242, 0, 255}, {255, 255, 153, 255}, {239, 228, 176, 255}} {
		for _, blue := range []color.RGBA{{0, 162, 232, 255}, {63, 72, 204, 255}, {0, 0, 255, 255}} {
			for _, quality := range []int{60, 75, 90, 100} {
				picture := image.NewRGBA(page)
				draw.Draw(picture, page, image.NewUniform(floor), image.Point{}, draw.Src)
				// The top edge of the blue fades along its length, as a slanted one does, and the exit touches it.
				for x := 5; x < 37; x++ {
					draw.DrawMask(picture, image.Rect(x, 6, x+1, 7), image.NewUniform(blue), image.Point{}, image.NewUniform(color.Alpha{uint8(8 * (x - 5))}), image.Point{}, draw.Over)
				}
				draw.Draw(picture, image.Rect(5, 7, 37, 25), image.NewUniform(blue), image.Point{}, draw.Src)
				draw.Draw(picture, image.Rect(37, 12, 45, 20), image.NewUniform(green), image.Point{}, draw.Src)
				plan := loadJPEGPlan(t, picture, quality)
				for i, kind := range plan.Data {
					if at := image.Pt(i%plan.Width, i/plan.Width); kind == scene.PlanExit && !at.In(image.Rect(33, 8, 48, 24)) || at == image.Pt(40, 15) && kind != scene.PlanExit {
						t.Errorf("%v on %v at quality %d has kind %d at %v", blue, floor, quality, kind, at)
						break
					}
				}
			}
		}
	}
}
