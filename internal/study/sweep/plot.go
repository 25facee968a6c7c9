package sweep

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/study/chart"
	"github.com/throng/throng/internal/study/sheet"
)

// checkDrawings finds out, before any long work, whether the plot and the sheet can be made.
// A sweep that is resumed may have made them already, so it is for save to refuse other files of their names.
func (s *Sweep) checkDrawings(isNew bool) error {
	names := measure.Names(s.measures)
	for _, name := range s.Plotted {
		if !slices.Contains(names, name) {
			return msg.Inputf("--plot-measure: this scene has no measure %q; choose %s", msg.Clip(name), msg.Or(names))
		}
	}
	if s.Plot != "" && s.curves() > chart.MostCurves {
		return msg.Inputf("a plot tells at most %d curves apart, and the keys after the first make %s; put the key with most values first, or plot the table yourself",
			chart.MostCurves, msg.Count(s.curves()))
	}
	if tiles := s.runs / s.runsInTile(); s.Sheet != "" && tiles > sheet.MostTiles {
		return msg.Inputf("a sheet holds at most %d tiles, and this would have %s; leave out --sheet, or use fewer values", sheet.MostTiles, msg.Count(tiles))
	}
	for _, path := range []string{s.Plot, s.Sheet} {
		if path == "" {
			continue
		}
		if err := output.Check(path, s.Force || !isNew); err != nil {
			return err
		}
	}
	return nil
}

// save writes a drawing, unless its file has it already.
func (s *Sweep) save(path string, write func(io.Writer) error) error {
	var drawing bytes.Buffer
	if err := write(&drawing); err != nil {
		return err
	}
	if !output.IsStream(path) {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, drawing.Bytes()) {
			return nil
		}
	}
	if err := output.Check(path, s.Force); err != nil {
		return err
	}
	err := output.Save(path, s.Force, output.Bytes(drawing.Bytes()))
	if err == nil {
		s.Say("wrote %s", path)
	}
	return err
}

// curves is the combinations of all the keys but the first.
func (p *Plan) curves() int {
	if len(p.axes) == 0 {
		return 1
	}
	return p.runs / p.seeds / len(p.axes[0].values)
}

func (s *Sweep) drawPlot() error {
	if s.Plot == "" {
		return nil
	}
	name := s.source.Script.Name
	spread := chart.Spread{Title: fmt.Sprintf("%s after %s", name, msg.Many(int(s.steps), "step")), Across: "scene", Values: []string{name}, Curves: []string{""}}
	spread.Measures = slices.DeleteFunc(slices.Clone(s.measures), func(m measure.Measure) bool { return s.Plotted != nil && !slices.Contains(s.Plotted, m.String()) })
	if s.steps < 0 {
		spread.Title = name + " until all are out"
	}
	if s.Part.N > 1 {
		spread.Title += fmt.Sprintf(": only the runs of part %s", s.Part)
	} else if s.seeds > 1 {
		spread.Title += fmt.Sprintf(": the mean and standard deviation of %s", msg.Many(s.seeds, "seed"))
	}
	if len(s.axes) > 0 {
		spread.Across, spread.Values, spread.Places, spread.Curves = s.axes[0].key, s.axes[0].values, s.axes[0].numbers, nil
		for curve := range s.curves() {
			spread.Curves = append(spread.Curves, strings.Join(s.terms(curve * s.seeds)[1:len(s.axes)], ", "))
		}
	}
	first, end := s.Part.Share(s.runs)
	err := s.eachRow(s.Table, first, end, func(r row) error {
		spread.Add(r.run/s.seeds%s.curves(), r.run/s.seeds/s.curves(), r.values)
		return nil
	})
	if err != nil {
		return err
	}
	return s.save(s.Plot, func(w io.Writer) error { return spread.Chart().Write(w, output.Extension(s.Plot)) })
}
