package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

const small = " veins --size 320x180 --agents 50k "

func probe(t *testing.T, path string, says ...string) (frames int) {
	t.Helper()
	report := run(t, "ffprobe -v error -count_frames -show_streams file:"+path, says...)
	_, rest, _ := strings.Cut(report, "nb_read_frames=")
	_, _ = fmt.Sscan(rest, &frames)
	return frames
}

func TestEveryFormatHasItsFramesAndColours(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "throng render"+small+"--output-size 640x360 --steps 160 -o want.png")
	tags := []string{"color_space=bt709", "color_primaries=bt709", "color_transfer=bt709"}
	for name, says := range map[string][]string{"12:30␣take.mp4": append(tags, "color_range=tv", "chroma_location=center"), "-a.webm": tags, "a.MOV": tags, "a.gif": nil, "a.y4m": nil} {
		run(t, "throng record"+small+"--output-size 640x360 --warmup 100 --seconds 2 --fps 25 --output="+name)
		if frames := probe(t, name, append(says, "width=640", "height=360", "r_frame_rate=25/1")...); frames != 50 {
			t.Errorf("%s has %d frames", name, frames)
		}
		// Frame 25 is a second in, which is 60 steps.
		run(t, "ffmpeg -v error -y -i file:"+name+` -vf select=eq(n\,25),scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int -frames:v 1 got.png`)
		if _, mean := gputest.Difference(t, readPNG(t, "got.png"), readPNG(t, "want.png")); mean > 3 {
			t.Errorf("a frame of %s differs from the PNG by %.2f on average", name, mean)
		} else {
			t.Logf("%s: %.2f", name, mean)
		}
	}
	if left, _ := filepath.Glob("*partial*"); len(left) > 0 {
		t.Errorf("%v are left over", left)
	}
}

func TestOddSizesAndTransparency(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, says := range map[string][]string{"a.mp4": {"width=98", "height=62"}, "a.webm": {"width=97", "height=61"}, "a.y4m": {"width=97"}, "a.mov": {"pix_fmt=yuva"}} {
		run(t, "throng record ink --frames 3 --output-size 97x61 --set look.transparent=true -o "+name)
		if frames := probe(t, name, says...); frames != 3 {
			t.Errorf("%s has %d frames", name, frames)
		}
	}
}

func TestLoopHasNoJoin(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "throng record"+small+"--warmup 100 --frames 40 --loop -o %d.png")
	change := func(from, to int) float64 {
		_, mean := gputest.Difference(t, readPNG(t, fmt.Sprint(from, ".png")), readPNG(t, fmt.Sprint(to, ".png")))
		return mean
	}
	if join, usual := change(39, 0), change(0, 1); join > 1.2*usual || change(0, 19) < 2*usual || sizeOf("40.png") >= 0 {
		t.Errorf("the join changes by %.2f, and the next frame by %.2f", join, usual)
	}
}

// recording starts a.mp4, a film that would take hours, and waits until a few seconds of it are on the disk.
func recording(t *testing.T, growing string) (p process, ffmpeg int) {
	t.Helper()
	p = prepare(t, "throng record"+small+"--seconds 100000 --force -o a.mp4")
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	testkit.OK(t, p.Start())
	eventually(t, "the film to grow", func() bool { return sizeOf(growing) > 100_000 })
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, stat := range stats {
		text, _ := os.ReadFile(stat)
		if fields := strings.Fields(string(text)); len(fields) > 3 && fields[3] == strconv.Itoa(p.Process.Pid) {
			ffmpeg, _ = strconv.Atoi(fields[0])
		}
	}
	if ffmpeg == 0 {
		t.Fatal("throng has no child")
	}
	return p, ffmpeg
}

func isGone(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestInterruptLeavesAPlayableFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Chdir(t.TempDir())
		p, ffmpeg := recording(t, "a.mp4")
		testkit.OK(t, syscall.Kill(-p.Process.Pid, signal)) // to the group, as a terminal does
		said := p.ends(t, 1, "interrupted")
		if frames := probe(t, "a.mp4"); !strings.Contains(said, fmt.Sprintf("the first %d of", frames)) || !isGone(ffmpeg) {
			t.Errorf("it has %d frames, and throng said: %s", frames, said)
		}
	}
}

func TestKilledRecordingPlaysAndSparesTheEarlierFile(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("a.mp4", []byte("earlier"), 0o666))
	p, ffmpeg := recording(t, "a.partial.mp4")
	testkit.OK(t, p.Process.Kill())
	p.ends(t, -1)
	eventually(t, "ffmpeg to end", func() bool { return isGone(ffmpeg) })
	if probe(t, "a.partial.mp4") < 60 || sizeOf("a.mp4") != 7 {
		t.Error("the film does not play, or the earlier file has changed")
	}
}

func TestForcedRecordingThatIsCutShortSparesTheEarlierFile(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("a.mp4", []byte("earlier"), 0o666))
	p, _ := recording(t, "a.partial.mp4")
	testkit.OK(t, p.Process.Signal(syscall.SIGINT))
	p.ends(t, 1, "interrupted; a.partial.mp4 has the first", "a.mp4 is as it was")
	p, ffmpeg := recording(t, "a.partial-2.mp4")
	testkit.OK(t, syscall.Kill(ffmpeg, syscall.SIGKILL))
	p.ends(t, 1, "while writing a.partial-2.mp4", "a.mp4 is as it was")
	if probe(t, "a.partial.mp4") < 30 || sizeOf("a.mp4") != 7 {
		t.Error("the partial film does not play, or the earlier file has changed")
	}

	testkit.OK(t, os.WriteFile("0.png", []byte("earlier"), 0o666))
	p = launch(t, "throng record ink --seconds 100000 --force -o %d.png")
	eventually(t, "some frames", func() bool { return sizeOf("2.partial.png") > 0 })
	testkit.OK(t, p.Process.Signal(syscall.SIGINT))
	if p.ends(t, 1, "%d.partial.png has the first"); sizeOf("0.png") != 7 || sizeOf("1.png") >= 0 {
		t.Error("the earlier sequence has changed")
	}
}

func TestFilmIsKeptWhenAnotherTakesItsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	p, _ := recording(t, "a.mp4")
	run(t, "throng record ink --frames 2 --force -o a.mp4")
	testkit.OK(t, p.Process.Signal(syscall.SIGINT))
	said := p.ends(t, 1)
	if frames := probe(t, "a.partial.mp4"); probe(t, "a.mp4") != 2 || !strings.Contains(said, fmt.Sprintf("a.partial.mp4 has the first %d of", frames)) {
		t.Errorf("it has %d frames, and throng said: %s", frames, said)
	}
}

// withoutX264 is an ffmpeg that lists a hardware encoder that it cannot run, and OpenH264, for which x264 stands in.
const withoutX264 = `#!/bin/sh
PATH=%q
case "$*" in
-encoders) printf 'ffmpeg version 0\n V h264_nvenc \n V libopenh264 \n' ;;
*libx264* | *h264_nvenc*) exit 1 ;;
*) exec ffmpeg $(echo "$*" | sed s/libopenh264/libx264/) ;;
esac
`

func TestFFmpegBesideTheProgramWithAnotherH264Encoder(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(t.TempDir())
	self, err := os.Executable()
	testkit.OK(t, err)
	run(t, "cp "+self+" "+dir+"/throng")
	record := "env PATH= " + dir + "/throng record ink --frames 5 -o a.mp4"
	if said := launch(t, record).ends(t, 1, "ffmpeg is not on the PATH", "beside throng"); strings.Contains(said, "apt") {
		t.Errorf("the advice is for one system alone: %s", said)
	}
	testkit.OK(t, os.WriteFile(dir+"/ffmpeg", fmt.Appendf(nil, withoutX264, os.Getenv("PATH")), 0o777))
	if run(t, record); probe(t, "a.mp4", "codec_name=h264") != 5 {
		t.Error("the film does not have its frames")
	}
}

func TestDeathOfFFmpegIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	p, ffmpeg := recording(t, "a.mp4")
	testkit.OK(t, syscall.Kill(ffmpeg, syscall.SIGKILL))
	if p.ends(t, 1, "ffmpeg stopped (signal: killed) while writing a.mp4"); probe(t, "a.mp4") < 30 {
		t.Error("the fragments do not play")
	}
}

func TestFullDiskIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, command := range map[string]string{"a.mp4": "record --frames 5", "a.gif": "record --frames 5", "a.y4m": "record --frames 5", "a.throng": "render", "a.png": "render"} {
		testkit.OK(t, os.Symlink("/dev/full", name))
		launch(t, "throng "+command+" ink -o "+name).ends(t, 1, name, "o space left on device")
	}
}

func TestClosedPipeIsReported(t *testing.T) {
	p := prepare(t, "throng record ink --seconds 100000 -o -")
	p.Stdout = nil
	pipe, err := p.StdoutPipe()
	testkit.OK(t, err)
	testkit.OK(t, p.Start())
	start := make([]byte, 9)
	if _, err := pipe.Read(start); err != nil || string(start) != "YUV4MPEG2" {
		t.Errorf("it starts with %q: %v", start, err)
	}
	testkit.OK(t, pipe.Close())
	p.ends(t, 1, "closed the pipe")
}
