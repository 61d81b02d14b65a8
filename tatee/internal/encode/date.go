package encode

import (
	"math"

	"github.com/tatee-go/tatee/tatee/table"
)

// Date encodes a column of dates or times as a number of days.
type Date struct {
	*Number
	// Order is that of day and month in training. It also settles new rows that could be read either way.
	Order table.DateOrder
}

func (d *Date) valid() bool {
	return d.Number != nil && d.Number.valid() && d.Order <= table.MonthFirst
}

func (d *Date) bind(column table.Column) (filler, Unseen, error) {
	dates, err := column.Dates(d.Order)
	return d.filler(dates.Days), Unseen{}, err
}

func (d *Date) decode(name string, rows [][]float32) table.Column {
	days, _ := d.Number.decode(name, rows).Floats() // which are numbers
	labels := make([]string, len(days))
	for i, v := range days {
		if !math.IsNaN(v) {
			labels[i] = table.FormatDays(v)
		}
	}
	return table.Labels(name, labels)
}
