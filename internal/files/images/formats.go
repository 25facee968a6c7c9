package images

import (
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"regexp"

	"github.com/bep/imagemeta"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// format is one kind of picture. Its decoder is named here, so that nothing that a program registers with package image can replace it.
type format struct {
	name string // with its article
	// magic matches the start of such a file, with each byte taken as a character.
	magic *regexp.Regexp
	// header and decode are nil for a format that is only recognised.
	header func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// exif is how the library knows a format that can have an orientation.
	exif imagemeta.ImageFormat
	// lacks, if set, names the feature of a sound file for which its decoder gave an error, and is "" for a damaged file.
	lacks func(file io.ReadSeeker, err error) string
}

const formatsRead = "PNG, JPEG, WebP, TIFF, BMP, GIF, PGM, PBM and PPM"

func magic(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?s)^(?:` + pattern + `)`) }

var formats = []format{
	{"a PNG", magic(`\x89PNG\r\n\x1a\n`), png.DecodeConfig, png.Decode, imagemeta.PNG, nil},
	{"a JPEG", magic(`\xff\xd8`), jpeg.DecodeConfig, jpeg.Decode, imagemeta.JPEG, jpegLacks},
	{"a WebP", magic(`RIFF....WEBP`), webp.DecodeConfig, decodeWebP, imagemeta.WebP, webpLacks},
	{"a TIFF", magic(`II\*\x00|MM\x00\*`), tiff.DecodeConfig, tiff.Decode, imagemeta.TIFF, tiffLacks},
	{name: "a BMP", magic: magic(`BM.{13}\x00{3}`), header: bmp.DecodeConfig, decode: bmp.Decode, lacks: bmpLacks},
	{name: "a GIF", magic: magic(`GIF8[79]a`), header: gif.DecodeConfig, decode: decodeGIF},
	{name: "a PBM", magic: magic(`P[14]\s+[#\d]`), header: pnmConfig, decode: decodePNM},
	{name: "a PGM", magic: magic(`P[25]\s+[#\d]`), header: pnmConfig, decode: decodePNM},
	{name: "a PPM", magic: magic(`P[36]\s+[#\d]`), header: pnmConfig, decode: decodePNM},

	{name: "an AVIF", magic: magic(`....ftyp(....){0,6}avi[fs]`)},
	{name: "a HEIC", magic: magic(`....ftyp(hei.|hev.|m[is]f1)`)},
	{name: "an SVG", magic: magic(`(\xef\xbb\xbf)?\s*(<[?!].*)?<(!DOCTYPE )?svg`)},
	{name: "a PDF", magic: magic(`%PDF-`)},
	{name: "a JPEG XL", magic: magic(`\xff\x0a|\x00\x00\x00\x0cJXL `)},
	{name: "a JPEG 2000", magic: magic(`\xff\x4f\xff\x51|\x00\x00\x00\x0cjP  `)},
	{name: "a BigTIFF", magic: magic(`II\+\x00|MM\x00\+`)},
	{name: "a Photoshop file", magic: magic(`8BPS\x00`)},
}

// MagicBytes is how much of a file's start tells its format.
const MagicBytes = 512

// Identify says what picture a file is by its start, as in "a JPEG", and whether that format is read. The name is "" for any other file.
func Identify(start []byte) (name string, usable bool) {
	f := formatOf(start)
	return f.name, f.decode != nil
}

func formatOf(start []byte) format {
	characters := make([]rune, len(start))
	for i, b := range start {
		characters[i] = rune(b)
	}
	for _, f := range formats {
		if f.magic.MatchString(string(characters)) {
			return f
		}
	}
	return format{}
}
