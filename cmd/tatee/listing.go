package main

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// listing prints a line of CSV for each row of a file, starting with the columns that it keeps.
type listing struct {
	keep    []string
	keepAll bool
}

// columnsFor computes a listing's own columns for some rows.
type columnsFor func(rows *table.Table) ([]table.Column, []tatee.Unseen, error)

// write streams the file, so that memory does not grow with it.
func (l listing) write(cmd *cobra.Command, path string, compute columnsFor) error {
	const chunkRows = 4096
	// The collector runs whenever the heap has doubled, which would be after each chunk. This makes the heap count as larger.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	var (
		unseen []tatee.Unseen
		text   bytes.Buffer
		header int // its length, once it has been printed
	)
	file := dataFile(cmd, path)
	file.Verbatim = l.keepAll || len(l.keep) > 0
	for chunk, err := range file.Scan(chunkRows) {
		if err != nil {
			return err
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		columns, more, err := compute(chunk)
		if err != nil {
			return err
		}
		joined, err := l.join(chunk, columns)
		if err != nil {
			return err
		}
		if header == 0 {
			if err := joined.Select(nil).WriteCSV(&text); err != nil {
				return err
			}
			header = text.Len()
			if _, err := text.WriteTo(cmd.OutOrStdout()); err != nil {
				return err
			}
		}
		if err := joined.WriteCSV(&text); err != nil {
			return err
		}
		text.Next(header)
		if _, err := text.WriteTo(cmd.OutOrStdout()); err != nil {
			return err
		}
		unseen = addUnseen(unseen, more)
	}
	for _, u := range unseen {
		note(cmd, u.String())
	}
	return nil
}

// join returns the kept columns of rows, followed by the results.
func (l listing) join(rows *table.Table, results []table.Column) (*table.Table, error) {
	var kept []table.Column
	if l.keepAll {
		kept = rows.Columns()
	}
	for _, name := range l.keep {
		column, err := rows.Column(name)
		if err != nil {
			return nil, fmt.Errorf("--keep: %w", err)
		}
		kept = append(kept, column)
	}
	joined, err := table.New(slices.Concat(kept, results)...)
	if err != nil {
		return nil, fmt.Errorf("in the output, %w; rename that column of the data, or name the others with --keep", err)
	}
	return joined, nil
}

func addUnseen(total, more []tatee.Unseen) []tatee.Unseen {
	for _, u := range more {
		if k := slices.IndexFunc(total, func(t tatee.Unseen) bool { return t.Column == u.Column }); k >= 0 {
			total[k].Cells += u.Cells
		} else {
			total = append(total, u)
		}
	}
	return total
}
