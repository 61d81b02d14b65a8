package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagGroups lists a command's flags under headings, in the order in which they were added.
type flagGroups struct {
	cmd      *cobra.Command
	headings []string
	sets     []*pflag.FlagSet
	// footer follows the flags.
	footer string
}

func groupFlags(cmd *cobra.Command) *flagGroups {
	g := &flagGroups{cmd: cmd}
	cmd.SetUsageFunc(func(cmd *cobra.Command) error {
		const columns = 110
		text := "Usage:\n  " + cmd.UseLine() + "\n"
		for k, set := range g.sets {
			text += fmt.Sprintf("\n%s:\n%s", g.headings[k], set.FlagUsagesWrapped(columns))
		}
		_, err := fmt.Fprint(cmd.OutOrStderr(), text, g.footer)
		return err
	})
	return g
}

// add puts the flags that define makes under a heading, after any that it already has.
func (g *flagGroups) add(heading string, define func(*pflag.FlagSet)) {
	k := slices.Index(g.headings, heading)
	if k < 0 {
		k, g.headings, g.sets = len(g.sets), append(g.headings, heading), append(g.sets, pflag.NewFlagSet("", pflag.ContinueOnError))
		g.sets[k].SortFlags = false
	}
	define(g.sets[k])
	g.cmd.Flags().AddFlagSet(g.sets[k])
}
