// Package files opens and saves throng's files. This file has the table of their formats, and docs/files.md describes them.
package files

import (
	"io"
	"os"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
)

// Format is one kind of file. The commands, their help and the Go API know formats only through the table below.
type Format struct {
	Extension string

	// Write, if set, saves one moment of a run, as render does.
	Write func(io.Writer, *Snapshot) error
	// NeedsPicture and NeedsLens mean that Write reads those of the snapshot, and NeedsTrail that it suits only a model with a trail.
	NeedsPicture, NeedsLens, NeedsTrail bool
	// NeedsNetwork means that the trail must be flat.
	NeedsNetwork bool
	// OnPaper means that Write reads the snapshot's DPI.
	OnPaper bool

	// Film, if set, writes frames, as record does.
	Film video.Encoding

	// read, if set, opens such a file as a scene. One that starts with the magic is read so whatever its name.
	read  func(file *os.File, r io.Reader, name string) (*Source, error)
	magic []byte
}

var formats = []Format{
	{Extension: ".png", Write: writeSnapshotPNG, NeedsPicture: true, OnPaper: true, Film: video.Sequence{Write: writeFramePNG}, read: openPNG, magic: pngMagic},
	{Extension: ".npy", Write: writeNPY, NeedsTrail: true},
	{Extension: ".nrrd", Write: writeNRRD, NeedsTrail: true},
	{Extension: ".csv", Write: writeCSV},
	{Extension: ".throng", Write: writeCheckpoint, read: openCheckpoint, magic: checkpointMagic},
	{Extension: ".toml", Write: writeTake, read: openScript},
	{Extension: ".ply", Write: writePLY},
	{Extension: ".json", Write: writeLens, NeedsLens: true},
	{Extension: ".graphml", Write: writeGraphML, NeedsTrail: true, NeedsNetwork: true},
	{Extension: ".svg", Write: writeSVG, NeedsTrail: true, NeedsNetwork: true, OnPaper: true},
	{Extension: ".mp4", Film: video.H264},
	{Extension: ".webm", Film: video.VP9},
	{Extension: ".mov", Film: video.ProRes},
	{Extension: ".gif", Film: video.GIF},
	{Extension: ".y4m", Film: video.Y4M{}},
}

// HoldsScript reports whether the file opens again as the run.
func (f Format) HoldsScript() bool { return f.read != nil }

// NeedsDevice reports whether the format has to draw a scene.
func (f Format) NeedsDevice(s *scene.Scene) bool {
	return f.NeedsPicture || f.NeedsLens && view.Follows(s)
}

// Formats returns the table.
func Formats() []Format { return slices.Clone(formats) }

// FormatOf returns the format that a path's extension names, or the zero Format.
func FormatOf(path string) Format {
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.Extension == output.Extension(path) }); i >= 0 {
		return formats[i]
	}
	return Format{}
}

// StillExtensions lists, for a message, the formats that hold one moment.
func StillExtensions() string { return listed(func(f Format) bool { return f.Write != nil }) }

// FilmExtensions lists, for a message, the formats that hold a whole film in one file.
func FilmExtensions() string {
	return listed(func(f Format) bool { return f.Film != nil && f.Write == nil })
}

func listed(keep func(Format) bool) string {
	var extensions []string
	for _, f := range formats {
		if keep(f) {
			extensions = append(extensions, f.Extension)
		}
	}
	return msg.Or(extensions)
}

// CheckStill finds out, before any long work, whether a moment of a scene can be saved under a name.
func CheckStill(path string, s *scene.Scene, force bool) error {
	if err := CheckFormat(path, s); err != nil {
		return err
	}
	return output.Check(path, force)
}

// CheckFormat finds out whether a name's format holds a moment of a scene.
func CheckFormat(path string, s *scene.Scene) error {
	switch f := FormatOf(path); {
	case f.Write == nil && f.Film != nil:
		return msg.Inputf("%s is a video; use throng record, or Record in Go", path)
	case f.Write == nil:
		return msg.Inputf("cannot tell what to write from the name %s; end it in %s", path, StillExtensions())
	case f.NeedsTrail && !s.HasTrail():
		return msg.Inputf("%s would hold a trail, which only Physarum has; use .csv or .ply for the agents", path)
	case f.NeedsNetwork && s.Is3D():
		return msg.Inputf("%s would hold the graph of a flat trail, and this one is in 3D; use .nrrd or .npy", path)
	}
	return nil
}

// CheckFilm finds out, before any long work, whether a film can be written.
// It gives the spec its encoding, and a rate if it has none.
func CheckFilm(spec *video.Spec) error {
	if spec.Encoding = FormatOf(spec.Path).Film; spec.Path == video.Stdout {
		spec.Encoding = video.Y4M{}
	}
	if spec.Encoding == nil && FormatOf(spec.Path).Write != nil {
		return msg.Inputf("%s would hold one moment, not a film; use throng render, or Save in Go", spec.Path)
	}
	if spec.Encoding == nil {
		return msg.Inputf("cannot tell what to write from the name %s; end it in %s, or use frames/%%05d.png", spec.Path, FilmExtensions())
	}
	return spec.Check()
}
