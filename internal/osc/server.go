package osc

import (
	"errors"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/msg"
)

const (
	// queuedPackets is how many may wait to be taken, and how many bundles for their time.
	queuedPackets = 512
	// longestWait bounds that time. A bundle that asks for longer comes from a clock that is wrong, and is due at once.
	longestWait = 10 * time.Second
)

var errFlood = errors.New("messages came faster than they could be played")

// Server listens on a port. It never sends.
type Server struct {
	socket  net.PacketConn
	packets chan []Message
	waiting chan struct{} // holds a token for each bundle that is not yet due

	lock    sync.Mutex
	dropped int
	why     error
}

// Listen takes PORT, which is on 127.0.0.1, or HOST:PORT.
func Listen(where string) (*Server, error) {
	host, port, err := net.SplitHostPort(where)
	if !strings.Contains(where, ":") {
		port, err = where, nil
	}
	if _, unreadable := strconv.ParseUint(port, 10, 16); err != nil || unreadable != nil {
		return nil, msg.Inputf("OSC needs a port such as 9000, or a host and a port such as 0.0.0.0:9000 to hear other machines; not %q", msg.Clip(where))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	socket, err := net.ListenPacket("udp", net.JoinHostPort(host, port))
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return nil, msg.Inputf("cannot listen for OSC on %s: %w; choose a free port, on an address of this machine", net.JoinHostPort(host, port), cause.Err)
	} else if err != nil {
		return nil, err
	}
	s := &Server{socket: socket, packets: make(chan []Message, queuedPackets), waiting: make(chan struct{}, queuedPackets)}
	go s.serve()
	return s, nil
}

// Address is where it listens.
func (s *Server) Address() string { return s.socket.LocalAddr().String() }

// Packets gives the messages of each packet that are due together. It is never closed.
func (s *Server) Packets() <-chan []Message { return s.packets }

func (s *Server) serve() {
	buffer := make([]byte, 1<<16)
	for {
		size, _, err := s.socket.ReadFrom(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		var messages []Message
		if err == nil {
			messages, err = Parse(buffer[:size])
		}
		if err != nil {
			s.Drop(err)
		}
		for len(messages) > 0 {
			n := 1
			for n < len(messages) && messages[n].Due.Equal(messages[0].Due) {
				n++
			}
			s.schedule(messages[:n])
			messages = messages[n:]
		}
	}
}

func (s *Server) schedule(together []Message) {
	wait := time.Until(together[0].Due)
	if wait <= 0 || wait > longestWait {
		s.deliver(together)
		return
	}
	select {
	case s.waiting <- struct{}{}:
		time.AfterFunc(wait, func() {
			<-s.waiting
			s.deliver(together)
		})
	default:
		s.Drop(errFlood)
	}
}

func (s *Server) deliver(together []Message) {
	select {
	case s.packets <- together:
	default:
		s.Drop(errFlood)
	}
}

// Drop counts a packet or a message that was not played.
func (s *Server) Drop(why error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.dropped, s.why = s.dropped+1, why
}

// Dropped returns that count, and the reason for the last.
func (s *Server) Dropped() (count int, why error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.dropped, s.why
}

// Close stops listening.
func (s *Server) Close() { _ = s.socket.Close() }
