package table_test

import (
	"bytes"
	"compress/gzip"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

var nan = math.NaN()

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func save(tb testing.TB, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "data.csv")
	check(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t *testing.T, text string) *table.Table {
	t.Helper()
	data, err := table.Read(save(t, text))
	check(t, err)
	return data
}

func column(t *testing.T, data *table.Table, name string) table.Column {
	t.Helper()
	c, err := data.Column(name)
	check(t, err)
	return c
}

func gzipped(t testing.TB, text string) string {
	t.Helper()
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, err := w.Write([]byte(text))
	check(t, err)
	check(t, w.Close())
	return buffer.String()
}

func sameFloats(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(x, y float64) bool { return x == y || math.IsNaN(x) && math.IsNaN(y) })
}

func wantFloats(t *testing.T, c table.Column, want ...float64) {
	t.Helper()
	got, err := c.Floats()
	check(t, err)
	if !sameFloats(got, want) {
		t.Errorf("column %q = %v, want %v", c.Name(), got, want)
	}
}

// cells returns the label of each row, with "" for a missing one.
func cells(c table.Column) []string {
	codes, labels := c.Levels()
	out := make([]string, len(codes))
	for i, code := range codes {
		if code >= 0 {
			out[i] = labels[code]
		}
	}
	return out
}

func wantCells(t *testing.T, c table.Column, want ...string) {
	t.Helper()
	if got := cells(c); !slices.Equal(got, want) {
		t.Errorf("column %q = %q, want %q", c.Name(), got, want)
	}
}

func wantNames(t *testing.T, data *table.Table, want ...string) {
	t.Helper()
	if got := data.Names(); !slices.Equal(got, want) {
		t.Fatalf("names = %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}

// wantSame checks that got has the names, kinds and cells of a CSV file.
func wantSame(t *testing.T, got *table.Table, csv string) {
	t.Helper()
	want := read(t, csv)
	wantNames(t, got, want.Names()...)
	for _, w := range want.Columns() {
		c := column(t, got, w.Name())
		wantCells(t, c, cells(w)...)
		if c.Kind() != w.Kind() {
			t.Errorf("column %q is %v, want %v", c.Name(), c.Kind(), w.Kind())
		}
	}
}

// scanned returns the cells of a column, as Scan gives them.
func scanned(t *testing.T, path string, rows int, name string) (all []string) {
	t.Helper()
	for chunk, err := range table.Scan(path, rows) {
		check(t, err)
		if chunk.Rows() > rows {
			t.Fatalf("a chunk of %d has %d rows", rows, chunk.Rows())
		}
		all = append(all, cells(column(t, chunk, name))...)
	}
	return all
}
