package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/runner"
)

// recordPart records one share of a film, and then the receipt that join goes by.
func (f *recordFlags) recordPart(ctx context.Context, r *runner.Runner, spec video.Spec, length runner.Length) (frames int, err error) {
	receipt, err := f.receipt(r, &spec, r.Frames(spec.Rate, length))
	if err != nil {
		return 0, err
	}
	if receipt.Total < f.part.N {
		return 0, msg.Inputf("%s cannot be shared among %d parts; use at most %d", msg.Many(receipt.Total, "frame"), f.part.N, receipt.Total)
	}
	spec.First, spec.End = f.part.Share(receipt.Total)
	pattern, isNumbered := spec.Numbered()
	if isNumbered {
		receipt.Path, spec.Force = f.part.Name(pattern), f.force
		err = spec.Check()
	}
	if isStream := spec.Path == video.Stdout || output.IsStream(spec.Path); err == nil && isStream {
		return r.Record(ctx, spec, length)
	} else if err == nil {
		err = part.Check(receipt.Path, f.force)
	}
	if err != nil {
		return 0, err
	}
	length.Passing = func(frame int) error {
		if frame != spec.First-1 && frame != spec.End-1 {
			return nil
		}
		state, err := r.Sim().State()
		receipt.Film.After, receipt.Film.Last = receipt.Film.Last, state.Hash()
		return err
	}
	if frames, err = r.Record(ctx, spec, length); err == nil && isNumbered {
		receipt.Sum, err = receipt.SumFrames(pattern)
	} else if err == nil {
		receipt.Sum, err = part.Sum(spec.Path)
	}
	if err != nil {
		return frames, err
	}
	if receipt.Film.Song != "" && spec.CanHoldSound() {
		say("a part has no sound; throng join --audio %s gives it to the whole", f.audio)
	}
	return frames, receipt.Write()
}

// receipt describes a film of so many frames, which starts now.
func (f *recordFlags) receipt(r *runner.Runner, spec *video.Spec, frames int) (_ *part.Receipt, err error) {
	film := &part.Film{Frames: spec.Rate.Frames, Seconds: spec.Rate.Seconds}
	job := []string{
		"record", "the scene " + r.Show().Digest(), fmt.Sprint("--warmup ", f.warmup.n), fmt.Sprint("--frames ", frames),
		fmt.Sprintf("--fps %d/%d", film.Frames, film.Seconds), fmt.Sprintf("--output-size %dx%d", spec.Width, spec.Height),
		fmt.Sprintf("a %s by %s", output.Extension(spec.Path), spec.Encoder()),
	}
	if f.quality != 0 && f.quality != video.UsualQuality {
		job = append(job, fmt.Sprint("--quality ", int(f.quality)))
	}
	if f.loop {
		job = append(job, "--loop")
	}
	if f.audio != "" {
		film.Song, film.SongFrom = filepath.Base(f.audio), r.SongSecond()
		film.SongSum, err = part.Sum(f.audio)
		job = append(job, fmt.Sprintf("the song %.12s", film.SongSum))
	}
	return &part.Receipt{Job: job, Command: commandLine(), Part: f.part.Part, Total: frames, Film: film, Path: spec.Path}, err
}
