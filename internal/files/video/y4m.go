package video

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/throng/throng/internal/files/output"
)

// Stdout is the path that stands for standard output.
const Stdout = "-"

// Y4M is raw 4:2:0 video, in BT.709 with the limited range.
type Y4M struct{}

// Traits says that frames are written as they come.
func (Y4M) Traits() Traits { return Traits{Layout: Planar} }

func (Y4M) check(s *Spec) error {
	if s.Path == Stdout {
		return nil
	}
	return output.Check(s.Path, s.Force)
}

type y4m struct {
	oneFile
	file   *os.File
	header []byte // of the next frame
}

func (Y4M) open(s *Spec) (sink, error) {
	y := &y4m{oneFile: oneFile{output.Draft{Path: "standard output", Name: "standard output"}}, file: os.Stdout}
	if s.Path != Stdout {
		var err error
		if y.Draft, y.file, err = output.Record(s.Path, s.Force); err != nil {
			return nil, err
		}
	}
	y.header = fmt.Appendf(nil, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n%s", s.Width, s.Height, s.Rate.Frames, s.Rate.Seconds, frameHeader)
	return y, nil
}

var frameHeader = []byte("FRAME\n")

func (y *y4m) write(frame *Frame) error {
	_, err := y.file.Write(y.header)
	if y.header = frameHeader; err == nil {
		_, err = y.file.Write(frame.Pixels)
	}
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
