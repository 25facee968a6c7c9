package toml

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The usual ways in which a typed file stops being TOML.
var (
	errComma     = errors.New("a comma is neither a decimal point nor a thousands separator here; write 0.5, or 1_000")
	ErrBackslash = errors.New(`a Windows path with single backslashes reads as escapes; use / or 'single quotes'`)
	errCurly     = errors.New(`curly quotes are not TOML; retype them as straight ones (")`)
	errSyntax    = errors.New("this is not TOML")

	commaValue   = regexp.MustCompile(`=\s*[-+]?\d+,\d`)
	bareFraction = regexp.MustCompile(`[=,[]\s*-?\.\d`)
	bareValue    = regexp.MustCompile(`=\s*([\pL#][^"'=]*|[\d.]+\pL+)\s*$`)
)

// LineError is a mistake at a line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return e.Err.Error() }
func (e *LineError) Unwrap() error { return e.Err }

// diagnose names the likely cause of a syntax error from the line that it is on. The source starts at the line first.
func diagnose(source []byte, first, offset int, message string) error {
	start := bytes.LastIndexByte(source[:offset], '\n') + 1
	line, _, _ := bytes.Cut(source[start:], []byte{'\n'})
	line = line[:min(len(line), 1000)]
	err := fmt.Errorf("%w: %s", errSyntax, message)
	switch {
	case bytes.ContainsAny(line, "“”‘’„«»"):
		err = errCurly
	case bytes.ContainsRune(line, '\\'):
		err = ErrBackslash
	case commaValue.Match(line):
		err = errComma
	case bareFraction.Match(line):
		err = errors.New("a number needs a digit on each side of its point; write 0.5, not .5")
	case bytes.ContainsRune(line, '\u00a0'):
		err = errors.New("a non-breaking space is not TOML; retype the spaces on this line")
	case bareValue.Match(line):
		err = fmt.Errorf("text needs quotes: write %s", Quote(strings.TrimSpace(string(bareValue.FindSubmatch(line)[1]))))
	}
	return &LineError{first + bytes.Count(source[:start], []byte{'\n'}), err}
}
