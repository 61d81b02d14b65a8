package tatee_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func simulate(rows int, binary bool) *datasets.Data {
	return must(datasets.Simulate(datasets.Simulation{Rows: rows, Covariates: 5, Binary: binary, Seed: 1}))
}

func config(method tatee.Method) tatee.Config {
	return tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome, Method: method}
}

// brief is for tests that do not need a good fit.
func brief(method tatee.Method) tatee.Config {
	cfg := config(method)
	if slices.Contains(tatee.Methods("epochs"), method) {
		cfg.Steps, cfg.Batch = 9, 64
	}
	return cfg
}

func fit(tb testing.TB, data *table.Table, cfg tatee.Config) *tatee.Model {
	tb.Helper()
	model, err := tatee.Fit(tb.Context(), data, cfg)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func effects(model *tatee.Model, data *table.Table) []float64 {
	return must(model.Predict(data)).Effect
}

// with returns data with the columns added, or replaced if it has their names.
func with(data *table.Table, columns ...table.Column) *table.Table {
	all := slices.Clone(data.Columns())
	for _, c := range columns {
		if k := slices.Index(data.Names(), c.Name()); k >= 0 {
			all[k] = c
		} else {
			all = append(all, c)
		}
	}
	return must(table.New(all...))
}

// numbers returns a copy of a column.
func numbers(data *table.Table, name string) []float64 {
	return slices.Clone(must(must(data.Column(name)).Floats()))
}

// edited returns data with each value of a column passed through edit.
func edited(data *table.Table, name string, edit func(row int, v float64) float64) *table.Table {
	values := numbers(data, name)
	for i, v := range values {
		values[i] = edit(i, v)
	}
	return with(data, table.Numbers(name, values))
}

// labelled returns a text column made from a numeric one.
func labelled(data *table.Table, from, name string, label func(row int, v float64) string) table.Column {
	var labels []string
	for i, v := range numbers(data, from) {
		labels = append(labels, label(i, v))
	}
	return table.Labels(name, labels)
}

// mentions fails unless the text of what has every part.
func mentions[T any](t *testing.T, what T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(what); !strings.Contains(text, part) {
			t.Errorf("%q is missing from: %s", part, text)
		}
	}
}
