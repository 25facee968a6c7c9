package toml

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/msg"
)

const maxDepth = 32

// MaxValues is the most values in a statement, and in all that a caller should keep of a document.
const MaxValues = 1 << 18

// The ways in which a document can be too large.
var (
	ErrTooLong = plaintext.ErrTooLong
	ErrTooBusy = errors.New("the scene has too many values; draw a shape this detailed as an image")
)

// Statement is a table's header, or a key with its value, however many lines that takes. A line with neither is one too.
type Statement struct {
	Entries       []Entry
	Line          int
	Bytes, Values int
	// Cut means that the document ends in it, with no newline and no closing brace.
	Cut bool
}

// Reader reads a document a statement at a time, so its length has no limit.
type Reader struct {
	text  *bufio.Reader
	lines int // read so far
	ended bool
	flattener
}

// NewReader returns a reader of a text file.
func NewReader(r io.Reader) *Reader {
	return &Reader{text: bufio.NewReader(plaintext.NewReader(r)), flattener: newFlattener()}
}

// Table is the last table that a header has opened, in lower case and ending in a dot, or "" before the first.
func (r *Reader) Table() string { return strings.ToLower(r.table) }

// Next reads a statement of at most so many bytes. Its entries hold until the next call. After the last, it returns io.EOF.
func (r *Reader) Next(room int) (s Statement, err error) {
	if r.ended {
		return s, io.EOF
	}
	var (
		source []byte
		scan   scanner
	)
	for s.Line = r.lines + 1; !r.ended && (source == nil || scan.isOpen()); {
		line, err := plaintext.ReadLine(r.text, room-len(source))
		if r.ended = errors.Is(err, io.EOF); err != nil && !r.ended {
			return s, msg.Cause(err)
		}
		if r.lines++; source == nil {
			source = line
		} else {
			source = append(source, line...)
		}
		if err := scan.read(line); err != nil {
			if r.lines > s.Line && scan.first == '{' { // no table is so large, so it has run on into the rest of the file
				err = scan.unclosed()
			}
			return s, &LineError{s.Line, err}
		}
	}
	s.Bytes, s.Values = len(source), scan.values
	s.Cut = r.ended && r.lines == s.Line && !bytes.HasSuffix(bytes.TrimSpace(source), []byte("}"))
	if s.Entries, err = r.flatten(source, s.Line); err != nil && scan.isOpen() && !s.Cut {
		err = &LineError{s.Line, scan.unclosed()}
	}
	return s, err
}

// scanner finds where a statement ends, and refuses one that is too deep or too busy before a tree is built from it.
type scanner struct {
	depth, values int
	first         byte   // the outermost bracket
	quotes        []byte // that will end the string which the scan is in
}

func (s *scanner) isOpen() bool { return s.depth > 0 || s.quotes != nil }

func (s *scanner) unclosed() error {
	if s.depth > 0 {
		return fmt.Errorf("this %c is never closed; add its %c", s.first, s.first+2) // in ASCII, [ ] and { } are two apart
	}
	return fmt.Errorf("this %s is never closed; end the text with another", s.quotes)
}

func (s *scanner) read(line []byte) error {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case s.quotes != nil:
			if c == '\\' && s.quotes[0] == '"' {
				i++
			} else if c == s.quotes[0] && bytes.HasPrefix(line[i:], s.quotes) {
				for len(s.quotes) == 3 && i+1 < len(line) && line[i+1] == c { // the text itself may end in quotes
					i++
				}
				s.quotes = nil
			}
		case c == '#':
			for i+1 < len(line) && line[i+1] != '\n' {
				i++
			}
		case c == '"' || c == '\'':
			if s.quotes = []byte{c, c, c}; !bytes.HasPrefix(line[i:], s.quotes) {
				s.quotes = s.quotes[:1]
			}
			i += len(s.quotes) - 1
		case c == '[' || c == '{':
			if s.depth++; s.depth == 1 {
				s.first = c
			}
			s.values++
		case c == ']' || c == '}':
			s.depth--
		case c == ',' || c == '=' || c == '.':
			s.values++
		}
		if s.depth > maxDepth {
			return fmt.Errorf("values are nested more than %d deep, which is the limit", maxDepth)
		}
		if s.values > MaxValues {
			return ErrTooBusy
		}
	}
	if len(s.quotes) == 1 { // a mistake, which the parser will name
		s.depth, s.quotes = 0, nil
	}
	return nil
}
