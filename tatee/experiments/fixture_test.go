package experiments

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// roundTrip returns stored JSON as today's type T writes it back.
func roundTrip[T any](t *testing.T, stored []byte) []byte {
	var value T
	if err := json.Unmarshal(stored, &value); err != nil {
		t.Fatal(err)
	}
	return must(json.Marshal(value))
}

func TestReleasedRecordsLoadWhole(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../sweep/testdata/format1")))
	records := open(t, dir, Quick).results.All()
	if len(records) != 4 {
		t.Fatalf("the store has %d records, want 4", len(records))
	}
	for _, r := range records {
		result := roundTrip[float64]
		if r.Kind == "measure.Flow" {
			result = roundTrip[measure.Warp]
		}
		if !bytes.Equal(result(t, r.Result), r.Result) || len(r.Trial) == 0 || r.Code == "" || r.Seconds <= 0 || r.Machine.Cores == 0 {
			t.Errorf("the record %s has lost a part", r.Key)
		}
	}
}
