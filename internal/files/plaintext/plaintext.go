// Package plaintext reads text files in whichever way an editor saved them.
package plaintext

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte-order mark, and turns UTF-16, with or without one, into UTF-8.
func NewReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	fallback := encoding.Nop
	if start, _ := buffered.Peek(2); len(start) == 2 {
		switch {
		case start[0] != 0 && start[1] == 0:
			fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
		case start[0] == 0 && start[1] != 0:
			fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
		}
	}
	return transform.NewReader(buffered, unicode.BOMOverride(fallback.NewDecoder()))
}

// ErrTooLong means that a line did not fit the room given to ReadLine.
var ErrTooLong = errors.New("a line is too long")

// ReadLine returns the next line, ending in "\n" whether the file has LF, CRLF or CR.
// The last line comes with io.EOF and no ending. A line that is not UTF-8 is read as Windows-1252.
func ReadLine(r *bufio.Reader, room int) ([]byte, error) {
	var line []byte
	for {
		c, err := r.ReadByte()
		if err != nil {
			return toUTF8(line), err
		}
		if c == '\r' {
			if next, _ := r.Peek(1); len(next) == 1 && next[0] == '\n' {
				continue
			}
			c = '\n'
		}
		if line = append(line, c); len(line) > room {
			return nil, ErrTooLong
		}
		if c == '\n' {
			return toUTF8(line), nil
		}
	}
}

func toUTF8(line []byte) []byte {
	if utf8.Valid(line) {
		return line
	}
	decoded, _ := charmap.Windows1252.NewDecoder().Bytes(line) // every byte has a meaning there
	return decoded
}
