package sweep

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/files/part"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/study/sheet"
)

// TilesSuffix follows a table's name in that of the folder where the tiles of its sheet wait.
const TilesSuffix = ".tiles"

const (
	tileSide    = 640
	mostColumns = 20
)

// runsInTile is how many runs a tile stands for. It shows the first seed of a combination, or each seed if no key varies.
func (p *Plan) runsInTile() int {
	if len(p.axes) == 0 {
		return 1
	}
	return p.seeds
}

func (p *Plan) hasTile(run int) bool { return run%p.runsInTile() == 0 }

// tilePath has the job's id in it, so a tile of another sweep is never taken for one of ours.
func (s *Sweep) tilePath(run int) string {
	job := part.Receipt{Job: s.job}
	return filepath.Join(s.Table+TilesSuffix, fmt.Sprintf("%s-%03d.png", job.ID(), 1+run/s.runsInTile()))
}

// saveTile saves a moment's picture, if it has one, small. It still carries its scene.
func (s *Sweep) saveTile(run int, moment *files.Snapshot) error {
	if moment.Picture == nil {
		return nil
	}
	moment.Picture = sheet.Shrink(moment.Picture, tileSide)
	return saveInFolder(s.tilePath(run), func(w io.Writer) error { return files.FormatOf(".png").Write(w, moment) })
}

func saveInFolder(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return output.WriteError(filepath.Dir(path), err)
	}
	return output.Save(path, true, write)
}

// mendTiles does again the runs that have no tile, since they were done with no sheet.
func (s *Sweep) mendTiles(ctx context.Context, rows []row) error {
	var runs []int
	for _, r := range rows {
		if _, err := readTile(s.tilePath(r.run), png.DecodeConfig); err != nil && r.hash != "" {
			runs = append(runs, r.run)
		}
	}
	if len(runs) == 0 {
		return nil
	}
	s.Say("doing %s again, for the pictures", msg.Many(len(runs), "run"))
	if err := s.do(ctx, slices.Values(runs), len(runs), func(row) error { return nil }); err != nil {
		return fmt.Errorf("%w; %s is whole, and the same command draws %s", err, s.Table, s.Sheet)
	}
	return nil
}

func readTile[T any](path string, decode func(io.Reader) (T, error)) (tile T, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		tile, err = decode(file)
	}
	if err != nil {
		err = msg.Inputf("cannot read %s: %w; delete it, and the same command draws it again", path, msg.Cause(err))
	}
	return tile, err
}

// drawSheet has the last key's values across it, if there are several keys. A run that was refused leaves a gap.
func (s *Sweep) drawSheet(ctx context.Context) error {
	if s.Sheet == "" {
		return nil
	}
	var (
		rows    []row
		labels  []string
		columns int
		size    image.Point
	)
	first, end := s.Part.Share(s.runs)
	err := s.eachRow(s.Table, first, end, func(r row) error {
		if s.hasTile(r.run) {
			rows, labels = append(rows, r), append(labels, strings.Join(s.terms(r.run)[:max(len(s.axes), 1)], "\n"))
			if r.hash == "" {
				labels[len(labels)-1] += " (refused)"
			}
		}
		return nil
	})
	if err == nil {
		err = s.mendTiles(ctx, rows)
	}
	if err != nil {
		return err
	}
	for _, r := range rows {
		shape, _ := readTile(s.tilePath(r.run), png.DecodeConfig) // a gap has no size
		size = image.Pt(max(size.X, shape.Width), max(size.Y, shape.Height))
	}
	if size == (image.Point{}) {
		s.warn("none of these runs has a tile, so there is no " + s.Sheet)
		return nil
	}
	if n := len(s.axes); n > 1 && len(s.axes[n-1].values) <= mostColumns && len(rows) <= mostColumns*len(s.axes[n-1].values) {
		columns = min(len(s.axes[n-1].values), len(rows))
	}
	page := sheet.New(labels, columns, size)
	for i, r := range rows {
		if r.hash == "" {
			continue
		}
		picture, err := readTile(s.tilePath(r.run), png.Decode)
		if err != nil {
			return err
		}
		page.Put(i, picture)
	}
	return s.save(s.Sheet, page.Write)
}
