//go:build cgo

package window

import (
	"context"

	"github.com/godbus/dbus/v5"
)

// keepAwake asks the desktop to hold off its screensaver, since most ignore GLFW's way. It never waits, and does nothing if nobody answers.
// The request lasts as long as the connection, so it ends even if the program is killed.
func keepAwake() (letSleep func()) {
	ctx, hangUp := context.WithCancel(context.Background())
	go func() {
		bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
		if err == nil && bus.Auth(nil) == nil && bus.Hello() == nil {
			const service = "org.freedesktop.ScreenSaver"
			bus.Object(service, "/org/freedesktop/ScreenSaver").Call(service+".Inhibit", dbus.FlagNoAutoStart, "throng", "A show is playing")
		}
	}()
	return hangUp
}

// lower does nothing, since a window manager lets other windows come before one at full screen.
func (w *glfwWindow) lower() {}
