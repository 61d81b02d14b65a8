// Command tatee estimates who benefits from a treatment, from a table.
//
// Results go to standard output, and progress and notes to standard error. A
// failure exits non-zero with one message. Run "tatee help" for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/internal/build"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee/table"
)

const dataHelp = "DATA is a table with a header: CSV, TSV, JSON Lines, Parquet or a folder of its parts, or xlsx.\n" +
	"It may be packed with gzip, zstd or zip, and - is standard input. Choose one of a workbook's\n" +
	"sheets as book.xlsx#Sheet. If text is not UTF-8, name its encoding, as in --encoding windows-1252."

const encodingFlag = "encoding"

// dataFile returns the table that a command was given.
func dataFile(cmd *cobra.Command, path string) table.File {
	return table.File{Path: path, Encoding: cmd.Flag(encodingFlag).Value.String()}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run executes a command line and returns its exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "tatee",
		Short:         "Estimate who benefits from a treatment",
		Version:       build.Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, reader := range []*cobra.Command{fitCommand(), predictCommand(), policyCommand(), scoresCommand(), searchCommand(), diagramCommand()} {
		reader.Flags().String(encodingFlag, "", "the `name` of the text's encoding, such as windows-1252 (default: UTF-8)")
		root.AddCommand(reader)
	}
	root.AddCommand(showCommand(), resultsCommand(), workCommand(), reproduceCommand(), demoCommand(), installXLACommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		root.PrintErrln("tatee: interrupted")
		return 130
	default:
		root.PrintErrln("tatee:", plainLines(err.Error()))
		return 1
	}
}

// arguments checks the number of a command's arguments.
func arguments(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("expected %d arguments, and got %d; usage: %s", n, len(args), cmd.UseLine())
		}
		return nil
	}
}

// note prints a notice, which may quote the data.
func note(cmd *cobra.Command, text string) { cmd.PrintErrln("Note:", wording.Plain(text)) }

// plainLines is [wording.Plain] for a message that may have indented lines, as
// the suggestions for a mistyped command do.
func plainLines(message string) string {
	lines := strings.Split(strings.ReplaceAll(message, "\n\t", "\n  "), "\n")
	for i, line := range lines {
		lines[i] = wording.Plain(line)
	}
	return strings.Join(lines, "\n")
}
