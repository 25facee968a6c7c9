//go:build !js

package video

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/sound"
)

// check also fits the spec's codec to the ffmpeg that there is.
func (c Codec) check(s *Spec) error {
	if err := output.Check(s.Path, s.Force); err != nil {
		return err
	}
	if t := s.Trial; t != nil && c.container == H264.container && t.isOver() && t.program != "" {
		c = c.by(t.encoderFor(s), t.program)
	} else if found, err := FindFFmpeg(); err == nil {
		c = c.by(found.encoderFor(c), found.Path)
	} else {
		return err
	}
	if c.encoder.name == "" {
		return fmt.Errorf("this ffmpeg lacks %s, which %s needs; install a full build, or choose another format", s.Encoder(), output.Extension(s.Path))
	}
	s.Encoding = c
	return nil
}

// by returns the codec as an encoder in a program writes it.
func (c Codec) by(e encoder, program string) Codec {
	c.encoder, c.traits.Layout, c.program = e, e.takes, program
	return c
}

func (c Codec) arguments(s *Spec) []string {
	switch line := c.encoding(s); {
	case c.container == GIF.container:
		return strings.Fields(line)
	case c.fragments:
		return strings.Fields(line + " -movflags +empty_moov+default_base_moof+delay_moov -frag_duration 1000000 -flush_packets 1")
	default:
		return strings.Fields(line + " -cluster_time_limit 1000 -flush_packets 1")
	}
}

const bt709 = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"

// encoding is the arguments that lead from standard input to the encoder.
func (c Codec) encoding(s *Spec) string {
	e := c.encoder
	width, height := s.FrameSize()
	input := fmt.Sprintf("-f rawvideo -pixel_format %s -video_size %dx%d -framerate %d/%d",
		[...]string{RGBA: "rgba", Planar: "yuv420p", Interleaved: "nv12"}[e.takes], width, height, s.Rate.Frames, s.Rate.Seconds)
	switch {
	case c.container == GIF.container:
		// A palette for each frame needs no memory of the others.
		return input + " -i pipe:0 -c:v gif -filter_complex split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4"
	case e.takes == RGBA: // ProRes, which makes 10 bits of it
		pixels := "yuv422p10le"
		if s.Transparent {
			pixels, e.careful = "yuva444p10le", setting{"-profile:v 4444 -qscale:v #", 4}
			e.quick = e.careful
		}
		return fmt.Sprintf("%s -i pipe:0 -c:v %s %s -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+bicubic,format=%s,"+
			"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv %s", input, e.name, e.options(s), pixels, bt709)
	}
	// The input has the same tags as the output, or ffmpeg 7 would convert the one to the other.
	const tags = bt709 + " -chroma_sample_location center"
	line := fmt.Sprintf("%s %s -i pipe:0 -c:v %s %s %[2]s", input, tags, e.name, e.options(s))
	if e.device != "" {
		return "-init_hw_device " + e.device + " -filter_hw_device gpu " + line + " -vf hwupload"
	}
	return line
}

// options sets an encoder for a film's haste and quality.
func (e encoder) options(s *Spec) string {
	chosen := e.careful
	if s.Live {
		chosen = e.quick
	}
	if chosen.options == "" {
		return fmt.Sprintf("-b:v %.0f", s.bitRate())
	}
	return strings.ReplaceAll(chosen.options, "#", fmt.Sprint(math.Round(chosen.quantiser-e.step*s.finer())))
}

// soundArguments add the soundtrack, from standard input.
func (c Codec) soundArguments() []string {
	return strings.Fields(fmt.Sprintf("-f s16le -ar %d -ac 2 -i pipe:0 -map 0:v -map 1:a -c:a %s", sound.Rate, c.sound))
}
