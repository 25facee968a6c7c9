package csv

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/throng/throng/internal/msg"
)

// The columns, in the order of columnNames.
const (
	colID = iota
	colSpecies
	colX
	colY
	colZ
	colVX
	colVY
	colVZ
	colHeading
	columns
)

var columnNames = []string{"id", "species", "x", "y", "z", "vx", "vy", "vz", "heading"}

func isWhole(column int) bool { return column == colID || column == colSpecies }

// isSpeed tells the columns whose names can go on with nothing but a unit. Others have kin such as z_score and heading_change.
func isSpeed(name string) bool { return slices.Contains(columnNames[colVX:colHeading], name) }

// maxTitle is how many lines with anything on them may stand above the header.
const maxTitle = 100

// header is what the header says about the rows.
type header struct {
	separator rune
	width     int
	place     [columns]int // where each column is, or −1
	units     [columns]unit
}

// findHeader passes everything up to and including the first row that names x and y.
func findHeader(in *records, inMetres bool) (*header, error) {
	for title := 0; title <= maxTitle; in.pass(1) {
		if _, err := in.peek(0); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, atLine(in.line, err)
		}
		empty := true
		for _, separator := range ",;\t|" {
			cells, lines, err := in.row(separator)
			empty = empty && cells == nil && err == nil
			labels := labelsOf(cells)
			if !namesPlaces(labels) {
				continue
			}
			h := &header{separator: separator, width: len(labels)}
			if err := h.find(labels, inMetres); err != nil {
				return nil, atLine(in.line, err)
			}
			in.pass(lines)
			return h, nil
		}
		if !empty {
			title++
		}
	}
	return nil, errors.New("no line names the columns; start with a header such as id,species,x,y,heading")
}

// find gives each column its place and its unit.
func (h *header) find(labels []label, inMetres bool) (err error) {
	for column, name := range columnNames {
		h.place[column], h.units[column] = -1, plain
		switch places := named(labels, name); {
		case len(places) > 1:
			return fmt.Errorf("two columns are named %s; remove one", name)
		case len(places) == 1:
			h.place[column] = places[0]
			if h.units[column], err = unitOf(column, labels[places[0]].unit, inMetres); err != nil {
				return err
			}
		}
	}
	for _, l := range labels {
		if meant, near := msg.Nearest(l.name, []string{"species", "heading"}); near && len(l.name) > 4 && len(named(labels, meant)) == 0 {
			return fmt.Errorf("unknown column %q; did you mean %q?", msg.Clip(l.name), meant)
		}
	}
	return nil
}

// label is a cell of the header.
type label struct {
	name, unit string
	// spare is set for a form such as x_cm or x [cm], which gives way to a column named x or x (cm).
	spare bool
}

func labelsOf(cells []string) []label {
	labels := make([]label, len(cells))
	for i, cell := range cells {
		labels[i] = parseLabel(cell)
	}
	return labels
}

func parseLabel(cell string) label {
	cell = strings.Join(strings.Fields(strings.ToLower(width.Fold.String(cell))), " ")
	if at := strings.IndexAny(cell, "(["); at >= 0 {
		return label{strings.TrimSpace(cell[:at]), strings.Trim(cell[at:], "()[] "), cell[at] == '['}
	}
	if at := strings.IndexAny(cell, " _/,°"); at >= 0 {
		if unit := strings.TrimPrefix(strings.TrimLeft(cell[at:], " _/,"), "in "); isUnit(unit) || isSpeed(cell[:at]) {
			return label{cell[:at], unit, true}
		}
	}
	return label{name: cell}
}

// named returns the places of the labels that have a name.
func named(labels []label, name string) (places []int) {
	onlySpares := !slices.ContainsFunc(labels, func(l label) bool { return l.name == name && !l.spare })
	for i, l := range labels {
		if l.name == name && l.spare == onlySpares {
			places = append(places, i)
		}
	}
	return places
}

// isRow reports whether a line is a whole agent by itself, quotes aside.
func (h *header) isRow(line string) bool {
	cells := strings.Split(line, string(h.separator))
	return len(cells) == h.width && isNumber(cells[h.place[colX]]) && isNumber(cells[h.place[colY]])
}
