package images

import (
	"io"

	"github.com/bep/imagemeta"
)

// tags is what a picture's EXIF says about its pixels.
type tags struct {
	orientation int  // from 1 to 8
	planar      bool // a TIFF has each colour apart, which its decoder would misread
}

// readTags takes what it can from a file. Damage to its EXIF does not spoil a picture.
func readTags(file io.ReadSeeker, format imagemeta.ImageFormat) tags {
	orientation, planes, samples := 1, 1, 1
	field := func(tag imagemeta.TagInfo) *int {
		switch {
		case tag.Namespace != "IFD0":
		case tag.Tag == "Orientation":
			return &orientation
		case tag.Tag == "PlanarConfiguration":
			return &planes
		case tag.Tag == "SamplesPerPixel":
			return &samples
		}
		return nil
	}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return field(tag) != nil },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				*field(tag) = int(value)
			case uint32:
				*field(tag) = int(value)
			}
			return nil
		},
	})
	if orientation < 1 || orientation > 8 {
		orientation = 1
	}
	return tags{orientation, format == imagemeta.TIFF && planes == 2 && samples > 1}
}
