package csv

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/msg"
)

const maxRowBytes = 1 << 16

var (
	errLongLine  = errors.New("a line is too long, over the limit of 64 KiB; is this a table? Save it as CSV, with a row to a line")
	errOpenQuote = errors.New(`a quote opens a cell, and none closes it within 64 KiB; close it, and write any quote inside it as ""`)
)

// records cuts a file into rows of cells. It can look ahead, since the separator is not known until the header is found.
type records struct {
	lines   *bufio.Reader
	ahead   []string // lines that have been read but not passed
	err     error    // what comes after those
	line    int      // the number of the first of them
	scratch *bufio.Reader
	header  *header // once it is found
}

func newRecords(r io.Reader) *records {
	return &records{lines: bufio.NewReader(plaintext.NewReader(r)), line: 1, scratch: bufio.NewReader(nil)}
}

// peek returns a line, counting from the first that has not been passed.
func (r *records) peek(n int) (string, error) {
	for len(r.ahead) <= n && r.err == nil {
		line, err := plaintext.ReadLine(r.lines, maxRowBytes)
		if r.err = msg.Cause(err); errors.Is(err, plaintext.ErrTooLong) {
			r.err = errLongLine
		} else if err == nil || errors.Is(err, io.EOF) {
			r.ahead = append(r.ahead, string(line))
		}
	}
	if n < len(r.ahead) {
		return r.ahead[n], nil
	}
	return "", r.err
}

func (r *records) pass(lines int) {
	r.ahead, r.line = append(r.ahead[:0], r.ahead[lines:]...), r.line+lines
}

// next passes the next row that has anything in it, and returns it with the number of its first line.
func (r *records) next(separator rune) (cells []string, line int, err error) {
	for {
		cells, lines, err := r.row(separator)
		if line = r.line; err != nil {
			return nil, line, err
		}
		if r.pass(lines); cells != nil {
			return cells, line, nil
		}
	}
}

// row returns the row that starts at the first line, and how many lines it takes. A comment or an empty row has no cells.
func (r *records) row(separator rune) (cells []string, lines int, err error) {
	text, err := r.peek(0)
	switch {
	case err != nil || strings.HasPrefix(text, "# "):
		return nil, 1, err
	case separator == ' ' && !strings.Contains(text, `"`):
		cells = strings.Fields(text)
	case !strings.Contains(text, `"`):
		cells = strings.Split(text, string(separator))
	default:
		// A stray quote is forgiven within a line. Across lines it could swallow rows, so there the quoting must be exact.
		cells, err = r.split(text, separator, true)
		if err == nil && strings.Count(text, `"`)%2 == 1 && strings.HasSuffix(cells[len(cells)-1], "\n") {
			if !r.hasDitto(text, separator) {
				return r.tallRow(separator)
			}
			cells = strings.Split(text, string(separator))
		}
	}
	if strings.Trim(text, ",;|\t\n \"\x1a") == "" {
		return nil, 1, nil
	}
	return cells, 1, err
}

// hasDitto reports whether a line's open quote is only a ditto mark: it is a cell by itself, among lines that are whole agents.
func (r *records) hasDitto(line string, separator rune) bool {
	next, _ := r.peek(1)
	alone := slices.Contains(strings.Split(strings.TrimSpace(line), string(separator)), `"`)
	return alone && r.header != nil && r.header.isRow(line) && (r.header.isRow(next) || next == "")
}

// tallRow reads a row whose first line ends inside quotes.
func (r *records) tallRow(separator rune) (cells []string, lines int, err error) {
	for quotes, size := 0, 0; lines == 0 || quotes%2 == 1; lines++ {
		text, err := r.peek(lines)
		if quotes, size = quotes+strings.Count(text, `"`), size+len(text); err != nil || size > maxRowBytes {
			return nil, 0, errOpenQuote
		}
	}
	if cells, err = r.split(strings.Join(r.ahead[:lines], ""), separator, false); err != nil {
		return nil, 0, errOpenQuote
	}
	return cells, lines, nil
}

func (r *records) split(text string, separator rune, forgiving bool) ([]string, error) {
	r.scratch.Reset(strings.NewReader(text))
	reader := csv.NewReader(r.scratch)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, forgiving, separator != '\t'
	return reader.Read()
}
