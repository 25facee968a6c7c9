//go:build !js

package video

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/sound"
)

// check also fits the spec's codec to the ffmpeg that there is.
func (c Codec) check(s *Spec) error {
	if err := output.Check(s.Path, s.Force); err != nil {
		return err
	}
	found, err := FindFFmpeg()
	if err != nil {
		return err
	}
	encoder := found.encoderFor(c)
	if encoder == "" {
		return fmt.Errorf("this ffmpeg lacks %s, which %s needs; install a full build, or choose another format", c.encoder, output.Extension(s.Path))
	}
	if encoder != c.encoder {
		c.encoder, c.careful, c.quick = encoder, "", ""
	}
	c.program = found.Path
	s.Encoding = c
	return nil
}

func (c Codec) arguments(s *Spec) []string {
	line := fmt.Sprintf("-f rawvideo -pixel_format rgba -video_size %dx%d -framerate %d/%d -i pipe:0 -c:v %s ",
		s.Width, s.Height, s.Rate.Frames, s.Rate.Seconds, c.encoder)
	if c.container == "gif" {
		// A palette for each frame needs no memory of the others.
		return strings.Fields(line + "-filter_complex split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4")
	}
	options, filters := c.careful, "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+bicubic"
	if s.Live {
		options = c.quick
	}
	if options == "" {
		// The one option that all the others share is a bit rate.
		options = fmt.Sprintf("-b:v %.0f", s.bitRate())
	}
	if s.Transparent && c.traits.KeepsAlpha {
		c.pixels, options = "yuva444p10le", "-profile:v 4444 -qscale:v 4"
	}
	if s.Pads() {
		filters = fmt.Sprintf("pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,", s.Width+s.Width&1, s.Height+s.Height&1, s.Width&1, s.Height&1) + filters
	}
	if c.fragments {
		options += " -movflags +empty_moov+default_base_moof+delay_moov -frag_duration 1000000"
	} else {
		options += " -cluster_time_limit 1000"
	}
	return strings.Fields(fmt.Sprintf("%s %s -vf %s,format=%s,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "+
		"-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -flush_packets 1", line, options, filters, c.pixels))
}

// soundArguments add the soundtrack, from standard input.
func (c Codec) soundArguments() []string {
	return strings.Fields(fmt.Sprintf("-f s16le -ar %d -ac 2 -i pipe:0 -map 0:v -map 1:a -c:a %s", sound.Rate, c.sound))
}
