package audio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jfreymuth/pulse/proto"
)

// server is a connection to PulseAudio, or to PipeWire, which speaks the same protocol.
// It uses only the library's protocol package: its streams, and its Connect, can hang or panic when the server dies.
type server struct {
	proto.Client
	// over ends with the caller's context, or with the reason that the connection or its stream was lost.
	over context.Context
	end  context.CancelCauseFunc
	// captured has copies of a recording's data, and wanted counts the bytes that a playback has been asked for.
	captured chan []byte
	wanted   atomic.Int64
}

const patience = 2 * time.Second

var errServerGone = errors.New("the sound server has gone")

// connect returns a server that must be closed.
func connect(ctx context.Context) (*server, error) {
	connection, err := dial(ctx)
	if err != nil {
		return nil, fmt.Errorf("there is no sound server (%w); start PipeWire or PulseAudio", err)
	}
	s := &server{captured: make(chan []byte, 256)}
	s.over, s.end = context.WithCancelCause(ctx)
	context.AfterFunc(s.over, func() { _ = connection.Close() })
	s.Callback = s.receive
	s.SetTimeout(patience)
	s.Open(&packets{Conn: connection, fail: func() { s.end(errServerGone) }})
	var granted proto.AuthReply
	if err = s.Request(&proto.Auth{Version: s.Version(), Cookie: cookie()}, &granted); err == nil {
		s.SetVersion(granted.Version)
		err = s.Request(&proto.SetClientName{Props: proto.PropList{"application.name": proto.PropListString("throng")}}, &proto.SetClientNameReply{})
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("the sound server does not take throng on (%w); restart PipeWire or PulseAudio", err)
	}
	return s, nil
}

func (s *server) close() { s.end(nil) }

// dial tries each of the addresses in PULSE_SERVER, or else the user's socket.
func dial(ctx context.Context) (connection net.Conn, err error) {
	addresses := strings.Fields(os.Getenv("PULSE_SERVER"))
	if len(addresses) == 0 {
		addresses = []string{filepath.Join(cmp.Or(os.Getenv("XDG_RUNTIME_DIR"), fmt.Sprint("/run/user/", os.Getuid())), "pulse/native")}
	}
	for _, address := range addresses {
		network, place := splitAddress(address)
		if connection, err = (&net.Dialer{Timeout: patience}).DialContext(ctx, network, place); err == nil {
			break
		}
	}
	return connection, err
}

// splitAddress reads [{MACHINE}][unix:]PATH or [{MACHINE}][tcp:]HOST[:PORT].
func splitAddress(address string) (network, place string) {
	address = address[strings.Index(address, "}")+1:]
	network = "tcp"
	if prefix, rest, _ := strings.Cut(address, ":"); prefix == "unix" || prefix == "tcp" || prefix == "tcp4" || prefix == "tcp6" {
		network, address = prefix, rest
	}
	if network == "unix" || strings.HasPrefix(address, "/") {
		return "unix", address
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address += ":4713"
	}
	return network, address
}

// cookie returns PulseAudio's key. A server of the same user needs none, but the protocol wants its 256 bytes.
func cookie() []byte {
	config, _ := os.UserConfigDir()
	if key, _ := os.ReadFile(cmp.Or(os.Getenv("PULSE_COOKIE"), filepath.Join(config, "pulse/cookie"))); len(key) == 256 {
		return key
	}
	return make([]byte, 256)
}

// receive has the library's signature, and runs on its goroutine.
func (s *server) receive(message any) {
	switch message := message.(type) {
	case *proto.DataPacket:
		select {
		case s.captured <- bytes.Clone(message.Data):
		default:
		}
	case *proto.Request:
		s.wanted.Add(int64(message.Length))
	case *proto.RecordStreamKilled, *proto.PlaybackStreamKilled:
		s.end(errDeviceGone)
	}
}

// outcome is what a stream returns once it has stopped for an error: nil if it was asked to stop.
func (s *server) outcome(err error) error {
	switch cause := context.Cause(s.over); {
	case errors.Is(cause, errServerGone) || errors.Is(cause, errDeviceGone):
		return cause
	case cause != nil:
		return nil //nolint:nilerr // it was asked to stop
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("the sound server does not answer")
	}
	return err
}

// packets gives the library only whole packets, because it would loop for ever on a list that is cut short.
type packets struct {
	net.Conn
	fail   func()
	unread bytes.Buffer
}

func (p *packets) Read(into []byte) (int, error) {
	if p.unread.Len() == 0 {
		const headerBytes = 20 // the first four are the length of the rest
		_, err := io.CopyN(&p.unread, p.Conn, headerBytes)
		if err == nil {
			_, err = io.CopyN(&p.unread, p.Conn, int64(binary.BigEndian.Uint32(p.unread.Bytes())))
		}
		if err != nil {
			p.unread.Reset()
			p.fail()
			return 0, errServerGone
		}
	}
	return p.unread.Read(into)
}

// Write gives up on a server that has stopped reading. The library ignores its errors.
func (p *packets) Write(data []byte) (int, error) {
	_ = p.SetWriteDeadline(time.Now().Add(patience))
	n, err := p.Conn.Write(data)
	if err != nil {
		p.fail()
	}
	return n, err
}
