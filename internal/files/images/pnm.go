package images

import (
	"bufio"
	"errors"
	"image"
	"io"
)

// pnm reads a PBM, a PGM or a PPM, in text or in binary. It is no library's call, since imaging/netpbm takes a first pixel of 10 or 32 for a space.
type pnm struct {
	*bufio.Reader
	width, height, white int
	channels             int
	binary, bitmap       bool
	err                  error // the first
}

func readPNMHeader(r io.Reader) *pnm {
	p := &pnm{Reader: bufio.NewReader(r), white: 1, channels: 1}
	p.next()
	kind := p.next()
	p.binary, p.bitmap = kind >= '4', kind == '1' || kind == '4'
	if kind == '3' || kind == '6' {
		p.channels = 3
	}
	if p.width, p.height = p.number(), p.number(); !p.bitmap {
		p.white = p.number()
	}
	if p.white < 1 || p.white > 0xffff {
		p.fail(errors.New("its white is not from 1 to 65535"))
	}
	return p
}

func pnmConfig(r io.Reader) (image.Config, error) {
	p := readPNMHeader(r)
	return image.Config{Width: p.width, Height: p.height}, p.err
}

func decodePNM(r io.Reader) (image.Image, error) {
	p := readPNMHeader(r)
	// The pixels grow with what is read, so a short file costs little.
	var pixels []byte
	for y := 0; y < p.height && p.err == nil; y++ {
		var bits int
		for x := 0; x < p.width*p.channels && p.err == nil; x++ {
			var level int
			switch {
			case p.bitmap && p.binary:
				if x%8 == 0 {
					bits = p.next()
				}
				level = 1 - ((bits >> (7 - x%8)) & 1)
			case p.bitmap:
				level = '1' - p.digit()
			case !p.binary:
				level = p.number()
			case p.white > 0xff:
				level = (p.next() << 8) | p.next()
			default:
				level = p.next()
			}
			if level < 0 || level > p.white {
				p.fail(errors.New("a pixel is out of its range"))
			}
			if pixels = append(pixels, byte((level*0xff+p.white/2)/p.white)); p.channels == 3 && x%3 == 2 {
				pixels = append(pixels, 0xff)
			}
		}
	}
	bounds := image.Rect(0, 0, p.width, p.height)
	if p.channels == 3 {
		return &image.RGBA{Pix: pixels, Stride: 4 * p.width, Rect: bounds}, p.err
	}
	return &image.Gray{Pix: pixels, Stride: p.width, Rect: bounds}, p.err
}

func (p *pnm) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *pnm) next() int {
	c, err := p.ReadByte()
	if err != nil {
		p.fail(io.ErrUnexpectedEOF)
	}
	return int(c)
}

// digit skips spaces and comments, and returns the digit after them as a character.
func (p *pnm) digit() int {
	for p.err == nil {
		switch c := p.next(); {
		case c >= '0' && c <= '9':
			return c
		case c == '#':
			p.skipLine()
		case c > ' ':
			p.fail(errors.New("it has a letter where a number belongs"))
		}
	}
	return '0'
}

func (p *pnm) skipLine() {
	for c := 0; c != '\n' && c != '\r' && p.err == nil; {
		c = p.next()
	}
}

// number reads a number, and the one space or comment that ends it.
func (p *pnm) number() int {
	n := p.digit() - '0'
	for {
		c, err := p.ReadByte()
		if c == '#' {
			p.skipLine()
		}
		if err != nil || c < '0' || c > '9' {
			return n
		}
		n = int(min(10*int64(n)+int64(c-'0'), 1<<30))
	}
}
