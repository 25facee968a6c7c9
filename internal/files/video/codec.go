package video

// Codec is an encoding that ffmpeg writes or, on a page, the browser.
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

// bitRate is for an encoder that cannot be asked for a quality. It is 62 Mb/s for 1920×1080 at 60 frames a second.
func (s *Spec) bitRate() float64 {
	return min(max(float64(s.Width*s.Height)*s.Rate.PerSecond()/2, 2e6), 240e6)
}
