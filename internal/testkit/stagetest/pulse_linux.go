package stagetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Pulse starts a PulseAudio server, and points the test and its children at it.
// Its one sink, "stage", is described as "Stage", and that sink's monitor is also the default input.
func Pulse(t testing.TB) *Server {
	t.Helper()
	home, err := os.MkdirTemp("", "pulse") //nolint:usetesting // the test's own folder can be too long a path for a socket
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	socket := filepath.Join(home, "socket")
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	t.Setenv("PULSE_COOKIE", filepath.Join(home, "cookie"))
	s := &Server{
		command: []string{"env", "HOME=" + home, "XDG_CONFIG_HOME=" + home, "PULSE_RUNTIME_PATH=" + home, "PULSE_STATE_PATH=" + home,
			"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(home, "no-bus"),
			"pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no", "--disable-shm",
			// Without norewinds an idle sink works 2 s ahead, and a new stream waits for that to pass.
			"-L", "module-null-sink sink_name=stage rate=48000 norewinds=1 sink_properties=device.description=Stage",
			"-L", "module-native-protocol-unix auth-anonymous=1 socket=" + socket},
		socket: socket,
	}
	s.Start(t)
	return s
}

// Play plays a WAV file once into the default sink of a Pulse server, in the background. It returns a function that cuts it short.
func (s *Server) Play(t testing.TB, path string) (stop func()) {
	t.Helper()
	return s.client(t, exec.Command("paplay", "--latency-msec=300", path)).Stop
}

// Pactl runs pactl on a Pulse server, and returns what it prints.
func (s *Server) Pactl(t testing.TB, arguments ...string) string {
	t.Helper()
	output, err := exec.Command("pactl", arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("pactl %q: %v: %s", arguments, err, output)
	}
	return string(output)
}
