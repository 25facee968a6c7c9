package video

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/throng/throng/internal/store"
)

// y4m writes raw 4:2:0 video, in BT.709 with the limited range.
type y4m struct {
	store.Recording
	file          *os.File
	width, height int
	buffer        []byte
}

func openY4M(s *Spec) (sink, error) {
	y := &y4m{Recording: store.Recording{Path: "standard output", Growing: "standard output"}, file: os.Stdout, width: s.Width, height: s.Height}
	if s.Path != "-" {
		var err error
		y.Recording = store.NewRecording(s.Path)
		if y.file, err = os.OpenFile(y.Growing, os.O_WRONLY|os.O_CREATE, 0o666); err != nil {
			return nil, store.WriteError(s.Path, err)
		}
	}
	y.buffer = fmt.Appendf(nil, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", s.Width, s.Height, s.Rate.Frames, s.Rate.Seconds)
	return y, nil
}

func (y *y4m) write(frame *Frame) error {
	out := append(y.buffer, "FRAME\n"...)
	for p := frame.Pixels; len(p) > 0; p = p[4:] {
		out = append(out, byte((11966*int(p[0])+40254*int(p[1])+4064*int(p[2])+16<<16+1<<15)>>16))
	}
	for _, weights := range [2][3]int{{-6596, -22188, 28784}, {28784, -26145, -2639}} {
		for top := 0; top < y.height; top += 2 {
			for left := 0; left < y.width; left += 2 {
				sum := 128<<18 + 1<<17
				for corner := range 4 {
					p := frame.Pixels[4*(min(top+corner/2, y.height-1)*y.width+min(left+corner%2, y.width-1)):]
					sum += weights[0]*int(p[0]) + weights[1]*int(p[1]) + weights[2]*int(p[2])
				}
				out = append(out, byte(sum>>18))
			}
		}
	}
	y.buffer = out[:0]
	_, err := y.file.Write(out)
	if err != nil {
		_ = y.file.Close()
	}
	if errors.Is(err, syscall.EPIPE) {
		return fmt.Errorf("the program that was reading %s closed the pipe before the film ended", y.Path)
	}
	return store.WriteError(y.Growing, err)
}

func (y *y4m) close(frames int) error {
	if y.file == os.Stdout {
		return nil
	}
	if err := y.file.Close(); err != nil {
		return store.WriteError(y.Growing, err)
	}
	if frames == 0 {
		y.Discard()
		return nil
	}
	return y.Finish()
}
