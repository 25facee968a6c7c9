package images_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/images"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// encoded has ffmpeg write a marked page. Its options end with the file's name.
func encoded(t *testing.T, options string) []byte {
	t.Helper()
	stagetest.Need(t, "ffmpeg")
	words := strings.Fields("-v error -f png_pipe -i - " + options)
	ffmpeg := exec.CommandContext(t.Context(), "ffmpeg", words...)
	ffmpeg.Dir, ffmpeg.Stdin = t.TempDir(), bytes.NewReader(marked(t, image.NewRGBA(page), color.White, color.Black))
	if said, err := ffmpeg.CombinedOutput(); err != nil {
		t.Fatalf("ffmpeg %s: %v\n%s", options, err, said)
	}
	file, err := os.ReadFile(filepath.Join(ffmpeg.Dir, words[len(words)-1]))
	testkit.OK(t, err)
	return file
}

// directory is the start of a TIFF, which EXIF also is. It takes each tag's number and then its value.
func directory(fields ...uint16) []byte {
	words := []uint16{0x4949, 42, 8, 0, uint16(len(fields) / 2)}
	for field := range slices.Chunk(fields, 2) {
		words = append(words, field[0], 3, 1, 0, field[1], 0)
	}
	file, _ := binary.Append(nil, binary.LittleEndian, append(words, 0, 0))
	return file
}

// greyTIFF is a marked page with more tags, whose pixels are plain whatever its compression claims.
func greyTIFF(t *testing.T, compression uint16, more ...uint16) []byte {
	t.Helper()
	const start = 200
	picture := image.NewGray(page)
	marked(t, picture, color.White, color.Black)
	fields := slices.Concat([]uint16{256, 48, 257, 32, 258, 8, 259, compression, 262, 1, 273, start, 279, 48 * 32}, more)
	sorted := slices.SortedFunc(slices.Chunk(fields, 2), slices.Compare)
	file := directory(slices.Concat(sorted...)...)
	return slices.Concat(file, make([]byte, start-len(file)), picture.Pix)
}

func TestEveryFormatIsKnownByItsContent(t *testing.T) {
	for _, options := range []string{
		"-lossless 1 a.webp", "-quality 95 a.webp", "a.tiff", "-pix_fmt monob -compression_algo lzw a.tiff", "-pix_fmt gray16le -compression_algo deflate a.tiff",
		"a.bmp", "-pix_fmt bgra a.bmp", "-pix_fmt gray a.bmp", "-pix_fmt gray a.gif", "a.pgm", "-pix_fmt gray16be a.pgm", "a.pbm", "a.ppm",
	} {
		file := encoded(t, options)
		grid, err := load(t, file)
		testkit.OK(t, err)
		// Black and white must be whole, which in a lossy WebP they are not until its levels are widened.
		if x, y, area := block(grid); x != 8 || y != 8 || area != 64 || grid.Data[12*48+12] < 252 || grid.Data[28*48+40] > 3 {
			t.Errorf("%s: %d cells from (%d, %d), of %d on %d", options, area, x, y, grid.Data[12*48+12], grid.Data[28*48+40])
		}
		_, err = load(t, file[:len(file)/2])
		testkit.Refused(t, err, "damaged")
	}
}

func TestNetpbmLevelsAreExact(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map")
	for file, want := range map[string][]byte{
		"P5\n# CREATOR: map_saver 0.050 m/pix\n2 2\n255\n\n \xcd\xfe": {10, 32, 205, 254},
		"P5 2 2 255 #\t\r\x00":                          {'#', 9, 13, 0},
		"P5 2 2 1000\n\x00\x00\x00\xc8\x03\x20\x03\xe8": {0, 51, 204, 255},
		"P2\r\n2 2 # wide, high\r\n15\r\n0  3\r\n12 15": {0, 51, 204, 255},
		"P1\n2 2\n1001":                                 {0, 255, 255, 0},
		"P4\n2 2\n\x80\x40":                             {0, 255, 255, 0},
		"P3 2 2 1 0 0 0 1 0 0 0 1 0 1 1 1\n":            {0, 53, 182, 255},
	} {
		testkit.OK(t, os.WriteFile(path, []byte(file), 0o666))
		grid, err := images.Load(path, scene.ReadBright)
		if testkit.OK(t, err); grid.Width != 2 || !bytes.Equal(grid.Data, want) {
			t.Errorf("%q is %v, want %v", file, grid.Data, want)
		}
	}
	for file, want := range map[string]string{
		"P2 2 1 15 3 16": "out of its range", "P2 2 1 15 3 x": "a letter", "P5 1 1 0 \x00": "from 1 to 65535", "P5 0 0 255 ": "no pixels",
		"P5 9000 9000 255 ": "unexpected EOF", "P5 99999999999999999999 9 255 ": "over the limit",
	} {
		_, err := load(t, []byte(file))
		testkit.Refused(t, err, want)
	}
}

func TestGIFIsItsFirstFrameInItsPlace(t *testing.T) {
	black := color.Palette{color.Black, color.White}
	var file bytes.Buffer
	testkit.OK(t, gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{image.NewPaletted(image.Rect(8, 8, 16, 16), black), image.NewPaletted(page, black)},
		Delay: []int{1, 1}, Config: image.Config{Width: 48, Height: 32},
	}))
	grid, err := load(t, file.Bytes())
	testkit.OK(t, err)
	if x, y, area := block(grid); grid.Width != 48 || x != 8 || y != 8 || area != 64 {
		t.Errorf("%d wide, with %d cells from (%d, %d)", grid.Width, area, x, y)
	}
}

func TestEveryFormatWithEXIFIsTurned(t *testing.T) {
	const orientation, clockwise = 274, 6
	exif := directory(orientation, clockwise)
	riff := func(kind string, data []byte) []byte {
		return append(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(data))), data...)
	}
	png, chunk := marked(t, image.NewGray(page), color.White, color.Black), append([]byte("eXIf"), exif...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	for name, file := range map[string][]byte{
		"PNG":  slices.Concat(png[:33], []byte{0, 0, 0, byte(len(exif))}, chunk, png[33:]),
		"TIFF": greyTIFF(t, 1, orientation, clockwise),
		"WebP": riff("RIFF", slices.Concat([]byte("WEBP"), riff("VP8X", []byte{8, 0, 0, 0, 47, 0, 0, 31, 0, 0}), encoded(t, "-lossless 1 a.webp")[12:], riff("EXIF", exif))),
	} {
		grid, err := load(t, file)
		testkit.OK(t, err)
		if x, y, _ := block(grid); grid.Width != 32 || x != 16 || y != 8 {
			t.Errorf("%s: %d wide, with the block at (%d, %d)", name, grid.Width, x, y)
		}
	}
}

func TestSoundFilesAreNotCalledDamaged(t *testing.T) {
	var plain bytes.Buffer
	testkit.OK(t, jpeg.Encode(&plain, image.NewRGBA(page), nil))
	// altered changes one byte of a JPEG's frame header.
	altered := func(at int, to byte) []byte {
		file := slices.Clone(plain.Bytes())
		file[bytes.Index(file, []byte{0xff, 0xc0})+at] = to
		return file
	}
	for want, file := range map[string][]byte{
		"a JPEG with arithmetic coding":       altered(1, 0xc9),
		"a JPEG with 12 bits":                 altered(4, 12),
		"a JPEG with an unusual subsampling":  altered(11, 0x31),
		"a JPEG with lossless coding":         encoded(t, "-c:v ljpeg -strict -1 a.jpg"),
		"a JPEG with JPEG-LS coding":          encoded(t, "-c:v jpegls a.jpg"),
		"a WebP with animation":               encoded(t, "-vf loop=1:1,negate=enable=n -c:v libwebp_anim a.webp"),
		"a BMP with compression, 16-bit":      encoded(t, "-pix_fmt rgb565le a.bmp"),
		"a TIFF with JPEG compression":        greyTIFF(t, 7),
		"a TIFF with Group 3":                 greyTIFF(t, 3),
		"a TIFF with an unusual encoding":     greyTIFF(t, 50000),
		"a TIFF with its bits in reverse":     greyTIFF(t, 1, 266, 2),
		"a TIFF with its colours in separate": greyTIFF(t, 1, 277, 3, 284, 2),
		"a HEIC":                              []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"),
		"an AVIF":                             []byte("\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1avif"),
		"an SVG":                              []byte("<?xml version=\"1.0\"?>\n<svg/>"),
		"a PDF":                               []byte("%PDF-1.7\n"),
	} {
		_, err := load(t, file)
		testkit.Refused(t, err, "is "+want, "save it as")
	}
	_, err := load(t, plain.Bytes()[:plain.Len()-20])
	testkit.Refused(t, err, "damaged")
}

func TestPlanWiderThanATakeHoldsIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.pgm")
	testkit.OK(t, os.WriteFile(path, append([]byte("P5 65537 1 255 "), make([]byte, 65537)...), 0o666))
	_, err := images.LoadPlan(path, 0)
	testkit.Refused(t, err, "at most 65,536 pixels")
}
