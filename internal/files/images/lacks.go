package images

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image/jpeg"
	"io"
	"strings"

	"github.com/bep/imagemeta"
	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

// jpegLacks looks at the frame's header, since the decoder says only "unknown marker" of most that it lacks.
func jpegLacks(file io.ReadSeeker, err error) string {
	const firstFrame, huffmanTables, arithmeticTables, lastFrame, hierarchy, jpegLS = 0xffc0, 0xffc4, 0xffcc, 0xffcf, 0xffde, 0xfff7
	unsupported, ok := errors.AsType[jpeg.UnsupportedError](err)
	if !ok {
		return ""
	}
	r := bufio.NewReader(file)
	_, _ = r.Discard(2) // a short file fails the next read
	for {
		var segment struct {
			Marker, Length uint16
			Bits           uint8 // in a frame's header
		}
		if binary.Read(r, binary.BigEndian, &segment) != nil || segment.Marker < firstFrame {
			return ""
		}
		switch m := segment.Marker; {
		case m == hierarchy:
			return "hierarchical coding"
		case m == jpegLS:
			return "JPEG-LS coding"
		case m == arithmeticTables:
			return "arithmetic coding"
		case m == huffmanTables || m > lastFrame:
			_, _ = r.Discard(int(segment.Length) - 3)
		case m&3 == 3:
			return "lossless coding"
		case m&8 != 0:
			return "arithmetic coding"
		case m&4 != 0:
			return "hierarchical coding"
		case segment.Bits != 8:
			return fmt.Sprintf("%d bits to a sample", segment.Bits)
		case strings.Contains(string(unsupported), "subsampling"):
			return "an unusual subsampling of its colours"
		case unsupported == "number of components" || strings.Contains(string(unsupported), "4-component"):
			return "channels other than grey, RGB or Adobe's CMYK"
		default:
			return ""
		}
	}
}

func webpLacks(file io.ReadSeeker, _ error) string {
	const flags, animated = 20, 2
	start := make([]byte, flags+1)
	if _, err := io.ReadFull(file, start); err == nil && string(start[12:16]) == "VP8X" && start[flags]&animated != 0 {
		return "animation"
	}
	return ""
}

// Values of a TIFF's tag Compression.
const group3, group4, oldJPEG, newJPEG = 3, 4, 6, 7

func tiffLacks(file io.ReadSeeker, err error) string {
	switch readTags(file, imagemeta.TIFF)["Compression"] {
	case group3: // the decoder knows one of its forms, and takes the others for damage
		return "Group 3 fax compression"
	case oldJPEG, newJPEG:
		return "JPEG compression"
	}
	if feature, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return "an unusual encoding (" + string(feature) + ")"
	}
	return ""
}

// tiffMisreads names a feature that the decoder would ignore, and so give a wrong picture.
func tiffMisreads(t tags) string {
	switch {
	case t["PlanarConfiguration"] == 2 && t["SamplesPerPixel"] > 1:
		return "its colours in separate planes"
	case t["FillOrder"] == 2 && t["Compression"] != group3 && t["Compression"] != group4:
		return "its bits in reverse order"
	}
	return ""
}

func bmpLacks(_ io.ReadSeeker, err error) string {
	if errors.Is(err, bmp.ErrUnsupported) {
		return "compression, 16-bit colour or an unusual header"
	}
	return ""
}
