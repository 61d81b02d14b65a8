package sweep

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/tatee-go/tatee/tatee/table"
)

// sheet builds a table with a row for each item.
type sheet[T any] struct {
	items   []T
	columns []table.Column
}

func (s *sheet[T]) number(name string, of func(T) float64) {
	values := make([]float64, len(s.items))
	for k, item := range s.items {
		values[k] = of(item)
	}
	s.columns = append(s.columns, table.Numbers(name, values))
}

func (s *sheet[T]) text(name string, of func(T) string) {
	values := make([]string, len(s.items))
	for k, item := range s.items {
		values[k] = of(item)
	}
	s.columns = append(s.columns, table.Labels(name, values))
}

// scores adds each score that needs no truth, and root PEHE if some item has it.
func (s *sheet[T]) scores(entry func(T) Entry) {
	for _, score := range []Score{R, DR, Factual} {
		s.number(string(score), func(item T) float64 { return entry(item).Standing(score).Loss })
	}
	for _, item := range s.items {
		if entry(item).Truth != nil {
			s.number("root_pehe", func(item T) float64 { return math.Sqrt(entry(item).Standing(Truth).Loss) })
			s.number("constant_root_pehe", func(item T) float64 { return math.Sqrt(entry(item).Standing(Truth).Constant) })
			break
		}
	}
	s.text("failure", func(item T) string { return entry(item).Failure })
}

// Table returns the board with a row for each candidate. Its WriteCSV exports it.
func (b *Board) Table() (*table.Table, error) {
	s := sheet[Entry]{items: b.Entries}
	for k, a := range b.Search.Axes {
		s.text(a.Name, func(e Entry) string { return e.Values[k] })
	}
	s.number("score", func(e Entry) float64 { return e.Standing(b.Score).Loss })
	s.number("constant_score", func(e Entry) float64 { return e.Standing(b.Score).Constant })
	s.number("excess", func(e Entry) float64 { return e.Standing(b.Score).Excess })
	s.number("standard_error", func(e Entry) float64 { return e.Standing(b.Score).StandardError })
	s.text("status", func(e Entry) string { return string(e.Status) })
	s.number("folds_done", func(e Entry) float64 { return float64(e.Folds) })
	s.scores(func(e Entry) Entry { return e })
	return table.New(s.columns...)
}

// Table returns a row for each result. Its WriteCSV exports them.
func Table(results []Result) (*table.Table, error) {
	s := sheet[Result]{items: results}
	s.text("key", func(r Result) string { return string(r.Key) })
	s.text("code", func(r Result) string { return r.Code })
	s.text("data", func(r Result) string { return r.Data })
	s.number("alpha", func(r Result) float64 { return r.Trial.Noise.Alpha })
	s.number("beta", func(r Result) float64 { return r.Trial.Noise.Beta })
	s.number("noise_scale", func(r Result) float64 { return r.Trial.Noise.Scale })
	s.text("method", func(r Result) string { return string(r.Trial.Config.Method) })
	s.text("config", func(r Result) string {
		text, _ := json.Marshal(r.Trial.Config) // it was stored as JSON
		return string(text)
	})
	s.text("draw", func(r Result) string { return strconv.FormatUint(r.Trial.Draw, 10) })
	s.number("fold", func(r Result) float64 { return float64(r.Trial.Fold) })
	s.number("folds", func(r Result) float64 { return float64(r.Trial.Folds) })
	s.number("rows", func(r Result) float64 { return float64(r.Rows) })
	s.number("seconds", func(r Result) float64 { return r.Seconds })
	s.scores(func(r Result) Entry { return Entry{Failure: r.Failure, Scores: r.Scores} })
	return table.New(s.columns...)
}
