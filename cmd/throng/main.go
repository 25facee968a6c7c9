// Throng simulates swarms on the GPU, exactly: the same scene and seed give the same bits everywhere.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/fault"
)

// GLFW must be called from the thread that the program started on.
func init() { runtime.LockOSThread() }

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	// A closed pipe then comes back as an error from the write.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	err := rootCommand().ExecuteContext(ctx)
	endProgress()
	switch {
	case err == nil:
		return 0
	case fault.IsInput(err):
		say("%v", err)
		return 2
	default:
		say("%v", err)
		return 1
	}
}

func rootCommand() *cobra.Command {
	root := runCommand()
	root.Use, root.Version = "throng [SCENE]", version()
	root.Short = "Swarms on the GPU, exact against the CPU"
	root.Long = `throng runs slime moulds, flocks and crowds on the GPU. With no command, it runs a scene at full screen.

SCENE is a preset (see throng scenes), a .toml scene or take, a .throng checkpoint, or a PNG that throng wrote.`
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fault.Inputf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(runCommand(), verifyCommand(), recordCommand(), renderCommand(), benchCommand(), evacuateCommand(), scenesCommand(), doctorCommand())

	// A mistyped command would otherwise be reported as a missing preset.
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && !namesScene(args[0]) {
			if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
				return fault.Inputf("there is no command or preset %q; did you mean throng %s?", args[0], meant[0])
			}
		}
		return atMost(1)(cmd, args)
	}
	return root
}

func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > n {
			return fault.Inputf("unexpected %q; put a name with spaces in quotes, or see %s --help", strings.Join(args[n:], " "), cmd.CommandPath())
		}
		return nil
	}
}

// say writes a message to standard error.
func say(format string, args ...any) {
	clearProgress()
	fmt.Fprintf(os.Stderr, "throng: "+format+"\n", args...)
}
