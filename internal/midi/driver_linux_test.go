package midi

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/testkit/stagetest"
)

func open(t *testing.T, name string) (*Input, *stagetest.Warnings) {
	t.Helper()
	warnings := new(stagetest.Warnings)
	in, err := Open(name, warnings.Add, warnings.Add)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(in.Close)
	return in, warnings
}

// receives waits for a message, and returns those that came before it.
func receives(t *testing.T, in *Input, want Message) (before []Message) {
	t.Helper()
	stagetest.Await(t, "a message", func() bool {
		for len(in.Messages()) > 0 {
			m := <-in.Messages()
			if m == want {
				return true
			}
			before = append(before, m)
		}
		return false
	})
	return before
}

func TestOnlyTheNamedPortIsRead(t *testing.T) {
	jack := stagetest.Jack(t)
	jack.Notes(t, "keys", 60)
	desk := jack.Sender(t, "Test-Desk")
	stagetest.Await(t, "both ports", func() bool {
		ports, err := Ports()
		return err == nil && slices.Contains(ports, "keys:out") && slices.Contains(ports, "Test-Desk:out")
	})
	_, warnings := open(t, "no such thing")
	warnings.Are(t, "keys:out")

	in, warnings := open(t, "test-desk")
	stagetest.Await(t, "the connection, which holds from JACK's next cycle", func() bool {
		desk.Send(t, 0xB0, 1, 0)
		return len(in.Messages()) > 0
	})
	desk.Send(t, 0xB0, 1, 127)
	for _, m := range receives(t, in, Message{Control, 1, 1, 1}) {
		if m != (Message{Control, 1, 1, 0}) {
			t.Errorf("%v came from another port", m)
		}
	}
	desk.Send(t, 0xB1, 7, 127)
	desk.Send(t, 0xF0, 1, 2, 3, 4, 0xF7)
	desk.Send(t, 0xC0, 5)
	desk.Send(t, clockStart)
	for range 25 {
		desk.Send(t, clockTick)
		time.Sleep(10 * time.Millisecond)
	}
	desk.Send(t, 0xE0, 0, 0x40)
	if before := receives(t, in, Message{Bend, 1, 0, 0.5}); !slices.Equal(before, []Message{{Control, 2, 7, 1}}) {
		t.Errorf("before the bend came %v", before)
	}
	if beats, _ := in.Clock(); beats < 0.5 || beats > 1.25 {
		t.Errorf("the clock is at beat %v, want about 1", beats)
	}
	warnings.Are(t)

	// Nobody reads these, and the clock must still get through.
	for i := range 1500 {
		if desk.Send(t, 0xB0, 1, 1); i%100 == 0 {
			time.Sleep(10 * time.Millisecond)
		}
	}
	desk.Send(t, songPosition, 40, 0)
	stagetest.Await(t, "beat 10", func() bool { beats, _ := in.Clock(); return beats == 10 })
	if waiting := len(in.Messages()); waiting != cap(in.Messages()) {
		t.Errorf("%d messages wait, want a full channel", waiting)
	}
}

func TestPortsAndServersMayComeAndGo(t *testing.T) {
	jack := stagetest.Jack(t)
	in, warnings := open(t, "test-keys")
	all, _ := open(t, "")
	said := []string{"yet"}
	plug := func(note int) *stagetest.Port {
		t.Helper()
		keys := jack.Notes(t, "test-keys", note)
		for _, in := range []*Input{in, all} {
			receives(t, in, Message{Note, 1, note, 64.0 / 127})
			receives(t, in, Message{Note, 1, note, 0})
		}
		said = append(said, "test-keys:out is connected")
		warnings.Are(t, said...)
		said = append(said, "test-keys:out has gone")
		return keys
	}
	plug(60).Stop() // and back at once, between two scans
	plug(61)
	jack.Stop()
	warnings.Are(t, said...)
	jack.Start(t)
	keys := plug(62)
	jack.Kill()
	keys.Kill()
	warnings.Are(t, said...)
	jack.Start(t)
	plug(63)
}

func TestNothingIsPrintedWithoutAServer(t *testing.T) {
	if os.Getenv("JACK_DEFAULT_SERVER") == "throng-test-none" {
		_, warnings := open(t, "no such thing")
		time.Sleep(2 * scanPeriod)
		warnings.Are(t, "yet")
		return
	}
	child := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	child.Env = append(os.Environ(), "JACK_DEFAULT_SERVER=throng-test-none")
	var complaints strings.Builder
	child.Stderr = &complaints
	if output, err := child.Output(); err != nil || complaints.Len() > 0 {
		t.Errorf("%v: %s%s", err, output, &complaints)
	}
}

func TestAMissingLibraryNamesItsPackage(t *testing.T) {
	defer func(all []string) { sonames = all }(sonames)
	sonames = []string{"librtmidi.so.0"}
	if _, err := loadDriver(); err == nil || !strings.Contains(err.Error(), "install the package librtmidi6") {
		t.Errorf("the error is %v", err)
	}
}
