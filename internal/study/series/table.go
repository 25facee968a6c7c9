package series

import (
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/study/chart"
)

// TableExtensions are the forms that measures take.
var TableExtensions = []string{".csv", ".json", ".png", ".svg"}

// table is a file of measures against steps.
type table interface {
	add(step int64, v measure.Values) error
	// close leaves a file that can be read, under the draft's name.
	close() (output.Draft, error)
}

func openTable(path string, force bool, script *scene.Script) (table, error) {
	measures := measure.For(script.Scenes()...)
	switch output.Extension(path) {
	case ".png", ".svg":
		return &plot{path: path, force: force, History: chart.History{Name: script.Name, Measures: measures}}, nil
	}
	draft, file, err := output.Record(path, force)
	return &text{Draft: draft, file: file, measures: measures, isJSON: output.Extension(path) == ".json"}, err
}

// text is CSV, or a JSON array with an object for each row. Each row goes straight to the system.
type text struct {
	output.Draft
	file     *os.File
	measures []measure.Measure
	isJSON   bool
	begun    bool
}

func (t *text) add(step int64, v measure.Values) error {
	cells, start := v.Cells(t.measures), ""
	switch {
	case t.isJSON && t.begun:
		start = ",\n"
	case t.isJSON:
		start = "[\n"
	case !t.begun:
		start = "step," + strings.Join(measure.Names(t.measures), ",") + "\n"
	}
	row := fmt.Sprintf("%d,%s\n", step, strings.Join(cells, ","))
	if t.begun = true; t.isJSON {
		for i, m := range t.measures {
			if math.IsNaN(v[m]) {
				cells[i] = "null"
			}
			cells[i] = fmt.Sprintf("%q: %s", m, cells[i])
		}
		row = fmt.Sprintf(`{"step": %d, %s}`, step, strings.Join(cells, ", "))
	}
	_, err := t.file.WriteString(start + row)
	return output.WriteError(t.Name, err)
}

func (t *text) close() (output.Draft, error) {
	if t.isJSON {
		if _, err := t.file.WriteString("\n]\n"); err != nil {
			_ = t.file.Close()
			return t.Draft, output.WriteError(t.Name, err)
		}
	}
	err := t.End(t.file)
	return t.Draft, err
}

// plot is drawn once it has all its rows.
type plot struct {
	chart.History
	path  string
	force bool
}

func (p *plot) add(step int64, v measure.Values) error {
	p.Add(step, v)
	return nil
}

func (p *plot) close() (output.Draft, error) {
	d, file, err := output.Record(p.path, p.force)
	if err == nil {
		err = d.Fill(file, func(w io.Writer) error { return p.Chart().Write(w, output.Extension(p.path)) })
	}
	return d, err
}
