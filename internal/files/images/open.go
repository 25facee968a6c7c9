package images

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"

	"github.com/bep/imagemeta"

	"github.com/throng/throng/internal/msg"
)

const maxPixels = 128_000_000

// open decodes an image by its content, once its header has shown that it is within the limit.
func open(path string) (picture image.RGBA64Image, orientation int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, cannotRead("image", path, err)
	}
	defer file.Close()
	defer survive(path, &err)
	fromStart := func() *io.SectionReader { return io.NewSectionReader(file, 0, 1<<62) }
	start, err := io.ReadAll(io.LimitReader(fromStart(), MagicBytes))
	if err != nil {
		return nil, 0, cannotRead("image", path, err)
	}
	f := formatOf(start)
	switch {
	case f.name == "":
		return nil, 0, msg.Inputf("%s is not an image that throng reads, which are %s; save it as one of those", path, formatsRead)
	case f.decode == nil:
		return nil, 0, msg.Inputf("%s is %s, and throng reads only %s; save it as one of those", path, f.name, formatsRead)
	}
	lacking := func(feature string) error {
		return msg.Inputf("%s is %s with %s, which throng cannot decode; open it in a paint program, and save it as a PNG", path, f.name, feature)
	}

	header, err := f.header(fromStart())
	if err == nil && float64(header.Width)*float64(header.Height) > maxPixels {
		return nil, 0, msg.Inputf("%s is %d×%d, over the limit of 128 megapixels; save a smaller copy", path, header.Width, header.Height)
	}
	tags := readTags(fromStart(), f.exif)
	if feature := tiffMisreads(tags); feature != "" && f.exif == imagemeta.TIFF {
		return nil, 0, lacking(feature)
	}
	if err == nil && min(header.Width, header.Height) < 1 {
		err = errors.New("it has no pixels")
	}
	var decoded image.Image
	if err == nil {
		decoded, err = f.decode(fromStart())
	}
	if err == nil {
		return decoded.(image.RGBA64Image), tags.orientation(), nil // as every decoder's pictures are
	}
	if f.lacks != nil {
		if feature := f.lacks(fromStart(), err); feature != "" {
			return nil, 0, lacking(feature)
		}
	}
	return nil, 0, damaged(path, err)
}

func cannotRead(what, path string, err error) error {
	return msg.Inputf("cannot read the %s %s: %w; a path is relative to the scene file", what, path, msg.Cause(err))
}

// survive is deferred round a decoder, and turns its panic at a damaged file into an error that names the file.
func survive(path string, err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(path, fmt.Errorf("%v", cause))
	}
}

func damaged(path string, cause error) error {
	return msg.Inputf("%s is damaged (%w); save it again", path, cause)
}
