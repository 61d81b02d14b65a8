package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee/policy"
)

const policyHelp = `Learn a rule of a few questions that gives each row an arm, and print it in words and as SQL.
Its value is cross-validated, and set beside treating everyone, treating no one and the full
model. The simple choice is recommended unless the rule is shown to beat it.

`

// policyRequest is what the command line asks of a rule.
type policyRequest struct {
	policy.Request
	// costs are numbers, or else the names of columns.
	costs  []string
	out    outputs
	asJSON bool
}

func policyCommand() *cobra.Command {
	r := new(policyRequest)
	cmd := &cobra.Command{
		Use:   "policy DATA --treatment COL --outcome COL --higher-is-better|--lower-is-better",
		Short: "Learn a rule for whom to treat, in words and as SQL",
		Long:  policyHelp + dataHelp,
		Args:  arguments(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return r.run(cmd, args[0]) },
	}
	g := groupFlags(cmd)
	addRoleFlags(g, &r.Roles)
	addDirectionFlags(g, "The rule", &r.Better)
	g.add("The rule", func(f *pflag.FlagSet) {
		f.StringSliceVar(&r.costs, "cost", nil, "the cost of treating a row, in the outcome's units, as `numbers or columns`: one for all treatments, or one for each in order of label")
		f.Float64Var(&r.Budget, "budget", 0, "the most to spend for a row, on average; with no --cost, the share of rows that may be treated")
		f.IntVar(&r.Depth, "depth", 0, "the most questions to ask of a row, from 1 to 3 (default: 1, unless 2 does better on held-out rows)")
		f.StringSliceVar(&r.On, "on", nil, "the `columns` that the rule may use (default: the covariates and any columns of costs)")
	})
	g.add(outputHeading, func(f *pflag.FlagSet) {
		optionalPath(f, &r.out.sql, "sql", "write the rule to this SQL `file`")
		addReportFlags(f, &r.out)
		f.BoolVar(&r.asJSON, "json", false, "print the rule and its value as one JSON object")
	})
	g.add(designHeading, func(f *pflag.FlagSet) { addDesignFlags(f, &r.Roles) })
	addRunningFlags(g, &r.Seed, &r.Threads)
	cmd.MarkFlagsOneRequired(higherFlag, lowerFlag)
	return cmd
}

func (r *policyRequest) run(cmd *cobra.Command, path string) error {
	if cmd.Flags().Changed("budget") && r.Budget == 0 {
		return errors.New("the budget is 0, so no one can be treated; leave out --budget for no limit")
	}
	if err := r.out.check(path); err != nil {
		return err
	}
	data, err := dataFile(cmd, path).Read()
	if err != nil {
		return err
	}
	for _, cost := range r.costs {
		if number, err := strconv.ParseFloat(cost, 64); err == nil {
			r.Costs = append(r.Costs, number)
		} else {
			r.CostColumns = append(r.CostColumns, cost)
		}
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	r.Progress = bar.update
	result, err := policy.Learn(cmd.Context(), data, r.Request)
	bar.clear()
	if err != nil {
		return err
	}
	noteData(cmd, result.Data, r.asJSON)

	account := report.OfRule(result).From(path, time.Now())
	if err := errors.Join(r.out.writeReport(account), r.writeSQL(result.Rule)); err != nil {
		return err
	}
	if !r.asJSON {
		return account.WriteText(cmd.OutOrStdout())
	}
	text, err := json.Marshal(struct {
		*policy.Result
		SQL string `json:"sql"`
	}{result, result.Rule.SQL()})
	if err != nil {
		return err
	}
	_, err = cmd.OutOrStdout().Write(append(escapeControls(text), '\n'))
	return err
}

// sqlHeading starts a file of --sql, and marks it as one that may be replaced.
const sqlHeading = "-- A rule from tatee policy. It expects missing cells to be NULL.\n"

func (r *policyRequest) writeSQL(rule *policy.Rule) error {
	if r.out.sql == nil {
		return nil
	}
	return atomicfile.Write(*r.out.sql, func(w io.Writer) error {
		_, err := fmt.Fprint(w, sqlHeading, rule.SQL(), "\n")
		return err
	})
}
