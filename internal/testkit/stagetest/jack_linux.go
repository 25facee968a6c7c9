package stagetest

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/ebitengine/purego"
)

// Jack starts a JACK server, and points the test and its children at it.
func Jack(t testing.TB) *Server {
	t.Helper()
	name := jackName(t)
	t.Setenv("JACK_DEFAULT_SERVER", name)
	t.Setenv("JACK_NO_START_SERVER", "1")
	t.Setenv("JACK_NO_AUDIO_RESERVATION", "1")
	s := &Server{
		// In step with its clients, the server waits for a late one and so loses none of its messages.
		command: []string{"jackd", "-n", name, "--no-realtime", "--sync", "--timeout", "2000", "-d", "dummy", "-r", "48000", "-p", "256"},
		socket:  fmt.Sprintf("/dev/shm/jack_%s_%d_0", name, os.Getuid()),
	}
	s.Start(t)
	return s
}

// jackName waits for this test's turn, and returns its server's name. Tests take turns because a client's socket is named
// after the client alone, whichever server it joins. The name is always the same because JACK has room for eight servers,
// and one that ends badly keeps its place until its name is used again.
func jackName(t testing.TB) string {
	t.Helper()
	name := fmt.Sprint("throng-test-", os.Getuid())
	lock, err := os.OpenFile(filepath.Join("/dev/shm", name+".lock"), os.O_RDONLY|os.O_CREATE, 0o600)
	must(t, err)
	t.Cleanup(func() { lock.Close() })
	must(t, syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	t.Cleanup(func() {
		// Clients that outlive their server leave these.
		left, _ := filepath.Glob("/dev/shm/jack_sem.*_" + name + "_*")
		for _, path := range left {
			_ = os.Remove(path)
		}
	})
	return name
}

// Port is a program with one MIDI port that sends, called NAME:out. To stop it is to unplug it.
// The port appears a moment after the program starts. Ask throng whether it has, and not jack_lsp:
// a client that leaves JACK 2 while another is joining can hold up the server for good.
type Port struct {
	*process
	input io.Writer
}

func (s *Server) port(t testing.TB, child *exec.Cmd) *Port {
	t.Helper()
	input, err := child.StdinPipe()
	must(t, err)
	return &Port{s.client(t, child), input}
}

// Notes starts jack_midiseq on a Jack server. It plays one note on channel 1, with a velocity of 64, ten times a second.
func (s *Server) Notes(t testing.TB, name string, note int) *Port {
	t.Helper()
	return s.port(t, exec.Command("jack_midiseq", name, "4800", "0", strconv.Itoa(note), "2400"))
}

// Sender starts a port on a Jack server that sends whatever Send is given.
func (s *Server) Sender(t testing.TB, name string) *Port {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	child := exec.Command(self)
	child.Env = append(os.Environ(), senderVariable+"="+name)
	return s.port(t, child)
}

// Send sends one message from a Sender. It is lost unless something is connected.
func (p *Port) Send(t testing.TB, message ...byte) {
	t.Helper()
	_, err := fmt.Fprintf(p.input, "%x\n", message)
	must(t, err)
}

// senderVariable turns the test's program into a Sender. That is another process, as a device's driver would be.
const senderVariable = "THRONG_TEST_SENDER"

func init() {
	if name := os.Getenv(senderVariable); name != "" {
		if err := sendLines(name); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// sendLines sends each line of hexadecimal on standard input as a message.
func sendLines(name string) (err error) {
	var library uintptr
	for soname := 7; soname >= 5 && library == 0; soname-- {
		library, err = purego.Dlopen(fmt.Sprint("librtmidi.so.", soname), purego.RTLD_NOW)
	}
	if err != nil {
		return err
	}
	var (
		api    func(name string) int32
		create func(api int32, client string) uintptr
		open   func(out uintptr, port string)
		send   func(out uintptr, message []byte, size int32) int32
		free   func(out uintptr)
	)
	purego.RegisterLibFunc(&api, library, "rtmidi_compiled_api_by_name")
	purego.RegisterLibFunc(&create, library, "rtmidi_out_create")
	purego.RegisterLibFunc(&open, library, "rtmidi_open_virtual_port")
	purego.RegisterLibFunc(&send, library, "rtmidi_out_send_message")
	purego.RegisterLibFunc(&free, library, "rtmidi_out_free")
	out := create(api("jack"), name)
	defer free(out)
	open(out, "out")
	// A client that dies without leaving holds the server up until its timeout.
	stopping := make(chan os.Signal, 1)
	signal.Notify(stopping, syscall.SIGTERM)
	lines := make(chan string)
	go func() {
		defer close(lines)
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			lines <- input.Text()
		}
	}()
	for {
		select {
		case <-stopping:
			return nil
		case line, more := <-lines:
			message, err := hex.DecodeString(line)
			if err != nil || !more {
				return err
			}
			send(out, message, int32(len(message)))
		}
	}
}
