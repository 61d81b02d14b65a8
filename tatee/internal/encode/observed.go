package encode

import (
	"fmt"

	"github.com/tatee-go/tatee/tatee/table"
)

// Observed returns each row's outcome in its own units, or NaN. Of o it needs only Column and Event.
func (o Outcome) Observed(data *table.Table) ([]float64, error) {
	column, err := data.Column(o.Column)
	if err != nil {
		return nil, fmt.Errorf("outcome: %w", err)
	}
	y, _, err := readOutcome(column, o.Event)
	return y, err
}
