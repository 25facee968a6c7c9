package video

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/files/output"
)

// Codec is an encoding that ffmpeg writes.
type Codec struct {
	container, encoder string
	pixels             string
	careful, quick     string // the encoder's options, offline and live
	sound              string // the encoder of its soundtrack, with options, if it can have one
	// others are encoders of the same format, in order of merit, for an ffmpeg that lacks the first.
	others []string
	// fragments means that the file grows in pieces that play even if the writer dies, and is remuxed at the end.
	fragments bool
	traits    Traits

	program string // the ffmpeg that check has found
}

// The codecs. Thin bright filaments on black need far more bits than the encoders' defaults give them.
var (
	H264 = Codec{
		container: "mp4", encoder: "libx264", pixels: "yuv420p", fragments: true, traits: Traits{EvenSides: true},
		careful: "-crf 14 -preset faster -aq-mode 3 -chromaoffset -6", quick: "-crf 17 -preset ultrafast",
		sound: "aac -b:a 256k", others: []string{"h264_nvenc", "h264_amf", "h264_qsv", "libopenh264", "h264_mf"},
	}
	ProRes = Codec{
		container: "mov", encoder: "prores_ks", pixels: "yuv422p10le", fragments: true, traits: Traits{KeepsAlpha: true},
		careful: "-profile:v hq -qscale:v 4", quick: "-profile:v hq -qscale:v 6", sound: "pcm_s16le",
	}
	VP9 = Codec{
		container: "webm", encoder: "libvpx-vp9", pixels: "yuv420p",
		careful: "-crf 12 -b:v 0 -row-mt 1 -cpu-used 5", quick: "-crf 22 -b:v 0 -row-mt 1 -deadline realtime -cpu-used 8", sound: "libopus -b:a 192k",
	}
	GIF = Codec{container: "gif", encoder: "gif", traits: Traits{OwnRate: 25, MostRate: 50}}
)

// Traits says what the codec can and cannot hold.
func (c Codec) Traits() Traits { return c.traits }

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
		// The one option that all the others share is a bit rate. This is 62 Mb/s for 1920×1080 at 60 frames a second.
		options = fmt.Sprintf("-b:v %.0f", min(max(float64(s.Width*s.Height)*s.Rate.PerSecond()/2, 2e6), 240e6))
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
