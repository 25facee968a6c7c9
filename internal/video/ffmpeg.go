package video

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/store"
)

// codec is how ffmpeg writes one kind of file.
type codec struct {
	container, encoder string
	pixels             string
	careful, quick     string // the encoder's options, offline and live
	// fragments means that the file grows in pieces that play even if the writer dies, and is remuxed at the end.
	fragments bool
}

// Thin bright filaments on black need far more bits than the encoders' defaults give them.
var codecs = map[string]codec{
	".mp4":  {"mp4", "libx264", "yuv420p", "-crf 14 -preset faster -aq-mode 3 -chromaoffset -6", "-crf 17 -preset ultrafast", true},
	".mov":  {"mov", "prores_ks", "yuv422p10le", "-profile:v hq -qscale:v 4", "-profile:v hq -qscale:v 6", true},
	".webm": {"webm", "libvpx-vp9", "yuv420p", "-crf 12 -b:v 0 -row-mt 1 -cpu-used 5", "-crf 22 -b:v 0 -row-mt 1 -deadline realtime -cpu-used 8", false},
	".gif":  {container: "gif", encoder: "gif"},
}

// Encoders returns ffmpeg's version, and the extensions that it cannot write.
func Encoders() (version string, missing []string, err error) {
	// The banner goes to standard error, and starts "ffmpeg version X".
	list, err := exec.Command("ffmpeg", "-encoders").CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return "", nil, errors.New("ffmpeg is not on the PATH; install it (Debian: apt install ffmpeg), or record to .y4m or frames/%05d.png, which need none")
	} else if err != nil {
		return "", nil, fmt.Errorf("ffmpeg does not run (%w); reinstall it, or record to .y4m or frames/%%05d.png, which need none", err)
	}
	_, _ = fmt.Sscanf(string(list), "ffmpeg version %s", &version)
	for ext, c := range codecs {
		if !strings.Contains(string(list), " "+c.encoder+" ") {
			missing = append(missing, ext)
		}
	}
	slices.Sort(missing)
	return version, missing, nil
}

func checkEncoder(ext string) error {
	_, missing, err := Encoders()
	if slices.Contains(missing, ext) {
		return fmt.Errorf("this ffmpeg lacks %s, which %s needs; install a full build, or choose another format", codecs[ext].encoder, ext)
	}
	return err
}

// Pads reports whether the film is a pixel wider or taller than asked, because its format needs even sides.
func (s *Spec) Pads() bool { return store.Extension(s.Path) == ".mp4" && (s.Width|s.Height)&1 != 0 }

type ffmpeg struct {
	store.Recording
	codec codec
	child *exec.Cmd
	input io.WriteCloser
}

// command prepares an ffmpeg that writes a file. The file: prefix keeps a colon or a dash in its name plain text.
func command(arguments []string, container, path string) *exec.Cmd {
	child := exec.Command("ffmpeg", slices.Concat([]string{"-hide_banner", "-nostdin", "-loglevel", "error", "-y"},
		arguments, []string{"-f", container, "file:" + path})...)
	child.Stderr = new(lastWords)
	host.Detach(child)
	return child
}

func (s *Spec) arguments(c codec) []string {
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
	if s.Transparent && s.KeepsAlpha() {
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

func openFFmpeg(s *Spec) (sink, error) {
	f := &ffmpeg{Recording: store.NewRecording(s.Path), codec: codecs[store.Extension(s.Path)]}
	f.child = command(s.arguments(f.codec), f.codec.container, f.Growing)
	var err error
	if f.input, err = f.child.StdinPipe(); err == nil {
		err = f.child.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return f, nil
}

func (f *ffmpeg) write(frame *Frame) error {
	if _, err := f.input.Write(frame.Pixels); err != nil {
		return f.stopped(f.child, f.child.Wait())
	}
	return nil
}

func (f *ffmpeg) stopped(child *exec.Cmd, exit error) error {
	how := "early"
	if exit != nil {
		how = "(" + exit.Error() + ")"
	}
	return fmt.Errorf("ffmpeg stopped %s while writing %s%s", how, f.Growing, child.Stderr)
}

func (f *ffmpeg) close(frames int) error {
	_ = f.input.Close() // Wait reports what went wrong
	err := f.child.Wait()
	switch {
	case frames == 0:
		f.Discard()
		return nil
	case err != nil || f.child.Stderr.(*lastWords).tellsOfFailure():
		return f.stopped(f.child, err)
	case !f.codec.fragments || store.IsStream(f.Path):
		return f.Finish()
	}
	whole := store.Partial(f.Path)
	remux := command([]string{"-i", "file:" + f.Growing, "-c", "copy", "-movflags", "+faststart"}, f.codec.container, whole)
	if err := remux.Run(); err != nil || remux.Stderr.(*lastWords).tellsOfFailure() {
		_ = os.Remove(whole)
		return fmt.Errorf("%w; the film is all there, but only in fragments", f.stopped(remux, err))
	}
	if err := os.Rename(whole, f.Growing); err != nil {
		return store.WriteError(f.Path, err)
	}
	return f.Finish()
}

// lastWords keeps the end of what a child printed.
type lastWords struct{ text []byte }

func (w *lastWords) Write(p []byte) (int, error) {
	w.text = append(w.text, p...)
	w.text = w.text[max(0, len(w.text)-600):]
	return len(p), nil
}

func (w *lastWords) String() string {
	if text := strings.TrimSpace(string(w.text)); text != "" {
		return "; it said: " + text
	}
	return ""
}

// tellsOfFailure catches the versions of ffmpeg that exit with 0 after failing to finish a file.
func (w *lastWords) tellsOfFailure() bool {
	return strings.Contains(string(w.text), "Error writing") || strings.Contains(string(w.text), "Error closing")
}
