package audio

import (
	"context"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// From audioclient.h.
const (
	clientInitialise method = 3
	clientBufferSize method = 4
	clientPadding    method = 6
	clientStart      method = 10
	clientStop       method = 11
	clientService    method = 14
	bufferGet        method = 3 // of both IAudioCaptureClient and IAudioRenderClient
	bufferRelease    method = 4
	captureNextSize  method = 5
	clockFrequency   method = 3
	clockPosition    method = 4

	loopback     = 0x0002_0000
	convert      = 0x8000_0000 | 0x0800_0000 // from the device's format, at good quality
	packetSilent = 2
)

var (
	clientInterface  = guid("1CB9AD4C-DBFA-4C32-B178-C2F568A703B2")
	captureInterface = guid("C8ADBD64-E71E-48A0-A4DE-185C395CD317")
	renderInterface  = guid("F294ACFC-3146-4483-A7BF-ADDCA7C260E2")
	clockInterface   = guid("CD63314F-3FBA-4A1B-812C-EF96358728E7")

	format = struct { // a WAVEFORMATEX
		tag, channels           uint16
		rate, bytesPerSecond    uint32
		frameBytes, bits, extra uint16
	}{1, 2, rate, bytesPerSecond, frameBytes, 16, 0}
)

// stream is an IAudioClient that shares its device with other programs.
type stream struct {
	*object
	devices  devices
	name     string
	device   input
	services []*object
}

func (d devices) open(name string, capturing bool) (s *stream, err error) {
	s = &stream{devices: d, name: name}
	if s.device, err = d.find(name); err != nil {
		return nil, err
	}
	var device *object
	if err := d.call(enumeratorDevice, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(s.device.id))), uintptr(unsafe.Pointer(&device))); err != nil {
		return nil, err
	}
	defer device.release()
	if err := device.call(deviceActivate, uintptr(unsafe.Pointer(clientInterface)), anyContext, 0, uintptr(unsafe.Pointer(&s.object))); err != nil {
		return nil, err
	}
	flags := uintptr(convert)
	if capturing && s.device.monitor {
		flags |= loopback
	}
	// Each of the two lengths, in units of 100 ns, is one argument only on a 64-bit system.
	const shared, _ = 0, unsafe.Sizeof(flags) - 8
	if err := s.call(clientInitialise, shared, flags, uintptr(ahead/100), 0, uintptr(unsafe.Pointer(&format)), 0); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *stream) service(id *windows.GUID) (service *object, err error) {
	if err = s.call(clientService, uintptr(unsafe.Pointer(id)), uintptr(unsafe.Pointer(&service))); err == nil {
		s.services = append(s.services, service)
	}
	return service, err
}

func (s *stream) close() {
	_ = s.call(clientStop)
	for _, service := range s.services {
		service.release()
	}
	s.release()
}

// run starts the stream after a first step, and then steps it at a period.
func (s *stream) run(ctx context.Context, period time.Duration, step func() error) error {
	err := step()
	if err == nil {
		err = s.call(clientStart)
	}
	steps, checks := time.NewTicker(period), time.NewTicker(defaultPeriod)
	defer steps.Stop()
	defer checks.Stop()
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-steps.C:
			err = step()
		case <-checks.C:
			if s.isDisplaced() {
				return errNewDefault
			}
		}
	}
	if s.isDisplaced() { // as when headphones are unplugged
		return errNewDefault
	}
	return err
}

func (s *stream) isDisplaced() bool {
	if !isDefault(s.name) {
		return false
	}
	now, err := s.devices.find(s.name)
	return err == nil && now.id != s.device.id
}

func capture(ctx context.Context, name string, hear func([]byte)) error {
	return withDevices(func(d devices) error {
		s, err := d.open(name, true)
		if err != nil {
			return err
		}
		defer s.close()
		packets, err := s.service(captureInterface)
		if err != nil {
			return err
		}
		c := capturer{packets: packets, hear: hear, loopback: s.device.monitor, upTo: time.Now()}
		return s.run(ctx, 5*time.Millisecond, c.step)
	})
}

// capturer empties an IAudioCaptureClient.
type capturer struct {
	packets  *object
	hear     func([]byte)
	loopback bool
	upTo     time.Time // the end of what has been passed on
}

func (c *capturer) step() error {
	for {
		var frames, flags uint32
		if err := c.packets.call(captureNextSize, uintptr(unsafe.Pointer(&frames))); err != nil {
			return err
		}
		if frames == 0 {
			c.fillSilence()
			return nil
		}
		var data *byte
		if err := c.packets.call(bufferGet, uintptr(unsafe.Pointer(&data)), uintptr(unsafe.Pointer(&frames)), uintptr(unsafe.Pointer(&flags)), 0, 0); err != nil {
			return err
		}
		if flags&packetSilent != 0 || data == nil {
			c.hear(make([]byte, frames*frameBytes))
		} else {
			c.hear(unsafe.Slice(data, frames*frameBytes))
		}
		c.upTo = time.Now()
		if err := c.packets.call(bufferRelease, uintptr(frames)); err != nil {
			return err
		}
	}
}

// fillSilence makes up for loopback, which gives nothing while nothing plays.
func (c *capturer) fillSilence() {
	const longerThanAPacket = 50 * time.Millisecond
	if gap := time.Since(c.upTo); c.loopback && gap > longerThanAPacket {
		c.hear(make([]byte, int(min(gap, ahead).Seconds()*rate)*frameBytes))
		c.upTo = c.upTo.Add(gap)
	}
}

func play(ctx context.Context, fill func([]byte), heard func(float64, time.Time)) error {
	return withDevices(func(d devices) error {
		s, err := d.open(System, false)
		if err != nil {
			return err
		}
		defer s.close()
		p := player{stream: s, fill: fill, heard: heard}
		if err := p.prepare(); err != nil {
			return err
		}
		return s.run(ctx, reportPeriod, p.step)
	})
}

// player keeps an IAudioRenderClient full.
type player struct {
	*stream
	fill          func([]byte)
	heard         func(float64, time.Time)
	render, clock *object
	room          uint32 // frames in the buffer
	frequency     uint64 // the clock's units in a second
}

func (p *player) prepare() (err error) {
	if p.render, err = p.service(renderInterface); err != nil {
		return err
	}
	if p.clock, err = p.service(clockInterface); err != nil {
		return err
	}
	if err = p.call(clientBufferSize, uintptr(unsafe.Pointer(&p.room))); err != nil {
		return err
	}
	return p.clock.call(clockFrequency, uintptr(unsafe.Pointer(&p.frequency)))
}

func (p *player) step() error {
	var queued uint32
	if err := p.call(clientPadding, uintptr(unsafe.Pointer(&queued))); err != nil {
		return err
	}
	if free := p.room - queued; queued < p.room {
		var data *byte
		if err := p.render.call(bufferGet, uintptr(free), uintptr(unsafe.Pointer(&data))); err != nil {
			return err
		}
		p.fill(unsafe.Slice(data, free*frameBytes))
		if err := p.render.call(bufferRelease, uintptr(free), 0); err != nil {
			return err
		}
	}
	var position uint64
	if err := p.clock.call(clockPosition, uintptr(unsafe.Pointer(&position)), 0); err != nil {
		return err
	}
	p.heard(float64(position)/float64(p.frequency), time.Now())
	return nil
}
