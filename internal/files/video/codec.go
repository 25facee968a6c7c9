package video

// Codec is an encoding that ffmpeg writes or, on a page, the browser.
type Codec struct {
	container string
	encoder   encoder
	sound     string // the encoder of its soundtrack, with options, if it can have one
	// others are encoders of the same format, in order of merit, for an ffmpeg that lacks the first.
	others []encoder
	// fragments means that the file grows in pieces that play even if the writer dies, and is remuxed at the end.
	fragments bool
	traits    Traits

	program string // the ffmpeg that check has found
}

// encoder is one of ffmpeg's.
type encoder struct {
	name  string
	takes Layout
	// careful and quick are its settings offline and live. One that has none is given a bit rate.
	careful, quick setting
	// step is how far a point of quality moves its quantiser.
	step float64
	// hardware is the name that a user knows it by, if it runs on a GPU. Device opens that, for one to which ffmpeg must upload the frames.
	hardware, device string
}

// setting is an encoder's options, in which # stands for the quantiser, and that at the usual quality.
type setting struct {
	options   string
	quantiser float64
}

// The codecs. Thin bright filaments on black need far more bits than the encoders' defaults give them.
var (
	H264 = Codec{
		container: "mp4", fragments: true, traits: Traits{EvenSides: true, Lossy: true}, sound: "aac -b:a 256k",
		encoder: encoder{
			name: "libx264", takes: Interleaved, step: h264Step,
			careful: setting{"-crf # -preset faster -aq-mode 3 -chromaoffset -6", 14}, quick: setting{"-crf # -preset ultrafast", 17},
		},
		others: []encoder{
			{name: "h264_nvenc", takes: Interleaved, hardware: "nvenc"}, {name: "h264_amf", takes: Interleaved, hardware: "amf"},
			{name: "h264_qsv", takes: Interleaved, hardware: "qsv"}, {name: "libopenh264", takes: Planar}, {name: "h264_mf", takes: Planar},
		},
	}
	ProRes = Codec{
		container: "mov", fragments: true, traits: Traits{KeepsAlpha: true, Lossy: true}, sound: "pcm_s16le",
		encoder: encoder{name: "prores_ks", step: 0.15, careful: setting{"-profile:v hq -qscale:v #", 4}, quick: setting{"-profile:v hq -qscale:v #", 6}},
	}
	VP9 = Codec{
		container: "webm", traits: Traits{Lossy: true}, sound: "libopus -b:a 192k",
		encoder: encoder{
			name: "libvpx-vp9", takes: Planar, step: 0.5,
			careful: setting{"-crf # -b:v 0 -row-mt 1 -cpu-used 5", 12}, quick: setting{"-crf # -b:v 0 -row-mt 1 -deadline realtime -cpu-used 8", 22},
		},
	}
	GIF = Codec{container: "gif", encoder: encoder{name: "gif"}, traits: Traits{OwnRate: 25, MostRate: 50}}
)

// Traits says what the codec can and cannot hold.
func (c Codec) Traits() Traits { return c.traits }
