package tatee

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

func smallModelFile(tb testing.TB) ([]byte, *table.Table) {
	tb.Helper()
	data, err := datasets.Simulate(datasets.Simulation{Rows: 60, Covariates: 4})
	if err != nil {
		tb.Fatal(err)
	}
	model, err := Fit(tb.Context(), data.Table, Config{
		Treatment: "t", Outcome: "y", Method: TARNet, Settings: Settings{Epochs: 1, Encoder: []int{2}, Head: []int{2}},
	})
	if err != nil {
		tb.Fatal(err)
	}
	path := filepath.Join(tb.TempDir(), "model")
	if err := model.Save(path); err != nil {
		tb.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return file, data.Table
}

func bodyOf(file []byte) []byte { return file[headerSize : len(file)-sha256.Size] }

func TestEveryDamageIsAnError(t *testing.T) {
	file, _ := smallModelFile(t)
	expect := func(data []byte, want string) {
		t.Helper()
		if _, err := read(bytes.NewReader(data)); !strings.Contains(fmt.Sprint(err), want) {
			t.Fatalf("got error %v, want one with %q", err, want)
		}
	}
	for k := range file {
		want, flipped := "damaged", slices.Clone(file)
		if flipped[k] ^= 1; k < len(signature) {
			want = "not a TATEE model"
		}
		expect(flipped, want)
		expect(file[:k], want)
	}
	expect(seal(formatVersion+1, bodyOf(file)), "upgrade")
	expect(seal(formatVersion, []byte{0xa0}), "damaged")
}

// FuzzLoad gives each body a right checksum. What then loads must predict without a panic.
func FuzzLoad(f *testing.F) {
	file, data := smallModelFile(f)
	body := bodyOf(file)
	for k := 0; k < len(body); k += 7 {
		changed := slices.Clone(body)
		changed[k]++
		f.Add(changed)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		model, err := read(bytes.NewReader(seal(formatVersion, body)))
		if err != nil {
			return
		}
		if p, err := model.Predict(data); err == nil && (len(p.Effect) != data.Rows() || p.firstNotFinite() >= 0) {
			t.Errorf("predicted %v", p.Effect)
		}
	})
}
