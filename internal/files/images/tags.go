package images

import (
	"io"
	"slices"

	"github.com/bep/imagemeta"
)

// tags is the whole numbers that a picture's EXIF has for it, by their names.
type tags map[string]int

// The other tags are passed over, so that a broken value in one cannot hide these.
var tagsUsed = []string{"Orientation", "Compression", "FillOrder", "PlanarConfiguration", "SamplesPerPixel"}

// readTags takes what it can from a file. Damage to its EXIF does not spoil a picture.
func readTags(file io.ReadSeeker, format imagemeta.ImageFormat) tags {
	found := tags{}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && slices.Contains(tagsUsed, tag.Tag) },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				found[tag.Tag] = int(value)
			case uint32:
				found[tag.Tag] = int(value)
			}
			return nil
		},
	})
	return found
}

// orientation is from 1 to 8.
func (t tags) orientation() int {
	if o := t["Orientation"]; o >= 1 && o <= 8 {
		return o
	}
	return 1
}
