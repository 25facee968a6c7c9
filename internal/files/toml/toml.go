// Package toml reads TOML as a flat list of keys that keep their lines, and names the usual mistakes in a typed file.
package toml

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Entry is one key of a document, flattened and in lower case: the second [[species]] gives "species.2.speed".
// The header of an array of tables is an entry too, with no value.
type Entry struct {
	Key    string
	Value  Value
	Line   int
	Header bool
	// Table is the table that the key is in, with the case that it was typed in.
	// Inline means that it stands in braces, so all of its keys are in this statement.
	Table  string
	Inline bool
}

// Errorf returns an error at the entry's line.
func (e Entry) Errorf(format string, args ...any) error {
	return &LineError{e.Line, fmt.Errorf(format, args...)}
}

// Name is the last part of the key.
func (e Entry) Name() string { return e.Key[strings.LastIndexByte(e.Key, '.')+1:] }

// Unique refuses a key that is set twice.
func Unique(entries []Entry) error {
	seen := map[string]int{}
	for _, e := range entries {
		if first, twice := seen[e.Key]; twice {
			return e.Errorf("%s is set twice, here and on line %d; remove one", e.Key, first)
		}
		seen[e.Key] = e.Line
	}
	return nil
}

// flattener turns go-toml's syntax tree into entries, which keep their lines.
type flattener struct {
	parser  unstable.Parser
	entries []Entry
	table   string         // that the last header opened, ending in a dot
	arrays  map[string]int // how many of each array of tables there are so far
	offset  int            // line is the line at this offset
	line    int
}

func newFlattener() flattener { return flattener{arrays: map[string]int{}} }

// flatten reads a statement that starts at a line.
func (f *flattener) flatten(source []byte, line int) ([]Entry, error) {
	f.parser.Reset(source)
	f.entries, f.offset, f.line = f.entries[:0], 0, line
	for f.parser.NextExpression() {
		switch node := f.parser.Expression(); node.Kind {
		case unstable.Table:
			f.table = f.within(f.key(node)) + "."
		case unstable.ArrayTable:
			f.table = f.open(f.key(node)) + "."
		default:
			f.add(f.table+f.key(node), false, node.Value())
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](f.parser.Error()); ok {
		return nil, diagnose(source, line, int(f.parser.Range(syntax.Highlight).Offset), syntax.Message)
	}
	return f.entries, f.parser.Error()
}

// key returns a node's dotted key, and moves the line count up to it.
func (f *flattener) key(node *unstable.Node) (key string) {
	for it, dot := node.Key(), ""; it.Next(); dot = "." {
		key += dot + string(it.Node().Data)
		if offset := int(it.Node().Raw.Offset); offset > f.offset {
			f.line += bytes.Count(f.parser.Data()[f.offset:offset], []byte{'\n'})
			f.offset = offset
		}
	}
	return key
}

// within puts a table such as [zone.species] in the last [[zone]], as TOML has it. One such as [species.2] says itself where it is.
func (f *flattener) within(key string) string {
	array, rest, _ := strings.Cut(key, ".")
	if n := f.arrays[strings.ToLower(array)]; n > 0 && strings.TrimLeft(rest, "0123456789") == rest && rest != "" {
		return array + "." + strconv.Itoa(n) + "." + rest
	}
	return key
}

// open starts the next table of an array, and returns its key.
func (f *flattener) open(name string) string {
	name = strings.ToLower(name)
	f.arrays[name]++
	key := name + "." + strconv.Itoa(f.arrays[name])
	f.entries = append(f.entries, Entry{Key: key, Line: f.line, Header: true})
	return key
}

func (f *flattener) add(key string, inline bool, node *unstable.Node) {
	switch {
	case node.Kind == unstable.InlineTable:
		for it := node.Children(); it.Next(); {
			f.add(key+"."+f.key(it.Node()), true, it.Node().Value())
		}
	case node.Kind == unstable.Array && node.Child() != nil && node.Child().Kind == unstable.InlineTable:
		for it := node.Children(); it.Next(); {
			f.add(f.open(key), true, it.Node())
		}
	default:
		table := key[:max(strings.LastIndexByte(key, '.'), 0)]
		f.entries = append(f.entries, Entry{Key: strings.ToLower(key), Value: valueOf(node), Line: f.line, Table: table, Inline: inline})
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
	text, f := []byte("value = "+source), newFlattener()
	if new(scanner).read(text) == nil {
		if entries, err := f.flatten(text, 1); err == nil && len(entries) == 1 && entries[0].Key == "value" {
			return entries[0].Value
		}
	}
	return Value{Kind: Text, Text: source}
}
