// Throng simulates swarms on the GPU, exactly: the same scene and seed give the same bits everywhere.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/internal/msg"
)

// GLFW must be called from the thread that the program started on.
func init() { runtime.LockOSThread() }

func main() {
	cobra.MousetrapHelpText = "" // or Windows refuses a double click, and a scene that is dropped on the program
	status := execute()
	// The console that Explorer opens closes with the program, and would take the error with it.
	if status != 0 && mousetrap.StartedByExplorer() {
		say("press Enter to close this window")
		_, _ = fmt.Scanln()
	}
	os.Exit(status)
}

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
	case msg.IsInput(err):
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
	root.PersistentFlags().Var(new(gpuNumber), "gpu", "the GPU to use, from 1, as throng doctor lists them (default the fastest)")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
			var names []string
			cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
			typed := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
			if meant, near := msg.Nearest(typed, names); near && len(typed) > 3 {
				return msg.Inputf("%w; did you mean --%s?", err, meant)
			}
		}
		return msg.Inputf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(runCommand(), verifyCommand(), recordCommand(), renderCommand(), exploreCommand(), sweepCommand(), joinCommand(),
		benchCommand(), evacuateCommand(), scenesCommand(), doctorCommand())

	// A mistyped command would otherwise be reported as a missing preset.
	root.SuggestionsMinimumDistance = 2
	root.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && !namesScene(args[0]) {
			if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
				return msg.Inputf("there is no command or preset %q; did you mean throng %s?", args[0], meant[0])
			}
		}
		return atMost(1)(cmd, args)
	}
	return root
}

func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) <= n {
			return nil
		}
		cure := "put a name with spaces in quotes"
		if sets, _ := cmd.Flags().GetStringArray("set"); slices.ContainsFunc(sets, func(set string) bool { return !strings.Contains(set, "=") }) {
			cure = "--set takes KEY=VALUE, with no space"
		} else if flag := unnamedDevice(cmd); flag != "" {
			cure = fmt.Sprintf("to name a device, write --%s=NAME, with no space", flag)
		} else if output := cmd.Flags().Lookup("output"); output != nil && !output.Changed {
			cure = "put -o before a file to write, " + cure
		}
		return msg.Inputf("unexpected %q; %s, or see %s --help", strings.Join(args[n:], " "), cure, cmd.CommandPath())
	}
}

// say writes a message to standard error.
func say(format string, args ...any) {
	clearProgress()
	fmt.Fprintf(os.Stderr, "throng: "+format+"\n", args...)
}

// commandLine is the command that is running, as a shell takes it.
func commandLine() string {
	line := "throng"
	for _, word := range os.Args[1:] {
		if word == "" || strings.ContainsAny(word, " \t\n\"'\\$`#*?[]{}()<>|&;!~") {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}
