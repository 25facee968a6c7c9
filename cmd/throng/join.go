package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sound"
	"github.com/throng/throng/internal/study/sweep"
)

type joinFlags struct {
	output, audio string
	force         bool
}

func joinCommand() *cobra.Command {
	f := new(joinFlags)
	cmd := &cobra.Command{
		Use: "join PART... -o FILE", Short: "Check the parts of a sweep or a film, and make the whole of them",
		Long: `join checks that the files which sweep --part or record --part wrote are all of one job, and that none is missing, and then joins them.
Numbered pictures need no joining: name their pattern, with no -o, to have them checked.`,
		RunE: func(cmd *cobra.Command, args []string) error { return f.join(cmd.Context(), args) },
	}
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "the whole, a `FILE` of the parts' own format")
	cmd.Flags().StringVar(&f.audio, "audio", "", "the sound `FILE` that the parts were recorded to")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace outputs that exist")
	return cmd
}

func (f *joinFlags) join(ctx context.Context, paths []string) error {
	// A shell's * also takes in what lies beside the parts.
	paths = slices.DeleteFunc(distinct(paths), func(path string) bool {
		return strings.HasSuffix(path, part.Suffix) || strings.HasSuffix(path, sweep.TilesSuffix)
	})
	if len(paths) == 0 {
		return msg.Inputf("join needs the files that the parts wrote, as in throng join part-*.csv -o table.csv")
	}
	if pattern, ok := output.PatternOf(paths[0]); ok && files.FormatOf(paths[0]).NeedsPicture {
		if len(paths) > 1 || f.output != "" || f.audio != "" {
			return msg.Inputf("numbered pictures are whole once they are in one folder; copy them there with their receipts and any takes, and name that pattern alone")
		}
		return checkFrames(pattern)
	}
	paths, err := f.partsAmong(paths)
	if err != nil {
		return err
	}
	parts, err := part.Gather(paths)
	switch extension := output.Extension(paths[0]); {
	case err != nil:
		return err
	case f.output == "":
		return msg.Inputf("the parts are all there, but join needs a file to write; add -o whole%s", extension)
	case output.Extension(f.output) != extension:
		return msg.Inputf("the whole has the format of its parts; end %s in %s", f.output, extension)
	case parts[0].Film != nil:
		return f.joinFilm(ctx, parts)
	case f.audio != "":
		return msg.Inputf("--audio is for a film, and these are the parts of a table; leave it out")
	}
	if err := sweep.Join(parts, f.output, f.force); err != nil {
		return err
	}
	say("wrote %s: %s from %s", f.output, msg.Many(parts[0].Total, "run"), msg.Many(len(parts), "part"))
	return nil
}

// partsAmong leaves out the parts' sheets and plots, and the whole that an earlier join made.
func (f *joinFlags) partsAmong(paths []string) (parts []string, _ error) {
	whole, _ := os.Stat(f.output)
	for _, path := range paths {
		info, _ := os.Stat(path)
		switch receipt, err := part.Read(path); {
		case os.SameFile(info, whole) && err == nil && receipt.N > 1:
			return nil, msg.Inputf("%s is part %s; give the whole another name", f.output, receipt.Part)
		case os.SameFile(info, whole), info != nil && info.IsDir(), slices.Contains([]string{".png", ".svg"}, output.Extension(path)):
		default:
			parts = append(parts, path)
		}
	}
	if parts == nil {
		return nil, msg.Inputf("none of those is a part's table or film; for numbered pictures, name their pattern, as in throng join 'frames/%%05d.png'")
	}
	return parts, nil
}

func checkFrames(pattern output.Pattern) error {
	names, err := part.Names(pattern)
	if err != nil {
		return err
	}
	parts, err := part.Gather(names)
	if err != nil {
		return err
	}
	for _, p := range parts {
		if sum, err := p.SumFrames(pattern); err != nil {
			return err
		} else if first, end := p.Share(p.Total); sum != p.Sum {
			return p.Altered("a frame from " + pattern.Name(first) + " to " + pattern.Name(end-1))
		}
	}
	say("%s is whole: %s from %s", pattern, msg.Many(parts[0].Total, "frame"), msg.Many(len(parts), "part"))
	return nil
}

func (f *joinFlags) joinFilm(ctx context.Context, parts []*part.Receipt) error {
	film := parts[0].Film
	spec := video.Spec{Path: f.output, Rate: video.Rate{Frames: film.Frames, Seconds: film.Seconds}, Force: f.force}
	if err := files.CheckFilm(&spec); err != nil {
		return err
	}
	switch wanted := film.Song != "" && spec.CanHoldSound(); {
	case wanted && f.audio == "":
		return msg.Inputf("the parts were recorded to a song, and have no sound of their own; add --audio %s", film.Song)
	case !wanted && f.audio != "":
		return msg.Inputf("these parts were not recorded to a song, or a %s cannot hold one; leave out --audio", output.Extension(f.output))
	case wanted:
		if sum, err := part.Sum(f.audio); err != nil {
			return err
		} else if sum != film.SongSum {
			return msg.Inputf("%s is not the file that the parts were recorded to; give --audio the same %s", f.audio, film.Song)
		}
		song, err := sound.Open(ctx, f.audio)
		if err != nil {
			return err
		}
		defer song.Close()
		spec.Sound = song.PCM(film.SongFrom)
	}
	var pieces []video.Piece
	for _, p := range parts {
		if sum, err := part.Sum(p.Path); err != nil {
			return err
		} else if sum != p.Sum {
			return p.Altered(p.Path)
		}
		pieces = append(pieces, video.Piece{Path: p.Path, Frames: p.Count()})
	}
	if err := video.Join(&spec, pieces); err != nil {
		return err
	}
	say("wrote %s: %s from %s", f.output, msg.Many(parts[0].Total, "frame"), msg.Many(len(parts), "part"))
	return nil
}
