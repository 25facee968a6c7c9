// Package osc receives Open Sound Control 1.0 over UDP: messages, bundles and address patterns.
package osc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"
	"unicode/utf8"
)

// The most that one packet may ask for.
const (
	maxMessages  = 256
	maxPatterns  = 16
	maxDepth     = 8
	maxAddress   = 256
	maxArguments = 64
)

// Message is an address and its arguments.
type Message struct {
	Address   string
	Arguments []Argument
	// Due is the time that its bundle names, or zero for at once.
	Due time.Time

	pattern *regexp.Regexp
}

// Argument is a finite number or a text. True and an impulse are 1, and false is 0.
type Argument struct {
	Number float64
	Text   string
	IsText bool
}

var errShort = errors.New("a packet is cut short, or is not OSC")

// Parse returns the messages in a packet. If any part of it is malformed or over a limit, there are none.
func Parse(packet []byte) ([]Message, error) {
	var p parser
	if err := p.packet(packet, time.Time{}, 0); err != nil {
		return nil, err
	}
	return p.messages, nil
}

type parser struct {
	messages []Message
	patterns int
}

func (p *parser) packet(data []byte, due time.Time, depth int) error {
	content, isBundle := bytes.CutPrefix(data, []byte("#bundle\x00"))
	if !isBundle {
		return p.message(&reader{data: data}, due)
	}
	if depth == maxDepth {
		return fmt.Errorf("bundles are nested more than %d deep", maxDepth)
	}
	r := &reader{data: content}
	if own := timeOf(r.long()); own.After(due) {
		due = own
	}
	for len(r.data) > 0 && !r.short {
		if element := r.take(r.word()); !r.short {
			if err := p.packet(element, due, depth+1); err != nil {
				return err
			}
		}
	}
	return r.err()
}

// timeOf reads a time tag: seconds since 1900, with 32 fractional bits. Its seconds wrap round in 2036.
func timeOf(tag uint64) time.Time {
	const from1900 = 2_208_988_800
	if tag <= 1 {
		return time.Time{}
	}
	return time.Unix(int64(uint32(tag>>32)-from1900), int64((uint64(uint32(tag))*1e9)>>32))
}

func (p *parser) message(r *reader, due time.Time) (err error) {
	m := Message{Address: r.text(), Due: due}
	switch {
	case r.short || m.Address == "" || m.Address[0] != '/' || !utf8.ValidString(m.Address):
		return errShort
	case len(m.Address) > maxAddress:
		return fmt.Errorf("an address is over %d bytes", maxAddress)
	case len(p.messages) == maxMessages:
		return fmt.Errorf("a bundle has over %d messages", maxMessages)
	}
	if isPattern(m.Address) {
		if p.patterns++; p.patterns > maxPatterns {
			return fmt.Errorf("a bundle has over %d patterns", maxPatterns)
		}
		if m.pattern, err = compile(m.Address); err != nil {
			return err
		}
	}
	if len(r.data) > 0 { // early senders leave out the tags of no arguments
		if m.Arguments, err = r.arguments(); err != nil {
			return err
		}
	}
	p.messages = append(p.messages, m)
	return nil
}

// reader takes the parts of a packet, each of which is padded to four bytes. Beyond the end, it gives zeros.
type reader struct {
	data  []byte
	short bool
}

func (r *reader) err() error {
	if r.short {
		return errShort
	}
	return nil
}

func (r *reader) take(size uint32) (part []byte) {
	padded := (uint64(size) + 3) / 4 * 4
	if r.short = r.short || padded > uint64(len(r.data)); r.short {
		return make([]byte, 8)
	}
	part, r.data = r.data[:size], r.data[padded:]
	return part
}

func (r *reader) word() uint32 { return binary.BigEndian.Uint32(r.take(4)) }
func (r *reader) long() uint64 { return binary.BigEndian.Uint64(r.take(8)) }

func (r *reader) text() string {
	end := bytes.IndexByte(r.data, 0)
	if r.short = r.short || end < 0; r.short {
		return ""
	}
	return string(bytes.TrimSuffix(r.take(uint32(end+1)), []byte{0}))
}

// arguments leaves out those that are neither numbers nor text, and flattens arrays.
func (r *reader) arguments() (all []Argument, err error) {
	tags := r.text()
	if tags == "" || tags[0] != ',' {
		return nil, errShort
	}
	if len(tags) > 1+maxArguments {
		return nil, fmt.Errorf("a message has over %d arguments", maxArguments)
	}
	for _, tag := range []byte(tags[1:]) {
		var a Argument
		switch tag {
		case 'i':
			a.Number = float64(int32(r.word()))
		case 'h':
			a.Number = float64(int64(r.long()))
		case 'f': // by way of its shortest digits, or 0.9 would be 0.8999999762
			a.Number, _ = strconv.ParseFloat(strconv.FormatFloat(float64(math.Float32frombits(r.word())), 'g', -1, 32), 64)
		case 'd':
			a.Number = math.Float64frombits(r.long())
		case 's', 'S':
			a.Text, a.IsText = r.text(), true
		case 'r':
			a.Text, a.IsText = fmt.Sprintf("#%06x", r.word()>>8), true
		case 'T', 'I':
			a.Number = 1
		case 'F':
		default:
			if !r.skip(tag) {
				return nil, fmt.Errorf("an argument is of the unknown type %q", tag)
			}
			continue
		}
		if math.IsNaN(a.Number) || math.IsInf(a.Number, 0) || !utf8.ValidString(a.Text) {
			return nil, errors.New("an argument is not a finite number, or not UTF-8")
		}
		all = append(all, a)
	}
	return all, r.err()
}

func (r *reader) skip(tag byte) (known bool) {
	switch tag {
	case 'b':
		r.take(r.word())
	case 't':
		r.long()
	case 'c', 'm':
		r.word()
	default:
		return tag == 'N' || tag == '[' || tag == ']'
	}
	return true
}
