package midi

import (
	"syscall"
	"testing"

	"github.com/throng/throng/internal/testkit/stagetest"
)

// No port can be made without a device, so the test calls the callback as Windows would.
func TestWindowsCallbackReachesTheInput(t *testing.T) {
	var warnings stagetest.Warnings
	in, err := Open("no such thing", warnings.Add, warnings.Add)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	warnings.Are(t, "yet")
	l := &winLink{key: lastKey.Add(1), hear: func(data []byte) { in.hear("a", data) }}
	winLinks.Store(l.key, l)
	for _, packed := range []uintptr{0x7F07B1, 0x0028F2} {
		_, _, _ = syscall.SyscallN(inCallback, 0, mimData, l.key, packed, 0)
	}
	l.close()
	_, _, _ = syscall.SyscallN(inCallback, 0, mimData, l.key, 0x7F07B1, 0)
	if beats, _ := in.Clock(); beats != 10 || len(in.Messages()) != 1 || <-in.Messages() != (Message{Control, 2, 7, 1}) {
		t.Errorf("want beat 10 and one control change, got beat %v", beats)
	}
	if !l.broken() {
		t.Error("a link with no device is not broken")
	}
}
