package video

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/host"
)

// Stdout is the path that stands for standard output.
const Stdout = "-"

// Y4M is raw 4:2:0 video, in BT.709 with the limited range.
type Y4M struct{}

// Traits has nothing to report.
func (Y4M) Traits() Traits { return Traits{} }

func (Y4M) check(s *Spec) error {
	if s.Path == Stdout {
		return nil
	}
	return output.Check(s.Path, s.Force)
}

type y4m struct {
	oneFile
	file          *os.File
	width, height int
	buffer        []byte
}

func (Y4M) open(s *Spec) (sink, error) {
	y := &y4m{oneFile: oneFile{output.Draft{Path: "standard output", Name: "standard output"}}, file: os.Stdout, width: s.Width, height: s.Height}
	if s.Path != Stdout {
		var err error
		if y.Draft, y.file, err = output.Record(s.Path, s.Force); err != nil {
			return nil, err
		}
	}
	y.buffer = fmt.Appendf(nil, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", s.Width, s.Height, s.Rate.Frames, s.Rate.Seconds)
	return y, nil
}

// convert fills the planes for a range of pairs of rows. An odd side's last pixel counts twice.
func (y *y4m) convert(planes, pixels []byte, from, to int) {
	width, height, across := y.width, y.height, (y.width+1)/2
	luma, blue, red := planes, planes[width*height:], planes[width*height+across*((height+1)/2):]
	for pair := from; pair < to; pair++ {
		top, bottom := 2*pair*width, min(2*pair+1, height-1)*width
		for block := range across {
			left, right := 2*block, min(2*block+1, width-1)
			var r, g, b int
			for _, at := range [...]int{top + left, top + right, bottom + left, bottom + right} {
				p := pixels[4*at : 4*at+3]
				luma[at] = byte((11966*int(p[0]) + 40254*int(p[1]) + 4064*int(p[2]) + (16 << 16) + (1 << 15)) >> 16)
				r, g, b = r+int(p[0]), g+int(p[1]), b+int(p[2])
			}
			blue[pair*across+block] = byte((-6596*r - 22188*g + 28784*b + (128 << 18) + (1 << 17)) >> 18)
			red[pair*across+block] = byte((28784*r - 26145*g - 2639*b + (128 << 18) + (1 << 17)) >> 18)
		}
	}
}

func (y *y4m) write(frame *Frame) error {
	y.buffer = append(y.buffer, "FRAME\n"...)
	start, pairs := len(y.buffer), (y.height+1)/2
	size := y.width*y.height + 2*pairs*((y.width+1)/2)
	out := slices.Grow(y.buffer, size)[:start+size]
	host.Parallel(pairs, 32, func(from, to int) { y.convert(out[start:], frame.Pixels, from, to) })
	y.buffer = out[:0]
	_, err := y.file.Write(out)
	if err != nil {
		_ = y.file.Close()
	}
	if errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("the program that was reading %s closed the pipe before the film ended", y.Path)
	}
	return output.WriteError(y.Name, err)
}

func (y *y4m) close() error {
	if y.file == os.Stdout {
		return nil
	}
	return y.End(y.file)
}

func (y *y4m) finish() error {
	if y.file == os.Stdout {
		return nil
	}
	return y.Finish()
}

func (y *y4m) discard() {
	if y.file != os.Stdout {
		y.Discard()
	}
}
