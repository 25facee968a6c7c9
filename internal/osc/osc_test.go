package osc

import (
	"encoding/binary"
	"errors"
	"math"
	"net"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/stagetest"
)

// message pads an address and its tags, and adds the arguments' bytes.
func message(address, tags, data string) string {
	pad := func(text string) string { return text + strings.Repeat("\x00", 4-len(text)%4) }
	return pad(address) + pad(","+tags) + data
}

func bundle(tag uint64, elements ...string) string {
	packet := binary.BigEndian.AppendUint64([]byte("#bundle\x00"), tag)
	for _, element := range elements {
		packet = append(binary.BigEndian.AppendUint32(packet, uint32(len(element))), element...)
	}
	return string(packet)
}

func listen(t *testing.T) (server *Server, send func(packet string)) {
	t.Helper()
	server, err := Listen("0")
	testkit.OK(t, err)
	t.Cleanup(server.Close)
	socket, err := net.Dial("udp", server.Address())
	testkit.OK(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return server, func(packet string) {
		// In a flood, macOS may refuse a packet that Linux would drop.
		if _, err := socket.Write([]byte(packet)); !errors.Is(err, syscall.ENOBUFS) {
			testkit.OK(t, err)
		}
	}
}

func next(t *testing.T, s *Server) []Message {
	t.Helper()
	select {
	case messages := <-s.Packets():
		return messages
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
		return nil
	}
}

func TestEveryTypeThatOscsendHasIsRead(t *testing.T) {
	stagetest.Need(t, "oscsend")
	server, _ := listen(t)
	host, port, _ := strings.Cut(server.Address(), ":")
	if host != "127.0.0.1" {
		t.Fatalf("with no host it listens on %s", host)
	}
	testkit.OK(t, exec.Command("oscsend", host, port, "/a/b", "ihfdcmsSTFNI", "-3", "5000000000", "0.9", "2.5", "x", "01020304", "é a", "sym").Run())
	got := next(t, server)[0]
	want := []Argument{{Number: -3}, {Number: 5e9}, {Number: 0.9}, {Number: 2.5}, {Text: "é a", IsText: true}, {Text: "sym", IsText: true}, {Number: 1}, {}, {Number: 1}}
	if got.Address != "/a/b" || !slices.Equal(got.Arguments, want) {
		t.Errorf("got %+v", got)
	}
}

func TestBundleComesWholeAndNotBeforeItsTime(t *testing.T) {
	server, send := listen(t)
	due := time.Now().Add(300 * time.Millisecond)
	tag := (uint64(due.Unix()+2_208_988_800) << 32) | ((uint64(due.Nanosecond()) << 32) / 1e9)
	send(bundle(tag, message("/late", "", ""), bundle(1, message("/too", "b", "\x00\x00\x00\x01x\x00\x00\x00"))))
	if got := next(t, server); len(got) != 2 || got[1].Address != "/too" || time.Until(due) > time.Millisecond {
		t.Errorf("got %+v, %v early", got, time.Until(due))
	}
	send(bundle(tag+(3600<<32), message("/skewed", "", "")))
	next(t, server)
}

func TestMalformedAndExcessivePacketsAreRefusedWhole(t *testing.T) {
	good := message("/a", "i", "\x00\x00\x00\x01")
	deep := good
	for range 9 {
		deep = bundle(1, deep)
	}
	for packet, want := range map[string]string{
		"":                                               "cut short",
		"hello":                                          "not OSC",
		good[:len(good)-1]:                               "cut short",
		message("/a", "s", "abcd"):                       "cut short",
		message("/a", "b", "\xff\xff\xff\xff"):           "cut short",
		bundle(1, good, good)[:40]:                       "cut short",
		bundle(1, good) + "\xff\xff\xff\xfc":             "cut short",
		message("/a", "z", ""):                           "unknown type 'z'",
		message("/a", "f", "\x7f\xc0\x00\x00"):           "not a finite number",
		message("/a", "s", "\xff\x00\x00\x00"):           "not UTF-8",
		message("/a[1", "", ""):                          "close each bracket",
		message("/[9-1]", "", ""):                        "not a pattern",
		message("/a", strings.Repeat("T", 65), ""):       "over 64 arguments",
		message("/"+strings.Repeat("a", 256), "", ""):    "over 256 bytes",
		bundle(1, slices.Repeat([]string{good}, 257)...): "over 256 messages",
		bundle(1, slices.Repeat([]string{message("/*", "", "")}, 17)...): "over 16 patterns",
		deep: "nested more than 8",
	} {
		messages, err := Parse([]byte(packet))
		if testkit.Refused(t, err, want); messages != nil {
			t.Errorf("%q gave %v", packet, messages)
		}
	}
}

func TestFloodIsDroppedAndCounted(t *testing.T) {
	server, send := listen(t)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if send(message("/a", "", "")); len(server.Packets()) == queuedPackets {
			if count, why := server.Dropped(); count > 0 {
				testkit.Refused(t, why, "faster than")
				return
			}
		}
	}
	t.Error("nothing was dropped")
}

func TestPatternsMatchPartForPart(t *testing.T) {
	for pattern, want := range map[string]string{
		"/species/*/speed": "/species/1/speed /species/12/speed", "/species/?/speed": "/species/1/speed", "/*": "/a.b /a-b",
		"/species/[1-3]/{speed,jitter}": "/species/1/speed /species/2/jitter", "/species/[!1]/*": "/species/2/jitter",
		"/a.?": "/a.b", "/a[.]b": "/a.b", "/a[x-]b": "/a-b", "/a[!x]b": "/a.b /a-b", "/a[^]b": "", "/" + strings.Repeat("*a", 120): "",
	} {
		messages, err := Parse([]byte(message(pattern, "", "")))
		testkit.OK(t, err)
		all := strings.Fields("/species/1/speed /species/12/speed /species/2/jitter /a.b /a-b /a/b")
		if got := strings.Join(slices.DeleteFunc(all, func(a string) bool { return !messages[0].Matches(a) }), " "); got != want {
			t.Errorf("%s matches %q, want %q", pattern, got, want)
		}
	}
}

func TestBadPlacesToListenNameTheCure(t *testing.T) {
	server, _ := listen(t)
	for where, want := range map[string]string{"": "such as 9000", "localhost": "such as 9000", "70000": "such as 9000", server.Address(): "choose a free port"} {
		_, err := Listen(where)
		testkit.Refused(t, err, want)
	}
}

// Whatever is accepted is within the limits, and can be matched.
func FuzzParse(f *testing.F) {
	f.Add([]byte(bundle(1, message("/a/{b,c}/[!1-3]*", "ifs", "\x00\x00\x00\x01\x3f\x00\x00\x00ab\x00\x00"), bundle(9<<32, message("/b", "[hb]r", strings.Repeat("\x00", 16))))))
	f.Fuzz(func(t *testing.T, packet []byte) {
		messages, _ := Parse(packet)
		for _, m := range messages {
			finite := !slices.ContainsFunc(m.Arguments, func(a Argument) bool { return math.IsNaN(a.Number - a.Number) })
			if len(messages) > maxMessages || len(m.Arguments) > maxArguments || !finite || m.Address[0] != '/' || !m.Matches(m.Address) && !m.IsPattern() {
				t.Error(m)
			}
		}
	})
}
