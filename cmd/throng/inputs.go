package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/live"
	"github.com/throng/throng/internal/msg"
)

// anyDevice is the value of --listen or --midi with no name.
const anyDevice = "default"

// takeInputs gives run the flags for sound, MIDI and OSC.
func (f *runFlags) takeInputs() {
	f.takeAudio(audioDrives + ", plays, and goes into recordings")
	flags := f.cmd.Flags()
	flags.String("listen", "", "follow live sound; --listen=`NAME` chooses the input, and --listen=system what this machine plays")
	flags.String("midi", "", "follow MIDI controllers; --midi=`NAME` chooses the port")
	flags.String("osc", "", "follow OSC on UDP `[HOST:]PORT`, which is on 127.0.0.1 unless a host is given")
	flags.Lookup("listen").NoOptDefVal, flags.Lookup("midi").NoOptDefVal = anyDevice, anyDevice
}

func (f *runFlags) openDevices() (live.Devices, error) {
	named := func(name string) *string {
		flag := f.cmd.Flags().Lookup(name)
		switch {
		case !flag.Changed:
			return nil
		case strings.EqualFold(flag.Value.String(), anyDevice):
			return new("")
		}
		return new(flag.Value.String())
	}
	names := live.DeviceNames{Listen: named("listen"), MIDI: named("midi"), OSC: named("osc")}
	if names.Listen != nil && f.audio != "" {
		return live.Devices{}, msg.Inputf("--audio and --listen both say what to hear; give one")
	}
	return live.OpenDevices(names, func(message string) { say("%s", message) })
}

// unnamedDevice returns a flag that was given no name, so that the word after it may have been meant as one, or "".
func unnamedDevice(cmd *cobra.Command) string {
	for _, name := range []string{"listen", "midi"} {
		if flag := cmd.Flag(name); flag != nil && flag.Value.String() == anyDevice {
			return name
		}
	}
	return ""
}

// deviceHint adds to the error for a SCENE that may have been meant as a device's name.
func (f *runFlags) deviceHint(name string, err error) error {
	if flag := unnamedDevice(f.cmd); flag != "" && !namesScene(name) && !namesFolder(name) {
		return msg.Inputf("%w; to name a device, write --%s=%q", err, flag, name)
	}
	return err
}
