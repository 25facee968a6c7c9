package files

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"slices"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

var (
	pngMagic = []byte("\x89PNG\r\n\x1a\n")
	// scriptChunk opens an iTXt chunk: its keyword, the flags for zlib, and no language or translation.
	scriptChunk = []byte("throng\x00\x01\x00\x00\x00")
)

const partChunk = "thRg"

func writeSnapshotPNG(w io.Writer, s *Snapshot) error {
	origin, encode := s.Origin, png.Encode
	if origin == nil {
		origin = Carrying(s.Script)
	}
	if s.InSequence {
		encode = encodeQuickly
	}
	return writePNG(w, s.Picture, origin, encode, resolutionChunk(s.DPI))
}

// resolutionChunk says how large a picture is on paper, in whole pixels to the metre. For zero there is none.
func resolutionChunk(dpi float64) []byte {
	const metresInAnInch, inMetres = 0.0254, 1
	if dpi == 0 {
		return nil
	}
	each := binary.BigEndian.AppendUint32(nil, uint32(math.Round(dpi/metresInAnInch)))
	return chunk("pHYs", slices.Concat(each, each, []byte{inMetres}))
}

func writeFramePNG(w io.Writer, picture image.Image, origin video.Origin) error {
	return writePNG(w, picture, origin, encodeQuickly, nil)
}

// writePNG writes a picture that carries its origin, if it has one, and any more chunks.
func writePNG(w io.Writer, picture image.Image, origin video.Origin, encode func(io.Writer, image.Image) error, more []byte) error {
	const headerEnd = 8 + 12 + 13 // the magic and the IHDR chunk
	var plain bytes.Buffer
	if err := encode(&plain, picture); err != nil {
		return err
	}
	chunks := append(chunk("sRGB", []byte{0}), more...)
	if origin != nil {
		text, err := origin()
		if err != nil {
			return err
		}
		chunks = append(chunks, textChunks(text)...)
	}
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(plain.Next(headerEnd)), bytes.NewReader(chunks), &plain))
	return err
}

// textChunks holds a text in an iTXt chunk or, if it is long, in parts of our own that other programs pass over.
// Pillow refuses a picture whose text unpacks to over 1 MiB, and libpng one with a chunk of over 8 MB.
func textChunks(text []byte) (chunks []byte) {
	if len(text) <= 32<<10 {
		return chunk("iTXt", text)
	}
	for part := range slices.Chunk(text, 1<<20) {
		chunks = append(chunks, chunk(partChunk, part)...)
	}
	return chunks
}

// Carrying is the origin of a picture that holds the whole of its script.
func Carrying(script *scene.Script) video.Origin {
	return func() ([]byte, error) {
		text := bytes.NewBuffer(slices.Clone(scriptChunk))
		z := zlib.NewWriter(text)
		err := cmp.Or(script.Write(z), z.Close())
		return text.Bytes(), err
	}
}

func chunk(kind string, data []byte) []byte {
	out := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[4:]))
}

func openPNG(_ *os.File, r io.Reader, name string) (*Source, error) {
	script, err := readPNG(r, name)
	if err != nil {
		return nil, err
	}
	return momentOf(script), nil
}

// readPNG finds the script in a PNG, without decoding the picture.
func readPNG(r io.Reader, name string) (*scene.Script, error) {
	damaged := msg.Inputf("%s is cut short or damaged; use another copy", name)
	magic := make([]byte, len(pngMagic))
	if _, err := io.ReadFull(r, magic); err != nil || !bytes.Equal(magic, pngMagic) {
		return nil, msg.Inputf("%s is not a PNG; name one that throng wrote, or a scene file", name)
	}
	var parts []byte
	for {
		var header struct {
			Length uint32
			Kind   [4]byte
		}
		if binary.Read(r, binary.BigEndian, &header) != nil {
			return nil, damaged
		}
		body, kind := io.LimitReader(r, int64(header.Length)+4), string(header.Kind[:])
		switch {
		case parts != nil && kind != partChunk:
			return readCarried(parts, name, damaged)
		case kind == "IEND":
			return nil, msg.Inputf("%s carries no scene: only throng's pictures of a single step do, until an editor saves them; %w", name, ErrPicture)
		case kind != "iTXt" && kind != partChunk:
			_, _ = io.Copy(io.Discard, body) // a short file fails the next read
			continue
		}
		data, err := io.ReadAll(body)
		if err != nil || int64(len(data)) != int64(header.Length)+4 {
			return nil, damaged
		}
		switch text := data[:header.Length]; {
		case kind != partChunk && !bytes.HasPrefix(text, frameChunk) && !bytes.HasPrefix(text, scriptChunk):
		case !bytes.HasSuffix(chunk(kind, text), data):
			return nil, damaged
		case kind == partChunk:
			parts = append(parts, text...)
		default:
			return readCarried(text, name, damaged)
		}
	}
}

// readCarried reads a text of ours: a script, or a frame's note of where its script is.
func readCarried(text []byte, name string, damaged error) (*scene.Script, error) {
	if note, isFrame := bytes.CutPrefix(text, frameChunk); isFrame {
		var frame frameNote
		if json.Unmarshal(note, &frame) != nil {
			return nil, damaged
		}
		return frame.script(name)
	}
	z, err := zlib.NewReader(bytes.NewReader(bytes.TrimPrefix(text, scriptChunk)))
	if err != nil {
		return nil, damaged
	}
	return scene.ReadScript(z, name, "")
}
