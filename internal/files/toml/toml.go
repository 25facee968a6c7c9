// Package toml reads TOML as a flat list of keys that keep their lines, and names the usual mistakes in a typed file.
package toml

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	maxDepth   = 32
	maxEntries = 1 << 16
)

// The usual ways in which a typed file stops being TOML.
var (
	errComma     = errors.New("a comma is neither a decimal point nor a thousands separator here; write 0.5, or 1_000")
	ErrBackslash = errors.New(`a Windows path with single backslashes reads as escapes; use / or 'single quotes'`)
	errCurly     = errors.New(`curly quotes are not TOML; retype them as straight ones (")`)

	commaValue   = regexp.MustCompile(`=\s*[-+]?\d+,\d`)
	bareFraction = regexp.MustCompile(`[=,[]\s*-?\.\d`)
	bareValue    = regexp.MustCompile(`=\s*([\pL#][^"'=]*|[\d.]+\pL+)\s*$`)
)

// Entry is one key of a document, flattened: the second [[species]] gives "species.2.speed".
// The header of an array of tables is an entry too, with no value.
type Entry struct {
	Key    string
	Value  Value
	Line   int
	Header bool
}

// Errorf returns an error at the entry's line.
func (e Entry) Errorf(format string, args ...any) error {
	return &LineError{e.Line, fmt.Errorf(format, args...)}
}

// LineError is a mistake at a line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return e.Err.Error() }
func (e *LineError) Unwrap() error { return e.Err }

// flattener turns go-toml's syntax tree into entries, which keep their lines.
type flattener struct {
	parser  unstable.Parser
	entries []Entry
	tables  map[string]int // how many of each array of tables there are so far
	offset  int            // line is the line at this offset
	line    int
}

// Parse flattens a document. Its keys come out in lower case.
func Parse(source []byte) ([]Entry, error) {
	if err := checkBulk(source); err != nil {
		return nil, err
	}
	f := flattener{tables: map[string]int{}, line: 1}
	f.parser.Reset(source)
	prefix := ""
	for f.parser.NextExpression() {
		switch node := f.parser.Expression(); node.Kind {
		case unstable.Table:
			prefix = f.key(node) + "."
		case unstable.ArrayTable:
			prefix = f.open(f.key(node))
		default:
			f.add(prefix+f.key(node), node.Value())
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](f.parser.Error()); ok {
		return nil, diagnose(source, int(f.parser.Range(syntax.Highlight).Offset), syntax.Message)
	}
	seen := map[string]int{}
	for _, e := range f.entries {
		if first, twice := seen[e.Key]; twice {
			return nil, e.Errorf("%s is set twice, here and on line %d; remove one", e.Key, first)
		}
		seen[e.Key] = e.Line
	}
	return f.entries, f.parser.Error()
}

// key returns a node's dotted key, and moves the line count up to it.
func (f *flattener) key(node *unstable.Node) string {
	var parts []string
	for it := node.Key(); it.Next(); {
		parts = append(parts, strings.ToLower(string(it.Node().Data)))
		if offset := int(it.Node().Raw.Offset); offset > f.offset {
			f.line += bytes.Count(f.parser.Data()[f.offset:offset], []byte{'\n'})
			f.offset = offset
		}
	}
	return strings.Join(parts, ".")
}

// open starts the next table of an array, and returns the prefix of its keys.
func (f *flattener) open(name string) string {
	f.tables[name]++
	key := name + "." + strconv.Itoa(f.tables[name])
	f.entries = append(f.entries, Entry{Key: key, Line: f.line, Header: true})
	return key + "."
}

func (f *flattener) add(key string, node *unstable.Node) {
	switch {
	case node.Kind == unstable.InlineTable:
		f.addAll(key+".", node)
	case node.Kind == unstable.Array && node.Child() != nil && node.Child().Kind == unstable.InlineTable:
		for it := node.Children(); it.Next(); {
			if prefix := f.open(key); it.Node().Kind == unstable.InlineTable {
				f.addAll(prefix, it.Node())
			} else {
				f.add(prefix, it.Node())
			}
		}
	default:
		f.entries = append(f.entries, Entry{Key: key, Value: valueOf(node), Line: f.line})
	}
}

func (f *flattener) addAll(prefix string, table *unstable.Node) {
	for it := table.Children(); it.Next(); {
		f.add(prefix+f.key(it.Node()), it.Node().Value())
	}
}

func valueOf(node *unstable.Node) Value {
	switch node.Kind {
	case unstable.String:
		return Value{Kind: Text, Text: string(node.Data)}
	case unstable.Array:
		v := Value{Kind: List}
		for it := node.Children(); it.Next(); {
			v.Items = append(v.Items, valueOf(it.Node()))
		}
		return v
	case unstable.InlineTable:
		return Value{Text: "{…}"}
	default:
		return Value{Text: string(node.Data)}
	}
}

// ParseValue reads a value from a command line, where text needs no quotes.
func ParseValue(source string) Value {
	entries, err := Parse([]byte("value = " + source))
	if err != nil || len(entries) != 1 || entries[0].Key != "value" {
		return Value{Kind: Text, Text: source}
	}
	return entries[0].Value
}

// checkBulk refuses a document that is too deep or too busy before a tree is built from it.
func checkBulk(source []byte) error {
	depth, values, line := 0, 0, 1
	var closer []byte // what ends the string or comment that the scan is in
	for i := 0; i < len(source); i++ {
		c := source[i]
		if c == '\n' {
			line++
		}
		switch {
		case closer != nil:
			if c == '\\' && closer[0] == '"' {
				i++
			} else if bytes.HasPrefix(source[i:], closer) {
				i, closer = i+len(closer)-1, nil
			}
		case c == '#':
			closer = []byte{'\n'}
		case c == '"' || c == '\'':
			if closer = []byte{c, c, c}; !bytes.HasPrefix(source[i:], closer) {
				closer = closer[:1]
			}
			i += len(closer) - 1
		case c == '[' || c == '{':
			depth, values = depth+1, values+1
		case c == ']' || c == '}':
			depth--
		case c == ',' || c == '=' || c == '.':
			values++
		}
		if depth > maxDepth {
			return &LineError{line, fmt.Errorf("values are nested more than %d deep, which is the limit", maxDepth)}
		}
		if values > 4*maxEntries {
			return &LineError{line, errors.New("the scene has too many values; draw a shape this detailed as an image")}
		}
	}
	return nil
}

// diagnose names the likely cause of a syntax error from the line that it is on.
func diagnose(source []byte, offset int, message string) error {
	start := bytes.LastIndexByte(source[:offset], '\n') + 1
	line, _, _ := bytes.Cut(source[start:], []byte{'\n'})
	line = line[:min(len(line), 1000)]
	err := fmt.Errorf("this is not TOML: %s", message)
	switch {
	case bytes.ContainsAny(line, "“”‘’„«»"):
		err = errCurly
	case bytes.ContainsRune(line, '\\'):
		err = ErrBackslash
	case commaValue.Match(line):
		err = errComma
	case bareFraction.Match(line):
		err = errors.New("a number needs a digit on each side of its point; write 0.5, not .5")
	case bytes.Count(line, []byte("{")) > bytes.Count(line, []byte("}")):
		err = errors.New("a { has no } on its line; an event must be all on one line")
	case bytes.ContainsRune(line, '\u00a0'):
		err = errors.New("a non-breaking space is not TOML; retype the spaces on this line")
	case bareValue.Match(line):
		err = fmt.Errorf("text needs quotes: write %s", Quote(strings.TrimSpace(string(bareValue.FindSubmatch(line)[1]))))
	}
	return &LineError{1 + bytes.Count(source[:start], []byte{'\n'}), err}
}
