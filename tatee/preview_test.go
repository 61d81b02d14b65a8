package tatee_test

import (
	"reflect"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

func TestPreviewIsTheSummaryWithoutTheFit(t *testing.T) {
	data := must(table.New(append(simulate(60, false).Table.Columns(), table.Numbers("constant", make([]float64, 60)))...))
	cfg := config(tatee.TLearner)
	want := fit(t, data, cfg).Summary()
	want.Steps, want.ATE = 0, tatee.Estimate{}
	if got := must(cfg.Preview(data)); !reflect.DeepEqual(got, want) || len(got.Notices) != 1 {
		t.Errorf("the preview is %+v, want %+v", got, want)
	}
	cfg.Outcome = "absent"
	if _, err := cfg.Preview(data); err == nil {
		t.Error("an absent outcome was accepted")
	}
}
