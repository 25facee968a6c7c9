package stagetest

import (
	"bytes"
	"net"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// process is a child that ends with its test, even if the test crashes.
type process struct {
	child  *exec.Cmd
	output bytes.Buffer
	ended  chan struct{}
}

func start(t testing.TB, child *exec.Cmd) *process {
	t.Helper()
	p := &process{child: child, ended: make(chan struct{})}
	child.Stdout, child.Stderr = &p.output, &p.output
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	if err := child.Start(); err != nil {
		t.Fatalf("%v; scripts/packages test installs it", err)
	}
	go func() {
		_ = child.Wait() // most end by a signal
		close(p.ended)
	}()
	t.Cleanup(func() {
		if p.Stop(); t.Failed() {
			t.Logf("%s said: %s", child.Args, &p.output)
		}
	})
	return p
}

// Stop ends the process, and waits until it has gone.
func (p *process) Stop() {
	_ = p.child.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(5 * time.Second):
		p.Kill()
	}
}

// Kill ends the process as a crash would.
func (p *process) Kill() {
	_ = p.child.Process.Kill()
	<-p.ended
}

// Server is a PulseAudio or a JACK server. It ends with the test.
type Server struct {
	*process
	command []string
	socket  string
	clients []*process
}

// Start starts the server again, at the same address, after Stop or Kill.
func (s *Server) Start(t testing.TB) {
	t.Helper()
	s.process = start(t, exec.Command(s.command[0], s.command[1:]...))
	Await(t, s.command[0]+" to start", func() bool {
		select {
		case <-s.ended:
			t.Fatalf("%s ended early", s.command[0])
		default:
		}
		connection, err := net.Dial("unix", s.socket)
		return err == nil && connection.Close() == nil
	})
}

// Stop ends the server, and the clients that were started through it.
func (s *Server) Stop() {
	s.process.Stop()
	for _, client := range s.clients {
		client.Kill()
	}
	s.clients = nil
}

func (s *Server) client(t testing.TB, child *exec.Cmd) *process {
	t.Helper()
	p := start(t, child)
	s.clients = append(s.clients, p)
	return p
}
