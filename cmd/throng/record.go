package main

import (
	"context"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

type recordFlags struct {
	sceneFlags
	outputs []string
	seconds duration
	frames  count
	fps     frameRate
	quality quality
	encoder encoderWish
	picture pictureSize
	loop    bool
	part    share
}

func recordCommand() *cobra.Command {
	f := &recordFlags{frames: count{least: 1}}
	cmd := sceneCommand("record [SCENE] -o FILE", "Render a video, frame by frame", &f.sceneFlags, f.record)
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "a "+files.FilmExtensions()+" `FILE`, frames/%05d.png, or - for Y4M on standard output")
	flags.Var(&f.seconds, "seconds", "the length (default 10, or that of a take or a song)")
	flags.Var(&f.frames, "frames", "the length in frames")
	flags.Var(&f.fps, "fps", "frames a second, which never changes the speed (default 60, or 25 for a GIF)")
	flags.Var(&f.quality, "quality", qualityHelp)
	flags.Var(&f.encoder, "encoder", "what encodes an .mp4: "+video.Wishes()+" (default software)")
	flags.Var(&f.warmup, "warmup", "steps to do before the first frame")
	flags.Var(&f.picture, "output-size", outputSizeHelp)
	f.takeAudio(audioDrives + ", and goes into the film")
	flags.BoolVar(&f.loop, "loop", false, "lead the end into the start, so that it loops with no join")
	flags.Var(&f.part, "part", "record only the Ith of N shares of the frames, from 1, for throng join")
	return cmd
}

func (f *recordFlags) record(ctx context.Context, name string) error {
	switch {
	case len(f.outputs) == 0:
		return msg.Inputf("record needs a file to write; add -o film.mp4")
	case len(f.outputs) > 1:
		return msg.Inputf("record writes one file at a time; run it once for each of %s", strings.Join(f.outputs, " and "))
	case f.outputs[0] == video.Stdout && term.IsTerminal(int(os.Stdout.Fd())):
		return msg.Inputf("-o - writes raw video, and standard output is a terminal; pipe it to a player or an encoder")
	}
	if err := f.checkRepeatable(); err != nil && f.part.N > 1 {
		return err
	}
	show, err := f.open(name, scene.FullHD)
	if err != nil {
		return err
	}
	spec := video.Spec{Path: f.outputs[0], Rate: f.fps.Rate, Quality: int(f.quality), Force: f.force}
	if f.encoder.Wish != "" {
		spec.Trial = video.Try(f.encoder.Wish)
	}
	if f.part.N > 0 && files.FormatOf(spec.Path).NeedsPicture {
		spec.Force = true // until it is known which of the numbered pictures are this part's
	}
	if err := files.CheckFilm(&spec); err != nil {
		return err
	}
	length, err := f.length(show, spec.Rate)
	if err != nil {
		return err
	}
	if f.audio == "" && spec.CanHoldSound() && show.Script.HeardSound() {
		say("%s was played to sound, which this film will not have; if that was a song, give it again with --audio", name)
	}
	return f.withRunner(show, true, func(r *runner.Runner) error {
		if err := r.Seek(ctx); err != nil {
			return err
		}
		if err := r.Run(ctx, "warming up", f.warmup.n); err != nil {
			return err
		}
		if r.Song != nil && !f.frames.given && f.seconds == 0 && (length.Frames > 0 || !show.Script.FollowsMusic()) {
			left := r.Song.Seconds() - r.Clock().Second
			if length.Frames = int(math.Round(left * spec.Rate.PerSecond())); length.Frames < 1 {
				return msg.Inputf("%s has ended by second %.1f, where this film starts; give --seconds", f.audio, r.Clock().Second)
			}
		}
		size := f.picture.or(r.PictureSize())
		spec.Width, spec.Height = size.Width, size.Height
		var frames int
		if f.part.N > 0 {
			frames, err = f.recordPart(ctx, r, spec, length)
		} else {
			frames, err = r.Record(ctx, spec, length)
		}
		if err == nil && spec.Path != video.Stdout {
			say("wrote %s: %s of %d×%d%s", spec.Path, msg.Many(frames, "frame"), size.Width, size.Height, spec.Credit())
		}
		return err
	})
}

func (f *recordFlags) length(show *runner.Show, rate video.Rate) (runner.Length, error) {
	length, seconds := runner.Length{Loop: f.loop}, 10.0
	switch timed := f.cmd.Flags().Changed("seconds"); {
	case timed && f.frames.given:
		return length, msg.Inputf("--seconds and --frames both set the length; give one")
	case f.frames.given:
		length.Frames = int(min(f.frames.n, math.MaxInt32))
		return length, nil
	case timed:
		seconds = float64(f.seconds)
	case show.Remaining(0) > f.warmup.n:
		length.LastStep = show.Script.Length()
		return length, nil
	}
	length.Frames = max(1, int(math.Round(seconds*rate.PerSecond())))
	return length, nil
}
