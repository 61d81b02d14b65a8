// Export writes the benchmarks of bench/cases.py as CSV, and first downloads any that are absent.
//
//	go run ./bench/export FOLDER
//
// A file has t, y, the covariates and the true effect. Those of IHDP also have test, which is 1 for the standard test rows.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: export FOLDER")
	}
	ctx, folder := context.Background(), os.Args[1]
	err := os.MkdirAll(folder, 0o777)
	for number := 1; number <= datasets.IHDPRealisations && err == nil; number++ {
		err = saveIHDP(ctx, folder, number)
	}
	for number := 1; number <= datasets.ACIC2016CausallibFiles && err == nil; number++ {
		var d *datasets.Data
		if d, err = datasets.ACIC2016Causallib(ctx, number); err == nil {
			err = save(folder, d)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func saveIHDP(ctx context.Context, folder string, realisation int) error {
	d, err := datasets.IHDP(ctx, realisation)
	if err != nil {
		return err
	}
	rows, err := datasets.IHDPTestRows(ctx, realisation)
	if err != nil {
		return err
	}
	test := make([]float64, d.Table.Rows())
	for _, row := range rows {
		test[row] = 1
	}
	return save(folder, d, table.Numbers("test", test))
}

func save(folder string, d *datasets.Data, more ...table.Column) error {
	t, err := table.New(append(append(d.Table.Columns(), table.Numbers("effect", d.Effect())), more...)...)
	if err != nil {
		return err
	}
	return t.Save(filepath.Join(folder, d.Name+".csv"))
}
